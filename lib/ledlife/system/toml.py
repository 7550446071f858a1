"""Finds our lines in a settings.toml that may also hold other programs' strings and tables."""

from ledlife.system.lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

UNLOAD_AFTER_USE = True


class _Nesting:
    """Follows just enough TOML to know whether a line starts inside a string or an array."""

    def __init__(self) -> None:
        self._brackets = 0
        self._opener = b""  # the quote that opened a string, or the # of a comment
        self._is_long = False  # the string is in triple quotes, and so can span lines

    def start_line(self) -> bool:
        """Return True if a value from an earlier line is still open."""
        self._last, self._repeats = b"", 0
        if not self._is_long:
            self._opener = b""
        return self._is_long or self._brackets > 0

    def read(self, text: bytes) -> None:
        for place in range(len(text)):
            mark = text[place : place + 1]
            self._repeats = self._repeats + 1 if mark == self._last else 1
            if self._opener == b'"' and self._last == b"\\":
                mark = b" "  # escaped, so it neither ends the string nor escapes the next
            self._last = mark
            if self._opener:
                closes = mark == self._opener and mark != b"#"  # a comment runs to the line's end
                if closes and (self._repeats == 3 or not self._is_long):
                    self._opener, self._is_long = b"", False
            elif mark in b"\"'#" and self._repeats <= 3:  # more quotes are the end of a long string
                self._opener = mark
                if self._repeats == 3:
                    self._is_long, self._last = True, b""
            elif mark in b"[{":
                self._brackets += 1
            elif mark in b"]}" and self._brackets:
                self._brackets -= 1


def find_settings(file: "IO[bytes]") -> "Iterator[tuple[int, bytes, bool]]":
    """Yield (line number, text, is_top_level) for each LIFE_ line."""
    nesting, number, is_in_table = _Nesting(), 0, False
    swallowed: list[tuple[int, bytes, bool]] = []  # ours, but inside another key's open value
    for line, starts in Lines(file):
        if starts:
            number += 1
            key = line.split(b"=")[0].strip()
            if key[:1] == key[-1:]:
                key = key.strip(b"\"' ")
            is_ours = key[:5].upper() == b"LIFE_"
            if not nesting.start_line():
                swallowed = []
                is_in_table = is_in_table or key[:1] == b"["
                if is_ours:
                    yield number, line, not is_in_table
            elif is_ours:
                swallowed.append((number, line, False))
        nesting.read(line)
    if nesting.start_line():  # never closed, so it was a slip, which must not hide the settings
        yield from swallowed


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
    must_be_ascii = key if key == b"pattern" else key + value
    if any(byte > 127 for byte in must_be_ascii):
        raise ValueError("retype it in plain letters and straight quotes")
    return str(key, "utf-8"), str(value.strip(), "utf-8")
