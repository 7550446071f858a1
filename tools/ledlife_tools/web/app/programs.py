"""The visitor's own code, and taking it or the game to a real board.

The public methods are actions of the page, as `App`'s are. web/page/script/programs.d.ts has their
types, and those of the views.
"""

import re
import time
from collections import deque
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ledlife_tools.errors import UserError
from ledlife_tools.program import program_problems
from ledlife_tools.web.app.cargo import Cargo, ProgramChoices, pack
from ledlife_tools.web.app.devices import Browser
from ledlife_tools.web.app.guide import guide
from ledlife_tools.web.app.player import CODE, Player
from ledlife_tools.web.app.project import Project

if TYPE_CHECKING:
    from ledlife_tools.web.app.app import App
    from ledlife_tools.web.app.flashing import Flasher

_MAX_CODE_KB = 256
_KEPT_LINES = 1000
_TRIAL_MS, _TRIAL_STEP_MS = 2000, 100  # of the board's time
_TRIAL_SECONDS = 1  # of real time, so that slow code is not taken for a loop that never waits


class Programs:
    def __init__(self, app: "App", browser: Browser) -> None:
        self._app = app
        self._browser = browser
        self.code: str | None = None  # what the board runs in place of the game
        self._failures: dict[str | None, str] = {}  # the code that failed last, and how
        self._is_in_trial = False
        self._printed: deque[str] = deque(maxlen=_KEPT_LINES)  # by the code, since it started
        self._lines_read: tuple[object, int] = None, 0  # from which player, and how many
        self._cargo: Cargo | None = None  # what the dialog last said

    @property
    def fault(self) -> str:
        return self._app.player.controls.mistake

    @property
    def is_running_code(self) -> bool:
        return self.code is not None or self._is_in_trial

    def run_code(self, code: str | None) -> None:
        if code and _is_too_long(code):
            raise UserError(f"Your code is over the limit of {_MAX_CODE_KB} KB.")
        self.code = code
        self._app.restart()

    def answer(self, text: str) -> None:
        if self._is_asking:
            self._app.player.controls.answer(text)
            self._app.player.controls.poll()

    def guide(
        self, has_base: bool, written: str | None = None, answers: Mapping[str, str] | None = None
    ) -> dict[str, Any]:
        """Decide what a real board gets, and return the dialog. `written` is the editor's code."""
        if self._app.player.controls.status:
            self._app.catch_up(even_if_running=True)
        cargo = pack(self._app.player.project, self._choices(written), answers or {})
        if cargo.code is not None:
            fault = self._failures.get(cargo.code) or self._try_out(cargo)
            cargo = replace(cargo, fault=fault, problems=_problems(cargo.project, cargo.code))
        self._cargo = cargo
        return guide(cargo, has_base)

    def take_file(self, name: str, content: bytes) -> dict[str, Any]:
        assert self._cargo
        return self._flasher.take_file(name, content, self._cargo)

    def download(self, settings_to_keep: bytes | None = None) -> dict[str, Any]:
        assert self._cargo
        return _warned(self._flasher.download(self._cargo, settings_to_keep), self._cargo)

    def install(self, kind: str, name: str) -> dict[str, Any]:
        assert self._cargo
        return _warned(self._flasher.install(kind, name, self._cargo), self._cargo)

    def on_start(self) -> None:
        """The board is about to boot."""
        self._read_last_lines()
        self._failures.pop(self.code, None)
        self._printed.clear()

    def update_views(self) -> None:
        """Called after every action."""
        views, player = self._app.views, self._app.player
        player.controls.read()
        self._show_new_lines()
        fault, code, unfinished = self.fault, self.code, player.controls.unfinished
        if fault:
            self._failures = {code: fault}
        views.update("fault", (fault, code), lambda: _fault_view(fault, code))
        views.update("problems", (player, fault), self._problems_view)
        views.update("unfinished", unfinished, lambda: unfinished)
        output = [*self._printed], unfinished, self._is_asking
        views.update("output", output, lambda: _output_view(*output))

    def hint(self) -> str:
        """Return what to say under the board, or nothing while the game answers."""
        player = self._app.player
        if self.fault:
            return self.fault if self.code is None else "Your code has a mistake. See the Code tab."
        if not player.machine.running:
            return "The program has ended."
        if self._is_asking:
            return "Your code is waiting for an answer. Type it in the Code tab."
        return "" if player.controls.status else "Your code is running."

    @property
    def _is_asking(self) -> bool:
        player = self._app.player
        return player.machine.awaits_input and not player.controls.has_console

    @cached_property
    def _flasher(self) -> "Flasher":
        from ledlife_tools.web.app.flashing import Flasher  # slow to load

        return Flasher(self._browser)

    def _choices(self, written: str | None) -> ProgramChoices:
        """The default is what runs, unless that has failed and has been edited since."""
        game: ProgramChoices = {"game": ("the game", None)}
        edited: ProgramChoices = {}
        if written and written.strip() and written != self.code and not _is_too_long(written):
            edited["written"] = "your code in the editor", written
        if self.code is None:
            return game | edited
        ran: ProgramChoices = {"ran": ("your code as you last ran it", self.code)}
        return (edited | ran if self.fault else ran | edited) | game

    def _try_out(self, cargo: Cargo) -> str:
        """Return how the code fails in its first moments with just this cargo, or nothing."""
        self._is_in_trial = True
        try:
            with closing(Player(replace(cargo.project, generation=0), cargo.code)) as player:
                deadline = time.monotonic() + _TRIAL_SECONDS
                while player.machine.ms < _TRIAL_MS and time.monotonic() < deadline:
                    player.machine.wait(_TRIAL_STEP_MS)
        finally:
            self._is_in_trial = False
        player.controls.read()
        return player.controls.mistake

    def _problems_view(self) -> list[dict[str, Any]]:
        """One on the line that has failed would only repeat the fault."""
        project, code = self._app.player.project, self.code
        views = (_fault_view(text, code) for text in _problems(project, code or ""))
        return [view for view in views if view["line"] != _fault_view(self.fault, code)["line"]]

    def _read_last_lines(self) -> None:
        """The board has been switched off."""
        self._app.player.controls.poll()
        self._show_new_lines()

    def _show_new_lines(self) -> None:
        player = self._app.player
        controls = player.controls
        seen = self._lines_read[1] if self._lines_read[0] is player else 0
        if controls.logged > seen:
            self._show(list(controls.log)[seen - controls.logged :])
        self._lines_read = player, controls.logged

    def _show(self, lines: list[str]) -> None:
        if lines:
            self._app.views.show_lines(lines)
        if self.code is not None:
            self._printed.extend(line for line in lines if not (line and line == self.fault))


