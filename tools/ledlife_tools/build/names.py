"""Shortens names. A board keeps each name that its code uses, in the file and in its heap."""

import ast
import builtins
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, product
from keyword import iskeyword
from string import ascii_lowercase, ascii_uppercase

PRIVATE = re.compile(r"_[A-Za-z]\w*")

_LETTERS = ascii_uppercase + ascii_lowercase  # in the order of the minifier's own names
_CALLED_BY_USERS = {"create_world", "play"}  # who may name any argument, as they may all of Kit's
_BUILT_IN = {
    name
    for kind in (builtins, str, bytearray, list, dict, set, int, range, io.BytesIO, OSError)
    for name in dir(kind)
}


def names_in(tree: ast.AST) -> Iterator[tuple[ast.AST, str, str]]:
    """Yield every identifier, after the node and the field that hold it."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "name", "asname", "arg"):
            if isinstance(name := getattr(node, field, None), str):
                yield node, field, name


def hide_public_names(trees: list[ast.Module], kept: Collection[str]) -> None:
    """Make private each name that only these files use, and drop the functions that none calls."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    hidden = _defined_names(nodes) - _foreign_names(nodes) - _BUILT_IN - {*kept}
    hidden = {name for name in hidden if not name.startswith("_")}
    uses = Counter(name for tree in trees for _, _, name in names_in(tree))
    for node in nodes:
        if isinstance(node, ast.Module | ast.ClassDef):
            node.body = [
                line
                for line in node.body
                if not (isinstance(line, ast.FunctionDef) and line.name in hidden)
                or uses[line.name] > 1
            ] or [ast.Pass()]
    for tree in trees:
        rename(tree, {name: "_public_" + name for name in hidden})


def _defined_names(nodes: list[ast.AST]) -> set[str]:
    defined = set()
    for node in nodes:
        match node:
            case ast.Module(body) | ast.ClassDef(body=body):
                defined |= {name for line in body for name in bound_by(line)}
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                defined.add(name)
    return defined


def _foreign_names(nodes: list[ast.AST]) -> set[str]:
    """Return names that CircuitPython may know us by: from its modules, in strings, as keywords."""
    modules = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    foreign = {*modules}
    for node in nodes:
        match node:
            case ast.ImportFrom(str(module), aliases) if not module.startswith("ledlife"):
                foreign |= {alias.name for alias in aliases}
            case ast.Attribute(owner, name) if ast.unparse(owner).split(".")[0] in modules:
                foreign.add(name)
            case ast.Constant(str(name)) | ast.keyword(str(name)):
                foreign.add(name)
    return foreign


def bound_by(statement: ast.stmt) -> list[str]:
    """Return the names that a definition or an assignment makes."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    nodes = [node for target in targets for node in ast.walk(target)]
    return [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]


def rename(tree: ast.AST, spellings: dict[str, str]) -> None:
    for node, field, name in names_in(tree):
        setattr(node, field, spellings.get(name, name))
    for node in ast.walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [spellings.get(name, name) for name in node.names]


def shorten_private_names(trees: list[ast.Module]) -> None:
    """Respell each `_name`. Files use the same few spellings, as a board stores each only once."""
    uses = [Counter(name for _, _, name in names_in(tree)) for tree in trees]
    files_using = Counter(name for names in uses for name in names)
    # These mean the same in every file, and so can neither clash in a subclass nor fail to match.
    inherited = _inherited_names(trees)
    shared = [name for name, _ in sum(uses, Counter()).most_common() if files_using[name] > 1]
    everywhere = _respell(shared + inherited, taken={*files_using})
    for tree, names in zip(trees, uses, strict=True):
        own = [name for name, _ in names.most_common() if name not in everywhere]
        taken = {everywhere.get(name, name) for name in (*names, *inherited)}
        rename(tree, everywhere | _respell(own, taken))


def _inherited_names(trees: list[ast.Module]) -> list[str]:
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    bases = {name for node in classes for base in node.bases for _, _, name in names_in(base)}
    return [name for node in classes if node.name in bases for _, _, name in names_in(node)]


def _respell(names: list[str], taken: set[str]) -> dict[str, str]:
    spellings = ("".join(letters) for n in count(1) for letters in product(_LETTERS, repeat=n))
    free = (name for name in spellings if name not in taken and not iskeyword(name))
    return dict(zip(dict.fromkeys(filter(PRIVATE.fullmatch, names)), free, strict=False))


def free_parameter_names(trees: list[ast.Module]) -> None:
    """Mark parameters that no call names as positional, which lets the minifier rename them."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    named = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    kit = [
        line for n in nodes if isinstance(n, ast.ClassDef) and n.name == "Kit" for line in n.body
    ]
    for node in nodes:
        if isinstance(node, ast.Lambda) or (
            isinstance(node, ast.FunctionDef) and not (node.name in _CALLED_BY_USERS or node in kit)
        ):
            parameters = node.args
            while parameters.args and parameters.args[0].arg not in named:
                parameters.posonlyargs.append(parameters.args.pop(0))
