"""Makes source small. A board compiles what it is given, and keeps every name in its heap.

python-minifier does the general work. The passes here go first, and do what is safe only because
the whole firmware is in view. Public names stay, so the engine still serves as a library and a
traceback still names its files and most of its functions.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, product
from keyword import iskeyword
from string import ascii_lowercase, ascii_uppercase

import python_minifier

_PRIVATE = re.compile(r"_[A-Za-z]\w*")
_LETTERS = ascii_uppercase + ascii_lowercase  # in the order of the minifier's own names
_FOR_PICKLE = {"__reduce__", "__setstate__"}  # which no board has
_FOR_THE_DESKTOP = {"TYPE_CHECKING", "NEEDED_BY"}
_CALLED_BY_USERS = {"create_world"}  # who may name any argument


def minify_package(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Minify files that are the only users of their private names."""
    trees = {path: _parse(source) for path, source in sources.items()}
    _shorten_private_names([*trees.values()])
    _free_parameter_names([*trees.values()])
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
        return ast.Pass() if node.name in _FOR_PICKLE else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if ast.unparse(node.targets[0]) in _FOR_THE_DESKTOP:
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
            for node, _, name in _names(tree)
            if not isinstance(getattr(node, "ctx", None), ast.Load)
        )
        for statement in list(tree.body):
            match statement:
                case ast.Assign(
                    [ast.Name(name)],
                    ast.Constant(int(number))
                    | ast.Call(ast.Name("const"), [ast.Constant(int(number))]),
                ) if _PRIVATE.fullmatch(name) and bindings[name] == 1:
                    folder._numbers[name] = number
                    tree.body.remove(statement)
        folder.visit(tree)
        return tree

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(self._numbers[node.id]) if node.id in self._numbers else node


def _names(tree: ast.AST) -> Iterator[tuple[ast.AST, str, str]]:
    """Yield every identifier, after the node and the field that hold it."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "name", "asname", "arg"):
            if isinstance(name := getattr(node, field, None), str):
                yield node, field, name


def _shorten_private_names(trees: list[ast.Module]) -> None:
    """Respell each `_name`. Files use the same few spellings, as a board stores each only once."""
    uses = [Counter(name for _, _, name in _names(tree)) for tree in trees]
    files_using = Counter(name for names in uses for name in names)
    # These mean the same in every file, and so can neither clash in a subclass nor fail to match.
    shared = [name for name, files in files_using.items() if files > 1] + _inherited_names(trees)
    everywhere = _respell(shared, taken={*files_using})
    for tree, names in zip(trees, uses, strict=True):
        own = [name for name, _ in names.most_common() if name not in everywhere]
        short = everywhere | _respell(own, taken={*files_using, *everywhere.values()})
        for node, field, name in _names(tree):
            setattr(node, field, short.get(name, name))
        for node in ast.walk(tree):
            if isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [short.get(name, name) for name in node.names]


def _inherited_names(trees: list[ast.Module]) -> list[str]:
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    bases = {name for node in classes for base in node.bases for _, _, name in _names(base)}
    return [name for node in classes if node.name in bases for _, _, name in _names(node)]


def _respell(names: list[str], taken: set[str]) -> dict[str, str]:
    spellings = ("".join(letters) for n in count(1) for letters in product(_LETTERS, repeat=n))
    free = (name for name in spellings if name not in taken and not iskeyword(name))
    return dict(zip(dict.fromkeys(filter(_PRIVATE.fullmatch, names)), free, strict=False))


def _free_parameter_names(trees: list[ast.Module]) -> None:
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
