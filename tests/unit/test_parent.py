import json
import sys
from itertools import count, product
from types import SimpleNamespace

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
def test_the_answer_becomes_the_pattern_inside_its_box(parent, depth, rule):
    answer = parent("glider", "--depth", depth, "--rule", rule)
    assert answer["found"] is True
    cells = {tuple(cell) for cell in answer["cells"]}
    for _ in range(depth):
        cells = oracle.step(cells, rule=rule)
    assert oracle.rows_of(cells, (3, 3)) == [".#.", "..#", "###"]


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B0158/S0347", "B/S012345678"])
def test_the_clauses_allow_just_what_the_rule_does(rule):
    clauses = search._rule_clauses(Rule(rule))
    for states in product((-1, 1), repeat=10):
        *neighbours, centre, following = states
        digits = rule.split("/")[centre == 1]
        lawful = (str(neighbours.count(1)) in digits) == (following == 1)
        assert lawful == all(any(states[i] == sign for i, sign in clause) for clause in clauses)


@pytest.mark.parametrize("wrap", [True, False])
def test_none_is_said_of_just_the_orphans_of_a_small_world(wrap):
    worlds = [("".join(marks[:3]), "".join(marks[3:])) for marks in product(".#", repeat=6)]
    children = {tuple(oracle.successor(rows, wrap=wrap)) for rows in worlds}
    empty = Grid(Rule("life"), 3, 2, wrap)
    for rows in worlds:
        target = empty.with_runs((x, y, 1) for x, y in oracle.cells_of(rows))
        assert (search.find_parent(target, 1, 60) is not None) == (rows in children)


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
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=count().__next__))
    assert parent("glider", "--timeout", 3) == {"found": None, "cells": None}
    assert ledlife("parent", "glider", "--timeout", 3).out.startswith("unknown")


def test_a_time_out_while_solving_is_unknown(parent, monkeypatch):
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=count().__next__))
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
    [("--depth 0", "from 1 to"), ("--depth 500", "50,000 cells"), ("--timeout soon", "from 1 to")],
)
def test_refusals(refusal, flags, cause):
    assert cause in refusal("parent", "glider", *flags.split())
