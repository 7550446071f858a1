"""Checks that the board will be able to find, read and place each --pattern."""

import re
import unicodedata
from collections.abc import Mapping

from ledlife.patterns.box import PatternError
from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.shelf import MAX_FILE_BYTES, find_name
from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import Board
from ledlife_sim.setups import set_up, spell_size
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import chosen_world, load_of, panel_size
from ledlife_tools.flashing.survey import fat_name
from ledlife_tools.formats.files import LoadedPattern, load_content
from ledlife_tools.formats.plain import plain_rle

Size = tuple[int, int]

_MARGINS = (10, 6, 3, 1)  # cells on each side of a file's pattern: the most that memory allows
_MAX_NAME_BYTES = 90  # the board reads a setting, or a console command, in one short piece
_NOT_FOR_FAT = re.compile(r'["*/:<>?\\|]|^[. ]|[. ]$')
_SHORT_ALIAS = re.compile(r"[^. ]{1,6}~\d(\.[^. ]{1,3})?")
_RING_ADVICE = "a ring's world is its LEDs, so make it a larger square: add --set tiles=4x4"


def pattern_files(
    patterns: list[LoadedPattern], board: Board | None = None
) -> dict[str, bytes | None]:
    """Return each file by its name in patterns/, and None for each name from the gallery."""
    is_microbit = board is not None and board.board_id == MICROBIT
    files: dict[str, bytes | None] = {}
    for loaded in patterns:
        name = unicodedata.normalize("NFC", loaded.name)  # as macOS stores it on a FAT drive
        content = None
        if loaded.path:
            content = plain_rle(loaded) if is_microbit else loaded.content
            _check_file(name, content)
        name = next((other for other in files if fat_name(other) == fat_name(name)), name)
        if files.setdefault(name, content) != content:
            raise UserError(f"two different patterns are called {name!r}: rename one")
    return files


def own_rules(patterns: list[LoadedPattern]) -> list[tuple[str, str]]:
    """Return the name and the rule of each pattern, but for files that state no rule."""
    ruled = (one for one in patterns if one.pattern.header.has_rule or not one.path)
    return [(one.name, one.pattern.header.rule) for one in ruled]


def world_size(board: Board | None, values: Mapping[str, str]) -> Size:
    panel = panel_size(board, values)
    return ring_size(board, values) or chosen_world(panel, values) or panel


def ring_size(board: Board | None, values: Mapping[str, str]) -> Size | None:
    """Return the largest world that a ring with these settings can have, if they ask for one."""
    if not (ring := set_up(board, values).ring):
        return None
    return ring.size[::-1] if int(values.get("rotation", 0)) % 180 else ring.size


def check_fit(loaded: LoadedPattern, board: Board | None, values: dict[str, str]) -> None:
    """Refuse a pattern that the board could not place, with these valid settings."""
    pattern, grid = loaded.pattern, loaded.pattern.header.grid
    ring = ring_size(board, values)
    chosen = None if ring else chosen_world(panel_size(board, values), values)
    world = chosen or (grid[:2] if grid else world_size(board, values))
    try:
        pattern.place_in(*world)
    except PatternError as error:
        advice = _RING_ADVICE if ring else _room_advice(loaded, board, values)
        raise UserError(f"{loaded.name} does not fit, since {error}: {advice}") from None
    if max(world) > MAX_WORLD_SIDE:
        raise UserError(
            f"{loaded.name} asks for a {world[0]}x{world[1]} world, and a board's is "
            f"{MAX_WORLD_SIDE} a side at most: add --set world=WxH, or use `ledlife run`"
        )


def check_start(board: Board | None, values: dict[str, str], files: Mapping[str, bytes]) -> None:
    """Refuse settings with which LIFE_PATTERN, of the gallery or these files, would not fit."""
    known = {entry[0]: entry[1] for entry in GALLERY}
    try:
        name = find_name(values.get("pattern", ""), [*files])
        loaded = load_content(name, known.get(name) or files[name.rpartition("/")[2]])
    except (PatternError, UserError):  # a missing or unreadable file is named elsewhere
        return
    try:
        check_fit(loaded, board, values)
    except UserError as error:
        raise UserError(f"LIFE_PATTERN {error}; or start without it, by --set pattern=") from None


