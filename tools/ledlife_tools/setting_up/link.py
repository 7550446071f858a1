"""The way to a real board's settings and LEDs: its drive, its serial line, or both.

Every file is replaced whole, and settings.toml only once it has a backup.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ledlife.inputs.drive import REQUEST_FILE
from ledlife_sim.board.settings_file import read_values
from ledlife_tools.build.manifest import GAME, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.console import GameConsole, RestartError
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.identity import BOOT_OUT, board_id_in
from ledlife_tools.flashing.plan import backup_name
from ledlife_tools.flashing.remote import RemoteFiles
from ledlife_tools.flashing.repl import Line, RawRepl
from ledlife_tools.flashing.scratch import replace_file
from ledlife_tools.flashing.store import Store
from ledlife_tools.flashing.survey import OUR_PACKAGE, SETTINGS, START, Survey
from ledlife_tools.flashing.upgrade import has_older_release
from ledlife_tools.settings.options import edit_settings


class Link:
    def __init__(self, drive: Path | None, line: Line | None) -> None:
        self._drive, self._line = drive, line
        self._console = line and GameConsole(line)
        with self._files() as store:
            found = Survey(store)
            _check_it_has_the_game(found)
            self.board_id = board_id_in(found.read(BOOT_OUT))
            self._original = found.read(SETTINGS)
        # A write that is interrupted may or may not have happened, so any of these can be there.
        self._our_versions = {self._original}
        self._settings = found.spell(SETTINGS)
        self._had_settings = SETTINGS in found.sizes
        self._free_name = backup_name(found, SETTINGS, {})
        self.backup = ""  # the name of the original settings.toml, once it has been copied
        self.values = read_values(self._original)
        self._shown = self._original  # the settings that the last picture had

    @property
    def has_console(self) -> bool:
        return bool(self._console)

    def show(self, command: str, changes: Mapping[str, str]) -> None:
        """Show a test picture, with these changes to the settings that the board had at first."""
        toml = edit_settings(self._original, dict(changes))
        is_new, self._shown = toml != self._shown, toml
        if is_new or self._drive:
            with self._files() as store:
                if is_new:
                    self._write_settings(store, toml)
                if self._drive:  # a board reloads whenever the computer writes, however late
                    replace_file(store, REQUEST_FILE, command.encode())
        if self._console:
            if self._drive:  # its auto-reload may be off
                self._console.restart()
            self._console.find_game()
            with suppress(RestartError):  # a late reload, after which the file asks for it
                if not (answer := self._console.ask(command)).has_worked:
                    raise UserError(f"the board cannot show `{command}`: {' '.join(answer.lines)}")

    def keep(self, changes: Mapping[str, str]) -> None:
        """Leave the board playing with these changes. With none, it is as it was."""
        toml = edit_settings(self._original, dict(changes))
        with self._files() as store:
            if REQUEST_FILE in store.entries(""):
                store.remove(REQUEST_FILE)
            if self._our_versions != {toml}:
                self._write_settings(store, toml)
            if self.backup and toml == self._original:
                store.remove(self.backup)
                self.backup = ""
        if self._console and self._drive:
            self._console.restart()

    def _write_settings(self, store: Store, toml: bytes) -> None:
        is_there = self._settings in store.entries("")
        present = store.read(self._settings) if is_there else b""
        if is_there and present not in self._our_versions:
            raise UserError(f"something else has changed {SETTINGS}: run `ledlife setup` again")
        if present == toml:
            return
        if self._original and not self.backup:
            replace_file(store, self._free_name, self._original, like=self._settings)
            self.backup = self._free_name
        self._our_versions.add(toml)
        if toml or self._had_settings:
            replace_file(store, self._settings, toml)
        else:
            store.remove(self._settings)

    @contextmanager
    def _files(self) -> Iterator[Store]:
        """Over a serial line this stops the game, which starts again afterwards."""
        if self._drive:
            yield Folder(self._drive)
        elif self._line:
            repl = RawRepl(self._line)
            try:
                repl.wake()
                yield RemoteFiles(repl, str(self._line.port))
            finally:
                repl.leave()


def _check_it_has_the_game(found: Survey) -> None:
    name = found.store.name
    if not found.files_in(OUR_PACKAGE) or has_older_release(found):
        raise UserError(f"{name} does not have this release of the game: run `ledlife flash` first")
    if GAME not in imports_of(found.read(START)):
        raise UserError(
            f"{name} runs another program, and the game shows the test picture: run "
            "`ledlife flash` first, which keeps a backup of your program"
        )
    if found.store.is_link(found.spell(SETTINGS)):
        raise UserError(f"{SETTINGS} is a symbolic link: put a plain file in its place")
