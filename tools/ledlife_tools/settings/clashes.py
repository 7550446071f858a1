"""Finds the stored settings that would defeat what a command asks for, so that they can go."""

from collections.abc import Mapping, Sequence

from ledlife.rule import spell
from ledlife_sim.board.boards import Board
from ledlife_sim.setups import set_up
from ledlife_tools.settings.hardware import in_force
from ledlife_tools.settings.options import laid_over

_OF_ONE_DISPLAY = ("panel", "tiles", "wiring", "order")


def clashes(
    board: Board | None,
    stored: Mapping[str, str],
    given: Mapping[str, str],
    patterns: Sequence[tuple[str, str]] = (),
) -> dict[str, str]:
    """Return why each stored setting must go. `patterns` has each one's name and its rule."""
    kept = {key: text for key, text in stored.items() if key not in given}
    causes: dict[str, str] = {}
    for name, rule in patterns:
        if "rule" in kept and spell(kept["rule"]) != spell(rule):
            causes.setdefault("rule", f"{name} is for {spell(rule)}")
    before, after = set_up(board, stored), set_up(board, laid_over(stored, given))
    if before.model is not after.model:
        for key in _OF_ONE_DISPLAY:
            if key in kept and key in after.faults:
                causes[key] = (
                    f"it does not suit {after.model.name}, which will use {in_force(after, key)}"
                )
        if "order" in kept and before.model.orders and after.model.orders:
            causes.setdefault("order", f"it was the order of {before.model.name}'s colours")
    if "tiles" in kept and "ring" in given and bool(before.ring) != bool(after.ring):
        causes["tiles"] = "it arranged " + ("a ring's boards" if before.ring else "one display")
    return {key: f"LIFE_{key.upper()} was {kept[key]}, but {why}" for key, why in causes.items()}
