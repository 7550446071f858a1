"""The desktop's two kinds of universe: the unbounded plane and the finite grid."""

import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from ledlife.engine import create_world
from ledlife.rule import Rule
from ledlife_tools.formats.files import load_for_board
from ledlife_tools.life.grid import Grid
from ledlife_tools.life.plane import LEAP, SIDE, Plane
from ledlife_tools.life.universe import create_universe


def rules(births):
    return st.builds(
        lambda birth, survival: Rule(f"B{''.join(birth)}/S{''.join(survival)}"),
        st.sets(st.sampled_from(births)),
        st.sets(st.sampled_from("012345678")),
    )


def soup(width, height, seed, left=0, top=0):
    chance = random.Random(seed)
    return {
        (left + x, top + y) for x in range(width) for y in range(height) if chance.random() < 0.4
    }


def plane_of(cells, rule="B3/S23"):
    return Plane(Rule(rule), {}).with_runs((x, y, 1) for x, y in cells)


def assert_follows_the_oracle(cells, rule, generations):
    plane = plane_of(cells, rule).after(generations)
    for _ in range(generations):
        cells = oracle.step(cells, rule=rule)
    assert list(plane.cells()) == sorted(cells, key=lambda cell: cell[::-1])
    assert plane.population == len(cells)


@settings(max_examples=40)
@given(rules("12345678"), st.integers(0, 99), st.integers(0, 6))
@pytest.mark.slow
def test_any_rule_where_four_tiles_meet(rule, seed, generations):
    assert_follows_the_oracle(soup(8, 8, seed, -4, -4), rule.name, generations)


@pytest.mark.parametrize("generations", [LEAP - 1, LEAP, LEAP + 1, 3 * LEAP + 7])
def test_life_across_leaps(generations):
    assert_follows_the_oracle(soup(20, 20, 1, SIDE - 10, -10), "B3/S23", generations)


@pytest.mark.parametrize("place", [LEAP - 1, LEAP, SIDE - LEAP - 1, SIDE - LEAP])
def test_growth_at_the_speed_of_light_just_reaches_the_next_tile(place):
    assert_follows_the_oracle({(place, place)}, "B1/S", LEAP + 1)


def test_a_run_may_span_tiles():
    plane = Plane(Rule("life"), {}).with_runs([(-130, 5, 400)])
    assert list(plane.cells()) == [(x, 5) for x in range(-130, 270)]
    assert plane.box == (-130, 5, 400, 1)


@given(
    st.sets(st.tuples(st.integers(-200, 200), st.integers(-200, 200)), min_size=2, max_size=8),
    st.integers(-500, 500),
    st.integers(-500, 500),
)
@pytest.mark.slow
def test_shape_ignores_a_shift_and_nothing_else(cells, dx, dy):
    shape = plane_of(cells).shape
    assert plane_of({(x + dx, y + dy) for x, y in cells}).shape == shape
    assert plane_of(cells ^ {(dx, dy)}).shape != shape


@pytest.mark.slow
def test_memory_does_not_grow_with_the_generations():
    plane = create_universe(load_for_board("glider")).after(1000)
    tracemalloc.start()
    plane = plane.after(100_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert plane.box == (25_250, 25_250, 3, 3)
    assert peak < 1_000_000


@given(st.integers(1, 33), st.integers(1, 9), st.booleans(), rules("012345678"), st.integers(0, 99))
@pytest.mark.slow
def test_a_grid_agrees_with_the_oracle_and_the_firmware(width, height, wrap, rule, seed):
    cells = soup(width, height, seed)
    grid = Grid(rule, width, height, wrap).with_runs((x, y, 1) for x, y in cells)
    world = create_world(width, height, rule.name, wrap)
    for cell in cells:
        world[cell] = 1
    for _ in range(3):
        cells = oracle.step(cells, (width, height), wrap, rule.name)
        world.step()
    on_board = [(x, y) for y in range(height) for x in range(width) if world[x, y]]
    assert list(grid.after(3).cells()) == on_board
    assert set(on_board) == cells
