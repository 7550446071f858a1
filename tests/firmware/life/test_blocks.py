"""Whole-world operations, against sets of cells, in every layout."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledlife.engine import create_world
from ledlife.rule import Rule
from oracle import step

# One word, lanes, one strip, and several strips.
SIZES = [(1, 1), (5, 5), (3, 7), (8, 8), (4, 12), (17, 7), (24, 3), (25, 4), (64, 6)]


@st.composite
def worlds(draw):
    width, height = draw(st.sampled_from(SIZES))
    cells = draw(st.sets(st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))))
    world = create_world(width, height, wrap=draw(st.booleans()))
    for cell in cells:
        world[cell] = 1
    return world, cells


def read_one_by_one(world):
    return {(x, y) for y in range(world.height) for x in range(world.width) if world[x, y]}


@given(worlds())
def test_cells_come_in_reading_order(made):
    world, cells = made
    assert world.cells() == list(world) == sorted(cells, key=lambda cell: cell[::-1])


@given(worlds(), worlds(), st.integers(-70, 70), st.integers(-14, 14))
def test_place_adds_cells_and_follows_the_edges(made, other_made, left, top):
    (world, cells), (other, other_cells) = made, other_made
    world.place(other, left, top)
    moved = {(left + x, top + y) for x, y in other_cells}
    if world.wrap:
        moved = {(x % world.width, y % world.height) for x, y in moved}
    expected = cells | {cell for cell in moved if world.contains(*cell)}
    assert read_one_by_one(world) == expected and read_one_by_one(other) == other_cells
    world.step()  # which would go wrong if a bit had strayed outside the cells
    assert read_one_by_one(world) == step(expected, (world.width, world.height), world.wrap)


def test_a_world_can_be_placed_on_itself():
    world = create_world(30, 8, wrap=False)
    world[0, 0] = 1
    world.place(world, 0, 1)
    assert world.cells() == [(0, 0), (0, 1)]


@given(worlds())
def test_a_copy_goes_its_own_way_by_the_same_rule_and_edges(made):
    world, cells = made
    world.rule = "B2/S"
    twin = world.copy()
    twin.step()
    assert set(world) == cells
    assert set(twin) == step(cells, (world.width, world.height), world.wrap, "B2/S")


@pytest.mark.parametrize("rule", ["b2s", Rule("B2/S")], ids=["text", "Rule"])
def test_a_rule_is_text_or_a_rule(rule):
    changed = create_world(8, 8)
    changed.rule = rule
    assert changed.rule == create_world(8, 8, rule).rule == Rule(rule) == "B2/S"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("world.rule = 'B9/S'", "such as B3/S23"),
        ("world.rule = None", "such as B3/S23"),
        ("world[1][2]", r"write world\[x, y\]"),
        ("world[4 / 2, 1] = 1", "divide with //"),
        ("world.place(world, 0.5, 0)", "divide with //"),
        ("world.place('glider', 0, 0)", "takes a world"),
    ],
)
def test_a_slip_fails_at_once_and_says_what_to_write(line, advice):
    world = create_world(8, 8)
    with pytest.raises((TypeError, ValueError), match=advice):
        exec(line)
    assert world.rule.is_life and not world.cells()
