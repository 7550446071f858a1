"""The patterns on offer, and a board on which each one behaves."""

import re
from functools import cache, lru_cache
from math import prod
from typing import Any

from ledlife.patterns.gallery import GALLERY, names_for
from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.setups import spell_size
from ledlife_tools.life.catalogue import CATALOGUE
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.project import DRAWING, Project
from ledlife_tools.web.app.svg import preview

_MARGIN = 8  # round a pattern that needs a world larger than any panel


def cards(project: Project) -> list[dict[str, Any]]:
    own = [(DRAWING, "Your drawing", "", "", project.drawing)] if project.drawing else []
    return [
        {
            "name": name,
            "title": title,
            "remark": remark,
            "credit": credit,
            "picture": _picture(drawing),
            "fits": fitted(project, name) is not None,
            "isShown": name == project.settings.get("pattern"),
        }
        for name, title, remark, credit, drawing in [*own, *_famous()]
    ]


def fitted(project: Project, name: str) -> Project | None:
    """Return the project showing a pattern, with the edges that it needs, if it has room."""
    if name == DRAWING:
        assert project.drawing
        has_own_world = project.drawing.grid and "world" not in project.settings
        fits = has_own_world or all(map(int.__le__, project.drawing.size, project.world_size))
        return project.showing(name) if fits else None
    wraps = project.settings.get("edges", "wrap").lower() == "wrap"
    if name in names_for(*project.world_size, wraps):
        return project.showing(name)
    if name in names_for(*project.world_size, not wraps):
        return project.with_setting("edges", "dead" if wraps else "").showing(name)
    return None


def moved(project: Project, name: str) -> Project:
    """Return the project showing a pattern on the smallest board that has room for it."""
    tries = [project.on_board(board) for board in BOARDS.values()]
    tries.sort(key=lambda each: (prod(each.world_size), -each.board.free_heap))
    for each in tries:
        if found := fitted(each, name):
            return found
    largest = max(tries, key=lambda each: (prod(each.world_size), each.board.free_heap))
    assert largest.drawing  # all of the gallery fits some panel
    sides = zip(largest.drawing.size, largest.world_size, strict=True)
    width, height = (min(max(side + _MARGIN, least), MAX_WORLD_SIDE) for side, least in sides)
    return largest.with_setting("world", spell_size((width, height))).showing(name)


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
def _picture(drawing: Drawing) -> str:
    trimmed = drawing.trimmed()
    return preview(trimmed.cells, *trimmed.size)
