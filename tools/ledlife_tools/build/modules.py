"""What can be proved about one module's global names, and about its imports from the firmware."""

import ast
import builtins
import re
import symtable
from collections import Counter
from collections.abc import Collection, Iterator

from ledlife_sim.board.boards import BOARDS
from ledlife_tools.errors import UserError

_PLAIN_STATEMENTS = ast.Assign, ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
# What can neither change nor read anything that another module could, as its own module loads.
_INERT = (
    *_FUNCTIONS, ast.ClassDef, ast.Assign, ast.Expr, ast.Pass,
    ast.Name, ast.Constant, ast.Tuple, ast.List, ast.Dict,
    ast.arguments, ast.arg, ast.alias, ast.expr_context, ast.operator, ast.unaryop,
)  # fmt: skip
_BUILT_IN = {module for board in BOARDS.values() for module in board.modules}
_INERT_DECORATORS = "property", "staticmethod", "classmethod"


class LinkError(UserError):
    def __init__(self, module: str, problem: str) -> None:
        super().__init__(f"cannot build {module} for a board, as {problem}")


class Scopes:
    """Where a file binds its names."""

    def __init__(self, tree: ast.Module) -> None:
        self.local: set[str] = set()  # bound inside a function or a class
        self.changing: set[str] = set()  # globals that a function may assign
        used: set[str] = set()
        bindings: Counter[str] = Counter()
        for statement in tree.body:
            top = symtable.symtable(ast.unparse(ast.fix_missing_locations(statement)), "", "exec")
            # Inside a loop or a condition, a name may be bound any number of times.
            times = 1 if isinstance(statement, _PLAIN_STATEMENTS) else 2
            for symbol in top.get_symbols():
                used.add(symbol.get_name())
                if symbol.is_assigned() or symbol.is_imported():
                    bindings[symbol.get_name()] += times
            for symbol in _inner_symbols(top):
                if symbol.is_declared_global():
                    self.changing.add(symbol.get_name())
                (self.local if symbol.is_local() else used).add(symbol.get_name())
        self.globals = {*bindings} | self.changing
        self.bound_once = {name for name, times in bindings.items() if times == 1} - self.changing
        self.undefined = used - self.globals  # these may be built-in names


def _inner_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _inner_symbols(child)


class Module:
    def __init__(self, name: str, tree: ast.Module, firmware: Collection[str]) -> None:
        """`firmware` has the names of all the modules that are linked."""
        self.name, self.tree = name, tree
        self.scopes = Scopes(tree)
        imports = [node for node in ast.walk(tree) if is_import_from(node, firmware)]
        sources = {node: str(node.module) for node in imports if isinstance(node, ast.ImportFrom)}
        # What is sure to load before it does, in order, and what it may load later.
        self.needs = [name.rpartition(".")[0]] if "." in name else []
        self.needs += [sources[line] for line in tree.body if line in sources]
        self.may_load = {source for node, source in sources.items() if node not in tree.body}
        self.finds_by_name = {
            module for start in self._computed_imports() for module in firmware
            if module.startswith(start)
        }  # fmt: skip
        numbers = numbers_in(tree, self.scopes)
        active = [
            line for line in tree.body
            if not all(_is_inert(node, firmware, numbers) for node in run_at_import(line))
        ]  # fmt: skip
        self.runs_code = bool(active)  # so it matters when it loads
        at_import = [node for line in active for node in run_at_import(line)]
        self.may_import_as_it_loads = any(map(self._may_run_our_code, at_import))
        rest = tree.body[tree.body.index(active[0]) :] if active else []
        self.needs_after_code = [sources[line] for line in rest if line in sources]

    def _may_run_our_code(self, node: ast.AST) -> bool:
        if isinstance(node, ast.ImportFrom):
            return node.module in self.may_load
        return isinstance(node, ast.Call) or bool(getattr(node, "decorator_list", ()))

    def _computed_imports(self) -> Iterator[str]:
        """Yield how the name starts, for each call of `__import__`."""
        for node in ast.walk(self.tree):
            match node:
                case ast.Call(
                    ast.Name("__import__"),
                    [ast.Constant(str(start)) | ast.BinOp(ast.Constant(str(start)), ast.Add()), *_],
                ):
                    yield start
                case ast.Call(ast.Name("__import__")):
                    raise LinkError(self.name, "it may import anything: start the name with a text")


def is_import_from(node: ast.AST, firmware: Collection[str]) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module in firmware


def run_at_import(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in [node.args] if isinstance(node, _FUNCTIONS) else ast.iter_child_nodes(node):
        yield from run_at_import(child)


def _is_inert(node: ast.AST, firmware: Collection[str], numbers: Collection[str]) -> bool:
    match node:
        case ast.Import(names):
            return all(one.name in _BUILT_IN for one in names)
        case ast.ImportFrom(source):
            return source in firmware or source in _BUILT_IN
        case ast.BinOp() | ast.UnaryOp():
            return all(n.id in numbers for n in ast.walk(node) if isinstance(n, ast.Name))
    decorators = map(ast.unparse, getattr(node, "decorator_list", []))
    is_plain = all(one in _INERT_DECORATORS or one.endswith(".setter") for one in decorators)
    return isinstance(node, _INERT) and is_plain


def words_in(tree: ast.AST) -> set[str]:
    """Return what may name a member of something: attributes, keywords and the words in strings."""
    words: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=word) | ast.keyword(str(word)):
                words.add(word)
    return words | texts_in(tree)


def texts_in(tree: ast.AST) -> set[str]:
    """Return the words in its strings. `getattr` or `format` may take any of them as a name."""
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {word for text in values if isinstance(text, str) for word in re.findall(r"\w+", text)}


def rename_globals(tree: ast.Module, spellings: dict[str, str]) -> None:
    """Respell names that no function or class binds for itself."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(name):
                node.id = spellings.get(name, name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                node.name = spellings.get(name, name)
            case ast.ExceptHandler(name=str(name)):
                node.name = spellings.get(name, name)
            case ast.Global(names):
                node.names = [spellings.get(name, name) for name in names]
            case ast.alias(name, asname) if (asname or name) in spellings:
                node.asname = spellings[asname or name]


def numbers_in(tree: ast.Module, scopes: Scopes) -> dict[str, int]:
    """Return each global that is a whole number for good, such as `LIMIT = 12` or `const(12)`."""
    numbers = {}
    for statement in tree.body:
        match statement:
            case ast.Assign(
                [ast.Name(name)],
                ast.Constant(int(number))
                | ast.Call(ast.Name("const"), [ast.Constant(int(number))]),
            ) if name in scopes.bound_once and not hasattr(builtins, name):
                numbers[name] = number
    return numbers


class Fold(ast.NodeTransformer):
    """Puts numbers in place of names that no function or class binds for itself."""

    def __init__(self, numbers: dict[str, int]) -> None:
        self._numbers = numbers

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if ast.unparse(node.targets[0]) in self._numbers else self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(self._numbers[node.id]) if node.id in self._numbers else node
