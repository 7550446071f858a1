"""A project as a link's fragment, such as `board=pico&seed=7`. It never holds code."""

import base64
import zlib
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from ledlife.life.soups import MAX_SEED
from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife.system.numbers import parse_number
from ledlife_tools.errors import UserError
from ledlife_tools.settings.options import find_board
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.project import DRAWING, Project

MAX_CHARACTERS = 100_000  # a soup that fills the largest world takes half of this
MAX_GENERATION = 100_000  # a link replays its generations, so more would be a long wait

_MAX_PARTS = 60
_RAW_DEFLATE = -15


def write_link(project: Project) -> str:
    parts = {"board": project.board.name, **project.settings}
    if project.soup is not None and str(project.soup) != parts.get("seed"):
        parts["soup"] = str(project.soup)
    if 0 < project.generation <= MAX_GENERATION:
        parts["generation"] = str(project.generation)
    if project.drawing:
        packed = zlib.compress(project.drawing.rle().encode(), 9, _RAW_DEFLATE)
        parts["cells"] = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return urlencode(parts, safe="/")


def read_link(fragment: str) -> tuple[Project, list[str]]:
    """Return as much of the project as can be used, and why the rest cannot."""
    project = Project()
    if len(fragment) > MAX_CHARACTERS or fragment.count("&") > _MAX_PARTS:
        return project, [f"it is over the limit of {MAX_CHARACTERS:,} characters, or 60 parts"]
    pairs = parse_qsl(fragment, keep_blank_values=True)
    parts = {key.strip().lower().removeprefix("life_"): text.strip() for key, text in pairs}
    faults = []
    for key in "board", "cells", "soup", "generation":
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
    return project, faults + [f"{key[:30]}: {why}" for key, why in refused.items()]


def _with_part(project: Project, key: str, text: str) -> Project:
    if key == "board":
        return replace(project, board=find_board(text[:30]))
    if key == "cells":
        return replace(project, drawing=Drawing.read("the drawing", _unpack(text)))
    if key == "soup":
        return replace(project, soup=parse_number(text, 0, MAX_SEED))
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
