"""Reads settings.toml. `os.getenv` is missing on the micro:bit, and differs between versions."""

from ledlife.rule import spell
from ledlife.system.numbers import parse_addresses, parse_number, parse_speed
from ledlife.system.toml import find_settings, mention_misnamed, split_setting
from ledlife.world import MAX_SEED, MAX_WORLD_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    Settings = dict[str, Any]

UNLOAD_AFTER_USE = True

# Other settings have no fixed default: it comes from the board, the display or the pattern.
DEFAULTS = {"density": 35, "speed": 5000, "rotation": 0, "mirror": False}
# Three kinds of setting are declared as data, so that a desktop can make a form for them.
SWITCHES = ("autorun", "mirror", "native", "ring", "shake")
CHOICES = {
    "edges": ("wrap", "dead"),
    "then": ("soup", "stay", "again", "pattern", "stir"),
    "rotation": ("0", "90", "180", "270"),
}
HIGHEST = {  # of whole numbers, from 0
    "seed": MAX_SEED,
    "density": 100,
    "brightness": 100,
    "trail": 4,
    "fade": 5000,
    "idle": 86_400,
    "milliamps": 200_000,
}
_LONGEST_TEXT = 100


def _choose(text: str, choices: "tuple[str, ...]") -> str:
    if text.lower() not in choices:
        raise ValueError("use one of " + ", ".join(choices))
    return text.lower()


def _switch(text: str) -> bool:
    on = ("1", "true", "on", "yes")
    return _choose(text, on + ("0", "false", "off", "no")) in on


def _size(text: str) -> "tuple[int, int]":
    try:
        width, height = [
            parse_number(n.strip(), 1, MAX_WORLD_SIDE) for n in text.lower().split("x")
        ]
    except ValueError:
        raise ValueError(f"use WxH, from 1x1 to {MAX_WORLD_SIDE}x{MAX_WORLD_SIDE}")
    return width, height


def _pin(text: str) -> str:
    return text.upper().replace("BOARD.", "").replace("MICROCONTROLLER.PIN.", "")


def _words(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"use up to {_LONGEST_TEXT} characters")
    return text


def _parser_for(name: str) -> "Callable[[str], Any]":
    if name in HIGHEST:
        return lambda text: parse_number(text, 0, HIGHEST[name])
    if name == "rotation":
        return lambda text: int(_choose(text, CHOICES[name]))
    return (lambda text: _choose(text, CHOICES[name])) if name in CHOICES else _switch


# Each takes the text of a value. It returns the value, or raises ValueError with the valid range.
# Which displays, wirings, orders and palettes exist is for the drivers to say.
PARSERS: "dict[str, Callable[[str], Any]]" = {
    "rule": spell,
    "pattern": str,
    "playlist": str,
    "text": _words,
    "speed": parse_speed,
    "world": _size,
    "display": str.lower,
    "panel": _size,
    "tiles": str.lower,
    "wiring": str.lower,
    "order": str.upper,
    "palette": str.lower,
    "address": parse_addresses,
    "button_a": _pin,
    "button_b": _pin,
    "scl": _pin,
    "sda": _pin,
    "data": _pin,
    "clock": _pin,
    "select": _pin,
    "pins": _pin,
    "speaker": _pin,
}
for _name in SWITCHES + tuple(CHOICES) + tuple(HIGHEST):
    PARSERS[_name] = _parser_for(_name)


def read_texts(file: "IO[bytes]", complain: "Callable[[str], None]") -> "dict[str, str]":
    """Return the text of each valid setting, by its short name. Nothing is fatal."""
    texts: dict[str, str] = {}
    top_level = []
    try:
        for number, line, is_top_level in find_settings(file):
            label = f"line {number}"
            try:
                name, text = split_setting(line)
                label = "LIFE_" + name.upper()
                if is_top_level:
                    top_level.append(name)
                elif name in top_level:  # a table's own key, which happens to have our name
                    continue
                if name not in PARSERS:
                    raise ValueError("there is no such setting")
                if name in texts:  # as for CircuitPython itself
                    raise ValueError("it is set twice, and the first counts")
                if not text:
                    raise ValueError("it has no value")
                PARSERS[name](text)
                texts[name] = text
            except ValueError as error:
                cause = "save it as UTF-8" if isinstance(error, UnicodeError) else error
                complain(f"settings.toml: {label} is ignored: {cause}")
    except ValueError as error:
        complain(f"settings.toml is ignored: {error}")
    return texts


def load_settings(folder: str) -> "Settings":
    mention_misnamed(folder)
    settings: Settings = dict(DEFAULTS)
    try:
        with open(folder + "/settings.toml", "rb") as file:
            for name, text in read_texts(file, print).items():
                settings[name] = PARSERS[name](text)
    except OSError:
        pass  # no setting is required
    return settings
