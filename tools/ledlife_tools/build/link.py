"""Joins the firmware's modules into a few files, for the micro:bit.

There a file wastes half a cluster, takes 20 ms to import, and keeps a table of names in the heap.
So modules that load together travel together, and an import between them becomes a plain name.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from ledlife_tools.build.names import PRIVATE, bound_by, names_in

# A line is one file of bytecode. Source is cut at each "|", since to compile a file a board needs
# seven times its size in heap. A file takes the name of its last module, and a base class comes
# before its children. A module that is not here has a file to itself.
_FILES = (
    "lines rule",
    "world cycles canvas | soups engine",
    "displays gestures serial_line | view boards.circuitpython loop"
    " | evolution starts | line_editor player main",
    "boards boards.wiring | settings",
    "card patterns.writer | console",
    "patterns.header | patterns.box patterns.survey | patterns.reader | patterns.pattern_file",
    "patterns.marks",
    "displays.brush displays.painter",
    "patterns patterns.gallery patterns.shelf",
)
_ABSENT = ("ledlife.boards.linux", "ledlife.native")
_BOARD_ID = "microbit_v2"

# What users' programs may import, and the names in it that they may use.
OFFERED_MODULES = {"ledlife", "ledlife.engine", "ledlife.kit", "ledlife.main", "ledlife.rule"}
OFFERED = {
    "play", "create_world", "step", "width", "height", "wrap", "rule", "population", "clear",
    "is_dead", "Rule", "name", "Kit", "seed", "blank", "soup", "load", "show", "wait", "breathe",
}  # fmt: skip


def file_of(path: str, is_compiled: bool) -> str:
    """Return the path of the source file that has this one's code."""
    module = _module_at(path)
    if not module.startswith("ledlife."):
        return path
    return "lib/" + _home(module, is_compiled).replace(".", "/") + ".py"


def _home(module: str, is_compiled: bool) -> str:
    """Return what a module is called once it is linked. No folder is left inside ledlife/."""
    name = module.removeprefix("ledlife.")
    for line in _FILES:
        for part in [line] if is_compiled else line.split("|"):
            if name in part.split():
                return "ledlife." + part.split()[-1].split(".")[-1]
    return "ledlife." + name.split(".")[-1]


