"""Proofs hold at any distance, and limits come before work."""

import random

import pytest

from ledlife.rule import Rule
from ledlife_tools.life import hashlife, plane

LONG_ROW = "x = 99999999, y = 1\n99999999o!\n"


def glider_and_block(distance, aside):
    row = f"{distance + 7 + aside}b2o"
    return f"x = 0, y = 0\nbo$2bo$3o{distance + 9}${row}${row}!\n"


@pytest.mark.parametrize("distance", [2**56, 10**25])
@pytest.mark.parametrize("aside", [0, 3, 6, 9, -9, 16])
@pytest.mark.slow
def test_a_far_collision_is_judged_as_a_near_one(ledlife, tmp_path, distance, aside):
    near, far = tmp_path / "near.rle", tmp_path / "far.rle"
    near.write_text(glider_and_block(20, aside))
    far.write_text(glider_and_block(distance, aside))
    they_miss = "settles at generation 0 " in ledlife("identify", near).out
    assert they_miss == (abs(aside) > 6 and aside != 9)
    assert ("Proved" in ledlife("identify", far, "--limit", 10).out) == they_miss


@pytest.mark.parametrize(
    "content",
    [LONG_ROW, "x = 0, y = 0\n" + "1000o200$" * 3000 + "o!\n"],
    ids=["one run", "many runs"],
)
@pytest.mark.parametrize(("command", "limit"), [("parent", "50,000"), ("identify", "20,000")])
def test_a_file_past_the_limit_is_refused_before_a_cell_is_made(
    refusal, tmp_path, monkeypatch, content, command, limit
):
    for engine in hashlife.HashLife, plane.Plane:
        monkeypatch.delattr(engine, "with_runs")
    (tmp_path / "large.rle").write_text(content)
    assert f"over the limit of {limit}" in refusal(command, tmp_path / "large.rle")


def test_a_long_run_costs_little(ledlife, refusal, tmp_path):
    tree = hashlife.HashLife(hashlife.Table(Rule("life"))).with_runs([(0, 0, 99_999_999)])
    assert (tree.population, tree.box) == (99_999_999, (0, 0, 99_999_999, 1))
    (tmp_path / "row.rle").write_text(LONG_ROW)
    assert "a picture of 99999997x3 is over the limit" in refusal("run", tmp_path / "row.rle")


def test_long_runs_have_the_right_cells():
    chance = random.Random(1)
    runs = [
        (chance.randrange(-3000, 3000), chance.randrange(-40, 40), chance.randrange(1, 4000))
        for _ in range(12)
    ] + [(-2048, 50, 4096), (0, 51, 1024)]
    cells = {(x + along, y) for x, y, length in runs for along in range(length)}
    tree = hashlife.HashLife(hashlife.Table(Rule("life"))).with_runs(runs)
    assert list(tree.cells()) == sorted(cells, key=lambda cell: cell[::-1])


@pytest.mark.parametrize("command", [("run", "--generations", "1e6"), ("identify",)])
@pytest.mark.slow
def test_an_explosion_is_refused_while_it_is_small(refusal, monkeypatch, command):
    monkeypatch.setattr(hashlife, "MAX_RESULTS", 100_000)
    monkeypatch.setattr(plane, "MAX_TILES", 100)  # a later refusal would be one of these two
    assert "exploding into chaos" in refusal(*command, "glider", "--rule", "B1/S1")


def test_orderly_growth_is_no_explosion(ledlife):
    flags = "--rule", "B1357/S1357", "--generations", "2^20", "--format", "population"
    assert ledlife("run", "glider", *flags).out == f"{2**20} 40\n"  # eight copies


@pytest.mark.parametrize(
    ("command", "cause"), [(["parent"], "over the limit"), (["run", "--size=9x9"], "does not fit")]
)
def test_a_long_file_is_refused_before_its_end(refusal, tmp_path, command, cause):
    (tmp_path / "long.rle").write_text("x = 0, y = 0\n" + "o9b" * 9000 + "\n???")
    assert cause in refusal(*command, tmp_path / "long.rle")
