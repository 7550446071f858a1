"""Looks for a true parent: one that becomes the target, and leaves nothing outside its box.

Such a parent may reach any distance past the box. So two searches take turns, ever further out.
One keeps the parent within a margin, and may find it. The other asks only that the child's margin
be dead, and may prove that there is none.
"""

from contextlib import suppress
from dataclasses import dataclass

from ledlife_tools.life.bitmap import as_runs
from ledlife_tools.life.identify import identify
from ledlife_tools.life.parent import MAX_CELLS, Search, count_cells, states_of
from ledlife_tools.life.travel import as_plane
from ledlife_tools.life.universe import Universe

_MARGINS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
_AT_A_TIME = 8  # searches. The wide ones are slow to set up, so they wait for the narrow ones
_FIRST_ROUNDS = 15  # of the solver, for each search. Those that stay open then get more
_MORE_ROUNDS = 3
_LONGEST_PERIOD = 60


@dataclass(frozen=True)
class Parent:
    pattern: Universe
    doubt: str = ""  # why it is no true parent; only its box is then right


def find_true_parent(target: Universe, in_box: Universe, depth: int, deadline: float) -> Parent:
    """Return a true parent, or else `in_box`, which is right inside the target's box."""
    if _becomes(in_box, target, depth):
        return Parent(in_box)
    found: Universe | str = "the time ran out before a true parent was found"
    with suppress(TimeoutError):
        found = _own_past(target, depth) or _search(target, depth, deadline)
    if isinstance(found, str):
        return Parent(in_box, found)
    if not _becomes(found, target, depth):
        raise AssertionError("the engine does not confirm the true parent")
    return Parent(found)


def _becomes(parent: Universe, target: Universe, depth: int) -> bool:
    return list(parent.after(depth).cells()) == list(target.cells())


def _own_past(target: Universe, depth: int) -> Universe | None:
    """A still life, an oscillator or a spaceship descends from itself."""
    whole = identify(as_plane(target), _LONGEST_PERIOD)
    if whole.from_generation != 0 or not whole.period:
        return None
    laps, phase = divmod(-depth, whole.period)
    dx, dy = laps * (whole.dx or 0), laps * (whole.dy or 0)
    return target.with_runs((x + dx, y + dy, 1) for x, y in target.after(phase).cells())


def _search(target: Universe, depth: int, deadline: float) -> Universe | str:
    """Return a true parent, or the reason that there is none to give."""
    states, (_, _, width, height) = states_of(target), target.box
    outwards = [range(margin, margin + depth + 1) for margin in (0, *_MARGINS)]
    outwards = [each for each in outwards if count_cells(width, height, each) <= MAX_CELLS]
    # Margins that narrow into the past confine the parent. Those that widen leave it free.
    still_open = [margins for each in outwards for margins in (each[::-1], each) if margins[0]]
    rounds, at_a_time = _FIRST_ROUNDS, _AT_A_TIME
    while still_open:
        for margins in still_open[:at_a_time]:
            search = Search(target, states, margins, deadline)
            search.start_from(())
            answer, is_confined = search.decide(rounds), margins.step < 0
            if is_confined and answer:
                return target.with_runs(as_runs(search.ancestor()))
            if not is_confined and answer is False:
                return "it is proved that there is no true parent"
            if answer is not None:
                still_open.remove(margins)
        rounds, at_a_time = rounds * _MORE_ROUNDS, at_a_time + _AT_A_TIME // 2
    return f"no true parent lies within {outwards[-1][0]} cells of the box"
