"""What kind of value each setting takes, read from the firmware's tables, for making a form."""

from dataclasses import dataclass
from typing import Literal

from ledlife.system.numbers import FASTEST, SLOWEST
from ledlife.system.settings import CHOICES, HIGHEST, PARSERS, SWITCHES
from ledlife.world import MAX_WORLD_SIDE


@dataclass(frozen=True)
class Kind:
    name: Literal["switch", "choice", "whole number", "number", "size", "pin", "text"]
    choices: tuple[str, ...] = ()
    range: tuple[float, float] | None = None  # both ends included; of a size, for each side


def kind_of(setting: str) -> Kind:
    """A display, wiring, order or palette is text here: the drivers declare their choices."""
    if setting in SWITCHES:
        return Kind("switch", ("0", "1"))
    if setting in CHOICES:
        return Kind("choice", CHOICES[setting])
    if setting in HIGHEST:
        return Kind("whole number", range=(0, HIGHEST[setting]))
    if setting == "speed":
        return Kind("number", range=(SLOWEST / 1000, FASTEST / 1000))
    if PARSERS[setting] is PARSERS["world"]:
        return Kind("size", range=(1, MAX_WORLD_SIDE))
    is_one_pin = PARSERS[setting] is PARSERS["scl"] and setting != "pins"
    return Kind("pin" if is_one_pin else "text")
