"""Takes off what forums, chats, web pages, word processors and old editors add to text."""

import html
import json
import re
import unicodedata
from codecs import BOM_UTF8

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
_PLAIN = {
    **dict.fromkeys("\v\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\f\x1a", ""),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    **dict.fromkeys("\u2018\u2019\u201c\u201d", '"'),
}
_ODD = re.compile(r"[^\t\n -~]")
_PAGE = re.compile(r"\s*<(\?xml|!doctype|html)\b", re.IGNORECASE)
# The parts of a page that are not shown, the tags that end a line, and all other tags.
_UNSEEN = re.compile(r"<(script|style|head)\b.*?(</\1>|\Z)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(
    r"(?:\n?(?:</?(?:p|div|pre|li|tr|h\d|blockquote|textarea)\b[^<>]*>))+\n?|<br\b[^<>]*>\n?",
    re.IGNORECASE,
)
_TAG = re.compile(r"<[/!?]?[a-z][a-z\d-]*(?:\s[^<>]*)?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_FORUM_TAG = r"\[/?(?![ox]+\b)[a-z]+(?:[= ][^][\n]*)?]"  # but not a row in brackets
# The > of a quote, Markdown's fences, backticks and backslashes, and a forum's tags and buttons.
_MARKUP = re.compile(
    rf"^[ \t]*(?:>[ \t]?)+|(?:```|~~~)(?:rle|te?xt|plain\w*|life\w*)?|`|{_FORUM_TAG}"
    r"|code: ?select all|\\(?=[$*#!.]|$)",
    re.IGNORECASE | re.MULTILINE,
)


def as_text(content: bytes) -> str:
    for start, what in _NOT_TEXT.items():
        if content.startswith(start):
            raise PatternError("it is " + what)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError:  # then its odd spaces and dashes are most likely those of Windows
        text = content.removeprefix(BOM_UTF8).decode("cp1252", "replace")
    text = text.rstrip("\0\x1a") or text  # old systems fill a file's last block with these
    if "\0" in text:
        raise PatternError("it is binary, and not a pattern file")
    if text.startswith("{\\rtf"):
        from striprtf.striprtf import rtf_to_text  # only this needs it

        try:
            return str(rtf_to_text(text, errors="replace"))  # type: ignore[no-untyped-call]
        except (ValueError, LookupError, OverflowError):
            raise PatternError("it is damaged RTF: save it as plain text") from None
    return text


def unwrap(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    is_page = _PAGE.match(text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", _UNSEEN.sub("", text) if is_page else text))
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    text = _ODD.sub(lambda match: _plain(match[0]), text)
    if any(mark in text for mark in ">`~[\\:"):  # which spares a large, clean file the search
        text = _MARKUP.sub("", text)
    if is_page and len(HEADER.findall(text)) != 1:
        raise PatternError("it is a web page, with no RLE or several: save the pattern itself")
    return text


def _plain(letter: str) -> str:
    """Return a letter in its plainest form: an ellipsis is three dots, and any space is a space."""
    if unicodedata.category(letter) == "Cf":  # invisible
        return ""
    return _PLAIN.get(letter, unicodedata.normalize("NFKC", letter))
