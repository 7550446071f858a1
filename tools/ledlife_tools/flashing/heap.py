"""Refuses settings and patterns with which a board's heap could run out during play.

The simulator has the measured costs of each board and display, and the firmware has those of its
worlds. What is accepted leaves `WORKING_BYTES` free, whichever worlds are open.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import ceil, prod

from ledlife.game.evolution import COPIES, heap_bytes
from ledlife.patterns.box import PatternError
from ledlife.rule import LIFE, spell
from ledlife.system.memory import WORKING_BYTES
from ledlife.system.settings import PARSERS
from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import Board
from ledlife_sim.chips.model import Setup
from ledlife_sim.picture import Size
from ledlife_sim.setups import set_up, spell_size
from ledlife_tools.build.bundle import has_room_for_the_library, quick_brush_bytes
from ledlife_tools.build.manifest import MICROBIT, features_of
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import read_pattern

# Measured on the emulated micro:bit. The simulator's figure is for the game alone, as bytecode.
SOURCE_BYTES = 9250  # source keeps 3,500 more, and needs the rest to compile a command or a pattern
PROGRAM_BYTES = 2000  # a program that calls `play` has the game in more files
# Measured on a 32-bit MicroPython.
_RULE_BYTES = 360  # the largest of 600 compiled rules; Life is not compiled
_HOLE_BYTES = 500  # around a pattern's own world, whatever its size
_NAME_BYTES, _BLOCK = 28, 16  # a file's name in a list; its letters take whole blocks besides
_HOOK_BYTES = 1000  # what stands under `WITH_EXTRAS`, for any of the below but a ring
# A ring takes more than its figure, and so has less than `WORKING_BYTES`: this much leaves room for
# a few pattern files, and for no other part.
_EXTRA_BYTES = {
    "button_a": 350, "button_b": 350, "stir": 700, "shake": 2200, "playlist": 2300, "text": 4200,
    "tiles": 2400, "ring": 9000,
}  # fmt: skip
# Measured on the emulated Pico: to compile a command or a reader, less what linking saves.
_COMPILING_BYTES = 5000
LIBRARY_BYTES = 7600  # a file for each module, over the joined files of the simulator's figures
# What each setting's code takes to compile and keep. A micro:bit has figures of its own.
_SETTING_BYTES = {"tiles": 3000, "playlist": 7000, "text": 19_000, "shake": 3000, "ring": 13_000}
_RUN_BYTES = 48
# Each copy of a world needs a stretch of 4 bytes a row, and a micro:bit has few long stretches.
_LONGEST_SIDE_ON_MICROBIT = 256
_AMPLE_BYTES = 2_000_000  # for the largest panel, and three of the largest worlds

_NEEDS_BYTECODE = (
    "it needs bytecode, from a computer that has mpy-cross or from the page of `ledlife web`, "
    "and a CircuitPython that takes it"
)


def with_ample_heap(board: Board) -> Board:
    return replace(board, free_heap=_AMPLE_BYTES, largest_block=0) if board.free_heap else board


def panel_size(board: Board | None, values: Mapping[str, str]) -> Size:
    """Return the size of the panel as it is mounted."""
    width, height = set_up(board and with_ample_heap(board), values).size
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
    grids: Mapping[str, Size]  # of the pattern files that have their own, by name
    other_bytes: int = 0
    names: tuple[str, ...] = ()  # of all the pattern files
    rules: frozenset[str] = frozenset()  # theirs
    cells: Size = 0, 0  # the smallest world that holds the cells of each

    @property
    def setup(self) -> Setup:
        """The display as it was asked for, whether or not there is room for it."""
        return replace(set_up(with_ample_heap(self.board), self.values), board=self.board)

    def fits(self) -> bool:
        setup = self.setup
        if not setup.has_room_for(setup.model.held_bytes(setup)):
            return False
        display = setup.model.driver_bytes(setup) + setup.model.held_bytes(setup)
        usual, *others = self._worlds()
        if self.board.board_id != MICROBIT:
            display += self._code_bytes()
        elif any(max(size) > _LONGEST_SIDE_ON_MICROBIT for size in (usual, *others)):
            return False
        else:
            display += self._extras_bytes()
        # The usual world is always kept, and one pattern's stays until the next is whole.
        worlds = [_cost(usual), *sorted(map(_cost, others))[-2:]]
        # A drawing keeps one copy of a pattern's world. As much again and more is lost in holes,
        # since such a world is made among the reader's code.
        copies = 2 * worlds[-1] // COPIES + _HOLE_BYTES if others else 0
        # Each world keeps its last rule, and the next rule is compiled before the last one goes.
        rules = _RULE_BYTES * min(len(self._compiled_rules()), 3 if others else 2)
        # A+B holds one list of the files while it makes another.
        names = 2 * sum(map(_name_cost, self.names))
        needed = display + worlds[0] + rules + names + self.other_bytes + WORKING_BYTES
        if others and self.board.board_id != MICROBIT:
            # A quick brush takes what room it finds at start-up, before any pattern asks for some.
            needed += min(quick_brush_bytes(setup), max(self.board.free_heap - needed, 0))
        return needed + sum(worlds[1:]) + copies <= self.board.free_heap

    def _extras_bytes(self) -> int:
        """Return what a micro:bit keeps for the parts that only a setting asks for."""
        parts = features_of(self.values) & _EXTRA_BYTES.keys()
        return sum(_EXTRA_BYTES[part] for part in parts) + (_HOOK_BYTES if parts - {"ring"} else 0)

    def _code_bytes(self) -> int:
        """Return what a board other than a micro:bit needs, beyond the simulator's figures."""
        parts = sum(cost for key, cost in _SETTING_BYTES.items() if key in self.values)
        setup = self.setup
        parts += _COMPILING_BYTES + setup.led_count // 4  # and the view's two frames
        parts += LIBRARY_BYTES if has_room_for_the_library(setup) else 0
        if setup.has_tiles:  # a second frame, and a plan for each column of bytes in each tile
            wall = setup.wall
            parts += setup.led_count // 8 + _RUN_BYTES * len(wall.tiles) * (
                max(wall.tile_size) // 8 + 1
            )
        return parts

    def with_value(self, key: str, text: str) -> "Load":
        return replace(self, values={**self.values, key: text})

    def _worlds(self) -> list[Size]:
        """Return the usual world, then each other that a pattern may open. Edges cost nothing."""
        panel = panel_size(self.board, self.values)
        size = chosen_world(panel, self.values)
        return [size] if size else list(dict.fromkeys([panel, *self.grids.values()]))

    def _compiled_rules(self) -> set[str]:
        return ({spell(self.values["rule"])} if "rule" in self.values else {*self.rules}) - {LIFE}


