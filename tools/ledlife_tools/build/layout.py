"""Works out from the imports which modules load together, and so can share a file.

Loading starts at an *entry*: a module that a program imports, that is found by its name, or that is
imported inside a function or a `try`. Modules share a file if the same entries bring them in.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ledlife_tools.build.modules import LinkError, Module


class Limits(NamedTuple):
    """A file is cut between two modules where its syntax tree would have more nodes than this."""

    early: int  # for the first files of a program
    late: int  # for those that load into a fuller heap
    brief: int  # for those that are unloaded again


class Layout:
    """`files` lists the modules of each file in the order that they run, by the file's name."""

    def __init__(
        self, modules: Mapping[str, Module], public: Collection[str], limits: Limits
    ) -> None:
        """Programs import the `public` modules."""
        self._modules = modules
        self._refuse_circles()
        found = {name for module in modules.values() for name in module.finds_by_name}
        named = {*public, *found}
        self.keep_names = {one for name in named for one in _with_packages(name)}
        entries = self.keep_names.union(*(module.may_load for module in modules.values()))
        self._loads = {entry: _in_order([entry], self._needs) for entry in sorted(entries)}
        self.files = {}
        for group in self._group(public):
            most_nodes = limits.early if group[-1] in public else limits.late
            if self._is_unloaded(group[-1]):
                most_nodes = limits.brief
            for piece in self._cut(group, most_nodes):
                self.files[self._name_for(piece)] = piece
        self.homes = {module: file for file, held in self.files.items() for module in held}
        self._check_order(public)

    def _needs(self, name: str) -> list[str]:
        return self._modules[name].needs

    def _is_unloaded(self, name: str) -> bool:
        """The firmware lets go of a whole file that declares this, so only its like may share."""
        return "UNLOAD_AFTER_USE" in self._modules[name].scopes.globals

    def _refuse_circles(self) -> None:
        try:
            TopologicalSorter({name: self._needs(name) for name in self._modules}).prepare()
        except CycleError as error:
            circle = error.args[1]
            raise LinkError(circle[0], "imports go in a circle: " + ", ".join(circle)) from None

    def _group(self, public: Collection[str]) -> Iterable[list[str]]:
        ready = self._loaded_before(public)
        groups = defaultdict(list)
        for name in _in_order([*public, *ready], self._needs):
            module = self._modules[name]
            if module.tree.body or name in self.keep_names:
                entries = [e for e in ready if name in self._loads[e] and name not in ready[e]]
                is_alone = name in self.keep_names and entries != [name]
                key = *entries, self._is_unloaded(name), is_alone and name
                groups[key].append(name)
        return groups.values()

    def _loaded_before(self, public: Collection[str]) -> dict[str, set[str]]:
        """For each entry that can be reached, return what has loaded by then, however it was."""
        ready: dict[str, set[str]] = {name: set() for name in public}
        waiting = [*public]
        while waiting:
            entry = waiting.pop()
            loaded = ready[entry] | {*self._loads[entry]}
            for module in map(self._modules.__getitem__, self._loads[entry]):
                for later in sorted(module.may_load | module.finds_by_name):
                    if later not in ready or not ready[later] <= loaded:
                        ready[later] = ready.get(later, loaded) & loaded
                        waiting.append(later)
        return ready

    def _cut(self, group: list[str], most_nodes: int) -> list[list[str]]:
        pieces: list[list[str]] = [[]]
        size = 0
        for name in group:
            nodes = sum(1 for _ in ast.walk(self._modules[name].tree))
            size += nodes
            if pieces[-1] and size > most_nodes:
                pieces.append([])
                size = nodes
            pieces[-1].append(name)
        return pieces

    def _name_for(self, piece: list[str]) -> str:
        """A folder takes a cluster, so `ledlife.game.modes` becomes `ledlife.modes` if it can."""
        last = piece[-1]
        if last in self.keep_names:
            return last
        package, *parts = last.split(".")
        for name in (f"{package}.{parts[-1]}", f"{package}.{'_'.join(parts)}"):
            if name not in self.files and (name == last or name not in self._modules):
                return name
        raise LinkError(last, f"two files would be called {name}: rename one")

    def _check_order(self, public: Collection[str]) -> None:
        """Code that runs during an import must do so when it did, and in the same order."""

        def files_needed(file: str) -> list[str]:
            needs = [need for name in self.files[file] for need in self._needs(name)]
            return [home for need in needs if (home := self.homes.get(need, file)) != file]

        for name, module in self._modules.items():  # in a file, what it needs comes wholly first
            if any(map(self._is_timed, _in_order(module.needs_after_code, self._needs))):
                raise LinkError(name, "it runs code before its last import: move the import up")
        for entry, loaded in self._loaded_before(public).items():
            files = _in_order([self.homes[entry]], files_needed) if entry in self.homes else []
            linked = [name for file in files for name in self.files[file]]
            self._refuse_early_imports([name for name in linked if name not in loaded])
            before, after = (
                [name for name in order if self._is_timed(name) and name not in loaded]
                for order in (self._loads[entry], linked)
            )
            if before != after:
                names = ", ".join(sorted({*before, *after}))
                raise LinkError(entry, f"{names} would run in another order: call them later")

    def _is_timed(self, name: str) -> bool:
        """Does it run code as it loads, or import a global that code may have changed by then?"""
        module = self._modules[name]
        return module.runs_code or any(
            one.name in self._modules[str(line.module)].scopes.changing
            for line in module.tree.body
            if isinstance(line, ast.ImportFrom) and line.module in self._modules
            for one in line.names
        )

    def _refuse_early_imports(self, order: list[str]) -> None:
        """While a file is loading, an import cannot have the modules that come later in it."""

        def may_import(name: str) -> list[str]:
            module = self._modules[name]
            return [*module.needs, *module.may_load, *module.finds_by_name]

        for name in order:
            if self._modules[name].may_import_as_it_loads:
                held = self.files[self.homes[name]]
                if later := {*held[held.index(name) + 1 :]} & {*_in_order([name], may_import)}:
                    raise LinkError(name, f"it may import {min(later)} early: do so at its top")


def _with_packages(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]


def _in_order(starts: Iterable[str], needs: Callable[[str], list[str]]) -> list[str]:
    """Return these and all that they need, in the order that Python would finish loading them."""
    order: list[str] = []
    seen = set()

    def load(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for need in needs(name):
                load(need)
            order.append(name)

    for start in starts:
        load(start)
    return order
