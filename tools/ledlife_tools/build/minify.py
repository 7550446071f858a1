"""Makes source small.

python-minifier does the general work. The passes here and in `names` go first, and do what is safe
only because the whole firmware is in view.
"""

import ast
from collections.abc import Collection, Mapping
from contextlib import suppress

import python_minifier

from ledlife_tools.build.layout import Limits
from ledlife_tools.build.link import link
from ledlife_tools.build.modules import Fold, Scopes, numbers_in, words_in
from ledlife_tools.build.names import (
    PRIVATE,
    free_parameter_names,
    offered_by,
    shorten_globals,
    shorten_private_names,
)
from ledlife_tools.build.refusals import refuse_computed_names

_SWITCHES = "FOR_PROGRAMS", "WITH_EXTRAS", "WITH_RING"
_FOR_THE_TOOLS = {"NEEDED_BY", "TYPE_CHECKING", *_SWITCHES}
_FOR_PICKLE = {"__reduce__", "__setstate__"}  # which a micro:bit lacks
_SAFE_EVAL = "eval_that_has_its_own_globals"


def minify_package(sources: Mapping[str, bytes], public: Collection[str]) -> dict[str, bytes]:
    """Minify modules, by their names. Programs may use those that are `public`."""
    trees = _parse_all(sources, sources, _FOR_THE_TOOLS, switched_off=())
    _shorten(trees, offered_by(trees.values(), [trees[name] for name in public]))
    return {name: _write(tree) for name, tree in trees.items()}


def minify_linked(
    sources: Mapping[str, bytes],
    public: Collection[str],
    limits: Limits,
    switched_off: Collection[str] = (),
) -> tuple[dict[str, bytes], dict[str, str]]:
    """Join them first. Return the files, and the file that has each module's code."""
    trees = _parse_all(sources, public, _FOR_THE_TOOLS | _FOR_PICKLE, switched_off)
    offered = offered_by(trees.values(), [trees[name] for name in public])
    files, homes, unseen = link(trees, public, limits)
    _shorten(files, offered)
    shorten_globals(files, unseen)
    for name, tree in files.items():
        _share_empty_methods(tree)
        _import_neighbours_briefly(name, tree, files)
    return {name: _write(tree) for name, tree in files.items()}, homes


def _parse_all(
    sources: Mapping[str, bytes],
    importable: Collection[str],
    for_a_desktop: set[str],
    switched_off: Collection[str],
) -> dict[str, ast.Module]:
    """What is defined `for_a_desktop` is dropped, unless the code of a board mentions it too."""
    trees = {name: _parse(source, name) for name, source in sources.items()}
    for name, tree in trees.items():
        for switch in _SWITCHES:
            is_on = name in importable if switch == "FOR_PROGRAMS" else switch not in switched_off
            if _is_constant(tree, switch, True):
                _Settle(switch, is_on).visit(tree)
    unused = for_a_desktop.difference(*map(_mentions, trees.values()))
    for name, tree in trees.items():
        _Drop(unused).visit(tree)
        tree.body = [line for line in tree.body if not _does_nothing(line)]
        refuse_computed_names(name, tree)
    return trees


