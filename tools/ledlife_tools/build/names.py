"""Shortens private names. A board keeps each name that its code uses, in the file and in its heap.

A name is respelt only if every use of it is in view. Each class and each file starts again from
`_A`, since a board stores a spelling only once.
"""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import count, product
from string import ascii_lowercase, ascii_uppercase

from ledlife_tools.build.modules import Scopes, rename_globals, texts_in

PRIVATE = re.compile(r"_[A-Za-z]\w*")

_LETTERS = ascii_uppercase + ascii_lowercase
_NAME_FIELDS = "id", "attr", "name", "asname", "arg"


def shorten_private_names(trees: Collection[ast.Module]) -> None:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    families = [[use for one in family for use in _members(one)] for family in _families(classes)]
    in_view = {node for uses in families for node, _ in uses}
    # Names that may be reached where their owner is not known: "_x", `other._x`, `import _x`.
    pinned = {text for tree in trees for text in texts_in(tree)}
    pinned |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and n not in in_view}
    pinned |= {n.name for n in nodes if isinstance(n, ast.alias)}
    variables = {n.id for n in nodes if isinstance(n, ast.Name) and n not in in_view}
    taken = {getattr(node, field, "") for node in nodes for field in _NAME_FIELDS}

    for tree in trees:
        scopes = Scopes(tree)
        names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
        names = [name for name in names if name in scopes.globals and name not in scopes.local]
        rename_globals(tree, _respell(names, pinned, taken))
    for uses in families:  # a class's body can also reach a member as a variable
        spellings = _respell([getattr(*use) for use in uses], pinned | variables, taken)
        for node, field in uses:
            setattr(node, field, spellings.get(getattr(node, field), getattr(node, field)))


def _families(classes: list[ast.ClassDef]) -> list[list[ast.ClassDef]]:
    """Group the classes that may inherit from each other. Leave out those with a foreign base."""
    families: list[tuple[set[str], list[ast.ClassDef]]] = []
    for one in classes:
        names, family = {one.name, *map(ast.unparse, one.bases)}, [one]
        for related in [other for other in families if other[0] & names]:
            families.remove(related)
            names, family = names | related[0], related[1] + family
        families.append((names, family))
    known = {one.name for one in classes} | {*vars(builtins)}
    return [family for names, family in families if names <= known]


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
    spellings = ("_" + "".join(end) for n in count(1) for end in product(_LETTERS, repeat=n))
    free = (name for name in spellings if name not in taken and name not in pinned)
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
            while parameters.args and parameters.args[0].arg not in named:
                parameters.posonlyargs.append(parameters.args.pop(0))


def offered_by(scope: ast.Module | ast.ClassDef) -> Iterator[ast.FunctionDef]:
    """Yield the functions and methods that have public names."""
    for line in scope.body:
        if isinstance(line, ast.FunctionDef) and not PRIVATE.fullmatch(line.name):
            yield line
        elif isinstance(line, ast.ClassDef):
            yield from offered_by(line)