def _problems(project: Project, code: str) -> tuple[str, ...]:
    files = {CODE.name: code.encode()}
    return tuple(program_problems(CODE, files, project.board, project.settings)) if code else ()


def _is_too_long(code: str) -> bool:
    return len(code.encode()) > _MAX_CODE_KB * 1024


def _warned(outcome: dict[str, Any], cargo: Cargo) -> dict[str, Any]:
    """Code that fails here is sent all the same: it may use hardware that the page lacks."""
    if outcome["isBad"] or not cargo.warning:
        return outcome
    return outcome | {"text": f"{cargo.warning}\n{outcome['text']}", "isBad": True}


def _fault_view(text: str, code: str | None) -> dict[str, Any]:
    """A fault of the game itself is in the hint, and has no place in the Code tab."""
    place = re.match(r"code\.py, line (\d+)", text)
    is_own = code is not None and text != ""
    return {
        "text": text if is_own else "",
        "line": int(place[1]) if place and is_own else 0,
        "code": code if is_own else "",
    }


def _output_view(printed: list[str], unfinished: str, is_asking: bool) -> dict[str, Any]:
    cut = (
        [f"(Only the last {_KEPT_LINES:,} lines are kept.)"] if len(printed) == _KEPT_LINES else []
    )
    lines = [*cut, *printed, unfinished] if unfinished else [*cut, *printed]
    return {"text": "\n".join(lines), "isAsking": is_asking}
