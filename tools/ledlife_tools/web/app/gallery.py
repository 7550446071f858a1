"""The patterns on offer, and a board on which each one behaves."""

import re
from functools import cache, lru_cache
from math import prod
from typing import Any

from ledlife.patterns.gallery import GALLERY, edges_for, names_for
from ledlife.rule import LIFE
from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.setups import spell_size
from ledlife_tools.life.catalogue import CATALOGUE
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.project import DISPLAY_KEYS, DRAWING, Project
from ledlife_tools.web.app.svg import preview

_LOOKS = {key for model in DISPLAYS.values() for key in model.looks}
_MARGIN = 8  # round a pattern that needs a world larger than any panel


def cards(project: Project) -> list[dict[str, Any]]:
    own = [(DRAWING, "Your drawing", "", "", project.drawing)] if project.drawing else []
    return [
        {
            "name": name,
            "title": title,
            "remark": remark,
            "credit": credit,
            "picture": picture(drawing),
            "fits": _suits(project, name),
            "isShown": name == project.settings.get("pattern"),
        }
        for name, title, remark, credit, drawing in [*own, *_famous()]
    ]


def has_room(project: Project, name: str) -> bool:
    """Can a board load it at all?"""
    if name != DRAWING:
        return next(entry[-1] for entry in _famous() if entry[0] == name).fits(project.world_size)
    return project.has_room_for_drawing


def fitted(project: Project, name: str) -> Project | None:
    """Return the project showing a pattern, without settings that would spoil it, if it suits."""
    if not _suits(project, name):
        return None
    if name != DRAWING:
        size, edges = project.world_size, project.settings.get("edges", "").lower()
        if project.settings.get("rule", LIFE) != LIFE:
            project = project.without(["rule"])
        if name not in names_for(*size, (edges or edges_for(name, *size)) == "wrap"):
            project = project.without(["edges"])
    return project.showing(name)


def moved(project: Project, name: str) -> Project:
    """Return the project showing a pattern on the smallest board whose own display suits it."""
    plain = project.without({"display", "world", *DISPLAY_KEYS} - _LOOKS).after(project)
    tries = [plain.on_board(board) for board in BOARDS.values()]
    tries.sort(key=lambda each: (prod(each.world_size), -each.board.free_heap))
    for each in tries:
        if found := fitted(each, name):
            return found
    largest = max(tries, key=lambda each: (prod(each.world_size), each.board.free_heap))
    assert largest.drawing  # all of the gallery fits some panel
    sides = zip(largest.drawing.trimmed.size, largest.world_size, strict=True)
    width, height = (min(max(side + _MARGIN, least), MAX_WORLD_SIDE) for side, least in sides)
    return largest.with_setting("world", spell_size((width, height))).showing(name)


def _suits(project: Project, name: str) -> bool:
    """A famous pattern needs the room to behave as it is named."""
    if name == DRAWING:
        return has_room(project, name)
    return any(name in names_for(*project.world_size, wraps) for wraps in (True, False))


@cache
def _famous() -> list[tuple[str, str, str, str, Drawing]]:
    return [
        (
            name,
            _title(name),
            CATALOGUE[name].kind,
            ", ".join(filter(None, (CATALOGUE[name].remark, CATALOGUE[name].credit))),
            Drawing.read(name, cells),
        )
        for name, cells, *_ in GALLERY
    ]


def _title(name: str) -> str:
    is_initials = not set(name) & set("aeiou")
    return name.upper() if is_initials else re.sub(r"(?<=..)-", " ", name).capitalize()


@lru_cache(maxsize=2 * len(GALLERY))
def picture(drawing: Drawing) -> str:
    trimmed = drawing.trimmed
    return preview(trimmed.cells, *trimmed.size)
