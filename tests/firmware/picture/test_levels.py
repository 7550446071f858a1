"""The colours between two others, on which the current limit relies."""

import random

import pytest

from ledlife.picture.fades import blend
from ledlife.picture.levels import fill_shades


@pytest.mark.parametrize("top", [1, 2, 3, 15, 255])
def test_no_stage_is_dark_or_gives_more_light_than_an_end(top):
    chance = random.Random(top)
    for _ in range(400):
        start, end = ([chance.choice([0, chance.randint(0, top)]) for _ in "RGB"] for _ in range(2))
        stages = chance.randint(2, 64)
        for stage in range(1, stages):
            levels = blend(start, end, stage, stages, [0] * 3)
            assert sum(levels) <= max(sum(start), sum(end))
            assert any(levels) == any(start + end)
            assert max(levels) <= max(start + end)


def test_at_a_top_level_of_nothing_every_shade_is_dark():
    shades = [[0] * 3 for _ in range(9)]
    for top in (200, 0):
        fill_shades(shades, [(255, 1, 0), (3, 3, 3)], 4, top)
        assert any(map(any, shades)) == bool(top)
