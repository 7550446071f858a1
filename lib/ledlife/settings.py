"""Reads settings.toml. `os.getenv` is missing on the micro:bit, and differs between versions."""

from ledlife.lines import Lines, parse_number, parse_speed
from ledlife.rule import spell
from ledlife.soups import MAX_SEED
from ledlife.world import MAX_WORLD_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO, Any

    Settings = dict[str, Any]

# The rest have no fixed default: it comes from the board, the display or the pattern.
DEFAULTS = {"density": 35, "speed": 5000, "rotation": 0, "mirror": False}
# Three kinds of setting are declared as data, so that a desktop can make a form for them.
SWITCHES = ("autorun", "mirror", "native")
CHOICES = {
    "edges": ("wrap", "dead"),
    "then": ("soup", "stay", "again", "pattern"),
    "rotation": ("0", "90", "180", "270"),
}
HIGHEST = {  # of whole numbers, from 0
    "seed": MAX_SEED,
    "density": 100,
    "brightness": 100,
    "trail": 4,
    "fade": 1000,
    "idle": 86_400,
}

_DOUBLE_QUOTE = 34
_HASH = 35
_BACKSLASH = 92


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


def _pin(text: str) -> str:
    return text.upper().split(".")[-1]  # people write board.GP4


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
    "speed": parse_speed,
    "world": _size,
    "display": str.lower,
    "panel": _size,
    "wiring": str.lower,
    "order": str.upper,
    "palette": str.lower,
    "address": _addresses,
    "button_a": _pin,
    "button_b": _pin,
    "scl": _pin,
    "sda": _pin,
    "data": _pin,
    "clock": _pin,
    "select": _pin,
}
for _name in SWITCHES + tuple(CHOICES) + tuple(HIGHEST):
    PARSERS[_name] = _parser_for(_name)


def find_settings(file: "IO[bytes]") -> "Iterator[tuple[int, bytes, bool]]":
    """Yield each LIFE_ line, after its index and before whether it is at the top level.

    This follows just enough TOML to pass over what is inside another key's string or array.
    """
    index = -1
    depth = quote = 0  # the open brackets, and the byte that opened a string or a comment
    is_long = in_table = False  # a long string is in triple quotes, and can span lines
    inside: list[tuple[int, bytes, bool]] = []
    for line, starts in Lines(file):
        if starts:
            index += 1
            last = run = 0
            key = line.split(b"=")[0].strip()
            if key[:1] == key[-1:]:
                key = key.strip(b"\"' ")
            is_ours = key[:5].upper() == b"LIFE_"
            if not is_long:
                quote = 0
            if not (is_long or depth):
                inside = []
                in_table = in_table or key[:1] == b"["
                if is_ours:
                    yield index, line, not in_table
            elif is_ours:
                inside.append((index, line, False))
        for byte in line:
            run = run + 1 if byte == last else 1
            if quote == _DOUBLE_QUOTE and last == _BACKSLASH:
                byte = 0  # escaped, so it neither ends the string nor escapes the next
            last = byte
            if quote:
                if byte == quote != _HASH and (run == 3 or not is_long):
                    quote, is_long = 0, False
            elif chr(byte) in "\"'#" and run <= 3:  # more quotes are the end of a long string
                quote = byte
                if run == 3:
                    is_long, last = True, 0
            else:
                depth = max(0, depth + (chr(byte) in "[{") - (chr(byte) in "]}"))
    if is_long or depth:  # never closed, so it was a slip, which must not hide the settings
        yield from inside


def split_setting(line: bytes) -> "tuple[str, str]":
    """Return the short name and the value's text from a LIFE_ line: LIFE_RULE is "rule"."""
    key, value = (line.split(b"=", 1) + [b""])[:2]
    value = value.strip()
    if value[:1] in (b'"', b"'"):
        quote = value[:3] if value[:3] == value[:1] * 3 else value[:1]
        value = value.split(quote)[1]
    else:
        value = value.split(b"#")[0]
    key = key.strip(b" \t\"'").lower()[5:]
    # Beyond ASCII, a board and a desktop disagree on what is a digit or a space.
    if max(key + b" " + (b"" if key == b"pattern" else value)) > 127:
        raise ValueError("retype it in plain letters and straight quotes")
    return str(key, "utf-8"), str(value.strip(), "utf-8")


def read_texts(file: "IO[bytes]", complain: "Callable[[str], None]") -> "dict[str, str]":
    """Return the text of each valid setting, by its short name. Nothing is fatal."""
    texts: dict[str, str] = {}
    top_level = []
    try:
        for index, line, is_top in find_settings(file):
            label = f"line {index + 1}"
            try:
                name, text = split_setting(line)
                label = "LIFE_" + name.upper()
                if is_top:
                    top_level.append(name)
                elif name in top_level:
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
    settings: Settings = dict(DEFAULTS)
    try:
        with open(folder + "/settings.toml", "rb") as file:
            for name, text in read_texts(file, print).items():
                settings[name] = PARSERS[name](text)
    except OSError:
        pass  # no setting is required
    return settings
