"""What the page shows. A view is made and sent only when what it comes from has changed."""

from collections.abc import Callable, Iterable
from typing import Any

from ledlife.rule import LIFE
from ledlife_sim.frontends.layout import lay_out
from ledlife_sim.frontends.link import Status
from ledlife_tools.web.app import form, gallery, svg
from ledlife_tools.web.app.links import write_link
from ledlife_tools.web.app.player import Player
from ledlife_tools.web.app.programs import Programs

SPEEDS = 0.5, 1, 2, 3, 5, 8, 12, 20, 30, 60  # the notches of the slider


class Views:
    def __init__(self) -> None:
        self._sources: dict[str, object] = {}
        self._unsent: dict[str, Any] = {}

    def notify(self, text: str, is_bad: bool = False, offer: str | None = None) -> None:
        self._unsent["notice"] = {"text": text, "isBad": is_bad, "offer": offer}

    def show_lines(self, lines: Iterable[str]) -> None:
        self._unsent.setdefault("lines", []).extend(lines)

    def changed(
        self, player: Player, room: tuple[float, float], programs: Programs
    ) -> dict[str, Any]:
        code = programs.code
        project, picture = player.project, player.controls.picture()
        board = project.board
        if self._is_new("scene", (player.machine.setup, room)):
            self._layout = lay_out(player.machine, room)
            self._unsent["scene"] = svg.scene(self._layout)
        lens = self._layout.leds.lens
        status = _status(player, programs)
        choices = board.name, project.settings, project.drawing
        self.update("frame", (picture, lens), lambda: svg.frame(picture, lens))
        self.update("status", status, lambda: status)
        self.update("board", board.name, lambda: {"name": board.name, "title": board.title})
        self.update("form", choices, lambda: form.fields(project))
        self.update("gallery", choices, lambda: gallery.cards(project))
        self.update("shortage", (choices, code), lambda: _warning(project.shortage(code)))
        self.update("link", project, lambda: write_link(project))
        views, self._unsent = self._unsent, {}
        return views

    def update(self, name: str, source: object, make: Callable[[], object]) -> None:
        if self._is_new(name, source):
            self._unsent[name] = make()

    def _is_new(self, name: str, source: object) -> bool:
        is_new = name not in self._sources or self._sources[name] != source
        self._sources[name] = source
        return is_new


def _warning(shortage: str) -> str:
    return f"This plays only on the page, because {shortage}." if shortage else ""


def _status(player: Player, programs: Programs) -> dict[str, Any]:
    view: dict[str, Any] = {"hint": programs.hint(), "isOwnCode": programs.code is not None}
    if status := player.controls.status:
        view["hint"] = view["hint"] or _hint(status)
        speed = float(status.speed)
        is_life = status.rule == LIFE
        view["game"] = {
            "generation": status.generation,
            "population": status.population,
            "running": status.running or status.steps_left > 0,
            "speed": speed,
            "notch": min(range(len(SPEEDS)), key=lambda notch: abs(SPEEDS[notch] - speed)),
            "note": "" if is_life else f"Just now, your board plays another rule: {status.rule}.",
        }
    return view


def _hint(status: Status) -> str:
    """Return the one thing to do next."""
    if status.is_editing:
        return "Drawing with the buttons: A moves, B flips a cell, and A+B finishes."
    if status.running:
        return "It's alive! Tap the lights to stop it and draw."
    if not status.population:
        return "Nothing is alive. Tap the lights to draw, or press Random."
    if status.generation:
        return "Step on, go back, or press Play."
    return "Press Play, or tap the lights to draw."