def form_bytes(board: Board, is_source: bool, is_program: bool) -> int:
    """Return what the code takes beyond the game alone, as bytecode. Other boards have room."""
    if board.board_id != MICROBIT:
        return 0
    return (SOURCE_BYTES if is_source else 0) + (PROGRAM_BYTES if is_program else 0)


def load_of(
    board: Board, values: Mapping[str, str], files: Iterable[tuple[str, bytes]], other_bytes: int
) -> Load:
    """`files` has the name and the content of each pattern file that the board is to have."""
    names, grids, rules, cells = [], {}, set(), (0, 0)
    for name, content in sorted(files):
        # Of two files with one name, the one that is on the board stays as a backup.
        names.append(label := f"{name}'s backup" if name in names else name)
        with suppress(PatternError):  # the board refuses that one too
            pattern = read_pattern(content)
            rules.add(pattern.header.rule)
            cells = max(cells[0], pattern.width), max(cells[1], pattern.height)
            if pattern.header.grid:
                grids[label] = pattern.header.grid[:2]
    return Load(board, values, grids, other_bytes, tuple(names), frozenset(rules), cells)


def check_heap(load: Load) -> None:
    if load.board.free_heap and not load.fits():
        cause = _explain_world(load) or _explain_files(load) or _explain_display(load)
        raise UserError(f"the {load.board.title} has too little memory {cause}")


def _cost(size: Size) -> int:
    """A world is stored on its side for some displays, so take the costlier way round."""
    grid = *size, True
    return max(heap_bytes(grid, (False, False, is_swapped)) for is_swapped in (False, True))


def _name_cost(name: str) -> int:
    return _NAME_BYTES + _BLOCK * ceil((len(name.encode()) + 1) / _BLOCK)