def _module_at(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def join(trees: dict[str, ast.Module], is_compiled: bool) -> dict[str, ast.Module]:
    """Return the files that these become, by their paths."""
    paths = {_module_at(path): path for path in trees if _module_at(path) not in _ABSENT}
    modules = {module: _Specialise().visit(trees[path]) for module, path in paths.items()}
    home = partial(_home, is_compiled=is_compiled)
    listed = ["ledlife." + name for name in " ".join(_FILES).split()]
    symbols = _Symbols(modules)
    files: dict[str, ast.Module] = {}
    for module in dict.fromkeys(name for name in (*listed, *modules) if name in modules):
        tree = _Relink(module, symbols, home).visit(modules[module])
        own = [name for line in tree.body for name in bound_by(line) if PRIVATE.fullmatch(name)]
        for node in ast.walk(tree):  # another module in the file may use the same private name
            for field in ("id", "name") if node in tree.body or isinstance(node, ast.Name) else ():
                if getattr(node, field, None) in own:
                    setattr(node, field, getattr(node, field) + "_in_" + module.replace(".", "_"))
        path = file_of(paths[module], is_compiled)
        files.setdefault(path, ast.Module([], [])).body += tree.body
    for path, tree in files.items():
        made = Counter(name for line in tree.body for name in bound_by(line))
        if twice := [name for name, times in made.items() if times > 1]:
            raise ValueError(f"two modules in {path} define {twice[0]}: rename one")
    return files


class _Specialise(ast.NodeTransformer):
    """Settles what is known of a micro:bit: which modules it lacks, and its line of the table."""

    def visit_Try(self, node: ast.Try) -> ast.AST | list[ast.stmt]:
        if _imports_absent(node.body[0]):
            return node.handlers[0].body
        if any(_imports_absent(handler.body[0]) for handler in node.handlers):
            return node.body
        return self.generic_visit(node)

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        for key, value in zip(node.keys, node.values, strict=True):
            if isinstance(key, ast.Constant) and key.value == _BOARD_ID:
                return ast.Dict([key], [value])
        return self.generic_visit(node)


def _imports_absent(statement: ast.stmt) -> bool:
    return any(f"{module}.{name}" in _ABSENT for _, module, name in _imported(statement))


def _imported(node: ast.AST) -> Iterator[tuple[str, str, str]]:
    """Yield the local name, the module and the name there, for an import from the firmware."""
    if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("ledlife"):
        for alias in node.names:
            yield alias.asname or alias.name, node.module, alias.name


class _Symbols:
    """Knows what each imported name really is, and which names are constant numbers."""

    def __init__(self, modules: dict[str, ast.Module]) -> None:
        self.modules = {*modules}
        self.imports = {
            (module, local): (source, name)
            for module, tree in modules.items()
            for node in ast.walk(tree)
            for local, source, name in _imported(node)
        }
        self.numbers: dict[tuple[str, str], int] = {}
        for module, tree in modules.items():
            for line in tree.body:
                match line:
                    case ast.Assign([ast.Name(name)], ast.Constant(int(number))) if name.isupper():
                        self.numbers[module, name] = number

    def origin(self, module: str, name: str) -> tuple[str, str]:
        """Follow imports back to a module and a name in it. For a module itself the name is ""."""
        while (module, name) in self.imports and f"{module}.{name}" not in self.modules:
            module, name = self.imports[module, name]
        return (f"{module}.{name}", "") if f"{module}.{name}" in self.modules else (module, name)


class _Relink(ast.NodeTransformer):
    """Turns `soups.sow` into `sow` and a constant into its number, and mends the imports."""

    def __init__(self, module: str, symbols: _Symbols, home: Callable[[str], str]) -> None:
        self._module, self._symbols, self._home = module, symbols, home

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self._members = [
            origin for child in ast.walk(node) if (origin := self._member_meant_by(child))
        ]
        variables = {
            name
            for child, _, name in names_in(node)
            if isinstance(child, ast.arg)
            or (isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store))
        }
        if hidden := variables & {name for _, name in self._members}:
            raise ValueError(f"in {self._module}, a variable would hide {min(hidden)}: rename it")
        return self.generic_visit(node)

    def _member_meant_by(self, node: ast.AST) -> tuple[str, str] | None:
        match node:
            case ast.Attribute(ast.Name(owner), member) if (
                self._module, owner
            ) in self._symbols.imports:  # fmt: skip
                module, name = self._symbols.origin(self._module, owner)
                return None if name else self._symbols.origin(module, member)
        return None

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if origin := self._member_meant_by(node):
            return self._value(origin, ast.Name(origin[1], node.ctx))
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if isinstance(node.value, str) and re.fullmatch(r"ledlife\.[\w.]+", node.value):
            return ast.Constant(self._home(node.value))  # for a module that is found by its name
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._value(self._symbols.origin(self._module, node.id), node)

    def _value(self, origin: tuple[str, str], name: ast.Name) -> ast.expr:
        numbers = self._symbols.numbers
        return ast.Constant(numbers[origin]) if origin in numbers else name

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        is_folded = (self._module, ast.unparse(node.targets[0])) in self._symbols.numbers
        return ast.Pass() if is_folded else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        wanted: dict[str, set[str]] = {}
        for _, source, imported in _imported(node):
            module, name = self._symbols.origin(source, imported)
            origins = [(module, name)] if name else [m for m in self._members if m[0] == module]
            names = {name for _, name in {*origins} - self._symbols.numbers.keys()}
            if names or not origins:  # with no origins, it is imported only to load it
                wanted.setdefault(self._home(module), set()).update(names)
        if not any(_imported(node)):
            return node
        wanted.pop(self._home(self._module), None)
        return [
            ast.ImportFrom(home, [ast.alias(name) for name in sorted(names)], 0)
            if names
            else ast.Import([ast.alias(home)])
            for home, names in wanted.items()
        ] or ast.Pass()
