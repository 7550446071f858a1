"""Carries out what the visitor does, and works out what the page shows.

The public methods are the page's actions. web/page/script/messages.d.ts has their types, and those
of the views.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ledlife.rule import LIFE
from ledlife.system.settings import DEFAULTS
from ledlife_sim.board.boards import board_named
from ledlife_sim.setups import spell_size
from ledlife_tools.errors import UserError
from ledlife_tools.web.app import changes, gallery, pins, ring
from ledlife_tools.web.app.devices import Browser
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.history import History
from ledlife_tools.web.app.links import (
    find_link,
    is_cut,
    needs_former_wiring,
    read_link,
    write_link,
)
from ledlife_tools.web.app.player import Player
from ledlife_tools.web.app.programs import Programs
from ledlife_tools.web.app.project import DRAWING, Project
from ledlife_tools.web.app.views import SPEEDS, Views

_MOST_FAULTS_SHOWN = 3
_LONGEST_QUOTE = 30
_SAY_WHETHER_TO_RUN = "autorun", "playlist"


class App:
    def __init__(self, browser: Browser) -> None:
        self.programs = Programs(self, browser)
        self.views = Views()
        self.player = Player(Project(), code="")
        self._history = History(self.player.project)
        self._room = 4.0, 3.0
        self._is_in_stroke = False
        self._tap: tuple[int, int] | None = None  # where the last stroke was, if on one LED only
        self._passing: Drawing | None = None  # no more than a tap on a world that the game made
        self._too_large: Drawing | None = None  # for which a bigger board is on offer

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
        self._record(action)
        self.programs.update_views()
        return result, self.views.changed(self.player, self._room, self.programs, self._history)

    def open(self, fragment: str, width: float, height: float) -> dict[str, Any]:
        """Return the work that is now on show."""
        if is_cut(fragment):
            raise UserError("This link has been cut short, so it was not opened. Ask for it again.")
        project, faults = read_link(fragment)
        if faults:
            lines = ["Part of this link cannot be used.", *faults[:_MOST_FAULTS_SHOWN]]
            self.views.notify("\n".join(lines), is_bad=True)
        if needs_former_wiring(fragment, project):
            self.views.notify(changes.FORMER_WIRING_KEPT, offer="use_usual_wiring")
        self.resize(width, height)
        self.programs.code = self._passing = None
        self._start(project)
        self._history = History(self.player.project)
        return self.views.opened(self.player.project, is_partial=bool(faults))

    def link(self) -> str:
        self.catch_up(even_if_running=True)
        return write_link(self.player.project)

    def undo(self) -> None:
        if self._history.past and not self._is_in_stroke:
            self._return_to(self._history.undo())

    def redo(self) -> None:
        if self._history.future and not self._is_in_stroke:
            self._return_to(self._history.redo())

    def tick(self) -> None:
        self.player.advance()
        if not self._is_in_stroke:
            self.player.follow()

    def resize(self, width: float, height: float) -> None:
        self._room = max(width, 1), max(height, 1)

    def hold(self, holder: str, buttons: str, held_ms: int = 0) -> None:
        self.player.remark = ""
        self.player.hold(holder, buttons, held_ms)

    def shake(self) -> None:
        self.player.shake()

    def work_ring(self, part: str, board: int) -> None:
        if self.player.ring:
            ring.PARTS[part](self.player.ring, board)

    def begin_stroke(self, x: int, y: int) -> None:
        self.player.remark = ""
        self._is_in_stroke, self._tap = True, (x, y)
        self.player.controls.begin_stroke(x, y)

    def continue_stroke(self, x: float, y: float) -> None:
        if (round(x), round(y)) != self._tap:
            self._tap = None
        self.player.controls.continue_stroke(x, y)

    def end_stroke(self) -> None:
        self._is_in_stroke = False
        self.player.controls.end_stroke()
        self.player.follow(may_be_edited=True)

    def command(self, line: str) -> None:
        """Send one of the page's own commands, which the console does not show."""
        player, project, status = self.player, self.player.project, self.player.controls.status
        if line == "clear" and status and status.world != spell_size(project.world_size):
            blank = Drawing((), project.world_size, LIFE, None)
            self._start(replace(project.showing(DRAWING), drawing=blank, is_paused=True))
            return
        player.remark = ""
        if status and status.is_off:
            player.controls.ask("on")
        if line == "back" and status and not player.can_go_back:
            player.remark = "This is as far back as it goes. Press Step or Play."
            return
        player.controls.ask(line)
        player.follow(may_be_edited=line == "clear")

    def set_speed(self, notch: int) -> None:
        self.command(f"speed {SPEEDS[notch]:g}")

    def send(self, line: str) -> None:
        self.catch_up(even_if_running=True)
        self.player.remark = ""
        self.player.send(line)

    def choose_board(self, name: str) -> None:
        if board_named(name) is not self.player.project.board:
            self._change(self._present().on_board(board_named(name)), asked=["board"])

    def change_setting(self, name: str, text: str) -> str:
        """Return why the value cannot be used, or nothing."""
        old = self._present()
        try:
            project = self._with_setting(old, name, text)
        except ValueError as error:
            return f"\u201c{text.strip()[:_LONGEST_QUOTE]}\u201d was not taken: {error}"
        if name == "speed" and self.player.controls.status:
            usual = f"{DEFAULTS['speed'] / 1000:g}"
            self.player.change_speed(project, project.settings.get("speed", usual))
        elif project != old:
            self._change(project, asked=[name])
        return ""

    def reset_settings(self) -> None:
        old = self._present()
        names = old.settings.keys() - {"pattern"}
        project = old.without(names).with_drawing_freed(["rule", "edges", "world"]).after(old)
        if project.choices != old.choices:
            self.views.notify("All settings are as they were at first.", offer="undo")
            self._change(project, asked=names)

    def show_pattern(self, name: str) -> None:
        self._show(self.player.project, name)

    def load_pattern(self, name: str, content: bytes) -> str:
        """Make a file the visitor's drawing. If it is a link instead, return its fragment."""
        if fragment := find_link(content.decode(errors="replace")):
            return fragment
        drawing = Drawing.read(name, content)
        if not drawing.cells:
            raise UserError(f"There is no live cell in {name}, so nothing was changed.")
        project = replace(self.player.project, drawing=drawing)
        if gallery.has_room(project, DRAWING):
            self._show(project, DRAWING)
        else:
            self._too_large, sizes = drawing, (*drawing.trimmed.size, *project.world_size)
            text = "{} is {}x{} cells, and this world is only {}x{}.".format(name, *sizes)
            self.views.notify(text, is_bad=True, offer="use_bigger_board")
        return ""

    def use_bigger_board(self) -> None:
        if self._too_large:
            self._show(replace(self.player.project, drawing=self._too_large), DRAWING)

    def use_panel_as_world(self) -> None:
        old = self._present()
        self._change(old.with_drawing_freed(["world"]).after(old), asked=[])

    def use_usual_wiring(self) -> None:
        self.change_setting("wiring", "")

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

    def _present(self) -> Project:
        """Return the project as far as it has been played."""
        self.catch_up(even_if_running=True)
        self._record()
        return self.player.project

    def _with_setting(self, old: Project, name: str, text: str) -> Project:
        if name == "boards":
            return old.with_boards(text).after(old)
        if pins.partner_of(old, name) and text.strip():
            return pins.with_pin_of_pair(old, name, text)
        project, code = old.with_setting(name, text), self.programs.code
        if name == "pattern" and name in project.settings:
            if not gallery.has_room(project, project.settings[name]):
                raise ValueError("it is too large for this world: pick it under Patterns")
            project = gallery.fitted(project, project.settings[name]) or project
        # A project that was already too large may be changed, and so be made to fit by steps.
        if (shortage := project.shortage(code)) and not old.shortage(code):
            raise ValueError(shortage)
        if name == "milliamps" and name in project.settings and project.power_problem:
            raise ValueError(project.power_problem)
        return project

    def _change(self, project: Project, asked: Collection[str]) -> None:
        """Restart with a changed project. The game runs on or stays paused, as it was."""
        old = self.player.project
        self._mention(old, project, asked)
        if any(project.settings.get(key) != old.settings.get(key) for key in _SAY_WHETHER_TO_RUN):
            self._start(replace(project, is_paused=False))
        else:
            self._start(project, runs=self.player.is_running)

    def _show(self, project: Project, name: str) -> None:
        shown = gallery.fitted(project, name) or gallery.moved(project, name)
        if not self.player.controls.status:
            self.programs.code = None
        self._mention(project, shown, asked=[])
        self._start(shown)
        if status := self.player.controls.status:
            has_own_world = status.world != spell_size(shown.world_size)
            can_fit = shown.drawing and shown.drawing.fits(shown.world_size)
            offer = "use_panel_as_world" if has_own_world and can_fit else ""
            for note in changes.drawing_notes(shown, status):
                self.views.notify(note, offer=offer)

    def _mention(self, old: Project, new: Project, asked: Collection[str]) -> None:
        for line in changes.side_effects(old, new, asked):
            self.views.notify(line, offer="undo")

    def _record(self, action: str = "") -> None:
        old, new = self._history.present, self.player.project
        if not self._history.record(new, drag=action if action == "set_speed" else ""):
            return
        is_replaced = changes.replaces_drawing(old, new, action)
        if is_replaced and new.drawing and new.drawing.cells:
            self.player.remark = "This is now your drawing. Undo brings the last one back."
        loses_settings = len(old.settings.keys() - new.settings.keys() - {"pattern"}) > 1
        if is_replaced or loses_settings:
            self.views.set_aside(old, old.drawing == self._passing and not loses_settings)
        if new.drawing != old.drawing:
            is_tap = action == "end_stroke" and self._tap and not changes.is_at_drawing(old)
            self._passing = new.drawing if is_tap else None

    def _return_to(self, project: Project) -> None:
        self._start(replace(project, is_paused=True))
        self._history.present = self.player.project

    def _start(self, project: Project, runs: bool = False) -> None:
        self.player.close()
        self.programs.on_start()
        self._is_in_stroke = False
        self.player = Player(project, self.programs.code, runs)
        pattern = project.settings.get("pattern")
        if pattern and "pattern" not in self.player.project.settings:
            what = "Your drawing" if pattern == DRAWING else f"The {pattern}"
            self.views.notify(f"{what} does not fit here. It is still under Patterns.")
