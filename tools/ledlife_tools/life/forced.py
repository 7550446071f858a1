"""Finds what all parents of a pattern have in common, after Ilkka Törmä and Ville Salo (2022).

If every parent of some patch of cells holds that same patch, then whatever holds it has always held
it. Nothing can make it, and so no collision of gliders can.
"""

from dataclasses import dataclass

from ledlife_tools.life.bitmap import Cell
from ledlife_tools.life.parent import Search, States, states_of
from ledlife_tools.life.universe import Universe


@dataclass(frozen=True)
class Forced:
    cells: States  # of the target's box, that have one state in every parent
    patch: States  # the largest part of the target that forces itself


def find_forced(target: Universe, parent: Universe, deadline: float) -> Forced:
    """Start from one parent, and strike out each cell in which another is found to differ."""
    whole, alive = states_of(target), set(parent.cells())

    def search_for(child: States) -> Search:
        search = Search(target, child, range(2), deadline)
        search.start_from(alive)
        return search

    # A smaller patch has all the parents of a larger one, so a cell once struck out stays out.
    # Proving that no more can go is the slow part, and only the last round needs it.
    patch = _agreeing(whole, alive)
    while (smaller := _strike_out(search_for(patch), patch, hurry=True)) != patch:
        patch = smaller

    search = search_for(whole)
    search.insist_on(patch)  # it is proved already
    return Forced(_strike_out(search, {cell: cell in alive for cell in whole}), patch)


def _strike_out(search: Search, states: States, hurry: bool = False) -> States:
    """Return the states that all parents have. With `hurry`, some that differ may be left in."""
    count = len(states)
    while states:
        search.rule_out(states)
        if (other := search.solve(hurry and len(states) < count)) is None:
            break
        states = _agreeing(states, other)
    return states


def _agreeing(states: States, alive: set[Cell]) -> States:
    return {cell: state for cell, state in states.items() if state == (cell in alive)}
