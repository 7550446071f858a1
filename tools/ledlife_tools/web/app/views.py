"""What the page shows. A view is made and sent only when what it comes from has changed."""

from collections.abc import Callable, Iterable
from typing import Any

from ledlife_sim.frontends.layout import lay_out
from ledlife_sim.frontends.ring_layout import lay_out_picture
from ledlife_sim.picture import Picture
from ledlife_tools.web.app import form, gallery, hints, ring, svg
from ledlife_tools.web.app.history import History
from ledlife_tools.web.app.links import write_link
from ledlife_tools.web.app.player import Player
from ledlife_tools.web.app.programs import Programs
from ledlife_tools.web.app.project import Project

SPEEDS = 0.5, 1, 2, 3, 5, 8, 12, 20, 30, 60  # the notches of the slider

_MOST_CELLS_PICTURED = 600  # the browser has little room for a work's picture
_OFFERS = {
    "undo": "Take it back",
    "use_bigger_board": "Use a bigger board",
    "use_panel_as_world": "Fit the world to the panel",
    "use_usual_wiring": "Use zigzag-columns",
}


class Views:
    def __init__(self) -> None:
        self._sources: dict[str, object] = {}
        self._unsent: dict[str, Any] = {}
        self._notice: dict[str, Any] = {}
        self._is_sounding = False

    def notify(self, text: str, is_bad: bool = False, offer: str = "") -> None:
        """Add a line to this action's notice. `offer` names an action of `App` for its button."""
        old = self._notice
        self._notice = {
            "text": f"{old['text']}\n{text}" if old else text,
            "isBad": is_bad or old.get("isBad", False),
            "offer": _OFFERS[offer] if offer else old.get("offer"),
            "action": offer or old.get("action"),
        }

    def set_aside(self, project: Project, is_passing: bool) -> None:
        """Have the browser keep this, which has just been replaced: for good, unless passing."""
        self._unsent["replaced"] = _work(project) | {"isPassing": is_passing}

    def opened(self, project: Project, is_partial: bool) -> dict[str, Any]:
        """Return the view of a work that was just opened, which thus does not come as a change."""
        self._sources["work"] = project
        return _work(project) | {"isPartial": is_partial}

    def show_lines(self, lines: Iterable[str]) -> None:
        self._unsent.setdefault("lines", []).extend(lines)

    def changed(
        self, player: Player, room: tuple[float, float], programs: Programs, history: History
    ) -> dict[str, Any]:
        code = programs.code
        project, picture = player.project, player.controls.picture()
        board = project.board
        if self._is_new("scene", (player.machine.setup, project.ring, room)):
            leads = player.ring
            self._layout = lay_out_picture(leads.ring) if leads else lay_out(player.machine, room)
            self._unsent["scene"] = svg.scene(self._layout)
        lens = self._layout.leds.lens
        status = _status(player, programs, picture)
        choices, game = project.choices, player.controls.status
        in_force = {"rule": game.rule, "edges": game.edges, "world": game.world} if game else {}
        steps = {"canUndo": bool(history.past), "canRedo": bool(history.future)}
        self.update("frame", (picture, lens), lambda: svg.frame(picture, lens))
        self.update(
            "ring",
            player.ring and (picture, player.ring.states(), player.ring.ring.first),
            lambda: ring.boards(player.ring, picture) if player.ring else [],
        )
        self.update("status", status, lambda: status)
        self.update("board", board.name, lambda: {"name": board.name, "title": board.title})
        senses = {"canShake": player.machine.can_shake, "canSound": player.machine.can_sound}
        self.update("senses", senses, lambda: senses)
        self._send_tones(player)
        self.update("form", (choices, in_force), lambda: form.fields(project, in_force))
        self.update("gallery", choices, lambda: gallery.cards(project))
        self.update(
            "shortage",
            (choices, code),
            lambda: _warning(project.shortage(code) or project.power_problem),
        )
        self.update("gestures", player.machine.setup, lambda: hints.gestures(project))
        if game:
            self.update("rules", (choices, in_force), lambda: hints.rules(project, game))
        self.update("history", (choices, steps), lambda: steps)
        if "work" in self._sources:  # until one has been opened, there is nothing to store
            self.update("work", project, lambda: _work(project))
        if self._notice:  # last, since a new view of the history ends an old offer
            self._unsent["notice"], self._notice = self._notice, {}
        views, self._unsent = self._unsent, {}
        return views

    def update(self, name: str, source: object, make: Callable[[], object]) -> None:
        if self._is_new(name, source):
            self._unsent[name] = make()

    def _send_tones(self, player: Player) -> None:
        """A board that has been switched off cannot end its own tone."""
        tones = player.controls.new_tones()
        if self._is_new("tones", player) and self._is_sounding:
            tones.insert(0, (tones[0][0] if tones else 0, 0))
        if tones:
            self._is_sounding = tones[-1][1] > 0
            self._unsent["tones"] = [{"msAgo": ms, "hz": hz} for ms, hz in tones]

    def _is_new(self, name: str, source: object) -> bool:
        is_new = name not in self._sources or self._sources[name] != source
        self._sources[name] = source
        return is_new


def _warning(shortage: str) -> str:
    return f"This plays only on the page, because {shortage}." if shortage else ""


def _status(player: Player, programs: Programs, picture: Picture) -> dict[str, Any]:
    view: dict[str, Any] = {"hint": programs.hint(), "isOwnCode": programs.code is not None}
    if player.ring and not view["isOwnCode"]:
        view["hint"] = ring.hint(player.ring) or view["hint"]
    if status := player.controls.status:
        population = player.population(picture)
        view["hint"] = view["hint"] or player.remark or hints.hint(status)
        speed = float(status.speed)
        view["game"] = {
            "generation": status.generation,
            "population": population,
            "running": status.running or status.steps_left > 0,
            "speed": speed,
            "notch": min(range(len(SPEEDS)), key=lambda notch: abs(SPEEDS[notch] - speed)),
        }
    return view


def _work(project: Project) -> dict[str, Any]:
    drawing = project.drawing
    is_pictured = drawing and 0 < len(drawing.cells) <= _MOST_CELLS_PICTURED
    return {
        "link": write_link(project),
        "title": project.board.title,
        "picture": gallery.picture(drawing) if is_pictured else "",
    }
