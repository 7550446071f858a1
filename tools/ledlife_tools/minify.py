"""Makes source small. A board compiles what it is given, and keeps every name in its heap.

python-minifier does the general work. The passes here go first, and do what is safe only because
the whole firmware is in view. Public names stay, so the engine still serves as a library and a
traceback still names its files and most of its functions.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, product
from keyword import iskeyword
from string import ascii_letters

import python_minifier

_PRIVATE = re.compile(r"_[A-Za-z]\w*")
_CALLED_BY_USERS = {"create_world"}  # who may name any argument


def minify_package(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Minify files that are the only users of their private names."""
    trees = {path: _FoldConstants.apply(_parse(source)) for path, source in sources.items()}
    _shorten_private_names(trees.values())
    _free_parameter_names(trees.values())
    return {path: _write(tree) for path, tree in trees.items()}


def minify_library(source: bytes) -> bytes:
    """Minify a file that other code may use in any way."""
    return _write(_parse(source))


def _parse(source: bytes) -> ast.Module:
    tree: ast.Module = _Simplify().visit(ast.parse(source))
    return tree


def _write(tree: ast.Module) -> bytes:
    text: str = python_minifier.minify(
        ast.unparse(ast.fix_missing_locations(tree)),
        remove_annotations=True,
        remove_literal_statements=True,
        hoist_literals=False,  # each would take a global, and a board shares short strings anyway
    )
    return text.encode()


class _Simplify(ast.NodeTransformer):
    """Drops what only a type checker reads, and spells f-strings as a board's compiler does."""

    def visit_If(self, node: ast.If) -> ast.AST:
        if ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse:
            return ast.Pass()
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if ast.unparse(node.targets[0]) == "TYPE_CHECKING":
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
    """Puts the number in place of each `_NAME = 12` that is bound nowhere else."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    @classmethod
    def apply(cls, tree: ast.Module) -> ast.Module:
        folder = cls()
        bindings = Counter(
            name
            for node, _, name in _names([tree])
            if not isinstance(getattr(node, "ctx", None), ast.Load)
        )
        for statement in list(tree.body):
            match statement:
                case ast.Assign([ast.Name(name)], ast.Constant(int(number))) if (
                    _PRIVATE.fullmatch(name) and bindings[name] == 1
                ):
                    folder._numbers[name] = number
                    tree.body.remove(statement)
        folder.visit(tree)
        return tree

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(self._numbers[node.id]) if node.id in self._numbers else node


def _names(trees: Iterable[ast.AST]) -> Iterator[tuple[ast.AST, str, str]]:
    """Yield every identifier, after the node and the field that hold it."""
    for tree in trees:
        for node in ast.walk(tree):
            for field in ("id", "attr", "name", "asname", "arg"):
                if isinstance(name := getattr(node, field, None), str):
                    yield node, field, name


def _shorten_private_names(trees: Iterable[ast.Module]) -> None:
    """Give each `_name` one short name throughout, so that subclasses still match their bases."""
    places = list(_names(trees))
    uses = Counter(name for _, _, name in places)
    spellings = ("".join(letters) for n in count(1) for letters in product(ascii_letters, repeat=n))
    unused = (name for name in spellings if name not in uses and not iskeyword(name))
    short = {name: next(unused) for name, _ in uses.most_common() if _PRIVATE.fullmatch(name)}
    for node, field, name in places:
        setattr(node, field, short.get(name, name))


def _free_parameter_names(trees: Iterable[ast.Module]) -> None:
    """Mark parameters that no call names as positional, which lets the minifier rename them."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    named = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    for node in nodes:
        if isinstance(node, ast.Lambda) or (
            isinstance(node, ast.FunctionDef) and node.name not in _CALLED_BY_USERS
        ):
            parameters = node.args
            while parameters.args and parameters.args[0].arg not in named:
                parameters.posonlyargs.append(parameters.args.pop(0))
