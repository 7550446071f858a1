"""Turns the user's --set, --pattern and --code into the files that a board should have."""

from dataclasses import dataclass
from pathlib import Path

from ledlife.patterns.shelf import find_name
from ledlife_sim.board.boards import Board
from ledlife_tools.build.bundle import Prepared, bundle
from ledlife_tools.build.manifest import (
    GAME,
    MICROBIT,
    imports_of,
    known_board,
)
from ledlife_tools.flashing import fat
from ledlife_tools.flashing.heap import PROGRAM_BYTES, SOURCE_BYTES, Load, check_heap
from ledlife_tools.flashing.patterns import (
    check_fit,
    check_fit_for_kit,
    mention_small_world,
    pattern_files,
)
from ledlife_tools.flashing.stamps import stamp
from ledlife_tools.flashing.stored import Stored
from ledlife_tools.flashing.survey import SETTINGS, START
from ledlife_tools.flashing.trial import try_program
from ledlife_tools.formats.files import LoadedPattern
from ledlife_tools.settings.hardware import check_hardware, hardware_notes, power_advice
from ledlife_tools.settings.options import edit_settings, stored_settings


@dataclass(frozen=True)
class Request:
    values: dict[str, str]
    patterns: list[LoadedPattern]
    code: bytes | None = None  # the user's program, in place of our code.py
    code_path: Path | None = None  # where it came from, if it is to be tried in the simulator
    lib_only: bool = False
    prepared: Prepared | None = None

    @property
    def is_the_game(self) -> bool:
        return self.code is None and not self.lib_only

    def files(
        self,
        board_id: str,
        stored: Stored | None = None,
        *,
        compiled: bool = False,
        is_trial: bool = False,
    ) -> dict[str, bytes]:
        """Return the files by path, given what the board has already.

        That is its settings.toml, the names of its patterns, and what its own program imports.
        Files for a trial in the simulator are source, but are judged as the board would get them.
        """
        board, stored = known_board(board_id), stored or Stored()
        patterns = pattern_files(self.patterns, board)
        values = dict(self.values)
        if self.patterns:
            values.setdefault("pattern", next(iter(patterns)))
        toml = edit_settings(stored.toml, values)
        valid = stored_settings(toml, print)
        check_hardware(board, self.values, valid)
        imports = None if self.is_the_game else {*stored.imports, *imports_of(self.code or b"")}
        files = self._code_files(board_id, valid, imports, compiled)
        check = check_fit if imports is None or GAME in imports else check_fit_for_kit
        for loaded in self.patterns:
            check(loaded, board, valid)

        data = {f"patterns/{name}": text for name, text in patterns.items() if text is not None}
        own = data | ({SETTINGS: toml} if values else {})
        code = self._code_files(board_id, valid, imports, compiled=True) if is_trial else files
        is_source = board_id == MICROBIT and not any(path.endswith(".mpy") for path in code)
        if board and (imports is None or GAME in imports):
            other_bytes = SOURCE_BYTES if is_source and not is_trial else 0
            other_bytes += PROGRAM_BYTES if imports and board_id == MICROBIT else 0
            grids = {p.name: grid for p in self.patterns if (grid := p.pattern.header.grid)}
            check_heap(Load(board, valid, grids, other_bytes))
        if board_id == MICROBIT and not (is_trial and is_source):
            fat.check_room(code | own)
        files |= own

        _mention_doubts(board_id, board, valid, [*stored.patterns, *patterns])
        if self.code_path:
            source = self._code_files(board_id, valid, imports, compiled=False)
            try_program(self.code_path, board, source | data | {SETTINGS: toml})
        return files

    def _code_files(
        self, board_id: str, values: dict[str, str], imports: set[str] | None, compiled: bool
    ) -> dict[str, bytes]:
        ours = bundle(board_id, values, imports=imports, compiled=compiled, prepared=self.prepared)
        files = {path: stamp(content) for path, content in ours.items()}
        if self.lib_only:
            files.pop("boot.py", None)
        if self.code is not None:
            files[START] = self.code  # with no stamp, so that a later flash backs it up
        return files


def _mention_doubts(
    board_id: str, board: Board | None, values: dict[str, str], pattern_names: list[str]
) -> None:
    if "pattern" in values:
        _mention_missing_pattern(values["pattern"], pattern_names)
    if "world" in values:
        mention_small_world(board, values)
    if not board:
        _mention_unnamed_pins(board_id, values)
    print(*hardware_notes(board, values), power_advice(board, values), sep="\n")


def _mention_missing_pattern(wanted: str, files: list[str]) -> None:
    try:
        find_name(wanted, files)
    except ValueError:
        print(f"LIFE_PATTERN {wanted!r} is not on the board: copy it there with --pattern FILE.")


def _mention_unnamed_pins(board_id: str, values: dict[str, str]) -> None:
    if pins := [pin for pin in ("button_a", "button_b", "scl", "sda") if pin not in values]:
        print(
            f"ledlife does not know the pins of {board_id}, and tries the names "
            f"{', '.join(pins).upper()}. If yours differ, flash again with "
            + " ".join(f"--set {pin}=PIN" for pin in pins)
        )
