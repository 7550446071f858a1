"""Turns the user's --set and --pattern into the files that a board should have."""

from dataclasses import dataclass

from ledlife.patterns.shelf import find_name
from ledlife_sim.settings_file import with_values
from ledlife_tools.bundle import bundle
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import fat
from ledlife_tools.flashing.identity import MICROBIT, known_board
from ledlife_tools.flashing.patterns import check_fit, mention_unusable_world, pattern_files
from ledlife_tools.flashing.plan import SETTINGS
from ledlife_tools.flashing.stamps import stamp
from ledlife_tools.hardware import check_hardware
from ledlife_tools.life.files import LoadedPattern
from ledlife_tools.options import stored_settings


@dataclass(frozen=True)
class Request:
    values: dict[str, str]
    patterns: list[LoadedPattern]

    def files(
        self, board_id: str, toml: bytes, shelved: list[str], compiled: bool = False
    ) -> dict[str, bytes]:
        """Return the files by path, given the settings.toml and the patterns that are there."""
        if board := known_board(board_id):
            check_hardware(board, self.values)
        patterns = pattern_files(self.patterns)
        values = dict(self.values)
        if self.patterns:
            values.setdefault("pattern", next(iter(patterns)))
        if values and b"\0" in toml:
            raise UserError(f"the board's {SETTINGS} is UTF-16 or binary: save it as UTF-8")
        toml = with_values(toml, values)
        valid = stored_settings(toml, print)
        for loaded in self.patterns:
            check_fit(loaded, board, valid)

        files = {
            path: stamp(code) for path, code in bundle(board_id, valid, compiled=compiled).items()
        }
        files |= {f"patterns/{name}": data for name, data in patterns.items() if data is not None}
        if values:
            files[SETTINGS] = toml
        if board_id == MICROBIT:
            fat.check_room(files)

        if "pattern" in valid:
            _mention_missing_pattern(valid["pattern"], [*shelved, *patterns])
        if "world" in valid:
            mention_unusable_world(board, valid)
        if not board:
            _mention_unnamed_pins(board_id, valid)
        return files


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