def _mentions(tree: ast.Module) -> set[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return _reached_from_afar(tree) | {n.id for n in names if not isinstance(n.ctx, ast.Store)}


def _reached_from_afar(tree: ast.Module) -> set[str]:
    """Return the names that this file may look up in another."""
    return words_in(tree) | {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}


def _shorten(trees: Mapping[str, ast.Module], offered: set[ast.AST]) -> None:
    reached = {name for tree in trees.values() for name in _reached_from_afar(tree)}
    for tree in trees.values():
        _fold_private_numbers(tree, reached)
    shorten_private_names(trees.values())
    free_parameter_names(trees.values(), offered)


def _import_neighbours_briefly(name: str, tree: ast.Module, files: Collection[str]) -> None:
    """In a file at the top of the package, `from ledlife.main` can be `from .main`."""
    package, _, stem = name.partition(".")
    is_package = any(other.startswith(name + ".") for other in files)
    for line in ast.walk(tree) if stem and "." not in stem and not is_package else ():
        if isinstance(line, ast.ImportFrom) and (line.module or "").startswith(package + "."):
            line.module, line.level = str(line.module).removeprefix(package + "."), 1


def _share_empty_methods(tree: ast.Module) -> None:
    """Methods that do nothing, and take as many arguments by position, can be one function."""
    for kind in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        steady = Scopes(ast.Module(kind.body, [])).bound_once
        first: dict[int, str] = {}  # by the number of arguments
        for place, line in enumerate(kind.body):
            match line:
                case ast.FunctionDef(name, ast.arguments(taken, [], None, [], [], None, []), _, []):
                    is_empty = name in steady and all(map(_does_nothing, line.body))
                    if is_empty and first.setdefault(len(taken), name) != name:
                        kind.body[place] = ast.parse(f"{name} = {first[len(taken)]}").body[0]


def _fold_private_numbers(tree: ast.Module, reached: set[str]) -> None:
    scopes = Scopes(tree)
    kept = scopes.local | reached
    numbers = numbers_in(tree, scopes)
    Fold({n: numbers[n] for n in numbers if PRIVATE.fullmatch(n) and n not in kept}).visit(tree)


def minify_library(source: bytes, name: str = "a library") -> bytes:
    """Minify a file that other code may use in any way."""
    tree = _parse(source, name)
    tree.body = [statement for statement in tree.body if not _imports_types(statement)]
    _fold_private_numbers(tree, words_in(tree))
    return _write(tree)


def _imports_types(statement: ast.stmt) -> bool:
    """Is it Adafruit's `try: from typing import ...`, which fails on a board and is passed over?"""
    return isinstance(statement, ast.Try) and any(
        isinstance(line, ast.ImportFrom) and line.module == "typing" for line in statement.body
    )


def _parse(source: bytes, name: str) -> ast.Module:
    tree = ast.parse(source, name)
    _Simplify(_is_constant(tree, "TYPE_CHECKING", False)).visit(tree)
    tree.body = [line for line in tree.body if not _does_nothing(line)]
    return tree


def _is_constant(tree: ast.Module, name: str, value: bool) -> bool:
    """Does it give the name this value, and no other meaning?"""
    bindings = [
        node for node in ast.walk(tree)
        if name in (getattr(node, field, "") for field in ("id", "arg", "name"))
        and not isinstance(getattr(node, "ctx", None), ast.Load)
    ]  # fmt: skip
    assignments = (ast.unparse(line) for line in tree.body if isinstance(line, ast.Assign))
    return len(bindings) == 1 and f"{name} = {value}" in assignments


def _does_nothing(line: ast.stmt) -> bool:
    is_docstring = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
    return is_docstring or isinstance(line, ast.Pass)


def _write(tree: ast.Module) -> bytes:
    # The minifier renames no variable in a file with an `eval`, even one that cannot see them.
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("eval") as function, [_, ast.Dict()]):
                function.id = _SAFE_EVAL
    text: str = python_minifier.minify(
        ast.unparse(ast.fix_missing_locations(tree)),
        remove_annotations=True,
        remove_literal_statements=True,
        hoist_literals=False,  # each would take a global, and a board shares short strings anyway
    )
    return text.replace(_SAFE_EVAL, "eval").encode()


class _Drop(ast.NodeTransformer):
    """Drops the functions and the plain values that have these names."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        is_unused = node.name in self._names and not node.decorator_list
        return ast.Pass() if is_unused else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name(name)], value) if name in self._names:
                with suppress(ValueError):
                    ast.literal_eval(value)
                    return ast.Pass()
        return node


class _Settle(ast.NodeTransformer):
    """Settles each `if` whose test is this switch, or starts with it and an `and`."""

    def __init__(self, switch: str, is_on: bool) -> None:
        self._switch, self._is_on = switch, is_on

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        match node.test:
            case ast.Name(self._switch):
                return (node.body if self._is_on else node.orelse) or ast.Pass()
            case ast.BoolOp(ast.And(), [ast.Name(self._switch), *rest]):
                node.test = ast.BoolOp(ast.And(), rest) if rest[1:] else rest[0]
                return node if self._is_on else node.orelse or ast.Pass()
        return node


class _Simplify(ast.NodeTransformer):
    """Drops what only a desktop reads, and spells f-strings as a board's compiler does."""

    def __init__(self, is_never_type_checking: bool) -> None:
        self._is_never_type_checking = is_never_type_checking

    def visit_If(self, node: ast.If) -> ast.AST:
        is_for_types = ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse
        if is_for_types and self._is_never_type_checking:
            return ast.Pass()
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return (
            self.generic_visit(ast.Assign([node.target], node.value, lineno=0))
            if node.value
            else ast.Pass()
        )

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        # From Python 3.12 on, the minifier would nest quotes in ways that a board cannot read.
        arguments: list[ast.expr] = []
        template = ast.Constant(self._template(node, arguments))
        return ast.Call(ast.Attribute(template, "format", ast.Load()), arguments, [])

    def _template(self, node: ast.JoinedStr, arguments: list[ast.expr]) -> str:
        text = ""
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                arguments.append(self.visit(part.value))
                text += "{!" + chr(part.conversion) if part.conversion > 0 else "{"
                if isinstance(part.format_spec, ast.JoinedStr):
                    text += ":" + self._template(part.format_spec, arguments)
                text += "}"
            else:
                text += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
        return text
