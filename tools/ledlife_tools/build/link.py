"""Joins the firmware's modules into a few files, for the micro:bit.

There a file wastes half a cluster, takes 20 ms to import, and keeps a table of names in the heap.
So modules that load together travel together, and an import between them becomes a plain name.

Only imports and global names change, never an attribute or a string. A module whose meaning could
depend on its file, such as one that calls `globals()`, stops the build.
"""

import ast
from collections.abc import Collection, Mapping

from ledlife_tools.build.layout import Layout, Limits
from ledlife_tools.build.modules import (
    Fold,
    LinkError,
    Module,
    numbers_in,
    rename_globals,
    texts_in,
)

Origin = tuple[str, str]  # the module that defines a global, and its name there

_SEE_THE_FILE = {"globals", "locals", "vars", "dir", "eval", "exec", "__name__", "__file__"}
_FORGETS_FILES = "ledlife.system.memory"  # the one user of `sys.modules`, which is written for this


def link(
    trees: Mapping[str, ast.Module], public: Collection[str], limits: Limits
) -> tuple[dict[str, ast.Module], dict[str, str]]:
    """Return the files by their names as modules, and the file that has each module's code."""
    modules = {name: Module(name, tree, trees) for name, tree in trees.items()}
    layout = Layout(modules, public, limits)
    return _Linker(modules, layout).join(), layout.homes


