"""Joins the firmware's modules into a few files, for the micro:bit.

There a file wastes half a cluster, takes 20 ms to import, and keeps a table of names in the heap.
So modules that load together travel together, and an import between them becomes a plain name.

Only imports and global names change, never an attribute or a string. A module whose meaning could
depend on its file, such as one that reads `__name__`, stops the build.
"""

import ast
import builtins
from collections.abc import Collection, Mapping
from itertools import count
from typing import NamedTuple

from ledlife_tools.build.layout import Layout, Limits
from ledlife_tools.build.modules import (
    Fold,
    LinkError,
    Module,
    numbers_in,
    rename_globals,
    words_in,
)
from ledlife_tools.build.refusals import names_asked_for, refuse_sharing

Origin = tuple[str, str]  # the module that defines a global, and its name there


class Linked(NamedTuple):
    files: dict[str, ast.Module]  # by their names as modules
    homes: dict[str, str]  # the file that has each module's code
    unseen: dict[str, set[str]]  # in each file, the globals that only our own imports can reach


def link(trees: Mapping[str, ast.Module], public: Collection[str], limits: Limits) -> Linked:
    modules = {name: Module(name, tree, trees) for name, tree in trees.items()}
    for module in modules.values():
        refuse_sharing(module, {*modules})
    layout = Layout(modules, public, limits)
    linker = _Linker(modules, layout)
    return Linked(linker.join(), layout.homes, linker.unseen_globals())


class _Linker:
    def __init__(self, modules: Mapping[str, Module], layout: Layout) -> None:
        self._modules, self._layout = modules, layout
        self._asked_for = {name for one in modules.values() for name in names_asked_for(one.tree)}
        self._aliases = {
            (name, alias): origin
            for name, module in modules.items()
            for alias, origin in self._imported_by(module).items()
        }
        # Only a module that keeps its name can be had as an object, and be asked for a global.
        words = {word for module in modules.values() for word in words_in(module.tree)}
        self._reachable = reachable = {
            self._origin(module, name)
            for module in layout.keep_names
            for name in modules[module].scopes.globals
            if self._is_public(module, name) or name in words
        }
        self._numbers = {
            (name, constant): number
            for name, module in modules.items()
            for constant, number in numbers_in(module.tree, module.scopes).items()
            if (name, constant) not in reachable and constant not in self._asked_for
        }
        self._spellings: dict[tuple[str, Origin], str] = {}  # of each global, in each file

    def join(self) -> dict[str, ast.Module]:
        for file, held in self._layout.files.items():
            self._choose_spellings(file, held)
        return {file: self._join_file(file, held) for file, held in self._layout.files.items()}

    def unseen_globals(self) -> dict[str, set[str]]:
        """Call this after `join`."""
        unseen: dict[str, set[str]] = {file: set() for file in self._layout.files}
        for (file, origin), spelling in self._spellings.items():
            is_offered = file in self._layout.keep_names and any(
                self._origin(file, name) == origin and origin in self._reachable
                for name in self._modules[file].scopes.globals
            )
            if origin[0] in self._modules and not is_offered and spelling not in self._asked_for:
                unseen[file].add(spelling)
        return unseen

    def _is_public(self, module: str, name: str) -> bool:
        return module in self._layout.keep_names and not name.startswith("_")

    def _imported_by(self, module: Module) -> dict[str, Origin]:
        """Return the globals that are for good the very thing that another module defines."""
        origins: dict[str, Origin] = {}
        for line in module.tree.body:
            match line:
                case ast.ImportFrom(str(source), names) if source in self._modules:
                    taken = {one.name for one in names if not one.asname}
                    steady = taken - self._modules[source].scopes.changing
                    origins |= {name: (source, name) for name in steady}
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
        if file in self._layout.keep_names:  # `hasattr` must not find another module's global
            taken |= self._asked_for - modules[0].scopes.globals
        used = {word for module in modules for word in module.scopes.local | module.scopes.globals}
        for module in modules:
            for name in sorted(module.scopes.globals):
                origin = self._origin(module.name, name)
                if (file, origin) not in self._spellings:
                    spelling = name
                    if name in taken:
                        others = (f"_{name.strip('_')}_{number}" for number in count(2))
                        spelling = next(one for one in others if one not in taken | used)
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
                if not self._may_rename(module, name):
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

    def _may_rename(self, module: Module, name: str) -> bool:
        imports = [node.name for node in ast.walk(module.tree) if isinstance(node, ast.alias)]
        is_package = any(path.startswith(name + ".") for path in imports)  # as in `import os.path`
        # A module may use a built-in, and only then define its own of that name.
        is_ambiguous = name in module.scopes.local or hasattr(builtins, name)
        is_asked_for = module.name in self._layout.keep_names and name in self._asked_for
        is_promised = is_asked_for or self._is_public(module.name, name)
        return not (is_ambiguous or is_promised or is_package)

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
