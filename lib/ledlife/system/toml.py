"""Finds our lines in a settings.toml that may also hold other programs' strings and tables."""

from ledlife.system.lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

UNLOAD_AFTER_USE = True
WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none

# What editors make of the name, often with the last part hidden from view.
MISNAMED = ("settings.toml.txt", "settings.toml.rtf", "settings.txt", "settings.rtf")
_LONGEST_LINE = 256  # bytes, up to any comment. A longer one may come in pieces


class _Nesting:
    """Follows just enough TOML to know whether a line starts inside a string or an array."""

    _brackets = 0
    _opener = b""  # the quote that opened a string, or the # of a comment
    _is_long = False  # the string is in triple quotes, and so can span lines

    def start_line(self) -> bool:
        """Return True if a value from an earlier line is still open."""
        self._last, self._repeats = b"", 0
        if not self._is_long:
            self._opener = b""
        return self._is_long or self._brackets > 0

    def read(self, text: bytes) -> int:
        """Return how many "=" it has outside strings, brackets and comments."""
        signs = 0
        for place in range(len(text)):
            mark = text[place : place + 1]
            self._repeats = self._repeats + 1 if mark == self._last else 1
            if self._opener + self._last == b'"\\':
                mark = b" "  # escaped, so it neither ends the string nor escapes the next
            self._last = mark
            if self._opener:
                # A comment runs to the line's end.
                if mark == self._opener != b"#" and (self._repeats == 3 or not self._is_long):
                    self._opener, self._is_long = b"", False
            elif mark in b"\"'#" and self._repeats <= 3:  # more quotes are the end of a long string
                self._opener = mark
                if self._repeats == 3:
                    self._is_long, self._last = True, b""
            elif mark in b"[{":
                self._brackets += 1
            elif mark in b"]}" and self._brackets:
                self._brackets -= 1
            elif mark == b"=" and not self._brackets:
                signs += 1
        return signs


def mention_misnamed(folder: str) -> None:
    for name in MISNAMED:
        try:
            open(folder + "/" + name, "rb").close()
            print(name + " is ignored: save it as plain text in settings.toml")
        except OSError:
            pass


def find_settings(file: "IO[bytes]") -> "Iterator[tuple[int, bytes, bool]]":
    """Yield (line number, text, is_top_level) for each line that may be meant for us."""
    nesting, number = _Nesting(), 0
    is_ours = is_in_table = False
    swallowed: list[tuple[int, bytes, bool]] = []  # ours, but inside another key's open value
    for line, starts in Lines(file):
        is_inside = starts and nesting.start_line()
        signs = nesting.read(line)
        if starts:
            number += 1
            key = line.split(b"#")[0].split(b"=")[0].strip().upper()
            follows_ours = is_ours
            last = key.split(b"LIFE_")[0][-1:]  # of any words before ours, as in WILDLIFE_URL
            is_ours = b"LIFE_" in key and not (last.isalpha() or last.isdigit() or last == b"_")
            is_ours = is_ours or key[:5] in (b"LIFE-", b"LIFE ", b"LIFE.")
            if not is_inside:
                swallowed = []
                if key[:1] == b"{":
                    raise ValueError("it is rich text or JSON: save it as plain text")
                is_in_table = is_in_table or key[:1] == b"["
                # With no "=" it may be the rest of our last setting, and with two it may hide one.
                may_be_ours = is_ours or signs > 1 or (follows_ours and not signs)
                if key[-1:] not in b"]" and may_be_ours:  # not blank, nor the name of a table
                    yield number, line, not is_in_table
            elif is_ours:
                swallowed.append((number, line, False))
    if nesting.start_line():  # never closed, so it was a slip, which must not hide the settings
        yield from swallowed


def split_setting(line: bytes) -> "tuple[str, str]":
    """Return the short name and the value's text from a LIFE_ line: LIFE_RULE is "rule".

    Raise ValueError if the line has anything else but a comment.
    """
    key, value = (line.split(b"=", 1) + [b""])[:2]
    key, value = key.strip().lower(), value.strip()
    if key[:1] == key[-1:]:
        key = key.strip(b"\"' ")
    quote = value[:3] if value[:3] == value[:1] * 3 else value[:1]
    is_quoted = value[:1] in (b'"', b"'")
    if WITH_EXTRAS and key == b"life_text" and quote[:1] == b'"':
        # Bytes that UTF-8 never has stand in for the escapes.
        value = value.replace(b"\\\\", b"\xfe").replace(b'\\"', b"\xff")
    parts = value.split(quote, 2)[1:] if is_quoted else [value.split(b"#")[0]]
    value, rest = parts[0], parts[-1]
    if WITH_EXTRAS and key == b"life_text" and quote[:1] == b'"':
        value = value.replace(b"\\n", b"\n").replace(b"\xfe", b"\\").replace(b"\xff", b'"')
    # Beyond ASCII, a board and a desktop disagree on what is a digit or a space.
    must_be_ascii = key if key[5:] in (b"pattern", b"playlist", b"text") else key + value
    if any(byte > 127 for byte in must_be_ascii):
        raise ValueError("retype it in plain letters and straight quotes")
    has_more = is_quoted and (len(parts) < 2 or rest.split(b"#")[0].strip(b" \t;,"))
    is_too_long = line[_LONGEST_LINE:] and b"#" not in (rest if is_quoted else line)
    if key[:5] != b"life_" or has_more or is_too_long:
        raise ValueError('write just LIFE_NAME = "value", on one short line')
    return str(key[5:], "utf-8"), str(value.strip(), "utf-8")
