"""Checks that the board will be able to find, read and place each --pattern."""

import re
import unicodedata

from ledlife.patterns.box import PatternError
from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import Board
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import chosen_world, panel_size
from ledlife_tools.flashing.survey import fat_name
from ledlife_tools.formats.files import LoadedPattern
from ledlife_tools.formats.plain import plain_rle

Size = tuple[int, int]

_MAX_NAME_BYTES = 90  # the board reads a setting, or a console command, in one short piece
_NOT_FOR_FAT = re.compile(r'["*/:<>?\\|]|^[. ]|[. ]$')
_SHORT_ALIAS = re.compile(r"[^. ]{1,6}~\d(\.[^. ]{1,3})?")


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


def check_fit(loaded: LoadedPattern, board: Board | None, values: dict[str, str]) -> None:
    """Refuse a pattern that the board could not place, with these valid settings."""
    pattern, grid = loaded.pattern, loaded.pattern.header.grid
    panel = panel_size(board, values)
    world = chosen_world(panel, values) or (grid[:2] if grid else panel)
    try:
        pattern.place_in(*world)
    except PatternError as error:
        needs, edges = _needs(loaded, values.get("edges", "wrap").lower())
        width, height = max(needs[0], panel[0]), max(needs[1], panel[1])
        advice = f"add {edges}--set world={width}x{height} or larger; the panel shows its middle"
        if max(width, height) > MAX_WORLD_SIDE:
            advice = f"no board's world is over {MAX_WORLD_SIDE} a side, so use `ledlife run`"
        raise UserError(f"{loaded.name} does not fit, since {error}: {advice}") from None
    if max(world) > MAX_WORLD_SIDE:
        raise UserError(
            f"{loaded.name} asks for a {world[0]}x{world[1]} world, and a board's is "
            f"{MAX_WORLD_SIDE} a side at most: add --set world=WxH, or use `ledlife run`"
        )


def check_fit_for_kit(loaded: LoadedPattern, board: Board | None, values: dict[str, str]) -> None:
    """Refuse a pattern that `Kit.load` could not place."""
    try:
        loaded.pattern.place_in(*panel_size(board, values))
    except PatternError as error:
        advice = "a Kit's world is as large as the panel, so use a smaller pattern"
        raise UserError(f"{loaded.name} does not fit, since {error}: {advice}") from None


def mention_small_world(board: Board | None, values: dict[str, str]) -> None:
    """Say so if the board is going to ignore LIFE_WORLD."""
    panel = panel_size(board, values)
    if not chosen_world(panel, values):
        size = f"{panel[0]}x{panel[1]}"
        print(f"LIFE_WORLD {values['world']} is smaller than the panel: the board will use {size}.")


def _needs(loaded: LoadedPattern, edges: str) -> tuple[Size, str]:
    """Return the smallest world to advise, and any flag for its edges.

    The gallery knows where its patterns behave as named. Of a file, only its size is known.
    """
    for entry in () if loaded.path else GALLERY:
        if entry[0] == loaded.name:
            sizes = {"wrap": entry[2:4], "dead": entry[4:]}
            best = edges if sizes[edges][0] else max(sizes, key=sizes.__getitem__)
            return sizes[best], "" if best == edges else f"--set edges={best} "
    return (loaded.pattern.width, loaded.pattern.height), ""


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
