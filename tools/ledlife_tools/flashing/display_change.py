"""Tells whether a flash gives a board another display, or wires or mounts it otherwise."""

from ledlife_sim.board.settings_file import read_values
from ledlife_sim.setups import set_up
from ledlife_tools.build.manifest import known_board

DISPLAY_KEYS = (
    "display", "panel", "wiring", "order", "address", "tiles", "pins", "rotation", "mirror",
    "data", "clock", "select", "scl", "sda",
)  # fmt: skip


def is_another_display(board_id: str, before: bytes | None, after: bytes) -> bool:
    """Compare two settings.toml. `before` is None for a board that has not had the game."""
    old, new = read_values(before or b""), read_values(after)
    if before is None and not set_up(known_board(board_id), new).is_built_in:
        return True
    return any(old.get(key) != new.get(key) for key in DISPLAY_KEYS)