def _explain_world(load: Load) -> str | None:
    """Return which world is too large and the largest that fits, if a smaller one would do."""
    panel = panel_size(load.board, load.values)
    if world := chosen_world(panel, load.values):
        cause, other_way = f"for the {spell_size(world)} world", ""
    elif load.grids:
        name, grid = max(load.grids.items(), key=lambda item: _cost(item[1]))
        world = max(grid[0], panel[0]), max(grid[1], panel[1])
        cause = f"for the {spell_size(grid)} world that {name} asks for"
        other_way = "; or leave that file out, and delete it if it is on the board"
    else:
        return None
    for_cells = max(load.cells[0], panel[0]), max(load.cells[1], panel[1])
    too_small = f", though the patterns need {spell_size(load.cells)}"
    for least, remark in ((for_cells, ""), (panel, too_small)):
        for size in _smaller(world, least) if max(least) <= MAX_WORLD_SIDE else ():
            if load.with_value("world", spell_size(size)).fits():
                return f"{cause}: {_largest('world', size)}{remark}{other_way}"
    return None


def _explain_files(load: Load) -> str | None:
    """Return what to do, if the panel's own world would fit but for the pattern files."""
    if not _bare(load).fits():
        return None
    panel = spell_size(panel_size(load.board, load.values))
    if load.with_value("world", panel).fits():
        return f"for those patterns' worlds: add --set world={panel}, so that they share one"
    return (
        f"for its patterns, {len(load.names)} with any that are on the board: "
        "flash fewer, delete some from the board, or give them shorter names"
    )


def _explain_display(load: Load) -> str:
    """Return what to do when not even the bare panel fits."""
    load = replace(_bare(load), names=load.names, rules=load.rules)
    setup = load.setup
    cause = f"for {spell_size(setup.size)} {setup.model.name}"
    if looks := [look for look in ("fade", "trail") if look in setup.looks]:
        cause += " with a " + " and a ".join(looks)
    for key in ("text", "playlist"):
        values = {name: text for name, text in load.values.items() if name not in ("text", key)}
        if key in load.values and replace(load, values=values).fits():
            return f"{cause} and LIFE_{key.upper()}: leave that out, or use a board with more"
    if load.other_bytes >= SOURCE_BYTES:
        return f"{cause} from source: {_NEEDS_BYTECODE}"
    if setup.has_tiles:
        (width, height), (tile_width, tile_height) = setup.size, setup.wall.tile_size
        for size in _largest_parts_first((width // tile_width, height // tile_height)):
            fewer = load.with_value("tiles", spell_size(size))
            if not fewer.setup.faults and fewer.fits():
                return f"{cause}: {_largest('tiles', size)}"
        return f"{cause}: use smaller tiles, or a board with more memory"
    for size in _largest_parts_first(setup.size):
        if setup.model.takes_size(*size) and load.with_value("panel", spell_size(size)).fits():
            return f"{cause}: {_largest('panel', size)}"
    for count in reversed(range(1, len(setup.addresses))):
        addresses = ",".join(map(hex, setup.addresses[:count]))
        if load.with_value("address", addresses).fits():
            return f"{cause}: the most that fit are --set address={addresses}"
    if looks:
        return f"{cause}: add " + " ".join(f"--set {look}=0" for look in looks)
    return f"{cause}: choose another display, or flash fewer patterns"


def _bare(load: Load) -> Load:
    """Return the load with no pattern files, and a world of the panel's size."""
    values = {key: text for key, text in load.values.items() if key != "world"}
    return Load(load.board, values, {}, load.other_bytes)


def _largest(key: str, size: Size) -> str:
    return f"the largest that fits is --set {key}={spell_size(size)}"


def _smaller(size: Size, least: Size) -> Iterator[Size]:
    """Yield ever smaller sizes of the same shape, down to the least."""
    longer = max(size)
    for side in range(min(longer, MAX_WORLD_SIDE), 0, -1):
        yield max(size[0] * side // longer, least[0]), max(size[1] * side // longer, least[1])


def _largest_parts_first(size: Size) -> list[Size]:
    parts = product(range(1, size[0] + 1), range(1, size[1] + 1))
    return sorted(parts, key=lambda part: (-prod(part), -min(part)))
