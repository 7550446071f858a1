import json
import sys
from itertools import compress, count, product
from math import inf

import pytest

import oracle
from ledlife.rule import Rule
from ledlife_tools.life import parent as search
from ledlife_tools.life.grid import Grid

pytest.importorskip("pysat", reason="needs the `parent` extra: pip install python-sat")


@pytest.fixture
def parent(ledlife):
    def run(*arguments):
        result = ledlife("parent", *arguments, "--json")
        assert result.status == 0
        return json.loads(result.out)

    return run


@pytest.mark.parametrize(("depth", "rule"), [(1, "B3/S23"), (4, "B3/S23"), (2, "B36/S125")])
@pytest.mark.slow
def test_the_answer_becomes_the_pattern_inside_its_box(parent, depth, rule):
    answer = parent("glider", "--depth", depth, "--rule", rule)
    assert answer["found"] is True
    cells = {tuple(cell) for cell in answer["cells"]}
    for _ in range(depth):
        cells = oracle.step(cells, rule=rule)
    assert oracle.rows_of(cells, (3, 3)) == [".#.", "..#", "###"]


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B0158/S0347", "B/S012345678"])
@pytest.mark.slow
def test_the_clauses_allow_just_what_the_rule_does(rule):
    clauses = search._rule_clauses(Rule(rule))
    for states in product((-1, 1), repeat=10):
        *neighbours, centre, following = states
        digits = rule.split("/")[centre == 1]
        lawful = (str(neighbours.count(1)) in digits) == (following == 1)
        assert lawful == all(any(states[i] == sign for i, sign in clause) for clause in clauses)


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.slow
def test_none_is_said_of_just_the_orphans_of_a_small_world(wrap):
    worlds = [("".join(marks[:3]), "".join(marks[3:])) for marks in product(".#", repeat=6)]
    children = {tuple(oracle.successor(rows, wrap=wrap)) for rows in worlds}
    empty = Grid(Rule("life"), 3, 2, wrap)
    for rows in worlds:
        target = empty.with_runs((x, y, 1) for x, y in oracle.cells_of(rows))
        assert (search.find_parent(target, 1, inf) is not None) == (rows in children)


def test_no_parent(parent, ledlife):
    assert parent("block", "--rule", "B/S") == {"found": False, "cells": None}
    assert "Garden of Eden" in ledlife("parent", "block", "--rule", "B/S").out
    assert "no ancestor 2 " in ledlife("parent", "block", "--rule", "B/S", "--depth", 2).out


def test_nothing_comes_from_nothing(parent, tmp_path):
    (tmp_path / "empty.rle").write_text("x = 0, y = 0\n!")
    assert parent(tmp_path / "empty.rle") == {"found": True, "cells": []}


def test_the_plain_answer_is_a_pattern_file(ledlife, parent, tmp_path):
    (tmp_path / "parent.rle").write_text(ledlife("parent", "beehive").out)
    loaded = ledlife("run", tmp_path / "parent.rle", "--generations", 0, "--format", "json")
    assert json.loads(loaded.out)["population"] == len(parent("beehive")["cells"])


def test_a_time_out_while_encoding_is_unknown(parent, ledlife, monkeypatch):
    monkeypatch.setattr("time.monotonic", count().__next__)
    assert parent("glider", "--timeout", 3) == {"found": None, "cells": None}
    assert ledlife("parent", "glider", "--timeout", 3).out.startswith("unknown")


def test_a_time_out_while_solving_is_unknown(parent, monkeypatch):
    monkeypatch.setattr("time.monotonic", count().__next__)
    monkeypatch.setattr("pysat.solvers.Cadical195.solve_limited", lambda solver: None)
    assert parent("glider", "--timeout", 100) == {"found": None, "cells": None}


def test_a_wrong_answer_from_the_solver_is_never_printed(ledlife, monkeypatch):
    monkeypatch.setattr(search, "_rule_clauses", lambda rule: [])
    with pytest.raises(AssertionError, match="does not confirm"):
        ledlife("parent", "glider")


def test_without_the_solver_it_says_how_to_get_it(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    assert "pip install python-sat" in refusal("parent", "glider")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--depth 0", "from 1 to"),
        ("--depth 500", "50,000 cells"),
        ("--timeout soon", "from 1 to"),
        ("--forced --depth 2", "leave out --depth"),
    ],
)
def test_refusals(refusal, flags, cause):
    assert cause in refusal("parent", "glider", *flags.split())


def parents_of(states, worlds, rule):
    return [
        world
        for world in worlds
        for child in [oracle.step(world, (4, 2), False, rule)]
        if all((cell in child) == alive for cell, alive in states.items())
    ]


def shared(states, worlds):
    return {
        cell: alive
        for cell, alive in states.items()
        if all((cell in world) == alive for world in worlds)
    }


@pytest.mark.parametrize(
    ("rle", "rule"),
    [("2o$2o!", "B3/S23"), ("4o$4o!", "B3/S2345"), ("ob2o$2b2o!", "B4/S03"), ("o!", "B/S01")],
)
@pytest.mark.slow
def test_forced_cells_and_the_patch_against_every_world(parent, ledlife, tmp_path, rle, rule):
    path = tmp_path / "small.rle"
    path.write_text(f"x = 4, y = 2, rule = {rule}:P4,2\n{rle}")
    run = ledlife("run", path, "--generations", 0, "--format", "json")
    alive = {tuple(cell) for cell in json.loads(run.out)["cells"]}
    places = list(product(range(4), range(2)))
    worlds = [set(compress(places, choice)) for choice in product((0, 1), repeat=8)]
    patch = {cell: cell in alive for cell in places}
    parents = parents_of(patch, worlds, rule)
    forced = shared({cell: cell in parents[0] for cell in places}, parents)
    while patch != (smaller := shared(patch, parents_of(patch, worlds, rule))):
        patch = smaller

    answer = parent(path, "--forced")
    assert {(x, y): state for x, y, state in answer["forced"]} == forced
    assert {(x, y): state for x, y, state in answer["patch"]} == patch


def test_the_text_draws_the_patch_and_says_what_follows(ledlife):
    text = ledlife("parent", "glider", "--rule", "B/S012345678", "--forced").out
    assert "\n.#.\n..#\n###\n" in text
    assert "No collision of gliders can build it" in text
    assert "No part of it forces itself" in ledlife("parent", "block", "--forced").out


def test_nothing_is_forced_without_a_parent(parent):
    answer = parent("block", "--rule", "B/S", "--forced")
    assert answer == {"found": False, "cells": None, "forced": None, "patch": None}
