"""Turns the user's --set, --pattern and --code into the files that a board should have."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from shlex import quote

from ledlife.system.boards import describe_board
from ledlife_sim.board.boards import Board
from ledlife_sim.board.settings_file import parsed, read_values
from ledlife_sim.hookup import hookup
from ledlife_sim.setups import set_up
from ledlife_sim.sources import follow_imports
from ledlife_tools.build.bundle import Prepared, bundle
from ledlife_tools.build.manifest import GAME, KIT, MICROBIT, imports_of, known_board
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import fat
from ledlife_tools.flashing.beside import left_behind, own_modules
from ledlife_tools.flashing.bluetooth import without_bluetooth
from ledlife_tools.flashing.heap import check_heap, form_bytes, load_of, with_ample_heap
from ledlife_tools.flashing.libraries import advice_on_imports, missing_libraries, module_in, shrunk
from ledlife_tools.flashing.patterns import (
    check_fit,
    check_start,
    mention_size_for_kit,
    mention_small_world,
    own_rules,
    pattern_files,
    world_size,
)
from ledlife_tools.flashing.playlist import check_playlist, hidden_starts
from ledlife_tools.flashing.stamps import stamp
from ledlife_tools.flashing.stored import Stored
from ledlife_tools.flashing.survey import BOOT, DRIVERS, OUR_PACKAGE, PATTERNS, SETTINGS, START
from ledlife_tools.flashing.trial import try_program, warn
from ledlife_tools.formats.files import LoadedPattern
from ledlife_tools.settings.clashes import clashes
from ledlife_tools.settings.hardware import check_hardware, hardware_notes
from ledlife_tools.settings.options import edit_settings, laid_over, stored_settings
from ledlife_tools.settings.patterns import check_pattern_name, problem_with_pattern_name
from ledlife_tools.settings.power import check_power, power_advice

_BEAT_A_PATTERNS_OWN = "rule", "edges", "world"
_MEANT_FOR_THE_OLD_DISPLAY = "tiles", "milliamps", "rotation", "mirror"


@dataclass(frozen=True)
class Request:
    values: dict[str, str]  # an empty text removes the setting
    patterns: list[LoadedPattern]
    code: bytes | None = None  # the user's program, in place of our code.py
    code_path: Path | None = None  # where it came from, if it is to be tried in the simulator
    lib_only: bool = False
    prepared: Prepared | None = None

    @property
    def is_the_game(self) -> bool:
        return self.code is None and not self.lib_only

    def names(self, key: str) -> bool:
        """Has the user asked for this setting, or for its removal?"""
        return key in self.values

    def files(
        self,
        board_id: str,
        stored: Stored | None = None,
        *,
        compiled: bool = False,
        is_trial: bool = False,
        why_source: str = "",
    ) -> dict[str, bytes]:
        """Return the files by path, or refuse what would not work beside what is `stored`.

        Files for a trial in the simulator are source, but are judged as the board would get them.
        `why_source` says why a micro:bit gets no bytecode, if its CircuitPython is the cause.
        """
        board, stored = known_board(board_id), stored or Stored()
        patterns = pattern_files(self.patterns, board)
        before = read_values(stored.toml)
        rules = own_rules(self.patterns)
        removed = clashes(board and with_ample_heap(board), before, self.values, rules)
        toml = self._settings_file(board_id, stored.toml, removed, next(iter(patterns), ""))
        values = stored_settings(toml, print)
        program = self._program(board)
        named = (imports_of(text) for path, text in program.items() if path.endswith(".py"))
        imports = None if self.is_the_game else stored.imports.union(*named)
        plays_the_game = imports is None or GAME in imports
        # For the game, `check_heap` judges the display's memory along with all the rest.
        check_hardware(
            with_ample_heap(board) if board and plays_the_game else board, self.values, values
        )
        check_power(board, values)
        check_pattern_name(self.values, [*stored.patterns, *patterns])
        for loaded in self.patterns:
            (check_fit if plays_the_game else mention_size_for_kit)(loaded, board, values)

        copied = {name: content for name, content in patterns.items() if content is not None}
        if plays_the_game:
            _check_start(board, before, values, {**stored.patterns, **copied})
            check_playlist(board, values, {**stored.patterns, **copied})
        data = {PATTERNS + name: content for name, content in copied.items()}
        if toml != stored.toml:
            data[SETTINGS] = toml
        libraries = missing_libraries(program, board, stored.has_own)
        code_files = partial(
            self._code_files, board_id, values, imports, program, libraries, stored
        )
        on_the_board = code_files(compiled=compiled or is_trial)
        is_source = not any(fnmatch(path, OUR_PACKAGE + "*.mpy") for path in on_the_board)
        try:
            if board and plays_the_game:
                extra = form_bytes(board, is_source and not is_trial, imports is not None)
                files = {*stored.patterns.items(), *copied.items()}
                check_heap(load_of(board, values, files, extra))
            if board_id == MICROBIT and not (is_trial and is_source):
                fat.check_room(on_the_board | data)
        except UserError as error:
            raise (
                UserError(f"{why_source}. With source, {error}") if why_source else error
            ) from None

        if why_source:
            print(why_source + ".")
        self._mention_stored(board, before, values, removed)
        for note in hidden_starts(values, [*patterns]) if plays_the_game else ():
            print(note)
        if self.code is None or self.values or {GAME, KIT} & {*(imports or ())}:
            _mention_doubts(board_id, board, values, [*stored.patterns, *patterns])
        if self.code_path:
            there = {BOOT: boot} if (boot := stored.read_own(BOOT)) else {}
            there |= follow_imports(there | program | libraries, stored.read_own, board)
            tried = there | code_files(compiled=False) | data | {SETTINGS: toml}
            try_program(self.code_path, board, program, tried)
            for advice in advice_on_imports(program, board, stored.has_own):
                warn(advice)
            for note in left_behind(self.code_path, program[START], stored.read_own, toml):
                print(note)
        return code_files(compiled=compiled) | data

    def _mention_stored(
        self,
        board: Board | None,
        before: dict[str, str],
        values: dict[str, str],
        removed: dict[str, str],
    ) -> None:
        """Name the stored settings that have gone, and those that the user may have forgotten."""
        old_display = set_up(board, before).model.name
        is_new_display = old_display != set_up(board, values).model.name
        for key, cause in removed.items():
            flags = f"--set display={old_display} " if is_new_display and key != "rule" else ""
            flags += f"--set {key}={quote(before[key])}"
            print(f"{cause}: it is removed, and {flags} brings it back.")
        keys = [*(_BEAT_A_PATTERNS_OWN if self.patterns else ())]
        for key in [*keys, *(_MEANT_FOR_THE_OLD_DISPLAY if is_new_display else ())]:
            if key in values and key not in self.values:
                setting = f"The stored LIFE_{key.upper()}, {values[key]},"
                print(f"{setting} still applies: --set {key}= removes it.")

    def _program(self, board: Board | None) -> dict[str, bytes]:
        if self.code is None:
            return {}
        return (own_modules(self.code_path, board) if self.code_path else {}) | {START: self.code}

    def _settings_file(
        self, board_id: str, toml: bytes, removed: Iterable[str], first_pattern: str
    ) -> bytes:
        values = dict.fromkeys(removed, "") | self.values
        if first_pattern and "playlist" not in laid_over(read_values(toml), values):
            values.setdefault("pattern", first_pattern)
        return edit_settings(without_bluetooth(toml) if board_id == MICROBIT else toml, values)

    def _code_files(
        self,
        board_id: str,
        values: dict[str, str],
        imports: Iterable[str] | None,
        program: dict[str, bytes],
        libraries: dict[str, bytes],
        stored: Stored,
        compiled: bool,
    ) -> dict[str, bytes]:
        ours = bundle(board_id, values, imports=imports, compiled=compiled, prepared=self.prepared)
        ours = {
            path: text
            for path, text in ours.items()
            if not self._leaves_alone(path, board_id, imports, stored)
        }
        if board_id == MICROBIT and self.prepared is None:
            libraries = shrunk(libraries, compiled)
        # A module comes in one form only: the user's own, or else the game's copy of a driver.
        modules = {module_in(path): (path, text) for path, text in (libraries | ours).items()}
        for path in program:
            modules.pop(module_in(path), None)
        files = {path: stamp(content) for path, content in modules.values()}
        return files | program  # with no stamps, so that a later flash backs them up

    def _leaves_alone(
        self, path: str, board_id: str, imports: Iterable[str] | None, stored: Stored
    ) -> bool:
        """Does the board keep what it has, in place of this file of ours?"""
        if self.code is None:
            return self.lib_only and path == BOOT
        if path == BOOT:  # ours has work to do only on a micro:bit
            return board_id != MICROBIT and bool(stored.read_own(BOOT))
        uses_ours = any(name.startswith("ledlife") for name in imports or ())
        return path.startswith(DRIVERS) and not uses_ours and stored.has_own(module_in(path))


def _check_start(
    board: Board | None, before: dict[str, str], values: dict[str, str], files: Mapping[str, bytes]
) -> None:
    """Refuse a change after which LIFE_PATTERN would not fit. An old fault is only named."""
    try:
        check_start(board, values, files)
    except UserError as error:
        is_same = before.get("pattern") == values["pattern"]
        if not is_same or world_size(board, before) != world_size(board, values):
            raise
        print(f"{error}. Until then, the board starts with a soup.")


def _mention_doubts(
    board_id: str, board: Board | None, values: dict[str, str], pattern_names: list[str]
) -> None:
    if "pattern" in values and problem_with_pattern_name(values["pattern"], pattern_names):
        wanted = values["pattern"]
        print(f"LIFE_PATTERN {wanted!r} is not on the board: copy it there with --pattern FILE.")
    if "world" in values:
        mention_small_world(board, values)
    if not board:
        _mention_unnamed_pins(board_id, values)
    runs_by_itself = parsed(values, "autorun") if "autorun" in values else "playlist" in values
    wiring = hookup(set_up(board, values)).lines(runs_by_itself)
    print(*wiring, *hardware_notes(board, values), power_advice(board, values), sep="\n")


def _mention_unnamed_pins(board_id: str, values: dict[str, str]) -> None:
    needed = ("button_a", "button_b", *set_up(None, values).model.pin_keys)
    if keys := [key for key in needed if key not in values]:
        usual = describe_board(board_id, {})
        print(
            f"ledlife does not know the pins of {board_id}, and tries the names "
            f"{', '.join(usual[key] for key in keys)}. If yours differ, flash again with "
            + " ".join(f"--set {key}=PIN" for key in keys)
        )
