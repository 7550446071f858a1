"""Takes off what forums, chats, web pages, word processors and programs wrap around text.

It knows nothing of cells or rules. A wrapping is taken off only where it is whole: in pairs, or on
every line. A stray mark stays, for a reader to refuse.
"""

import logging
import re
import unicodedata
from html.parser import HTMLParser

from bs4.dammit import UnicodeDammit

from ledlife.patterns.survey import unquoted

logging.getLogger("bs4").setLevel(logging.ERROR)  # it warns of an empty file

_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_UNREAD = {
    rb"PK\x03\x04": "a zip archive or a word processor's document: unpack it, or save it as text",
    rb"\xd0\xcf\x11\xe0": "a word processor's document: save it as plain text",
    rb"%PDF": "a PDF: copy the pattern's text out of it",
    rb"\x89PNG|GIF8|\xff\xd8\xff": "a PNG, GIF or JPEG image: get the pattern as RLE",
    rb"BZh9|\xfd7zXZ": "compressed with bzip2 or xz: unpack it",
    rb"\s*x[spq]\d+_[0-9a-z]+\s*\Z": "an apgcode: get its RLE from Catagolue",
    rb"\s*@RULE\s": "a rule for Golly, and not a pattern",
    rb"(?ms).*^#B \S+\s.*^#I ": "XLife with included blocks: save it as RLE in Golly",
}
_PLAIN = {
    **dict.fromkeys("\r\v\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\f\x1a", ""),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    **dict.fromkeys("\u2018\u2019\u201c\u201d", '"'),
}
_RLE_START = re.compile(r"x\s*=\s*\d+[\s,;]*y\s*=\s*\d+", re.IGNORECASE)
_PAGE = re.compile(r"\s*<(\?xml|!doctype|html)\b", re.IGNORECASE)
_HTML = re.compile(r"</\w+>|<(?:br|p|pre)\s*/?>|&#?\w{1,8};", re.IGNORECASE)
# A < that is still open at a comment's or a header's line starts no tag.
_NO_TAG = re.compile(r"<[a-z/!?][^<>]*\n[ \t]*(?:[#!]|x\s*=)", re.IGNORECASE)
_EDGE, _BREAK, _CELL, _ROW = "\x1c", "\x1d", "\x1e", "\x1f"  # which `strip` takes for white space
_BLOCKS = "p", "div", "pre", "li", "h1", "h2", "h3", "h4", "blockquote", "textarea"
_ENDS = {**dict.fromkeys(_BLOCKS, _EDGE), "tr": _ROW, "table": _ROW}
_STARTS = {**_ENDS, "br": _BREAK, "td": _CELL, "th": _CELL}
_FORUM_TAG = re.compile(r"\[/?([a-z]+)(?:[= ][^][\n]*)?]", re.IGNORECASE)


def as_text(content: bytes) -> str:
    for sign, what in _UNREAD.items():
        if re.match(sign, content[:4096]):
            raise ValueError("it is " + what)
    text = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" * 4 in (text.rstrip("\0") or text):  # fewer are padding, as are any at the end
        raise ValueError("it is binary, and not a pattern file")
    return _in_plain_letters(text.replace("\0", ""))


def unwrapped(text: str) -> str:
    text = _with_rle_as_typed(_without_markup(_without_html(_without_rtf(text))))
    return re.sub(r"(?<=[])}])(,?) *(?=[\[({][-+\d])", "\\1\n", text)  # a line for each inner list


def _in_plain_letters(text: str) -> str:
    """An ellipsis becomes three dots, any space becomes a space, and what is invisible goes."""

    def plain(match: re.Match[str]) -> str:
        is_invisible = unicodedata.category(match[0]) in ("Cf", "Cs")
        return "" if is_invisible else _PLAIN.get(match[0], unicodedata.normalize("NFKC", match[0]))

    return re.sub(r"[^\t\n -~]", plain, re.sub(r"\r\r?\n", "\n", text))


def _without_rtf(text: str) -> str:
    if not text.startswith("{\\rtf"):
        return text
    from striprtf.striprtf import rtf_to_text  # only this needs it

    try:
        return _in_plain_letters(rtf_to_text(text, errors="replace"))  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, OverflowError):
        raise ValueError("it is damaged RTF: save it as plain text") from None


