"""Carries out what the visitor does, and works out what the page shows.

The public methods are the page's actions. web/page/script/messages.d.ts has their types, and those
of the views.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ledlife_sim import FirmwareError
from ledlife_sim.board.boards import BOARDS
from ledlife_tools.errors import UserError
from ledlife_tools.web.app import gallery
from ledlife_tools.web.app.devices import Browser
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.links import read_link, write_link
from ledlife_tools.web.app.player import Player
from ledlife_tools.web.app.programs import Programs
from ledlife_tools.web.app.project import DRAWING, Project
from ledlife_tools.web.app.views import SPEEDS, Views

_MOST_FAULTS_SHOWN = 3


class App:
    def __init__(self, browser: Browser) -> None:
        self.programs = Programs(self, browser)
        self.views = Views()
        self._room = 4.0, 3.0
        self._is_in_stroke = False
        self.player = Player(Project(), code="")

    @property
    def has_own_code(self) -> bool:
        return self.programs.code is not None

    def call(self, action: str, *values: object) -> tuple[object, dict[str, Any]]:
        """Return an action's result, and the views that have changed."""
        result = None
        try:
            result = getattr(self if hasattr(self, action) else self.programs, action)(*values)
        except UserError as error:
            self.views.notify(str(error), is_bad=True)
        except FirmwareError as error:
            self.player.close()
            self._stop_at(error, self.player.project)
        self.programs.update_views()
        return result, self.views.changed(self.player, self._room, self.programs)

    def open(self, fragment: str, width: float, height: float) -> None:
        project, faults = read_link(fragment)
        self.resize(width, height)
        self.programs.code = None
        self._start(project)
        if faults:
            lines = ["Part of this link cannot be used.", *faults[:_MOST_FAULTS_SHOWN]]
            self.views.notify("\n".join(lines), is_bad=True)

    def link(self) -> str:
        self.catch_up(even_if_running=True)
        return write_link(self.player.project)

    def tick(self) -> None:
        self.player.advance()
        if not self._is_in_stroke:
            self.player.follow()

    def resize(self, width: float, height: float) -> None:
        self._room = max(width, 1), max(height, 1)

    def hold(self, holder: str, buttons: str) -> None:
        present = self.player.machine.setup.buttons
        self.player.controls.hold(holder, "".join(name for name in buttons if name in present))

    def begin_stroke(self, x: int, y: int) -> None:
        self._is_in_stroke = True
        self.player.controls.begin_stroke(x, y)

    def continue_stroke(self, x: int, y: int) -> None:
        self.player.controls.continue_stroke(x, y)

    def end_stroke(self) -> None:
        self._is_in_stroke = False
        self.player.controls.end_stroke()
        self.player.follow(may_be_edited=True)

    def command(self, line: str) -> None:
        """Send one of the page's own commands, which the console does not show."""
        self.player.controls.ask(line)
        self.player.follow(may_be_edited=line == "clear")

    def set_speed(self, notch: int) -> None:
        self.command(f"speed {SPEEDS[notch]:g}")

    def send(self, line: str) -> None:
        self.catch_up(even_if_running=True)  # or a new rule could be taken for a new start
        self.player.controls.send(line)
        self.catch_up()

    def choose_board(self, name: str) -> None:
        self._change(lambda project: project.on_board(BOARDS[name]))

    def change_setting(self, name: str, text: str) -> str:
        """Return why the value cannot be used, or nothing."""

        def change(old: Project) -> Project:
            project = old.with_setting(name, text)
            # A project that was already too large may be changed, and so be made to fit by steps.
            if (shortage := project.shortage(self.programs.code)) and not old.shortage(
                self.programs.code
            ):
                raise ValueError(shortage)
            return project

        try:
            self._change(change)
        except ValueError as error:
            return str(error)
        return ""

    def reset_settings(self) -> None:
        def reset(old: Project) -> Project:
            start = {key: text for key, text in old.settings.items() if key == "pattern"}
            return replace(old, settings=start).after(old)

        self._change(reset)

    def show_pattern(self, name: str) -> None:
        self._show(self.player.project, name)

    def load_pattern(self, name: str, content: bytes, may_move: bool) -> None:
        """Make a file the visitor's drawing. If it is too large, first offer a bigger board."""
        project = self.player.project
        drawing = Drawing.read(name, content)
        if not gallery.fitted(replace(project, drawing=drawing), DRAWING):
            drawing = drawing.trimmed()
        if may_move or gallery.fitted(replace(project, drawing=drawing), DRAWING):
            self._show(replace(project, drawing=drawing), DRAWING)
        else:
            sizes = *drawing.size, *project.world_size
            text = "{} is {}x{} cells, and this world is only {}x{}.".format(name, *sizes)
            self.views.notify(text, is_bad=True, offer="Use a bigger board")

    def save_pattern(self) -> str:
        """Return the world as an RLE file."""
        if not (text := self.player.controls.rle()):
            raise UserError("Only the game can save its world: go back to the game first.")
        return text

    def restart(self) -> None:
        self._start(self.player.project)

    def catch_up(self, even_if_running: bool = False) -> None:
        self.player.controls.catch_up()
        self.player.follow(True, even_if_running)

    def _change(self, change: Callable[[Project], Project]) -> None:
        """Restart with a changed project. A game that was running runs again from its start."""
        self.catch_up(even_if_running=True)
        status, old = self.player.controls.status, self.player.project
        project = change(old)
        keeps_autorun = project.settings.get("autorun") == old.settings.get("autorun")
        if status and status.running and keeps_autorun:
            self._start(replace(project, generation=0))
            self.player.controls.ask("run")
        else:
            self._start(project)

    def _show(self, project: Project, name: str) -> None:
        shown = gallery.fitted(project, name) or gallery.moved(project, name)
        if not self.player.controls.status:
            self.programs.code = None
        if shown.board is not project.board:
            self.views.notify(f"That needs more room, so this is now a {shown.board.title}.")
        elif (edges := shown.settings.get("edges")) != project.settings.get("edges"):
            self.views.notify(f"That needs other edges, so they are now set to {edges or 'wrap'}.")
        self._start(shown)

    def _start(self, project: Project) -> None:
        self.player.close()
        self.programs.on_start()
        try:
            self.player = Player(project, self.programs.code)
        except FirmwareError as error:
            self._stop_at(error, project)
            return
        pattern = project.settings.get("pattern")
        if pattern and "pattern" not in self.player.project.settings:
            what = "Your drawing" if pattern == DRAWING else f"The {pattern}"
            self.views.notify(f"{what} does not fit here. It is still under Patterns.")

    def _stop_at(self, error: FirmwareError, project: Project) -> None:
        """Leave the board dark, as a real one would be, and say why."""
        self.programs.on_fault(error)
        self.player = Player(project, code="")
