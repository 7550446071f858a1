"""Finds what all parents of a pattern have in common, after Ilkka Törmä and Ville Salo (2022).

If every parent of some patch of cells holds that same patch, then whatever holds it has always held
it. Nothing can make it, and so no collision of gliders can.
"""

from dataclasses import dataclass

from ledlife_tools.life.parent import Search, States, states_of
from ledlife_tools.life.universe import Universe


@dataclass(frozen=True)
class Forced:
    cells: States  # of the target's box, that have one state in every parent
    patch: States  # the largest part of the target that forces itself


def find_forced(target: Universe, parent: Universe, deadline: float) -> Forced:
    """Start from one parent, and strike out each cell in which another is found to differ."""

    def common(child: States, states: States, thorough: bool) -> States:
        """Strike out. Unless thorough, spare the proof that no more can go once some have gone."""
        search, count = Search(target, child, 1, deadline), len(states)
        while states:
            search.rule_out(states)
            if (other := search.solve(hurry=not thorough and len(states) < count)) is None:
                break
            states = {cell: alive for cell, alive in states.items() if alive == (cell in other)}
        return states

    whole, alive = states_of(target), set(parent.cells())
    forced = common(whole, {cell: cell in alive for cell in whole}, thorough=True)

    # A smaller patch has all the parents of a larger one, so a cell once struck out stays out.
    patch = {cell: state for cell, state in forced.items() if state == whole[cell]}
    while (smaller := common(patch, patch, thorough=False)) != patch:
        patch = smaller
    return Forced(forced, patch)
