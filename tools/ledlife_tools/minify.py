"""Makes source small. A board compiles what it is given, and keeps every name in its heap."""

import ast
from functools import cache

import python_minifier


class _DropTyping(ast.NodeTransformer):
    """Removes the `TYPE_CHECKING` flag and the blocks under it."""

    def visit_If(self, node: ast.If) -> ast.AST:
        return ast.Pass() if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        return ast.Pass() if ast.unparse(node.targets[0]) == "TYPE_CHECKING" else node


@cache
def minify(source: bytes) -> bytes:
    tree = _DropTyping().visit(ast.parse(source))
    return python_minifier.minify(
        ast.unparse(tree),
        remove_annotations=True,
        remove_literal_statements=True,
        hoist_literals=False,
        convert_posargs_to_args=True,
    ).encode()
