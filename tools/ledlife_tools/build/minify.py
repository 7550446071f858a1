"""Makes source small.

python-minifier does the general work. The passes here and in `names` go first, and do what is safe
only because the whole firmware is in view.
"""

import ast
from collections import Counter
from collections.abc import Collection

import python_minifier

from ledlife_tools.build import link
from ledlife_tools.build.names import (
    PRIVATE,
    free_parameter_names,
    hide_public_names,
    names_in,
    shorten_private_names,
)

_FOR_DESKTOPS = {"__reduce__", "__setstate__", "__all__", "NEEDED_BY", "TYPE_CHECKING"}


def minify_package(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Minify files that are the only users of their private names. Public names stay."""
    return _write_all({path: _parse(source) for path, source in sources.items()})


def minify_linked(
    sources: dict[str, bytes], is_compiled: bool, drivers: Collection[bytes]
) -> dict[str, bytes]:
    """Join the firmware into a few files for the micro:bit. Only the names on offer stay."""
    trees = link.join({path: _parse(source) for path, source in sources.items()}, is_compiled)
    theirs = {name for source in drivers for _, _, name in names_in(ast.parse(source))}
    hide_public_names([*trees.values()], link.OFFERED | theirs)
    return _write_all(trees)


def _write_all(trees: dict[str, ast.Module]) -> dict[str, bytes]:
    shorten_private_names([*trees.values()])
    free_parameter_names([*trees.values()])
    return {path: _write(tree) for path, tree in trees.items()}


def minify_library(source: bytes) -> bytes:
    """Minify a file that other code may use in any way."""
    tree = _parse(source)
    tree.body = [statement for statement in tree.body if not _imports_types(statement)]
    return _write(tree)


def _imports_types(statement: ast.stmt) -> bool:
    """Is it Adafruit's `try: from typing import ...`, which fails on a board and is passed over?"""
    return isinstance(statement, ast.Try) and any(
        isinstance(line, ast.ImportFrom) and line.module == "typing" for line in statement.body
    )


def _parse(source: bytes) -> ast.Module:
    return _FoldConstants.apply(_Simplify().visit(ast.parse(source)))


def _write(tree: ast.Module) -> bytes:
    text: str = python_minifier.minify(
        ast.unparse(ast.fix_missing_locations(tree)),
        remove_annotations=True,
        remove_literal_statements=True,
        hoist_literals=False,  # each would take a global, and a board shares short strings anyway
    )
    return text.encode()


class _Simplify(ast.NodeTransformer):
    """Drops what only a desktop reads, and spells f-strings as a board's compiler does."""

    def visit_If(self, node: ast.If) -> ast.AST:
        if ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse:
            return ast.Pass()
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return ast.Pass() if node.name in _FOR_DESKTOPS else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if ast.unparse(node.targets[0]) in _FOR_DESKTOPS:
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


class _FoldConstants(ast.NodeTransformer):
    """Puts the number in place of each `_NAME = 12`, or `const(12)`, that is bound only once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    @classmethod
    def apply(cls, tree: ast.Module) -> ast.Module:
        folder = cls()
        bindings = Counter(
            name
            for node, _, name in names_in(tree)
            if not isinstance(getattr(node, "ctx", None), ast.Load)
        )
        for statement in list(tree.body):
            match statement:
                case ast.Assign(
                    [ast.Name(name)],
                    ast.Constant(int(number))
                    | ast.Call(ast.Name("const"), [ast.Constant(int(number))]),
                ) if PRIVATE.fullmatch(name) and bindings[name] == 1:
                    folder._numbers[name] = number
                    tree.body.remove(statement)
        folder.visit(tree)
        return tree

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(self._numbers[node.id]) if node.id in self._numbers else node
