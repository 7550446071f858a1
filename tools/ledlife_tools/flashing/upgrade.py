"""Keeps a board's picture as it was, where an older release had another default."""

from collections.abc import Mapping

from ledlife_sim.board.settings_file import read_values
from ledlife_sim.setups import set_up
from ledlife_tools.build.manifest import known_board
from ledlife_tools.flashing.survey import OUR_PACKAGE, SETTINGS, Survey
from ledlife_tools.settings.options import laid_over

# Every form in which an older release was flashed has one of these, and this release has none.
_OLD_MODULES = ("serial_line", "pattern_file", "boards/circuitpython")
_OLD_WIRING = "rows"


def has_older_release(found: Survey) -> bool:
    paths = (f"{OUR_PACKAGE}{name}.{end}" for name in _OLD_MODULES for end in ("py", "mpy"))
    return any(path in found.sizes for path in paths)


def old_wiring(found: Survey, board_id: str, given: Mapping[str, str]) -> str:
    """Return the wiring that a WS2812 panel had by default, if it must now be written down."""
    if not has_older_release(found):
        return ""
    board, stored = known_board(board_id), read_values(found.read(SETTINGS))
    before, after = set_up(board, stored), set_up(board, laid_over(stored, given))
    is_same_panel = before.model is after.model and before.panel_size == after.panel_size
    is_by_default = "wiring" not in stored or "wiring" in before.faults
    has_changed = before.model.name == "neopixel" and before.wiring == "zigzag-columns"
    return _OLD_WIRING if is_same_panel and is_by_default and has_changed else ""
