"""Reads settings.toml as a board does, and edits it so that all else stays byte for byte.

The firmware's reader finds the lines, and tomlkit rewrites each one. No library is given the whole
file to edit, since a board also reads files that are not valid TOML.
"""

import io
import re
import tomllib
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit

from ledlife.system.settings import PARSERS, read_texts
from ledlife.system.toml import find_settings, split_setting

_LONGEST_VALUE = 20  # lines, such as those of an array of addresses
_LINE = re.compile(rb"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")  # as the firmware counts them
_UP_TO_COMMENT = re.compile(
    r"""(?:[^=#]*=[ \t]*(?:"(?:\\.|[^"])*"|'[^']*'))?(?:[ \t]*[^# \t\r\n])*"""
)
_LONG_STRING = re.compile(rb"(\"{3}|'{3}).*?\1", re.DOTALL)
_KEY_OR_TABLE = re.compile(rb"""^[ \t]*(?:\[|["']?(\w+)["']?[ \t]*=)""", re.MULTILINE)


class EditError(ValueError):
    """The file cannot be edited safely. The message says why, and what to do."""


def read_values(content: bytes) -> dict[str, str]:
    """Return the text of each setting that a board obeys, by its short name, such as "edges"."""
    return read_texts(io.BytesIO(content), lambda complaint: None)


def is_setting(name: str) -> bool:
    return name in PARSERS


def parsed(values: Mapping[str, str], name: str) -> Any:
    """Return a setting as a board understands it, or None if it is unset or invalid."""
    with suppress(KeyError, ValueError):
        return PARSERS[name](values[name])
    return None


def find_names(content: bytes) -> dict[str, list[tuple[int, bool]]]:
    """Return, by short name, the index of each LIFE_ line and whether it is at the top level."""
    names = defaultdict(list)
    try:
        for number, line, is_top in find_settings(io.BytesIO(content)):
            with suppress(ValueError):  # it is no key of ours, and the reader names the line
                names[split_setting(line.partition(b"=")[0])[0]].append((number - 1, is_top))
    except ValueError as error:
        raise EditError(f"settings.toml cannot be edited: {error}") from None
    return dict(names)


def keys_without_prefix(content: bytes) -> dict[str, str]:
    """Return each top-level key that LIFE_ would make a setting, with that setting's short name."""
    found = {}
    for match in _KEY_OR_TABLE.finditer(_LONG_STRING.sub(b"", content.removeprefix(BOM_UTF8))):
        if not match[1]:
            break  # the rest belongs to tables
        key = match[1].decode()
        if (name := key.lower().removeprefix("life")) in PARSERS:
            found[key] = name
    return found


def with_values(content: bytes, values: Mapping[str, object]) -> bytes:
    """Return the file with these settings, by their short names, in place of any it had.

    An empty text removes a setting, also from a [table], where a board would obey it too.
    """
    if not values:
        return content
    body = content.removeprefix(BOM_UTF8)
    lines = [line.decode(errors="surrogateescape") for line in _LINE.findall(body)]
    newline = "\r\n" if b"\r\n" in body else "\n"
    names, added = find_names(content), []
    for name, value in values.items():
        if value == "":
            for index, _ in names.get(name, ()):
                _remove(lines, index)
            continue
        places = [index for index, is_top in names.get(name, ()) if is_top]
        for index in places:
            _replace(lines, index, name, _as_toml(value), respell=len(places) == 1)
        if not places:  # it goes first, since after a [table] it would belong to that
            added.append(_statement(name, _as_toml(value)) + newline)
    edited = "".join(added + lines).encode(errors="surrogateescape")
    _check_others_are_kept(body, edited, values)
    return content[: len(content) - len(body)] + edited


def _as_toml(value: object) -> int | str:
    """A fraction is quoted too, since CircuitPython's own reader takes only these two kinds."""
    text = str(int(value) if isinstance(value, bool) else value)
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,17}", text) else text


def _statement(name: str, value: int | str) -> str:
    return tomlkit.dumps({f"LIFE_{name.upper()}": value}).removesuffix("\n")


def _replace(lines: list[str], index: int, name: str, value: int | str, respell: bool) -> None:
    if statement := _take_statement(lines, index):
        document = tomlkit.parse(statement)
        (key,) = document
        document[key] = value
        statement = document.as_string()
        lines[index] = statement.replace(key, key.upper(), 1) if respell else statement
    else:
        lines[index] = _statement(name, value) + _UP_TO_COMMENT.sub("", lines[index], count=1)


def _remove(lines: list[str], index: int) -> None:
    """A comment at the end of the statement stays."""
    statement = _take_statement(lines, index) or lines[index]
    last_line = statement[statement.rstrip().rfind("\n") + 1 :]
    lines[index] = _UP_TO_COMMENT.sub("", last_line, count=1).lstrip()


def _take_statement(lines: list[str], index: int) -> str:
    """Empty the lines of the statement that starts there and return it, or "" if it is no TOML."""
    for end in range(index + 1, index + _LONGEST_VALUE):
        statement = "".join(lines[index:end])
        if _parse(statement):
            lines[index:end] = [""] * (end - index)
            return statement
    return ""


def _parse(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text, parse_float=str)  # as text, nan equals itself
    except (ValueError, RecursionError):
        return None


def _without(keys: list[str], value: Any) -> Any:
    """Return a value of TOML without these keys, in tables at any depth."""
    if isinstance(value, dict):
        return {k: _without(keys, v) for k, v in value.items() if k.lower() not in keys}
    return [_without(keys, one) for one in value] if isinstance(value, list) else value


def _check_others_are_kept(before: bytes, after: bytes, values: Mapping[str, object]) -> None:
    ours = ["life_" + name for name in values]
    removed = ["life_" + name for name in values if values[name] == ""]

    def others(content: bytes) -> tuple[dict[str, Any] | None, dict[str, str]]:
        """Return the other keys as TOML has them, if it is valid, and as a board has them."""
        keys = _parse(content.decode(errors="surrogateescape"))
        if keys:
            keys = {k: _without(removed, v) for k, v in keys.items() if k.lower() not in ours}
        return keys, {k: text for k, text in read_values(content).items() if k not in values}

    (old_keys, old_settings), (new_keys, new_settings) = others(before), others(after)
    if old_settings != new_settings or old_keys not in (None, new_keys):
        keys = ", ".join(ours).upper()
        raise EditError(f"settings.toml would be harmed by setting {keys}: edit it by hand")
