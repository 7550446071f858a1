"""The settings and the files that `ledlife sim` lays over a board's drive."""

import sys
from pathlib import Path

from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife_sim.board.boards import Board
from ledlife_sim.runner import PROGRAMS
from ledlife_tools.build.manifest import GAME, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.flashed_for import other_board_advice
from ledlife_tools.flashing.heap import with_ample_heap
from ledlife_tools.flashing.patterns import check_fit, own_rules, pattern_files
from ledlife_tools.flashing.playlist import check_playlist
from ledlife_tools.formats.files import LoadedPattern, load_for_board
from ledlife_tools.program import read_program
from ledlife_tools.settings.clashes import clashes
from ledlife_tools.settings.hardware import check_hardware, hardware_notes
from ledlife_tools.settings.options import edit_settings, laid_over, stored_settings
from ledlife_tools.settings.patterns import check_pattern_name
from ledlife_tools.simulated.shortage import find_shortage


def program_in(folder: Path) -> Path:
    """Return the file that a board would run, or where code.py would be."""
    return next(filter(Path.is_file, map(folder.joinpath, PROGRAMS)), folder / "code.py")


class SimulatedDrive:
    def __init__(
        self, board: Board, folder: Path | None, settings: dict[str, str], code: Path | None
    ) -> None:
        """`folder` is booted in place of the bundled firmware, and `code` in place of the game."""
        self.settings = settings
        self.files = {"code.py": read_program(code)} if code else {}
        self._board = board
        self._program = self.files.get("code.py")  # None stands for the game
        self._patterns: dict[str, bytes] = {}  # by name, with those in the folder
        self.toml = b""
        if folder:
            self._read_folder(folder)
        elif (
            code and code.name == "code.py" and (toml := code.with_name("settings.toml")).is_file()
        ):
            self.toml = read_program(toml)
        self._stored = stored_settings(self.toml, lambda complaint: None)  # the firmware complains
        if folder and (advice := other_board_advice(folder, board, self._stored)):
            print("ledlife: " + advice, file=sys.stderr)
        self._remove_clashes([])
        check_hardware(board, settings, self._stored)
        for note in hardware_notes(board, laid_over(self._stored, settings)):
            print("ledlife: " + note, file=sys.stderr)
        edit_settings(self.toml, settings)  # refuses a file that they cannot be laid over

    def start_with(self, name_or_path: str) -> None:
        loaded = load_for_board(name_or_path)
        name, content = self._as_flashed(loaded)
        self._remove_clashes(own_rules([loaded]))
        values = laid_over(self._stored, self.settings)
        if self._plays_the_game:  # a program chooses its own world
            check_fit(loaded, self._board, values)
        if "playlist" not in values:  # which says itself what comes first
            self.settings["pattern"] = name
        edit_settings(self.toml, self.settings)
        if content:
            self.files["patterns/" + name] = self._patterns[name] = content

    def take_dropped(self, path: Path) -> tuple[str, bytes, list[str]]:
        """Return the name and content of a file that was dropped on the window, and any warning."""
        try:
            name, content = self._as_flashed(load_for_board(str(path.absolute())))
        except UserError as error:
            raise ValueError(str(error)) from None
        return name, content, self._warnings(self._patterns | {name: content})

    def warnings(self) -> list[str]:
        """Refuse a given setting that names what cannot be shown, and warn of a stored one."""
        warnings = self._warnings(self._patterns)
        if self._plays_the_game:
            check_pattern_name(self.settings, self._patterns)
            try:
                check_playlist(self._board, laid_over(self._stored, self.settings), self._patterns)
            except UserError as error:
                if self.settings.get("playlist") or self.settings.get("text"):
                    raise
                warnings.append(str(error))
        return warnings

    @property
    def _plays_the_game(self) -> bool:
        return self._program is None or GAME in imports_of(self._program)

    def _remove_clashes(self, patterns: list[tuple[str, str]]) -> None:
        board = with_ample_heap(self._board)
        for key, cause in clashes(board, self._stored, self.settings, patterns).items():
            print(f"ledlife: {cause}: it is left out.", file=sys.stderr)
            self.settings[key] = ""

    def _warnings(self, patterns: dict[str, bytes]) -> list[str]:
        shortage = find_shortage(
            self._board, laid_over(self._stored, self.settings), patterns, self._program
        )
        return [f"this plays only in the simulator, because {shortage}"] if shortage else []

    def _as_flashed(self, loaded: LoadedPattern) -> tuple[str, bytes]:
        """A pattern from the gallery has no content."""
        ((name, content),) = pattern_files([loaded], self._board).items()
        return name, content or b""

    def _read_folder(self, folder: Path) -> None:
        try:
            program = program_in(folder)
            if not (folder.is_dir() if self.files else program.is_file()):
                raise UserError(
                    f"{str(folder)!r} has no code.py: fill it with `ledlife flash --drive`"
                )
            if not self.files and GAME not in imports_of(code := program.read_bytes()):
                self._program = code
            if (folder / "settings.toml").is_file():
                self.toml = (folder / "settings.toml").read_bytes()
            for path in folder.glob("patterns/[!.]*"):
                if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                    self._patterns[path.name] = path.read_bytes()
        except OSError as error:
            raise UserError(f"cannot read {error.filename!r}: {error.strerror}") from None
