import json
from itertools import count

import pytest

import oracle
from ledlife_tools.life import true_parent

pytest.importorskip("pysat", reason="needs the `parent` extra: pip install python-sat")


def cells_in(result):
    return {tuple(cell) for cell in json.loads(result.out)["cells"]}


@pytest.mark.parametrize(
    ("name", "depth", "rule"),
    [
        ("block", 1, "B3/S23"),
        ("glider", 7, "B3/S23"),
        ("acorn", 1, "B3/S23"),
        ("block", 1, "B2/S"),
        pytest.param("r-pentomino", 3, "B3/S23", marks=pytest.mark.slow),
    ],
)
def test_a_parent_becomes_the_pattern_and_nothing_else(ledlife, name, depth, rule):
    answer = ledlife("parent", name, "--depth", depth, "--rule", rule, "--json")
    assert json.loads(answer.out).keys() == {"found", "cells"}
    cells = cells_in(answer)
    for _ in range(depth):
        cells = oracle.step(cells, rule=rule)
    assert cells == cells_in(ledlife("run", name, "--generations", 0, "--format", "json"))


def test_if_none_is_near_it_says_that_only_the_box_agrees(ledlife, monkeypatch, tmp_path):
    """With B1, anything finite grows by a cell on every side, so nothing becomes a block."""
    monkeypatch.setattr(true_parent, "_MARGINS", (1, 2))
    answer = ledlife("parent", "block", "--rule", "B1/S", "--json")
    assert json.loads(answer.out)["box_only"] == "no true parent lies within 2 cells of the box"
    assert oracle.rows_of(oracle.step(cells_in(answer), rule="B1/S"), (2, 2)) == ["##", "##"]

    text = ledlife("parent", "block", "--rule", "B1/S").out
    assert text.startswith("#C Only the box agrees")
    (tmp_path / "parent.rle").write_text(text)
    assert ledlife("run", tmp_path / "parent.rle").status == 0


def test_it_may_prove_that_there_is_none(ledlife, tmp_path):
    """Here a cell lives only among eight neighbours, and those always live on."""
    (tmp_path / "dot.rle").write_text("x = 1, y = 1, rule = B8/S12345678\no!\n")
    answer = json.loads(ledlife("parent", tmp_path / "dot.rle", "--json").out)
    assert answer["box_only"] == "it is proved that there is no true parent"


def test_a_time_out_keeps_the_parent_of_the_box(ledlife, monkeypatch):
    search = true_parent._search

    def search_late(*arguments):
        monkeypatch.setattr("time.monotonic", count(10**12).__next__)
        return search(*arguments)

    monkeypatch.setattr(true_parent, "_search", search_late)
    answer = json.loads(ledlife("parent", "block", "--rule", "B1/S", "--json").out)
    assert answer["found"] is True
    assert "time ran out" in answer["box_only"]
