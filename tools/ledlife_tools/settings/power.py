"""Works out what a display will draw, and refuses one that its supply cannot light at all.

The figures come from the firmware itself: it lights every LED in the simulator, whose chips add up
the current. Settings are texts by their short names. A board of None is one that is not listed.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import ceil

from ledlife.system.settings import HIGHEST
from ledlife_sim import FirmwareError, Machine
from ledlife_sim.board.boards import BOARDS, OTHER, Board
from ledlife_sim.chips.model import BOARD_MA, I2C_KEYS, SPI_KEYS, USB_MA, Setup
from ledlife_sim.hookup import hookup
from ledlife_sim.setups import set_up, spell_size
from ledlife_tools.errors import UserError
from ledlife_tools.settings.hardware import SettingError

# Every cell is born at once, and lives on through all the colours of its palette.
_ALL_ALIVE = {"rule": "B0/S012345678", "density": 0, "seed": 1, "then": "stay"}
_RUNNING = {"autorun": 1, "speed": 60}
_GENERATIONS = 12  # more than a palette has colours
_GENERATION_MS = 17
_SENDING_MS = 0.04  # for each LED: the slowest, an RGBW WS2812, holds a large wall up
_THE_GAME = {"code.py": "from ledlife.main import play\nplay()"}  # whatever a clone's has become
_OF_THE_LIGHT = (
    "display", "panel", "tiles", "address", "order", "palette", "brightness", "milliamps",
    "pins", *I2C_KEYS, *SPI_KEYS,
)  # fmt: skip
_AMPLE_BYTES = 2_000_000  # memory is judged elsewhere
_SUPPLY_STEP_MA = 500


def check_power(board: Board | None, values: Mapping[str, str]) -> None:
    if problem := power_problem(board, values):
        raise SettingError("milliamps", problem)


def power_problem(board: Board | None, values: Mapping[str, str]) -> str:
    """Return why the supply cannot light every LED, even at its dimmest, or nothing."""
    setup = _set_up(board, values)
    if _brightest_conceivable(setup) <= setup.allowed_ma:
        return ""
    dimmest = worst_milliamps(setup, {**values, "brightness": "0"})
    if dimmest <= setup.allowed_ma:
        return ""
    return (
        f"with every LED lit at its dimmest, {spell_size(setup.size)} {setup.model.name} draws "
        f"about {dimmest:,} mA, which is more than {_allowance(setup)}: "
        + _ask_for_supply(setup, dimmest)
    )


def power_advice(board: Board | None, values: Mapping[str, str]) -> str:
    """Return the most that the display will draw, and what would let it shine as it is set to."""
    setup = _set_up(board, values)
    current = worst_milliamps(setup, values)
    advice = f"With every LED lit, the display draws up to about {current:,} mA."
    if _brightest_conceivable(setup) <= setup.allowed_ma:
        return advice
    wanted = worst_milliamps(setup, {**values, "milliamps": str(HIGHEST["milliamps"])})
    if wanted <= setup.allowed_ma:
        return f"{advice} At any brightness, it is held to {_allowance(setup)}."
    return (
        f"Undimmed, the display could draw {wanted:,} mA. It is dimmed to stay within "
        f"{_allowance(setup)}, and with every LED lit then draws up to about {current:,} mA. "
        f"For its full brightness, {_ask_for_supply(setup, wanted)}"
    )


def worst_milliamps(setup: Setup, values: Mapping[str, str]) -> int:
    """Return the most that the display draws while the firmware lights every LED."""
    settings = {key: values[key] for key in _OF_THE_LIGHT if key in values.keys() - setup.faults}
    if setup.ring:  # then the tiles are other boards, with supplies of their own
        settings.pop("tiles", None)
    if "display" in setup.faults:
        settings = {key: settings[key] for key in ("brightness", "milliamps") if key in settings}
    return _measure(setup.board.name, tuple(settings.items()))


@lru_cache
def _measure(board_name: str, settings: tuple[tuple[str, str], ...]) -> int:
    board = _roomy(BOARDS.get(board_name))
    all_settings = dict(settings) | _ALL_ALIVE | _RUNNING
    try:
        with Machine(board, all_settings, files=_THE_GAME) as machine:
            keys = machine.setup.model.pin_keys
            sending_ms = _SENDING_MS * machine.setup.led_count if "data" in keys else 0
            machine.wait(_GENERATIONS * (_GENERATION_MS + sending_ms))
            return ceil(machine.panel.peak_milliamps)
    except FirmwareError as error:
        raise UserError(f"the firmware stopped with {error}") from None


def _set_up(board: Board | None, values: Mapping[str, str]) -> Setup:
    return set_up(_roomy(board), values)


def _roomy(board: Board | None) -> Board:
    board = board or OTHER
    return replace(board, free_heap=_AMPLE_BYTES, largest_block=0) if board.free_heap else board


def _brightest_conceivable(setup: Setup) -> float:
    return setup.milliamps(light=setup.led_count * max(len(setup.order), setup.model.colours))


def _allowance(setup: Setup) -> str:
    if setup.supply_ma is not None:
        return f"the {setup.allowed_ma:,} mA that LIFE_MILLIAMPS = {setup.supply_ma} leaves for it"
    if setup.allowed_ma < USB_MA - BOARD_MA:
        return f"the {setup.allowed_ma} mA of the {setup.board.title}'s edge connector"
    return f"the {setup.allowed_ma} mA that USB leaves for it"


def _ask_for_supply(setup: Setup, display_ma: int) -> str:
    milliamps = _SUPPLY_STEP_MA * ceil((display_ma + BOARD_MA) / _SUPPLY_STEP_MA)
    if milliamps > HIGHEST["milliamps"]:
        return "lower LIFE_BRIGHTNESS"
    supply = f"supply of {milliamps / 1000:g} A or more"
    wires = hookup(replace(setup, supply_ma=milliamps)).wires
    if all(wire.pad for wire in wires):  # the display takes its power from the board
        how = f"give the board a {supply}"
    else:
        how = f"give the display a separate {supply}, with its ground joined to the board's"
    return f"{how}, and name it with --set milliamps={milliamps}"
