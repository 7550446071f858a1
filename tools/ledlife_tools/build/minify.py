"""Makes source small.

python-minifier does the general work. The passes here and in `names` go first, and do what is safe
only because the whole firmware is in view.
"""

import ast
from collections.abc import Collection, Mapping

import python_minifier

from ledlife_tools.build.layout import Limits
from ledlife_tools.build.link import link
from ledlife_tools.build.modules import Fold, Scopes, numbers_in, texts_in
from ledlife_tools.build.names import (
    PRIVATE,
    free_parameter_names,
    offered_by,
    shorten_private_names,
)

_FOR_THE_TOOLS = {"NEEDED_BY", "TYPE_CHECKING"}
_FOR_PICKLE = {"__reduce__", "__setstate__"}  # which a micro:bit lacks
_SAFE_EVAL = "eval_that_has_its_own_globals"


def minify_package(sources: Mapping[str, bytes], public: Collection[str]) -> dict[str, bytes]:
    """Minify modules, by their names. Programs may use those that are `public`."""
    trees = {name: _parse(source) for name, source in sources.items()}
    return _write_all(trees, _offered(trees, public))


def minify_linked(
    sources: Mapping[str, bytes], public: Collection[str], limits: Limits
) -> tuple[dict[str, bytes], dict[str, str]]:
    """Join them first. Return the files, and the file that has each module's code."""
    trees = {name: _parse(source, _FOR_PICKLE) for name, source in sources.items()}
    offered = _offered(trees, public)
    files, homes = link(trees, public, limits)
    return _write_all(files, offered), homes


def _offered(trees: Mapping[str, ast.Module], public: Collection[str]) -> set[ast.AST]:
    return {function for name in public for function in offered_by(trees[name])}


def _write_all(trees: Mapping[str, ast.Module], offered: set[ast.AST]) -> dict[str, bytes]:
    imported = {n.name for t in trees.values() for n in ast.walk(t) if isinstance(n, ast.alias)}
    for tree in trees.values():
        _fold_private_numbers(tree, imported)
    shorten_private_names(trees.values())
    free_parameter_names(trees.values(), offered)
    return {name: _write(tree) for name, tree in trees.items()}


def _fold_private_numbers(tree: ast.Module, imported: Collection[str] = ()) -> None:
    scopes = Scopes(tree)
    kept = scopes.local | texts_in(tree) | {*imported}
    numbers = numbers_in(tree, scopes)
    Fold({n: numbers[n] for n in numbers if PRIVATE.fullmatch(n) and n not in kept}).visit(tree)


def minify_library(source: bytes) -> bytes:
    """Minify a file that other code may use in any way."""
    tree = _parse(source)
    tree.body = [statement for statement in tree.body if not _imports_types(statement)]
    _fold_private_numbers(tree)
    return _write(tree)


def _imports_types(statement: ast.stmt) -> bool:
    """Is it Adafruit's `try: from typing import ...`, which fails on a board and is passed over?"""
    return isinstance(statement, ast.Try) and any(
        isinstance(line, ast.ImportFrom) and line.module == "typing" for line in statement.body
    )


def _parse(source: bytes, unused_methods: Collection[str] = ()) -> ast.Module:
    tree: ast.Module = _Simplify(unused_methods).visit(ast.parse(source))
    tree.body = [line for line in tree.body if not _does_nothing(line)]
    return tree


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


class _Simplify(ast.NodeTransformer):
    """Drops what only a desktop reads, and spells f-strings as a board's compiler does."""

    def __init__(self, unused_methods: Collection[str]) -> None:
        self._unused_methods = unused_methods

    def visit_If(self, node: ast.If) -> ast.AST:
        if ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse:
            return ast.Pass()
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return ast.Pass() if node.name in self._unused_methods else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if ast.unparse(node.targets[0]) in _FOR_THE_TOOLS:
            return ast.Pass()
        return self.generic_visit(node)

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
