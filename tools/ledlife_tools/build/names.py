"""Shortens names that no program sees. A board keeps each one, in the file and in its heap.

A name is respelt only if every use of it is in view; `refusals` has seen to it that none is put
together from pieces. Each class and each file starts again from `_A`, since a board stores a
spelling only once. That takes `self` to be an instance of its own class.
"""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count, product
from keyword import kwlist
from string import ascii_lowercase, ascii_uppercase

from ledlife_tools.build.modules import Scopes, rename_globals, run_at_import, texts_in

PRIVATE = re.compile(r"_[A-Za-z]\w*")

_LETTERS = ascii_uppercase + ascii_lowercase
_NAME_FIELDS = "id", "attr", "name", "asname", "arg"


def shorten_private_names(trees: Collection[ast.Module]) -> None:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    families = [
        [use for one in family for use in _members(one)]
        for family, is_in_view in _families(nodes)
        if is_in_view
    ]
    in_view = {node for uses in families for node, _ in uses}
    # Names that may be reached where their owner is not known: "_x", `other._x`, `import _x`.
    pinned = {text for tree in trees for text in texts_in(tree)}
    pinned |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and n not in in_view}
    pinned |= {n.name for n in nodes if isinstance(n, ast.alias)}
    pinned |= {n.arg for n in nodes if isinstance(n, ast.keyword) and n.arg}
    # A class's body can also reach a member as a variable, or define one in a way not in view.
    unseen = [node for node in nodes if node not in in_view]
    variables = {getattr(node, field, "") for node in unseen for field in ("id", "name", "asname")}
    taken = {getattr(node, field, "") for node in nodes for field in _NAME_FIELDS}

    for tree in trees:
        scopes = Scopes(tree)
        names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
        names = [name for name in names if name in scopes.globals and name not in scopes.local]
        rename_globals(tree, _respell(names, pinned, taken))
    for uses in families:
        spellings = _respell([getattr(*use) for use in uses], pinned | variables, taken)
        for node, field in uses:
            setattr(node, field, spellings.get(getattr(node, field), getattr(node, field)))


def shorten_globals(files: Mapping[str, ast.Module], unseen: Mapping[str, set[str]]) -> None:
    """Respell the globals that only imports between these files reach, afresh in each file.

    That of an error stays, since it is printed.
    """
    spellings = {}
    for file, tree in files.items():
        scopes = Scopes(tree)
        kept = scopes.local | {*vars(builtins)}
        names = sorted(unseen[file] & scopes.globals - kept)
        names = [name for name in names if name[0] != "_" and not name.endswith("Error")]
        taken = kept | scopes.globals | scopes.undefined | {*kwlist}
        free = (name for name in _spellings("") if name not in taken)
        spellings[file] = dict(zip(names, free, strict=False))
    for file, tree in files.items():
        rename_globals(tree, spellings[file])
        for line in ast.walk(tree):
            if isinstance(line, ast.ImportFrom) and line.module in files:
                for alias in line.names:
                    bound = alias.asname or alias.name
                    alias.name = spellings[str(line.module)].get(alias.name, alias.name)
                    alias.asname = None if bound == alias.name else bound


def _spellings(start: str) -> Iterator[str]:
    return (start + "".join(end) for n in count(1) for end in product(_LETTERS, repeat=n))


def _families(nodes: list[ast.AST]) -> list[tuple[list[ast.ClassDef], bool]]:
    """Group the classes that may inherit from each other, and say if all their uses are in view.

    They are not if a base is foreign or goes by another name, or if a method is taken from its
    class, as in `Base.method(other)`.
    """
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    families: list[tuple[set[str], list[ast.ClassDef]]] = []
    for one in classes:
        names, family = {one.name, *map(ast.unparse, one.bases)}, [one]
        for related in [other for other in families if other[0] & names]:
            families.remove(related)
            names, family = names | related[0], related[1] + family
        families.append((names, family))
    methods = {line.name for one in classes for line in one.body if hasattr(line, "name")}
    known = {one.name for one in classes} | {*vars(builtins)}
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.alias(asname=str(name)) | ast.arg(name):
                known.discard(name)
            case ast.Attribute(ast.Name(name), member) if member in methods:
                known.discard(name)
    return [(family, names <= known) for names, family in families]


def _members(kind: ast.ClassDef) -> Iterator[tuple[ast.AST, str]]:
    """Yield the node and its field for each place that surely names a member of this class."""
    for line in kind.body:
        match line:
            case ast.Assign(targets):
                yield from ((target, "id") for target in targets if isinstance(target, ast.Name))
            case ast.FunctionDef():
                yield line, "name"
                nodes = list(ast.walk(line))
                selves = [n for n in nodes if getattr(n, "arg", None) == "self" or _sets_self(n)]
                if selves == line.args.args[:1] and not line.decorator_list:
                    for node in nodes:
                        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
                            yield node, "attr"


def _sets_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "self" and not isinstance(node.ctx, ast.Load)


def _respell(uses: Iterable[str], pinned: set[str], taken: set[str]) -> dict[str, str]:
    names = [name for name, _ in Counter(uses).most_common() if PRIVATE.fullmatch(name)]
    free = (name for name in _spellings("_") if name not in taken and name not in pinned)
    return dict(zip((name for name in names if name not in pinned), free, strict=False))


def free_parameter_names(trees: Collection[ast.Module], offered: Collection[ast.AST]) -> None:
    """Mark parameters that no call can name as positional, which lets the minifier rename them.

    Programs may call the `offered` functions in any way.
    """
    nodes = [node for tree in trees for node in ast.walk(tree)]
    named = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    if None in named:  # `f(**options)` can name any
        return
    for node in nodes:
        if isinstance(node, ast.Lambda | ast.FunctionDef) and node not in offered:
            parameters = node.args
            if parameters.kwarg:  # a keyword that is meant for that could hit a short name
                continue
            while parameters.args and parameters.args[0].arg not in named:
                parameters.posonlyargs.append(parameters.args.pop(0))


def offered_by(trees: Collection[ast.Module], public: Collection[ast.Module]) -> set[ast.AST]:
    """Return the functions that code which is not in view may call, with arguments by name.

    They are those of the public modules, and the methods of classes that are related to theirs
    or to a foreign one.
    """
    offered = {node for tree in public for node in run_at_import(tree)}
    for family, is_in_view in _families([node for tree in trees for node in ast.walk(tree)]):
        if not is_in_view or offered.intersection(family):
            offered.update(line for one in family for line in one.body)
    return {node for node in offered if not PRIVATE.fullmatch(getattr(node, "name", None) or "")}
