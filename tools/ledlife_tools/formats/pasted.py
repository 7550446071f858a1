"""Takes off what forums, chats, web pages and word processors wrap around text.

A wrapping is taken off only where it is whole: in pairs, or on every line. A stray mark stays, for
the reader to refuse.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from html.parser import HTMLParser

from ledlife.patterns.box import PatternError
from ledlife_tools.formats.headers import HEADER

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a word processor's document: unpack it, or save it as text",
    b"\xd0\xcf\x11\xe0": "a word processor's document: save it as plain text",
    b"%PDF": "a PDF: copy the pattern's text out of it",
    b"\x89PNG": "a PNG image: get the pattern as RLE",
    b"GIF8": "a GIF image: get the pattern as RLE",
    b"\xff\xd8\xff": "a JPEG image: get the pattern as RLE",
    b"BZh9": "compressed with bzip2: unpack it",
    b"\xfd7zXZ": "compressed with xz: unpack it",
}
# U+DCxx stands for a byte that is not UTF-8, here the space, ellipsis and dash of Windows.
_PLAIN = {
    **dict.fromkeys("\v\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\f\x1a", ""),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\udc96", "-"),
    **dict.fromkeys("\u2018\u2019\u201c\u201d", '"'),
    chr(0xDCA0): " ",
    chr(0xDC85): "...",
}
_PAGE = re.compile(r"\s*<(\?xml|!doctype|html)\b", re.IGNORECASE)
_HTML = re.compile(r"</\w+>|<(?:br|p|pre)\s*/?>|&#?\w{1,8};", re.IGNORECASE)
_FORUM_TAG = re.compile(r"\[/?([a-z]+)(?:[= ][^][\n]*)?]", re.IGNORECASE)
_FENCE = re.compile(
    r"(?:```|~~~)(?:rle|json|csv|te?xt|plain\w*|life\w*)?|^[ \t]*`|`[ \t]*$", re.MULTILINE
)
_QUOTE = re.compile(r"^[ \t]*(?:>[ \t]?)+", re.MULTILINE)


def unwrappings(content: bytes) -> Iterator[str]:
    """Yield the file's text, and then that text with each wrapping off in turn."""
    text = _as_text(content)
    yield text
    for unwrap in (_without_rtf, _in_plain_letters, _without_html, _without_markup):
        text = unwrap(text)
        yield text


def _as_text(content: bytes) -> str:
    for start, what in _NOT_TEXT.items():
        if content.startswith(start):
            raise PatternError("it is " + what)
    try:
        text = content.decode(json.detect_encoding(content), "surrogateescape")
    except UnicodeError:
        raise PatternError("it is binary, or UTF-16 that is cut short") from None
    text = text.rstrip("\0\x1a") or text  # old systems fill a file's last block with these
    if "\0" in text:
        raise PatternError("it is binary, and not a pattern file")
    return re.sub(r"\r\r\n|\r\n?", "\n", text)


def _without_rtf(text: str) -> str:
    if not text.startswith("{\\rtf"):
        return text
    from striprtf.striprtf import rtf_to_text  # only this needs it

    try:
        return str(rtf_to_text(text, errors="replace"))  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, OverflowError):
        raise PatternError("it is damaged RTF: save it as plain text") from None


def _in_plain_letters(text: str) -> str:
    """An ellipsis becomes three dots, any space becomes a space, and what is invisible goes."""

    def plain(match: re.Match[str]) -> str:
        is_invisible = unicodedata.category(match[0]) == "Cf"
        return "" if is_invisible else _PLAIN.get(match[0], unicodedata.normalize("NFKC", match[0]))

    return re.sub(r"[^\t\n -~]", plain, text)


def _without_html(text: str) -> str:
    is_page = _PAGE.match(text)
    if not (is_page or _HTML.search(text)):
        return text
    parser = _ShownText()
    try:
        parser.feed(text)
        parser.close()
    except (AssertionError, ValueError):  # how it refuses a damaged declaration or number
        raise PatternError("it is damaged HTML: save the pattern itself") from None
    text = _in_plain_letters("".join(parser.pieces))
    if is_page and len(HEADER.findall(text)) != 1:
        raise PatternError("it is a web page, with no RLE or several: save the pattern itself")
    return text


class _ShownText(HTMLParser):
    _HIDDEN = ("script", "style", "title")
    _BLOCKS = re.compile(r"p|div|pre|li|tr|h\d|blockquote|textarea")

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_hidden = self._is_after_break = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        source = self.get_starttag_text() or ""
        # From a < in one comment to a > in a later one is no tag, if an RLE's header lies between.
        if "\n" in source and HEADER.search(source):
            self.pieces.append(source)
        elif tag == "br":
            self.pieces.append("\n")
            self._is_after_break = True
        self._is_hidden = tag in self._HIDDEN
        self._end_block(tag)

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        if tag == "td":
            self.pieces.append("\t")
        self._end_block(tag)

    def handle_data(self, data: str) -> None:
        shown = data.removeprefix("\n") if self._is_after_break else data
        if shown and not self._is_hidden:
            self.pieces.append(shown)
        self._is_after_break = False

    def _end_block(self, tag: str) -> None:
        if self._BLOCKS.fullmatch(tag):
            if self.pieces and not self.pieces[-1].endswith("\n"):
                self.pieces.append("\n")
            self._is_after_break = True


def _without_markup(text: str) -> str:
    """Take off a forum's tags, a quotation's >, and Markdown's fences and backslashes."""
    closed = {name.lower() for name in re.findall(r"\[/(\w+)]", text)}
    text = _FORUM_TAG.sub(lambda tag: "" if tag[1].lower() in closed else tag[0], text)
    text = re.sub(r"(?i)code: ?select all", "", text)
    quotes = _QUOTE.findall(text)
    if len(quotes) > 1 or (quotes and quotes[0].endswith(" ")):
        text = _QUOTE.sub("", text)
    if len(_FENCE.findall(text)) > 1:
        text = _FENCE.sub("", text)
    for mark in "$*#!.":
        if text.count("\\" + mark) == text.count(mark) > 0 and (
            text.count("\\") > 1 or mark == "#"
        ):
            return re.sub(r"\\(?=[$*#!.])", "", text)
    return re.sub(r"\\\n", "\n", text) if text.count("\\\n") > 1 else text
