"""Edits settings.toml line by line, so that other keys, comments and even mistakes survive."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Mapping

_OURS = re.compile(
    rb"""[ \t]*["']?LIFE_(?P<name>\w+)["']?[ \t]*=[ \t]*"""
    rb"""(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)'|(?P<bare>[^#\r\n]*?))"""
    rb"""(?P<rest>[ \t]*(?:#[^\r\n]*)?[\r\n]*)""",
    re.IGNORECASE,
)


def read_values(content: bytes) -> dict[str, str]:
    """Return the text of each LIFE_ key, by its short name: LIFE_EDGES is "edges"."""
    values: dict[str, str] = {}
    for line in content.removeprefix(BOM_UTF8).splitlines():
        if match := _OURS.fullmatch(line):
            text = match["double"] or match["single"] or match["bare"] or b""
            values.setdefault(match["name"].decode().lower(), text.decode(errors="replace").strip())
    return values


def with_values(content: bytes, values: Mapping[str, object]) -> bytes:
    """Return the file with these settings, by their short names, in place of any it had."""
    body = content.removeprefix(BOM_UTF8)
    lines = body.splitlines(keepends=True)
    missing = dict(values)
    for number, line in enumerate(lines):
        match = _OURS.fullmatch(line)
        if match and (name := match["name"].decode().lower()) in values:
            lines[number] = _line(name, values[name]) + match["rest"]
            missing.pop(name, None)
    # New keys go first: after a [table] they would belong to it, and the first of two keys counts.
    newline = b"\r\n" if b"\r\n" in body else b"\n"
    added = [_line(name, value) + newline for name, value in missing.items()]
    return content[: len(content) - len(body)] + b"".join(added + lines)


def _line(name: str, value: object) -> bytes:
    text = str(int(value) if isinstance(value, bool) else value)
    if not re.fullmatch("0|[1-9][0-9]*", text):
        text = json.dumps(text, ensure_ascii=False)  # a JSON string is a TOML string too
    return f"LIFE_{name.upper()} = {text}".encode()