def mention_size_for_kit(
    loaded: LoadedPattern, board: Board | None, values: dict[str, str]
) -> None:
    """Say so if `Kit.load` must be given a size for a pattern."""
    try:
        loaded.pattern.place_in(*panel_size(board, values))
    except PatternError as error:
        advice = "give `kit.load` a larger world, with size=(width, height)"
        print(f"{loaded.name} does not fit the panel, since {error}: {advice}.")


def mention_small_world(board: Board | None, values: dict[str, str]) -> None:
    """Say so if the board is going to ignore LIFE_WORLD."""
    panel = panel_size(board, values)
    if not chosen_world(panel, values):
        size = f"{panel[0]}x{panel[1]}"
        print(f"LIFE_WORLD {values['world']} is smaller than the panel: the board will use {size}.")


def _room_advice(loaded: LoadedPattern, board: Board | None, values: dict[str, str]) -> str:
    """Return the flags for a world in which the pattern has room to behave as it should."""
    panel, width, height = panel_size(board, values), loaded.pattern.width, loaded.pattern.height
    if max(width, height) > MAX_WORLD_SIDE:
        return f"no board's world is over {MAX_WORLD_SIDE} a side, so use `ledlife run`"
    sizes = [(width + 2 * margin, height + 2 * margin) for margin in (*_MARGINS, 0)]
    flags, remark = "", " (a gun also needs --set edges=dead to go on firing)"
    if needs := _needs_in_gallery(loaded):
        usual = values.get("edges", "wrap").lower()
        edges = usual if needs[usual][0] else max(needs, key=needs.__getitem__)
        # The board gives a pattern of the gallery its edges, but not a file with the same cells.
        is_named = any(entry[0] == loaded.name for entry in GALLERY)
        is_automatic = is_named and "edges" not in values
        flags = "" if edges == usual or is_automatic else f"--set edges={edges} "
        sizes, remark = [needs[edges], *sizes], ""
    for size in sizes:
        world = spell_size((max(size[0], panel[0]), max(size[1], panel[1])))
        if max(size) <= MAX_WORLD_SIDE and _has_memory(board, values | {"world": world}):
            return f"add {flags}--set world={world} or larger{remark}; the panel shows its middle"
    return "this board has too little memory for such a world, so use `ledlife run`"


def _needs_in_gallery(loaded: LoadedPattern) -> dict[str, Size] | None:
    """If it is a pattern of the gallery, return its smallest world for each kind of edges."""
    shape = _shape(loaded)
    for name, rle, *least in GALLERY:
        if _shape(load_content(name, rle)) == shape:
            return {"wrap": (least[0], least[1]), "dead": (least[2], least[3])}
    return None


def _shape(loaded: LoadedPattern) -> object:
    pattern = loaded.pattern
    return pattern.header.rule, sorted(loaded.runs(-pattern.left, -pattern.top))


def _has_memory(board: Board | None, values: dict[str, str]) -> bool:
    return not (board and board.free_heap) or load_of(board, values, (), 0).fits()


def _check_file(name: str, content: bytes) -> None:
    if not name.isprintable() or _NOT_FOR_FAT.search(name) or len(name.encode()) > _MAX_NAME_BYTES:
        raise UserError(
            f"a board cannot use the name {name!r}: rename the file, with at most "
            f'{_MAX_NAME_BYTES} letters, none of "*/:<>?\\| and no dot or space at either end'
        )
    if _SHORT_ALIAS.fullmatch(name):
        raise UserError(f"on a board, {name} can stand for a file with a longer name: rename it")
    if any(name.lower() == entry[0] for entry in GALLERY):
        raise UserError(f"the gallery's {name.lower()} would hide this file: rename it {name}.rle")
    if len(content) > MAX_FILE_BYTES:
        raise UserError(
            f"{name} has {len(content):,} bytes and a board reads at most {MAX_FILE_BYTES:,}: "
            "save it as RLE, with fewer comments"
        )
