"""settings.toml as CircuitPython's own reader finds a key: line by line, up to any [table]."""

import re
from dataclasses import dataclass

from ledlife_sim.board.drive import Drive

_PATH = "settings.toml"
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?')
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|.)")
_ESCAPED = dict(zip("brntvf", "\b\r\n\t\v\f", strict=True))


@dataclass(frozen=True)
class Setting:
    text: str
    is_quoted: bool


def find_setting(drive: Drive, key: str) -> Setting | None:
    """Return None if there is no such key, and raise ValueError if its value cannot be read."""
    if not drive.find(_PATH) or drive.is_folder(_PATH):
        return None
    for line in drive.read(_PATH).decode(errors="replace").split("\n"):
        name, equals, value = (part.strip() for part in line.partition("="))
        if name.startswith("["):
            break
        if name == key and equals:
            return _read_value(value)
    return None


def _read_value(value: str) -> Setting:
    if quoted := _QUOTED.fullmatch(value):
        return Setting(_ESCAPE.sub(_unescape, quoted[1]), is_quoted=True)
    if value.startswith('"') or not value:
        raise ValueError("Invalid value")
    return Setting(value.partition("#")[0].rstrip(), is_quoted=False)


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)
