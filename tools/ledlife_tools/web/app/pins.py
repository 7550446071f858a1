"""The clock and data pins of a bus work only in pairs, but a form takes one pin at a time."""

from collections.abc import Iterator
from itertools import islice

from ledlife_sim.chips.model import I2C_KEYS, SPI_KEYS
from ledlife_tools.web.app.project import Project

_MOST_EXAMPLES = 4


def partner_of(project: Project, key: str) -> str:
    """Return the setting that makes a pair with this one, or nothing."""
    keys = tuple(project.setup.model.pin_keys)
    pair = {I2C_KEYS: ("scl", "sda"), SPI_KEYS: ("clock", "data")}.get(keys, ())
    return next(other for other in pair if other != key) if key in pair else ""


def with_pin_of_pair(project: Project, key: str, text: str) -> Project:
    """Set one pin, and move its partner to the nearest pin that suits, if it must move."""
    try:
        return project.with_setting(key, text)
    except ValueError:
        pin = text.strip().upper().removeprefix("BOARD.")
    for paired in _pairings(project, key, pin):
        return paired
    usable = (each for each in project.board.pins if any(_pairings(project, key, each)))
    examples = ", ".join(islice(usable, _MOST_EXAMPLES))
    raise ValueError(f"this board cannot use that pin here: use one such as {examples}")


def _pairings(project: Project, key: str, pin: str) -> Iterator[Project]:
    board, partner = project.board, partner_of(project, key)
    names = list(board.pins)
    if pin not in names:
        return
    makes_bus = board.processor.makes_i2c if key in I2C_KEYS else board.processor.makes_spi
    for other in sorted(names, key=lambda name: abs(names.index(name) - names.index(pin))):
        clock, data = (pin, other) if key in ("scl", "clock") else (other, pin)
        if makes_bus(board.pins[clock], board.pins[data]):
            paired, faults = project.with_settings({**project.settings, key: pin, partner: other})
            if not faults:
                yield paired
