"""Reads settings.toml. `os.getenv` is missing on the micro:bit, and differs between versions."""

from ledlife.lines import parse_number, parse_speed, read_lines
from ledlife.rule import Rule
from ledlife.soups import MAX_SEED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    Settings = dict[str, Any]

MAX_WORLD_SIDE = 512
BACKPACKS = ("ht16k33-8x8", "ht16k33-16x8", "ht16k33-wing", "ht16k33-bicolor")
# The rest have no fixed default: it comes from the board, the display or the pattern.
DEFAULTS = {"density": 35, "autorun": False, "speed": 5000, "rotation": 0, "mirror": False}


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


def _addresses(text: str) -> "list[int]":
    words = text.strip("[]").replace(",", " ").split()
    try:
        addresses = [parse_number(word.strip("\"'"), 0x70, 0x77) for word in words]
    except ValueError:
        addresses = []
    if not addresses or len(set(addresses)) < len(addresses):
        raise ValueError("use 0x70 to 0x77, or several different ones with commas between")
    return addresses


def _palette(text: str) -> "str | list[int]":
    """Return a palette's name, or its colours."""
    words = text.lower().replace("#", " ").replace(",", " ").split()
    if 0 < len(words) <= 8 and all(len(w) == 6 and not w.strip("0123456789abcdef") for w in words):
        return [int(word, 16) for word in words]
    try:
        return _choose(text, ("classic", "fire", "ocean", "rainbow"))
    except ValueError as error:
        raise ValueError(f"{error}, or up to 8 colours such as ff8000")


def _pin(text: str) -> str:
    return text.upper().split(".")[-1]  # people write board.GP4


# Each takes the text of a value. It returns the value, or raises ValueError with the valid range.
PARSERS: "dict[str, Callable[[str], Any]]" = {
    "rule": lambda text: Rule(text).name,
    "edges": lambda text: _choose(text, ("wrap", "dead")),
    "seed": lambda text: parse_number(text, 0, MAX_SEED),
    "density": lambda text: parse_number(text, 0, 100),
    "pattern": str,
    "autorun": _switch,
    "speed": parse_speed,
    "world": _size,
    "display": lambda text: _choose(
        text, BACKPACKS + ("scanned", "is31fl3731", "neopixel", "hub75", "max7219", "scrollbit")
    ),
    "panel": _size,
    "wiring": str.lower,
    "order": str.upper,
    "data": _pin,
    "clock": _pin,
    "select": _pin,
    "palette": _palette,
    "trail": lambda text: parse_number(text, 0, 4),
    "fade": lambda text: parse_number(text, 0, 1000),
    "then": lambda text: _choose(text, ("soup", "stay", "again", "pattern")),
    "idle": lambda text: parse_number(text, 0, 86_400),
    "native": _switch,
    "address": _addresses,
    "rotation": lambda text: int(_choose(text, ("0", "90", "180", "270"))),
    "mirror": _switch,
    "brightness": lambda text: parse_number(text, 0, 100),
    "button_a": _pin,
    "button_b": _pin,
    "scl": _pin,
    "sda": _pin,
}


def split_setting(line: bytes) -> "tuple[str, str] | None":
    """Return the key and the value's text from a line of ours, or None from any other line."""
    if line.lstrip(b" \t\"'")[:5].upper() != b"LIFE_":
        return None
    key, value = (line.split(b"=", 1) + [b""])[:2]
    value = value.strip()
    if value[:1] in (b'"', b"'"):
        value = value[1:].split(value[:1])[0]
    else:
        value = value.split(b"#")[0]
    return str(key.strip(b" \t\"'").upper(), "utf-8"), str(value.strip(), "utf-8")


def read_settings(file: "IO[bytes]", complain: "Callable[[str], None]") -> "Settings":
    """Return the valid settings, by their short names: LIFE_RULE is "rule". Nothing is fatal."""
    settings: Settings = {}
    try:
        for line, starts in read_lines(file):
            key = "a LIFE_ line"
            try:
                setting = starts and split_setting(line)
                if setting:
                    key, text = setting
                    _store(settings, key[5:].lower(), text)
            except ValueError as error:
                complain(f"settings.toml: {key} is ignored: {str(error) or 'save it as UTF-8'}")
    except ValueError as error:
        complain(f"settings.toml is ignored: {error}")
    return settings


def load_settings(folder: str) -> "Settings":
    settings: Settings = dict(DEFAULTS)
    try:
        with open(folder + "/settings.toml", "rb") as file:
            settings.update(read_settings(file, print))
    except OSError:
        pass  # no setting is required
    return settings


def _store(settings: "Settings", name: str, text: str) -> None:
    if name not in PARSERS or not text:
        raise ValueError("it has no value" if name in PARSERS else "there is no such setting")
    if name in settings:
        raise ValueError("it is set twice, and the first counts")  # as for CircuitPython itself
    settings[name] = PARSERS[name](text)