class _Page(HTMLParser):
    """Collects what a browser would show, with a control character for each tag that parts text."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in ("title", "script", "style")
        self.pieces.append(_STARTS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self.pieces.append(_ENDS.get(tag, ""))

    def handle_data(self, data: str) -> None:
        self.pieces.append("" if self._is_hidden else data)


def _without_html(text: str) -> str:
    is_page = _PAGE.match(text)
    if not is_page and (not _HTML.search(text) or _NO_TAG.search(text)):
        return text
    page = _Page()
    try:
        page.feed(text)  # with no `close`, which searches all the rest again at each unclosed tag
    except AssertionError:
        raise ValueError("it is damaged HTML: save the pattern itself") from None
    shown = _EDGE.join(_as_line(row) for row in ("".join(page.pieces) + page.rawdata).split(_ROW))
    shown = _in_plain_letters(re.sub(rf"\n?(?:{_EDGE}\n?)+|{_BREAK}\n?", "\n", shown).lstrip("\n"))
    headers = len(_RLE_START.findall(shown))
    if is_page and headers != 1:
        raise ValueError("it is a web page, with no RLE or several: save the pattern itself")
    if not headers and re.search(r"(?i)(col|row)span\W{1,4}(?!1\b)\d", text):
        raise ValueError("its table has merged cells")
    return shown


def _as_line(row: str) -> str:
    """Put tabs between a table's cells, and drop the white space between its tags."""
    before, *cells = row.split(_CELL)
    return (before if before.strip() else "") + "\t".join(map(str.strip, cells))


def _without_markup(text: str) -> str:
    """Take off a forum's tags, Markdown's backslashes and, as a board does, quotes and fences."""
    closed = {name.lower() for name in re.findall(r"\[/(\w+)]", text)}
    text = _FORUM_TAG.sub(lambda tag: "" if tag[1].lower() in closed else tag[0], text)
    text = re.sub(r"(?im)code: ?select all|(?<=```|~~~)[a-z]{3,9}$(?<![box]{3})", "", text)
    if text.count(">") + text.count("`") + text.count("~~~") > 1 or text.startswith("> "):
        lines = unquoted((line.encode(), True) for line in text.split("\n"))
        text = b"\n".join(line for _, line, _ in lines).decode()
    is_escaped = any(text.count("\\" + mark) == text.count(mark) > 0 for mark in "$*#!.")
    if is_escaped and (text.count("\\") > 1 or "\\#" in text):
        return re.sub(r"\\(?=[$*#!.])", "", text)
    return re.sub(r"\\\n", "\n", text) if text.count("\\\n") > 1 else text


def _with_rle_as_typed(text: str) -> str:
    """Put back the line ends of an RLE that a chat or a program's source has moved."""
    # A chat may have joined the comments to the rest, or it may all be a comment in a program.
    is_all_comment = not re.search(r"^[ \t]*[^#\s]", text, re.MULTILINE)
    for start in _RLE_START.finditer(text):
        margin = text[text.rfind("\n", 0, start.start()) + 1 : start.start()]
        if is_all_comment or not margin.lstrip().startswith(("#", "!")):
            break
    else:
        return text
    above, below = text[: start.start()], text[start.end() :]
    if "\\n" in below.partition("\n")[0]:  # it was a string in a program
        below = below.replace("\\r", "").replace("\\n", "\n")
    if (bare := _without_margin(below, margin)) is not None:
        above, below = above.removesuffix(margin), bare
    elif margin.lstrip().startswith("#"):
        above += "\n"
    below = re.sub(r"(?i)\A[\s,;]*(rule *=\s*|(?<= )(?=\d+/\d))", ", rule = ", below)
    below = re.sub(r"(?i)\A(.{0,80}?)[ \t]+(?=[\da-z.*]*[$!]|[\dbo]*[bo]\s)", "\\1\n", below)
    line, line_end, runs = below.partition("\n")
    # A gap goes only if every count has one: a lone gap may be a lost mark, or follow a numbering.
    if not re.search(r"(?m)\d[^\s\d]|^[ \t]*1\s", runs) and len(re.findall(r"\d +\S", runs)) > 1:
        runs = re.sub(r"(?<=\d) +(?![ \d])", "", runs)
    return above + " ".join(start[0].split()) + line + line_end + runs


def _without_margin(below: str, margin: str) -> str | None:
    """Take from each line what is also in front of the header: "// ", a name or a number.

    Return None unless every line of the cells has it.
    """
    if not re.fullmatch(r"\s*[^\w\s$.]{1,3}|.{0,40}\S\s+", margin):
        return None
    mark = re.sub(r"\d+", r"\\d+", re.escape(margin.strip()))
    closer = r"""(?:["'][ ,+]{0,9})?""" if margin[-1] in "\"'" else ""
    space = r"[ \t]" if margin[-1].isspace() else ""
    cells, bang, after = below.partition("!")
    bare, count = re.subn(rf"{closer}\n[ \t]*{mark}{space}", "\n", cells)
    return bare + bang + after if count == len(re.findall(r"\n[ \t]*\S", cells)) > 0 else None
