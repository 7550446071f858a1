"""The visitor's own code, and taking it or the game to a real board.

The public methods are actions of the page, as `App`'s are. web/page/script/programs.d.ts has their
types, and those of the views.
"""

import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledlife_sim import FirmwareError
from ledlife_tools.errors import UserError
from ledlife_tools.program import describe_fault
from ledlife_tools.web.app.devices import Browser
from ledlife_tools.web.app.guide import guide

if TYPE_CHECKING:
    from ledlife_tools.web.app.app import App
    from ledlife_tools.web.app.flashing import Flasher

_MAX_CODE_KB = 256


class Programs:
    def __init__(self, app: "App", browser: Browser) -> None:
        self._app = app
        self._browser = browser
        self.code: str | None = None  # what the board runs in place of the game
        self.fault = ""
        self._lines_read: tuple[object, int] = None, 0  # from which player, and how many

    def run_code(self, code: str | None) -> None:
        if code and len(code) > _MAX_CODE_KB * 1024:
            raise UserError(f"Your code is over the limit of {_MAX_CODE_KB} KB.")
        self.code = code
        self._app.restart()

    def guide(self, has_base: bool) -> dict[str, Any]:
        self._app.catch_up()
        return guide(self._app.player.project, self.code is not None, has_base)

    def take_base(self, name: str, content: bytes) -> dict[str, Any]:
        return self._flasher.take_base(name, content)

    def download(self) -> dict[str, Any]:
        return self._flasher.download(self._app.player.project, self.code)

    def install(self, kind: str, name: str) -> dict[str, Any]:
        return self._flasher.install(kind, name, self._app.player.project, self.code)

    def on_start(self) -> None:
        """The board is about to boot."""
        self.fault = ""

    def on_fault(self, error: FirmwareError) -> None:
        """The program has failed, and the board is about to go dark."""
        self._show_new_lines()
        self.fault = describe_fault(error, Path("code.py"))
        self._app.views.show_lines([*error.printed, self.fault])

    def update_views(self) -> None:
        """Called after every action."""
        self._app.views.update("fault", self.fault, lambda: _fault_view(self.fault))
        self._show_new_lines()

    def hint(self) -> str:
        """Return what to say under the board, or nothing while the game answers."""
        player = self._app.player
        if self.fault:
            return self.fault if self.code is None else "Your code has a mistake. See the Code tab."
        if not player.machine.running:
            return "The program has ended."
        return "" if player.controls.status else "Your code is running."

    @cached_property
    def _flasher(self) -> "Flasher":
        from ledlife_tools.web.app.flashing import Flasher  # slow to load

        return Flasher(self._browser)

    def _show_new_lines(self) -> None:
        player = self._app.player
        controls = player.controls
        seen = self._lines_read[1] if self._lines_read[0] is player else 0
        if controls.logged > seen:
            self._app.views.show_lines(list(controls.log)[seen - controls.logged :])
        self._lines_read = player, controls.logged


def _fault_view(text: str) -> dict[str, Any]:
    place = re.match(r"code\.py, line (\d+)", text)
    return {"text": text, "line": int(place[1]) if place else 0}
