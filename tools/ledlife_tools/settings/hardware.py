"""Checks settings against what a board can drive, and works out what its display will draw.

Settings are texts by their short names. A board of None is one that ledlife does not know.
"""

from collections.abc import Mapping
from math import ceil

from ledlife.picture.colours import problem_with_palette
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.chips.model import Setup
from ledlife_sim.machine import FirmwareError, Machine
from ledlife_sim.setups import set_up, spell_size
from ledlife_tools.errors import UserError
from ledlife_tools.settings.options import laid_over

_USB_MA = 500
# Every cell is born at once, and lives on through all the colours of its palette.
_ALL_ALIVE = {"rule": "B0/S012345678", "density": 0, "seed": 1, "then": "stay"}
_RUNNING = {"autorun": 1, "speed": 60}
_ALL_AGES_MS = 300
_THE_GAME = {"code.py": "from ledlife.main import play\nplay()"}  # whatever a clone's has become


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
        if setting in given:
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
    return notes + [
        f"LIFE_{key.upper()} has no effect on the {setup.model.name} display."
        for key in values
        if key in unused
    ]


def in_force(setup: Setup, key: str) -> str:
    """Return what the board uses for a setting of its display or its buttons."""
    used = {
        "display": setup.model.name,
        "panel": spell_size(setup.size),
        "wiring": setup.wiring,
        "order": setup.order,
        **dict(zip(setup.model.pin_keys, setup.pins, strict=False)),
        **{f"button_{button.lower()}": pin for button, pin in setup.buttons.items()},
    }
    return used.get(key) or "its default"


def power_advice(board: Board | None, values: Mapping[str, str]) -> str:
    """Return the worst-case current in words, and what to do if the board cannot supply it."""
    setup = set_up(board, values)
    current = worst_milliamps(setup, values)
    advice = f"With every LED lit, the display draws up to about {current:,} mA."
    limit = _USB_MA if setup.is_built_in else setup.board.supply_ma
    if current <= limit:
        return advice
    source = "USB" if limit == _USB_MA else f"the {setup.board.name}'s edge connector"
    advice += f" That is more than the {limit} mA of {source}: "
    can_dim = worst_milliamps(setup, {**values, "brightness": "0"}) <= limit
    supply = f"supply of {ceil(current / 500) / 2:g} A or more"
    if setup.is_built_in:
        return advice + ("lower LIFE_BRIGHTNESS." if can_dim else f"give the board a {supply}.")
    advice += f"give the display a separate {supply}, with its ground joined to the board's"
    return advice + (", or lower LIFE_BRIGHTNESS." if can_dim else ".")


def worst_milliamps(setup: Setup, values: Mapping[str, str]) -> int:
    """Let the firmware light every LED in the simulator, and add up the light at its brightest."""
    settings: dict[str, object] = {"display": setup.model.name, "panel": spell_size(setup.size)}
    settings |= {key: values[key] for key in ("address", "brightness", "palette") if key in values}
    board = setup.board if setup.board.board_id else BOARDS["pico"]
    try:
        with Machine(board, settings | _ALL_ALIVE | _RUNNING, files=_THE_GAME) as machine:
            machine.wait(_ALL_AGES_MS)
            return ceil(max(setup.model.milliamps(picture) for _, picture in machine.history()))
    except FirmwareError as error:
        raise UserError(f"the firmware stopped with {error}") from None


def _faults(setup: Setup, values: Mapping[str, str]) -> Mapping[str, str]:
    faults, palette = dict(setup.faults), values.get("palette")
    if palette and (advice := problem_with_palette(palette.lower())):
        faults["palette"] = f"{palette!r} is no palette: {advice}"
    return faults
