"""Checks settings against what a board can drive.

Settings are texts by their short names. A board of None is one that ledlife does not know.
"""

from collections.abc import Mapping

from ledlife.picture.colours import problem_with_palette
from ledlife_sim.board.boards import Board
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.chips.model import I2C_KEYS, SPI_KEYS, Setup
from ledlife_sim.pin_plan import ask_for_pins
from ledlife_sim.setups import set_up, spell_size
from ledlife_tools.errors import UserError
from ledlife_tools.settings.options import laid_over

# A stored setting, and others whose change is refused if it would stop that one from working.
_DEPENDS_ON = {
    "tiles": ("panel", "address"),
    "pins": ("panel",),
    "display": ("pins",),
    "ring": (
        "display", "panel", "address", "button_a", "button_b", "speaker", *I2C_KEYS, *SPI_KEYS,
    ),
}  # fmt: skip


class SettingError(UserError):
    def __init__(self, setting: str, message: str) -> None:
        super().__init__(message)
        self.setting = setting


def check_hardware(
    board: Board | None, given: Mapping[str, str], stored: Mapping[str, str] | None = None
) -> None:
    """Refuse a `given` setting that cannot work on this board, beside those that are `stored`."""
    values = laid_over(stored or {}, given)
    for setting, fault in _faults(set_up(board, values), values).items():
        if not given.keys().isdisjoint((setting, *_DEPENDS_ON.get(setting, ()))):
            raise SettingError(setting, fault)


def hardware_notes(board: Board | None, values: Mapping[str, str]) -> list[str]:
    """Return a line for each setting that cannot work, or can have no effect on the display."""
    setup = set_up(board, values)
    faults = _faults(setup, values)
    notes = [
        f"LIFE_{key.upper()} cannot work, as {why}. "
        f"Until it is changed, the board will use {in_force(setup, key)}."
        for key, why in faults.items()
    ]
    particular = {key for model in DISPLAYS.values() for key in model.settings}
    unused = particular - {"panel", *setup.model.settings, *faults}  # a wrong size is a fault
    if setup.ring:
        unused.discard("tiles")
        if "world" in values:
            notes.append("LIFE_WORLD has no effect on a joined ring, whose LEDs are its world.")
    return notes + [
        f"LIFE_{key.upper()} has no effect on the {setup.model.name} display."
        for key in values
        if key in unused
    ]


def in_force(setup: Setup, key: str) -> str:
    """Return what the board uses for a setting of its display or its buttons."""
    wall = setup.ring if setup.has_ring_tiles else setup.wall if setup.has_tiles else None
    used = {
        "display": setup.model.name,
        "panel": spell_size(setup.panel_size),
        "tiles": wall.text if wall else "no tiles",
        "ring": "" if setup.ring else "no ring",
        "pins": " ".join(setup.pins) if setup.model.has_pin_list else "",
        "wiring": setup.wiring,
        "order": setup.order,
        **dict(zip(setup.model.pin_keys, setup.pins, strict=False)),
        **{f"button_{button.lower()}": pin for button, pin in setup.buttons.items()},
    }
    return used.get(key) or "its default"


def _faults(setup: Setup, values: Mapping[str, str]) -> Mapping[str, str]:
    faults, palette = dict(setup.faults), values.get("palette")
    if palette and (advice := problem_with_palette(palette.lower())):
        faults["palette"] = f"{palette!r} is no palette: {advice}"
    if setup.model.has_pin_list and not (setup.board.is_listed or "pins" in values):
        faults["display"] = ask_for_pins(setup.board, setup.wall.tile_size)
    return faults
