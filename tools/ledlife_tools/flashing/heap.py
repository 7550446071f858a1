"""Refuses settings and patterns with which a board's heap could run out during play.

The simulator has the measured costs of each board and display, and the firmware has those of its
worlds. What is accepted leaves `WORKING_BYTES` free, whichever worlds are open.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import prod

from ledlife.game.evolution import heap_bytes
from ledlife.system.memory import WORKING_BYTES
from ledlife.system.settings import PARSERS
from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import Board
from ledlife_sim.picture import Size
from ledlife_sim.setups import set_up, spell_size
from ledlife_tools.errors import UserError

Grid = tuple[int, int, bool]  # width, height, and whether the edges wrap

# Measured on the emulated micro:bit. The simulator's figure is for the game alone, as bytecode.
SOURCE_BYTES = 9000  # source keeps 3,500 more, and needs the rest to compile a command or a pattern
PROGRAM_BYTES = 2000  # a program that calls `play` has the game in more files
NEEDS_BYTECODE = (
    "it needs bytecode, from a computer that has mpy-cross or from the page of `ledlife web`, "
    "and a CircuitPython that takes it"
)


def panel_size(board: Board | None, values: Mapping[str, str]) -> Size:
    """Return the size of the panel as it is mounted."""
    width, height = set_up(board, values).size
    return (height, width) if int(values.get("rotation", 0)) % 180 else (width, height)


def chosen_world(panel: Size, values: Mapping[str, str]) -> Size | None:
    """Return LIFE_WORLD, unless it is unset or leaves part of the panel bare."""
    if "world" not in values:
        return None
    width, height = PARSERS["world"](values["world"])
    return (width, height) if width >= panel[0] and height >= panel[1] else None


@dataclass(frozen=True)
class Load:
    """All that the game is to hold."""

    board: Board
    values: Mapping[str, str]  # valid settings
    grids: Mapping[str, Grid]  # of the patterns that have their own, by name
    other_bytes: int = 0

    def fits(self) -> bool:
        setup = set_up(self.board, self.values)
        display = setup.model.driver_bytes(setup) + setup.model.held_bytes(setup)
        usual, *others = self._worlds()
        if self.board.has_usb and not others and usual[:2] == panel_size(self.board, self.values):
            return True  # only a micro:bit's figures are exact enough to refuse the bare panel
        # The usual world is always kept, and one pattern's stays until the next is whole.
        worlds = _cost(usual) + sum(sorted(map(_cost, others))[-2:])
        return display + worlds + self.other_bytes + WORKING_BYTES <= self.board.free_heap

    def with_value(self, key: str, text: str) -> "Load":
        return replace(self, values={**self.values, key: text})

    def without(self, *keys: str) -> "Load":
        return replace(self, values={k: v for k, v in self.values.items() if k not in keys})

    def _worlds(self) -> list[Grid]:
        """Return the usual world, then each other that a pattern may open."""
        panel = panel_size(self.board, self.values)
        size, edges = chosen_world(panel, self.values), self.values.get("edges", "").lower()
        grids = [(*panel, True), *self.grids.values()]
        settled = [(*(size or grid[:2]), edges == "wrap" if edges else grid[2]) for grid in grids]
        return list(dict.fromkeys(settled))


def check_heap(load: Load) -> None:
    if load.board.free_heap and not load.fits():
        raise UserError(f"the {load.board.title} has too little memory {_explain(load)}")


def _cost(grid: Grid) -> int:
    """A world is stored on its side for some displays, so take the dearer way round."""
    return max(heap_bytes(grid, (False, False, is_swapped)) for is_swapped in (False, True))


def _explain(load: Load) -> str:
    """Return what does not fit, and the most that does."""
    panel = panel_size(load.board, load.values)
    if world := chosen_world(panel, load.values):
        for size in _smaller(world, panel):
            if load.with_value("world", spell_size(size)).fits():
                return f"for a {spell_size(world)} world: {_largest('world', size)}"
    elif load.grids and replace(load, grids={}).fits():
        name, grid = max(load.grids.items(), key=lambda item: _cost(item[1]))
        cause = f"for the {spell_size(grid[:2])} world that {name} asks for"
        for size in _smaller((max(grid[0], panel[0]), max(grid[1], panel[1])), panel):
            if load.with_value("world", spell_size(size)).fits():
                return f"{cause}: {_largest('world', size)}"
        return f"{cause}: leave that file out"
    return _explain_display(replace(load.without("world"), grids={}))


def _explain_display(load: Load) -> str:
    setup = set_up(load.board, load.values)
    cause = f"for {spell_size(setup.size)} {setup.model.name}"
    if load.other_bytes >= SOURCE_BYTES and replace(load, other_bytes=0).fits():
        return f"{cause} from source: {NEEDS_BYTECODE}"
    if load.fits():
        return "for those patterns' worlds: add --set edges=wrap or dead, so that they share one"
    if looks := [look for look in ("fade", "trail") if look in setup.looks]:
        cause += " with a " + " and a ".join(looks)
    for size in sorted(_parts_of(setup.size), key=prod, reverse=True):
        if setup.model.takes_size(*size) and load.with_value("panel", spell_size(size)).fits():
            return f"{cause}: {_largest('panel', size)}"
    for count in reversed(range(1, len(setup.addresses))):
        addresses = ",".join(map(hex, setup.addresses[:count]))
        if load.with_value("address", addresses).fits():
            return f"{cause}: the most that fit are --set address={addresses}"
    return f"{cause}: add " + " ".join(f"--set {look}=0" for look in looks)


def _largest(key: str, size: Size) -> str:
    return f"the largest that fits is --set {key}={spell_size(size)}"


def _smaller(size: Size, least: Size) -> Iterator[Size]:
    """Yield ever smaller sizes of the same shape, down to the least."""
    longer = max(size)
    for side in range(min(longer, MAX_WORLD_SIDE), 0, -1):
        yield max(size[0] * side // longer, least[0]), max(size[1] * side // longer, least[1])


def _parts_of(size: Size) -> list[Size]:
    return [(width, height) for width in range(1, size[0] + 1) for height in range(1, size[1] + 1)]
