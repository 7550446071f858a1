"""A project as a link's fragment, such as `board=pico&seed=7`. It never holds code.

The page's own links start with `v2` and finish with `end`, so that one shows when it has been cut,
wherever that was, and can still be edited by hand.
"""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife.system.numbers import parse_number
from ledlife.system.settings import PARSERS
from ledlife.world import MAX_SEED
from ledlife_tools.errors import UserError
from ledlife_tools.settings.options import check_setting, find_board
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.project import DRAWING, Project
from ledlife_tools.web.app.wording import without_flags

MAX_CHARACTERS = 100_000  # a soup that fills the largest world takes half of this
MAX_GENERATION = 100_000  # a link replays its generations, so more would be a long wait

MAX_RULE_CHANGES = 20
MAX_RULE_CHANGE_GENERATION = 5000  # up to there, the replay comes before the first picture

FORMER_WIRING = "rows"  # the first page's default for a WS2812 panel of any size

_FIRST, _LAST = "v2", "end"
_OWN_PARTS = "board", "boards", "cells", "soup", "generation", "earlier", "paused"
_MAX_PARTS = 60
_RAW_DEFLATE = -15


def write_link(project: Project) -> str:
    parts = {"board": project.board.name, **project.settings}
    if project.asks_for_boards:
        parts["boards"] = str(project.boards)
    if project.soup is not None and str(project.soup) != parts.get("seed"):
        parts["soup"] = str(project.soup)
    if 0 < project.generation <= MAX_GENERATION and _can_replay(project.earlier_rules):
        parts["generation"] = str(project.generation)
        if project.earlier_rules:
            parts["earlier"] = ",".join(f"{rule}:{end}" for rule, end in project.earlier_rules)
    if project.is_paused and project.runs_by_itself:
        parts["paused"] = "1"
    if project.drawing:
        packed = zlib.compress(project.drawing.rle().encode(), 9, _RAW_DEFLATE)
        parts["cells"] = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return "&".join([_FIRST, urlencode(parts, safe="/:,"), _LAST])


def is_cut(fragment: str) -> bool:
    first, *rest = (part.removesuffix("=") for part in fragment.strip().split("&"))
    return bool(first) and _FIRST.startswith(first) and not any(map(_is_last, rest))


def find_link(text: str) -> str:
    """Return the fragment, if some pasted text is a link to this page on any host."""
    if found := re.fullmatch(r"(?:[^#]*://[^#\s]*)?#(\S+)", text.strip()):
        first = _key(re.split("[=&]", found[1])[0])
        if is_cut(found[1]) or first in (_FIRST, *_OWN_PARTS, *PARSERS):
            return found[1]
    return ""


def read_link(fragment: str) -> tuple[Project, list[str]]:
    """Return as much of the project as can be used, and why the rest cannot."""
    project = Project()
    if len(fragment) > MAX_CHARACTERS or fragment.count("&") > _MAX_PARTS:
        return project, [f"it is over the limit of {MAX_CHARACTERS:,} characters, or 60 parts"]
    pairs = parse_qsl(fragment, keep_blank_values=True)
    parts = {_key(key): text.strip() for key, text in pairs if key != _FIRST and not _is_last(key)}
    faults = []
    for key in _OWN_PARTS:
        try:
            if key in parts:
                project = _with_part(project, key, parts.pop(key))
        except (UserError, ValueError) as error:
            faults.append(f"{key}: {error}")
    if parts.pop("code", None) is not None:
        faults.append("code: a link never carries code")
    if not project.drawing and parts.get("pattern") == DRAWING and faults:
        del parts["pattern"]  # one message about the drawing is enough
    project, refused = project.with_settings(parts)
    if project.shows_drawing and "autorun" not in project.settings and _FIRST not in dict(pairs):
        project = replace(project, is_paused=True)  # the first page's links did not say
    if needs_former_wiring(fragment, project):
        project = replace(project, settings={**project.settings, "wiring": FORMER_WIRING})
    return project, faults + [f"{key[:30]}: {without_flags(why)}" for key, why in refused.items()]


def needs_former_wiring(fragment: str, project: Project) -> bool:
    """Whether a link leaves the wiring to a default that has changed since it was made.

    The first page wrote a board and a start into every link, and no `v2`.
    """
    keys = {_key(part.partition("=")[0]) for part in fragment.split("&")}
    is_old = "board" in keys and keys & {"soup", "seed", "pattern"} and _FIRST not in keys
    if not is_old or keys & {"wiring", "tiles"}:
        return False
    return project.without(["wiring"]).setup.wiring == "zigzag-columns"


def _key(text: str) -> str:
    return text.strip().lower().removeprefix("life_")


def _is_last(part: str) -> bool:
    return part.rstrip(".,;:!?)>") == _LAST  # a sentence may have left its punctuation there


def _can_replay(earlier_rules: tuple[tuple[str, int], ...]) -> bool:
    is_soon = all(end <= MAX_RULE_CHANGE_GENERATION for _, end in earlier_rules)
    return is_soon and len(earlier_rules) <= MAX_RULE_CHANGES


def _read_earlier_rules(text: str, generation: int) -> tuple[tuple[str, int], ...]:
    rules, end = [], 0
    for item in text.split(",", MAX_RULE_CHANGES - 1):
        rule, _, number = item.partition(":")
        end = parse_number(number, end, min(generation, MAX_RULE_CHANGE_GENERATION))
        rules.append((check_setting("rule", rule), end))
    return tuple(rules)


def _with_part(project: Project, key: str, text: str) -> Project:
    if key == "board":
        return replace(project, board=find_board(text[:30]))
    if key == "boards":
        return project.with_boards(text)
    if key == "cells":
        return replace(project, drawing=Drawing.read("the drawing", _unpack(text)))
    if key == "soup":
        return replace(project, soup=parse_number(text, 0, MAX_SEED))
    if key == "paused":
        return replace(project, is_paused=bool(parse_number(text, 0, 1)))
    if key == "earlier":
        return replace(project, earlier_rules=_read_earlier_rules(text, project.generation))
    return replace(project, generation=parse_number(text, 0, MAX_GENERATION))


def _unpack(text: str) -> bytes:
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    with suppress(ValueError, zlib.error):
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise UserError(f"the drawing is over the limit of {MAX_FILE_BYTES // 1024} KB")
        if inflater.eof:
            return content
    raise UserError("the drawing is damaged, or was cut short: ask for the link again")
