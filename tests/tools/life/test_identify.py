import json
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from ledlife.rule import Rule
from ledlife_tools.formats.files import load_for_board
from ledlife_tools.life import identify as search
from ledlife_tools.life.fate import find_fate
from ledlife_tools.life.grid import Grid
from ledlife_tools.life.plane import Plane
from ledlife_tools.life.universe import create_universe

FIELDS = ("kind", "from_generation", "period", "dx", "dy")
UNSETTLED = ("unsettled", None, None, None, None)


@pytest.fixture
def identify(ledlife, tmp_path):
    def run(name_or_rle, *flags):
        if "!" in name_or_rle:
            (tmp_path / "pattern.rle").write_text(name_or_rle)
            name_or_rle = tmp_path / "pattern.rle"
        facts = json.loads(ledlife("identify", name_or_rle, "--json", *flags).out)
        assert tuple(facts)[: len(FIELDS)] == FIELDS
        return tuple(facts[field] for field in FIELDS)

    return run


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("block", ("still life", 0, 1, 0, 0)),
        ("2o$o!", ("still life", 1, 1, 0, 0)),
        ("3o$bo!", ("oscillator", 9, 2, 0, 0)),
        ("pentadecathlon", ("oscillator", 0, 15, 0, 0)),
        ("glider", ("spaceship", 0, 4, 1, 1)),
        ("lwss", ("spaceship", 0, 4, -2, 0)),
        ("diehard", ("dies", 130, None, None, None)),
        ("x = 0, y = 0\n!", ("dies", 0, None, None, None)),
        ("r-pentomino", UNSETTLED),  # its gliders leave its ash behind
        ("x = 3, y = 3, rule = B3/S23:T17,7\nbo$2bo$3o!", ("oscillator", 0, 476, 0, 0)),
        ("x = 0, y = 0, rule = B0/S:T4,4\n!", ("oscillator", 0, 2, 0, 0)),
    ],
)
@pytest.mark.slow
def test_known_patterns(identify, pattern, expected):
    assert identify(pattern) == expected


@pytest.mark.parametrize(
    ("pattern", "needed"),
    [("diehard", 130), ("3o$bo!", 11), ("x = 3, y = 3, rule = B3/S23:T17,7\nbo$2bo$3o!", 476)],
)
@pytest.mark.slow
def test_the_limit_is_exact(identify, pattern, needed):
    assert identify(pattern, "--limit", needed) == identify(pattern)
    assert identify(pattern, "--limit", needed - 1) == UNSETTLED


def test_the_rule_flag(identify):
    assert identify("block", "--rule", "B3/S")[:2] == ("dies", 1)


@pytest.mark.slow
def test_a_hash_collision_decides_nothing(monkeypatch):
    monkeypatch.setattr(search, "hash", lambda shape: 0, raising=False)
    assert search.identify(create_universe(load_for_board("acorn")), 1) == search.UNSETTLED
    assert search.identify(create_universe(load_for_board("pulsar")), 10).period == 3


def by_the_oracle(cells, size, limit):
    history = {}
    for generation in range(limit + 1):
        if not cells:
            return "dies", generation, None, None, None
        left, top = (0, 0) if size else map(min, zip(*cells, strict=True))
        shape = frozenset((x - left, y - top) for x, y in cells)
        if shape in history:
            first, old_left, old_top = history[shape]
            period, dx, dy = generation - first, left - old_left, top - old_top
            kind = "spaceship" if dx or dy else "still life" if period == 1 else "oscillator"
            return kind, first, period, dx, dy
        history[shape] = generation, left, top
        cells = oracle.step(cells, size)
    return UNSETTLED


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=5),
    st.sampled_from([None, (8, 8), (7, 5)]),
    st.integers(1, 150),
)
def test_soups_against_the_oracle(cells, size, limit):
    empty = Grid(Rule("life"), *size, True) if size else Plane(Rule("life"), {})
    found = find_fate(empty.with_runs((x, y, 1) for x, y in cells), limit)
    assert astuple(found.identity) == by_the_oracle(cells, size, limit)
