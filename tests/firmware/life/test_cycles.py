import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from ledlife.engine import create_world
from ledlife.life.cycles import CycleWatch

GLIDER = [".#.", "..#", "###"]
R_PENTOMINO = [".##", "##.", ".#."]


def world_of(cells, size, rule="B3/S23", wrap=True):
    world = create_world(*size, rule=rule, wrap=wrap)
    for cell in cells:
        world[cell] = 1
    return world


def true_cycle(cells, size, rule="B3/S23", wrap=True):
    """Return the generation at which the cycle begins, and its period, by keeping every picture."""
    seen = {}
    while frozenset(cells) not in seen:
        seen[frozenset(cells)] = len(seen)
        cells = oracle.step(cells, size, wrap, rule)
    start = seen[frozenset(cells)]
    return start, len(seen) - start


def generations_until_ended(world, watch=None):
    watch = watch or CycleWatch(world)
    watch.restart()
    for generation in range(1, 10_000):
        world.step()
        if watch.has_ended():
            return generation
    pytest.fail("the watch never saw an end")


def check_timing(cells, size, rule="B3/S23", wrap=True):
    start, period = true_cycle(cells, size, rule, wrap)
    world = world_of(cells, size, rule, wrap)
    ended = generations_until_ended(world)
    if world.is_dead():
        assert ended == max(start, 1)
    else:
        assert start + period <= ended <= 2 * start + 3 * period
        assert period > 16 or ended < start + period + 16
    return start, period


@pytest.mark.parametrize(
    ("rows", "size", "period"),
    [
        (GLIDER, (8, 8), 32),
        (GLIDER, (17, 7), 476),
        (GLIDER, (64, 32), 256),
        (["", "", "", "#", ".#.....#", "", "#.#", ".#"], (8, 8), 48),
        ([".###", "#.##", "##"], (8, 8), 132),
    ],
)
def test_gliders_and_long_oscillators_end(rows, size, period):
    assert check_timing(oracle.cells_of(rows), size)[1] == period


@pytest.mark.slow
def test_a_long_life_is_not_cut_short():
    start, _ = check_timing(oracle.cells_of(R_PENTOMINO), (64, 32))
    assert start > 300


@pytest.mark.slow
@given(
    size=st.sampled_from([(1, 1), (4, 3), (5, 5), (8, 8), (16, 8), (17, 7), (30, 4)]),
    wrap=st.booleans(),
    seed=st.integers(0, 10**6),
)
def test_a_soup_ends_only_once_it_has_died_or_repeated_and_soon_after(size, wrap, seed):
    chance = random.Random(seed).random
    cells = {(x, y) for x in range(size[0]) for y in range(size[1]) if chance() < 0.35}
    check_timing(cells, size, wrap=wrap)


def test_an_empty_world_has_not_died_if_cells_are_born_from_nothing():
    assert generations_until_ended(world_of(oracle.cells_of(["###"] * 3), (3, 3), "B0/S")) == 2


def test_a_restart_forgets_the_past():
    world = world_of(oracle.cells_of(GLIDER), (8, 8))
    watch = CycleWatch(world)
    first = generations_until_ended(world, watch)
    for _ in range(31):  # to one step before the picture that the watch has kept
        world.step()
    assert generations_until_ended(world, watch) == first
