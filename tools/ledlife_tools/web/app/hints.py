"""What the page tells a first visitor. All of it must be true of the game that is on show."""

from typing import Any

from ledlife.rule import LIFE
from ledlife_sim.frontends.controls import GESTURES
from ledlife_sim.frontends.link import Status
from ledlife_sim.setups import spell_size
from ledlife_tools.web.app.project import Project

_EDGES = {
    "wrap": "The edges join. The top row touches the bottom row, and the left side the right, "
    "so a cell can be born on the far side.",
    "dead": "The edges do not join. Beyond them, every cell stays dead.",
}
_ENDINGS = {
    "": "Play runs your drawing or a pattern on and on. "
    "When a soup dies out or repeats, the game sows a new soup.",
    "soup": "When the world dies out or repeats, the game sows a new soup.",
    "stay": "When the world dies out or repeats, it just runs on.",
    "again": "When the world dies out or repeats, it starts again.",
    "pattern": "When the world dies out or repeats, the next pattern follows.",
    "stir": "When the world dies out or repeats, a few new cells are thrown in.",
}
_PLAYLIST = "Just now, the playlist in Settings says what comes next."


def hint(status: Status) -> str:
    """Return the one thing to do next."""
    if status.is_off:
        return "The lights are off. Tap them, or press a button, to bring them back."
    if status.is_editing:
        return (
            "Drawing with the buttons: A moves right, holding A moves down, B flips a cell, "
            "holding B clears them all, and A+B finishes."
        )
    if not status.population:
        return "Nothing is alive. Tap the lights to draw, or press New soup."
    if status.running:
        return "It's alive! Press Pause to stop it."
    if status.generation:
        return "Step on, go back, or press Play."
    return "Press Play, or tap the lights to draw."


def rules(project: Project, status: Status) -> dict[str, Any]:
    """Return what the Rules tab needs, beside the three rules, to predict the LEDs."""
    panel = spell_size(project.panel_size)
    is_life, is_panel = status.rule == LIFE, status.world == panel
    ending = _ENDINGS[project.settings.get("then", "").lower()]
    return {
        "otherRule": "" if is_life else f"Just now, your board plays another rule: {status.rule}.",
        "edges": _EDGES[status.edges],
        "world": "" if is_panel else f"This world is {status.world} cells, on {panel} lights.",
        "ending": _PLAYLIST if "playlist" in project.settings else ending,
    }


def gestures(project: Project) -> list[dict[str, str]]:
    """Return those that this board has the buttons for."""
    buttons = set(project.setup.buttons)
    has_editor = len(buttons) == 2
    return [
        {
            "name": each.name,
            "meaning": each.meaning,
            "inEditor": each.in_editor if has_editor else "",
        }
        for each in GESTURES.values()
        if set(each.buttons) <= buttons
    ]
