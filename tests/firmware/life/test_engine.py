import copy
import pickle
import random
from itertools import compress, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from ledlife.engine import create_world
from ledlife.rule import Rule
from ledlife.system import breath

EDGES = pytest.mark.parametrize("wrap", [True, False], ids=["wrap", "dead"])
# One word; lanes, many and few; one strip; several strips, with a narrow last one.
SHAPES = [(5, 5), (4, 12), (8, 8), (16, 8), (17, 7), (64, 32)]

counts = st.sets(st.sampled_from("012345678")).map(sorted).map("".join)
rules = st.just("B3/S23") | st.builds("B{}/S{}".format, counts, counts)


def places(size):
    return list(product(range(size[0]), range(size[1])))


def soup(size, seed=1, density=0.4):
    chance = random.Random(seed).random
    return {cell for cell in places(size) if chance() < density}


def world_of(cells, size, rule="B3/S23", wrap=True):
    world = create_world(*size, rule=rule, wrap=wrap)
    for cell in cells:
        world[cell] = 1
    return world


def cells_in(world):
    return {cell for cell in places((world.width, world.height)) if world[cell]}


def check_evolution(cells, size, rule, wrap, generations):
    world = world_of(cells, size, rule, wrap)
    for _ in range(generations):
        world.step()
        cells = oracle.step(cells, size, wrap, rule)
        assert cells_in(world) == cells
        # Finding cycles relies on this: no stray bit tells two equal pictures apart.
        assert world.strips == world_of(cells, size, rule, wrap).strips


def awkward_cells(world):
    """The centre, edges and corners, and both sides of the first seam between strips or lanes."""
    width, height = world.width, world.height
    strip_seams = [x for x in range(1, width) if world.locate(x, 0)[0] != world.locate(0, 0)[0]]
    lane_seams = [y for y in range(1, height) if world.locate(0, y)[1] < world.locate(0, y - 1)[1]]
    columns = {0, width // 2, width - 1} | {x - side for x in strip_seams[:1] for side in (0, 1)}
    rows = {0, height // 2, height - 1} | {y - side for y in lane_seams[:1] for side in (0, 1)}
    return product(columns, rows)


@pytest.mark.slow
@EDGES
@pytest.mark.parametrize("size", [(5, 5), (8, 8), (17, 7), (33, 5)], ids=str)
def test_all_512_neighbourhoods(size, wrap):
    width, height = size
    for x, y in awkward_cells(create_world(width, height)):
        block = [(x + dx, y + dy) for dx, dy in [(0, 0), *oracle.AROUND]]
        if wrap:
            block = [(x % width, y % height) for x, y in block]
        block = [(x, y) for x, y in block if 0 <= x < width and 0 <= y < height]
        for alive in product([0, 1], repeat=len(block)):
            cells = set(compress(block, alive))
            world = world_of(cells, size, wrap=wrap)
            world.step()
            expected = oracle.step(cells, size, wrap)
            assert world.population() == len(expected), cells
            assert all(world[cell] for cell in expected), cells


@pytest.mark.slow
@EDGES
@pytest.mark.parametrize("rule", ["B3/S23", "B0258/S1468"])
def test_every_small_size_and_every_width_of_a_last_strip(rule, wrap):
    sizes = [*product(range(1, 17), range(1, 13)), *product(range(17, 62), (1, 2, 3))]
    for seed, size in enumerate([*sizes, (1, 29), (1, 30), (1, 60), (2, 30)]):
        check_evolution(soup(size, seed), size, rule, wrap, generations=2)


@settings(max_examples=200)
@given(
    size=st.tuples(st.integers(1, 15) | st.integers(1, 90), st.integers(1, 24)),
    rule=rules,
    wrap=st.booleans(),
    seed=st.integers(0, 10**6),
    density=st.floats(0, 1),
)
def test_any_size_rule_and_edges(size, rule, wrap, seed, density):
    check_evolution(soup(size, seed, density), size, rule, wrap, generations=3)


@pytest.mark.parametrize("size", SHAPES, ids=str)
def test_cells_and_rule_can_change_between_steps(size):
    world = world_of(soup(size), size)
    for seed, rule in enumerate(["B36/S23", "B3/S23", "B2/S"]):
        world.step()
        cells = soup(size, seed)
        for cell in places(size):
            world[cell] = cell in cells
        world.rule = Rule(rule)
        world.step()
        assert cells_in(world) == oracle.step(cells, size, rule=rule)


@pytest.mark.parametrize("size", SHAPES, ids=str)
def test_a_snapshot_brings_a_generation_back(size):
    cells = soup(size)
    world = world_of(cells, size)
    snapshot = world.snapshot()
    world.step()
    world.clear()
    assert world.is_dead()
    world.restore(snapshot)
    assert not world.is_dead()
    assert world.population() == len(cells)
    world.step()
    assert cells_in(world) == oracle.step(cells, size)


def test_a_wide_world_lets_the_board_watch_the_buttons_while_it_steps(monkeypatch):
    world, breaths = create_world(512, 8), []
    monkeypatch.setattr(breath, "_chore", lambda: breaths.append(None))
    world.step()
    assert len(breaths) >= len(world.strips) > 1


def test_the_longest_life_on_a_5x5_torus_has_52_generations():
    """The figure is OEIS A294241. This start comes from trying all 2**25."""
    world = world_of(oracle.cells_of([".....", "..#.#", "##.##", "....#", ".#.##"]), (5, 5))
    history = []
    while cells_in(world) not in history:
        history.append(cells_in(world))
        world.step()
    assert len(history) == 52
    assert cells_in(world) == history[-1]


def test_use_as_a_library():
    world = create_world(17, 7, rule="B3/S23", wrap=True)
    world[3, 2] = 1
    assert world[3, 2] == 1
    world.step()
    assert world[3, 2] == 0


def test_the_default_is_life_on_a_torus():
    world = create_world(5, 5)
    world[4, 0] = world[0, 0] = world[1, 0] = 1
    world.step()
    assert cells_in(world) == {(0, 4), (0, 0), (0, 1)}


def test_any_true_value_sets_one_cell():
    world = create_world(8, 8)
    world[3, 2] = 255
    assert cells_in(world) == {(3, 2)}


@pytest.mark.parametrize("cell", [(17, 0), (0, 7), (-1, 0), (0, -1)], ids=str)
def test_a_cell_outside_is_refused_with_the_range(cell):
    world = create_world(17, 7)
    with pytest.raises(IndexError, match="x is 0 to 16, y is 0 to 6"):
        world[cell]
    with pytest.raises(IndexError, match="x is 0 to 16, y is 0 to 6"):
        world[cell] = 1
    assert world.is_dead()


@pytest.mark.parametrize("size", [(0, 5), (5, 0), (-1, -1)], ids=str)
def test_a_world_without_cells_is_refused(size):
    with pytest.raises(ValueError, match="at least 1x1"):
        create_world(*size)


@pytest.mark.parametrize("size", SHAPES, ids=str)
def test_step_refuses_a_count_and_changes_nothing(size):
    world = world_of(soup(size), size)
    with pytest.raises(TypeError):
        world.step(10)
    assert cells_in(world) == soup(size)


def test_a_bad_rule_is_refused_with_an_example():
    with pytest.raises(ValueError, match="such as B3/S23"):
        create_world(8, 8, rule="B9/S23")


@pytest.mark.parametrize("size", SHAPES, ids=str)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_steps_by_itself(size, duplicate):
    world = world_of(soup(size), size)
    twin = duplicate(world)
    twin.step()
    assert (cells_in(world), cells_in(twin)) == (soup(size), oracle.step(soup(size), size))
