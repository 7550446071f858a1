"""A world's edges can change between steps, so that other edges need no second world."""

import random
from itertools import product

import pytest

from ledlife.engine import create_world
from oracle import step


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125"])
@pytest.mark.parametrize("size", [(1, 1), (5, 5), (8, 8), (24, 5), (25, 4), (50, 7)], ids=str)
@pytest.mark.parametrize("wraps_at_first", [False, True])
def test_each_step_goes_by_the_edges_as_they_are(size, rule, wraps_at_first):
    world, places = create_world(*size, rule, wraps_at_first), [*product(*map(range, size))]
    chance = random.Random(1)
    for wrap in (False, True, False, True):
        cells = {place for place in places if chance.random() < 0.4}
        for place in places:
            world[place] = place in cells
        world.wrap = wrap
        world.step()
        assert {place for place in places if world[place]} == step(cells, size, wrap, rule)
