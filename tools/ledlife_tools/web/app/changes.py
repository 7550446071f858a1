"""Puts into words what a change did beyond what was asked for."""

from collections.abc import Collection, Iterator

from ledlife.rule import LIFE
from ledlife_sim.frontends.link import Status
from ledlife_sim.setups import spell_size
from ledlife_tools.web.app.labels import label_of
from ledlife_tools.web.app.project import DRAWING, Project

FORMER_WIRING_KEPT = (
    "This was made when a panel's LEDs were taken to run in rows, so Wiring is set to rows. "
    "Most panels of this size run in zigzag-columns."
)


def side_effects(old: Project, new: Project, asked: Collection[str]) -> Iterator[str]:
    """`asked` names the settings that the visitor meant to change, and may include "board"."""
    if new.board is not old.board and "board" not in asked:
        yield f"That needs more room, so this is now a {new.board.title}."
    keys = [key for key in {**old.settings, **new.settings} if key not in {*asked, "pattern"}]
    if gone := [f"{label_of(key)} {old.settings[key]}" for key in keys if key not in new.settings]:
        yield f"These settings do not suit that, and were dropped: {'; '.join(gone)}."
    for key in keys:
        if key in new.settings and new.settings[key] != old.settings.get(key):
            yield f"To suit that, {label_of(key)} is now {new.settings[key]}."


def is_at_drawing(project: Project) -> bool:
    """Whether the LEDs show the drawing itself, so that an edit goes on with it."""
    return project.shows_drawing and project.is_paused and not project.generation


def replaces_drawing(old: Project, new: Project, action: str) -> bool:
    """Only a stroke on the drawing itself, or one flip of a cell of it, is a mere edit."""
    if not (old.drawing and old.drawing.cells and new.drawing) or new.drawing == old.drawing:
        return False
    if action in ("load_pattern", "use_bigger_board") or not new.drawing.cells:
        return True
    flipped = old.drawing.cells_in(new.drawing.size) ^ set(new.drawing.cells)
    is_edit = is_at_drawing(old) and (action == "end_stroke" or len(flipped) == 1)
    return bool(flipped) and not is_edit


def drawing_notes(project: Project, status: Status) -> Iterator[str]:
    """Say where a drawing from elsewhere plays by a rule or in a world of its own, or cannot."""
    drawing, panel = project.drawing, spell_size(project.panel_size)
    if not drawing or status.pattern != DRAWING:
        return
    if drawing.rule not in (LIFE, status.rule):
        yield f"This pattern is for the rule {drawing.rule}, but Settings asks for {status.rule}."
    elif status.rule != LIFE and "rule" not in project.settings:
        yield f"This pattern plays by its own rule, {status.rule}."
    if not drawing.grid:
        return
    world, edges = spell_size(drawing.grid[:2]), "wrap" if drawing.grid[2] else "dead"
    if world != status.world:
        yield f"This pattern is for a {world} world, but Settings asks for {status.world}."
    elif world != spell_size(project.world_size):
        is_cropped = any(map(int.__gt__, drawing.size, project.panel_size))
        seen = "show only its middle" if is_cropped else "are not all used"
        yield f"This pattern has its own {world} world, so the {panel} lights {seen}."
    if edges != status.edges:
        yield f"This pattern is for {edges} edges, but Settings asks for {status.edges}."
    elif edges == "dead" and "edges" not in project.settings:
        yield "This pattern has dead edges of its own."