class _Linker:
    def __init__(self, modules: Mapping[str, Module], layout: Layout) -> None:
        self._modules, self._layout = modules, layout
        texts = {text for module in modules.values() for text in texts_in(module.tree)}
        self._numbers = {
            (name, constant): number
            for name, module in modules.items()
            for constant, number in numbers_in(module.tree, module.scopes).items()
            if constant not in texts and not self._is_public(name, constant)
        }
        self._aliases = {
            (name, alias): origin
            for name, module in modules.items()
            for alias, origin in self._imported_by(module).items()
        }
        self._spellings: dict[tuple[str, Origin], str] = {}  # of each global, in each file

    def join(self) -> dict[str, ast.Module]:
        for file, held in self._layout.files.items():
            for name in held:
                self._check(self._modules[name])
            self._choose_spellings(file, held)
        return {file: self._join_file(file, held) for file, held in self._layout.files.items()}

    def _is_public(self, module: str, name: str) -> bool:
        return module in self._layout.keep_names and not name.startswith("_")

    def _check(self, module: Module) -> None:
        nodes = list(ast.walk(module.tree))
        with_own_globals = [n.func for n in nodes if isinstance(n, ast.Call) and len(n.args) > 1]
        for node in nodes:
            match node:
                case ast.Name(name) if name in _SEE_THE_FILE and node not in with_own_globals:
                    raise LinkError(module.name, f"`{name}` would see its file's other modules")
                case ast.Attribute(attr="modules") | ast.alias("modules") if (
                    module.name != _FORGETS_FILES
                ):
                    raise LinkError(module.name, "`sys.modules` would list files, and not modules")
                case ast.ImportFrom(source, names, level) if level or names[0].name == "*":
                    raise LinkError(module.name, "it has a relative import, or `import *`")
                case ast.Import(names) | ast.ImportFrom(names=names):
                    source = getattr(node, "module", None)
                    wholes = {f"{source}.{one.name}" if source else one.name for one in names}
                    if joined := wholes & self._modules.keys():
                        raise LinkError(module.name, f"it imports all of {min(joined)}: name parts")

    def _imported_by(self, module: Module) -> dict[str, Origin]:
        """Return the globals that are for good the very thing that another module defines."""
        origins = {}
        for line in module.tree.body:
            match line:
                case ast.ImportFrom(str(source), names):
                    theirs = self._modules.get(source)
                    for name in (one.name for one in names if not one.asname):
                        if not (theirs and name in theirs.scopes.changing):
                            origins[name] = source, name
                case ast.Import(names):
                    origins |= {one.name: (one.name, "") for one in names if not one.asname}
        return {name: origins[name] for name in origins.keys() & module.scopes.bound_once}

    def _origin(self, module: str, name: str) -> Origin:
        origin = module, name
        while origin in self._aliases:
            origin = self._aliases[origin]
        return origin

    def _choose_spellings(self, file: str, held: list[str]) -> None:
        """A global keeps its name, unless that means something else to another module here."""
        modules = [self._modules[name] for name in reversed(held)]  # a public one is the last
        taken = {"ledlife"}.union(*(module.scopes.undefined for module in modules))
        for module in modules:
            for name in sorted(module.scopes.globals):
                origin = self._origin(module.name, name)
                if (file, origin) not in self._spellings:
                    spelling = name
                    if name in taken:
                        spelling = f"_{name}_in_{module.name.replace('.', '_')}".replace("__", "_")
                    self._spellings[file, origin] = spelling
                    taken.add(spelling)

    def _join_file(self, file: str, held: list[str]) -> ast.Module:
        body: list[ast.stmt] = []
        imported: set[object] = {file}  # the files and globals that earlier lines have brought in
        for module in map(self._modules.__getitem__, held):
            origins = {name: self._origin(module.name, name) for name in module.scopes.globals}
            spellings = {name: self._spellings[file, origin] for name, origin in origins.items()}
            renamed = {name: new for name, new in spellings.items() if new != name}
            for name in renamed:
                if name in module.scopes.local or self._is_public(module.name, name):
                    raise LinkError(module.name, f"{name} clashes with another name: rename it")
            lines: list[ast.stmt] = []
            for line in module.tree.body:
                if isinstance(line, ast.ImportFrom) and line.module in self._modules:
                    lines += self._relink(file, module, line, imported)
                else:
                    lines.append(self._redirect_imports(line))
            # A package's own code runs before that of the modules in it.
            lines[:0] = self._load(module.needs[:1], imported)
            tree = ast.Module(lines, [])
            numbers = {n: self._numbers[o] for n, o in origins.items() if o in self._numbers}
            if hidden := numbers.keys() & module.scopes.local:
                raise LinkError(module.name, f"a variable hides {min(hidden)}: rename it")
            rename_globals(Fold(numbers).visit(tree), renamed)
            body += tree.body
        return ast.Module(body, [])

    def _relink(
        self, file: str, module: Module, line: ast.ImportFrom, imported: set[object]
    ) -> list[ast.stmt]:
        """Return what takes the place of an import at the top of a module: often nothing."""
        lines: list[ast.stmt] = []
        home = self._layout.homes.get(str(line.module))
        for alias in line.names:
            name = alias.asname or alias.name
            origin = self._origin(module.name, name)
            is_alias = origin != (module.name, name)
            if not is_alias or not (home == file or origin in self._numbers or origin in imported):
                lines.append(self._fetch(str(line.module), alias))
                imported |= {home, origin}
        return lines + self._load([str(line.module)], imported)

    def _load(self, modules: list[str], imported: set[object]) -> list[ast.stmt]:
        """Import the files of these modules, for the sake of the code that they run."""
        files = [self._layout.homes.get(name, "ledlife") for name in modules]
        files = [file for file in files if file not in imported and file != "ledlife"]
        imported.update(files)
        return [ast.Import([ast.alias(file)]) for file in files]

    def _fetch(self, source: str, alias: ast.alias) -> ast.stmt:
        """Return a statement that binds one name from a module. A file may import itself."""
        origin, home = self._origin(source, alias.name), self._layout.homes.get(source, source)
        if alias.name not in self._modules[source].scopes.globals:
            raise LinkError(source, f"it is asked for {alias.name}, which it does not define")
        name, spelling = alias.asname or alias.name, self._spellings[home, origin]
        if origin in self._numbers:
            return ast.parse(f"{name} = {self._numbers[origin]}").body[0]
        return ast.ImportFrom(home, [ast.alias(spelling, name if name != spelling else None)], 0)

    def _redirect_imports(self, statement: ast.stmt) -> ast.stmt:
        """Point the imports inside a function or a `try` at the files that now have those names."""
        for node in list(ast.walk(statement)):
            for field in ("body", "orelse", "finalbody"):
                if isinstance(block := getattr(node, field, None), list):
                    block[:] = [new for line in block for new in self._redirected(line)]
        return statement

    def _redirected(self, line: ast.stmt) -> list[ast.stmt]:
        if not (isinstance(line, ast.ImportFrom) and line.module in self._modules):
            return [line]
        lines = [self._fetch(str(line.module), alias) for alias in line.names]
        if not isinstance(lines[0], ast.ImportFrom):  # a number, which loads nothing
            lines[:0] = ast.parse(f"__import__({self._layout.homes[str(line.module)]!r})").body
        return lines
