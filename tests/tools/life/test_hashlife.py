"""HashLife, and the changes between it and the tiled plane."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from ledlife.rule import Rule
from ledlife_tools.errors import UserError
from ledlife_tools.life import hashlife, travel
from ledlife_tools.life.bitmap import as_runs
from ledlife_tools.life.hashlife import HashLife, Table
from ledlife_tools.life.plane import Plane

ACORN = oracle.cells_of([".#", "...#", "##..###"])
RULES = st.builds(
    lambda birth, survival: Rule(f"B{''.join(birth)}/S{''.join(survival)}"),
    st.sets(st.sampled_from("12345678")),
    st.sets(st.sampled_from("012345678")),
) | st.just(Rule("B3/S23"))
PLACES = st.integers(-40, 40) | st.integers(-(10**18), 10**18)


def soup(side, seed, left=0, top=0):
    chance = random.Random(seed)
    return {(left + x, top + y) for x in range(side) for y in range(side) if chance.random() < 0.4}


def both(cells, rule="B3/S23"):
    engines = HashLife(Table(Rule(rule))), Plane(Rule(rule), {})
    return [empty.with_runs(as_runs(cells)) for empty in engines]


def facts(universe):
    return list(universe.cells()), universe.population, universe.box


@settings(max_examples=25)
@given(RULES, st.integers(0, 99), PLACES, PLACES, st.integers(0, 10))
def test_any_rule_anywhere_against_the_oracle(rule, seed, left, top, generations):
    cells = soup(6, seed, left, top)
    universe = both(cells, rule.name)[0].after(generations)
    for _ in range(generations):
        cells = oracle.step(cells, rule=rule.name)
    assert list(universe.cells()) == sorted(cells, key=lambda cell: cell[::-1])


@pytest.mark.slow
@settings(max_examples=40)
@given(RULES, st.integers(0, 99), PLACES, st.lists(st.integers(0, 70), min_size=1, max_size=3))
def test_both_engines_give_the_same_cells(rule, seed, left, leaps):
    tree, tiles = both(soup(20, seed, left), rule.name)
    for leap in leaps:
        tree, tiles = tree.after(leap), tiles.after(leap)
    assert facts(tree) == facts(tiles)


@pytest.mark.parametrize("generations", [16, 17, 32, 33])
@pytest.mark.parametrize("corner", [-16, 15])
def test_growth_at_the_speed_of_light_stays_inside_the_root(corner, generations):
    tree, _ = both({(corner, corner)}, "B1/S")
    side = 2 * generations + 1
    assert tree.after(generations).box == (corner - generations, corner - generations, side, side)


def test_a_window_holds_just_its_cells():
    cells = soup(50, 1, -20, -20)
    inside = {(x, y) for x, y in cells if -3 <= x < 17 and 5 <= y < 16}
    assert set(both(cells)[0].cells_in((-3, 5, 20, 11))) == inside


@pytest.mark.slow
def test_a_full_table_is_collected_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(hashlife, "MAX_RESULTS", 400)
    tree, tiles = both(ACORN)
    later = tree.after(700)
    assert facts(later) == facts(tiles.after(700))
    assert len(later.table.quads) + len(later.table.leaves) < 1000
    assert set(tree.after(1).cells()) == oracle.step(ACORN)


def engines_on_the_way(start, stops):
    universes = list(travel.travel(start, stops))
    return [type(universe) for universe in universes], universes[-1]


def test_a_short_run_keeps_its_engine_and_a_long_one_takes_hashlife():
    tiles = both(oracle.cells_of([".#", "..#", "###"]))[1]
    assert engines_on_the_way(tiles, [100])[0] == [Plane]
    assert engines_on_the_way(tiles, [100, 10**6])[0] == [HashLife, HashLife]


@pytest.mark.slow
def test_chaos_goes_to_the_plane_and_its_ash_comes_back():
    tree, tiles = both(soup(300, 1))
    engines, last = engines_on_the_way(tree, [100, 1500, 8000])
    assert engines == [HashLife, Plane, HashLife]
    assert facts(last) == facts(tiles.after(8000))


@pytest.mark.slow
def test_an_explosion_is_refused_long_before_the_limit(monkeypatch):
    monkeypatch.setattr(travel, "_SHORT_RUN", 512)
    monkeypatch.setattr(travel, "_BEYOND_DOUBT", 1)
    monkeypatch.setattr(travel, "_MANY_TILES", 10)
    with pytest.raises(UserError, match="exploding into chaos"):
        engines_on_the_way(both(soup(20, 1), "B2/S")[0], [10**9])
