import json
import sys
from functools import partial

import pytest
from tqdm import tqdm

import oracle
from ledlife_tools.life import plane, progress

GLIDER = oracle.cells_of([".#.", "..#", "###"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.rle").write_text("x = 6, y = 5, rule = B36/S23:P6,5\n3o!")
    return tmp_path


@pytest.fixture
def run_json(ledlife):
    def run(command):
        result = ledlife("run", *command.split(), "--format", "json")
        assert (result.status, result.err) == (0, "")
        return [json.loads(line) for line in result.out.splitlines()]

    return run


def cells(record):
    return {tuple(cell) for cell in record["cells"]}


def test_a_range_includes_both_ends_and_0_is_the_input(run_json):
    expected = GLIDER
    records = run_json("glider --generations 0..5")
    assert [record["generation"] for record in records] == [0, 1, 2, 3, 4, 5]
    for record in records:
        assert list(record) == ["generation", "rule", "population", "cells"]
        assert (record["rule"], record["population"], cells(record)) == ("B3/S23", 5, expected)
        expected = oracle.step(expected)
    assert run_json("glider --generations 3..4") == records[3:5]
    assert run_json("Glider") == records[1:2]


def test_the_origin_is_the_top_left_of_the_live_cells(run_json, folder):
    (folder / "far.lif").write_text("#Life 1.06\n-5000000001 7\n-5000000000 7\n-4999999999 7\n")
    assert cells(run_json("far.lif")[0]) == {(1, -1), (1, 0), (1, 1)}


def test_json_of_no_cells_and_of_very_many(run_json):
    assert run_json("diehard --generations 130")[0]["cells"] == []
    (record,) = run_json("block --size 150x150 --rule B012345678/S012345678")
    assert len(cells(record)) == record["population"] == 22_500


@pytest.mark.parametrize(("flags", "wrap"), [("", True), ("--edges DEAD", False)])
def test_a_sized_world_centres_the_pattern(run_json, flags, wrap):
    start = oracle.rows_of({(x + 2, y + 1) for x, y in GLIDER}, (8, 6))
    (record,) = run_json(f"glider --size 8X6 --generations 37 {flags}")
    assert cells(record) == oracle.cells_of(oracle.successor(start, 37, wrap))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", "x = 6, y = 5, rule = B36/S23:P6,5\nbo$bo!"),
        ("--rule 23/3", "x = 6, y = 5, rule = B3/S23:P6,5"),
        ("--edges wrap", "x = 6, y = 5, rule = B36/S23:T6,5\nbo$bo3$bo!"),
        ("--size 7x3", "x = 7, y = 3, rule = B36/S23:P7,3\n3bo$3bo$3bo!"),
    ],
)
def test_the_files_rule_and_grid_beat_the_defaults_and_flags_beat_both(ledlife, flags, expected):
    assert expected in ledlife("run", "own.rle", *flags.split(), "--format", "rle").out


def test_text(ledlife):
    assert ledlife("run", "blinker").out == (
        "generation 1, B3/S23, population 3, top left at 1,-1\n#\n#\n#\n"
    )
    assert ledlife("run", "blinker", "--size", "5x3", "--generations", 0).out == (
        "generation 0, B3/S23, population 3\n.....\n.###.\n.....\n"
    )


@pytest.mark.parametrize("name", ["acorn", "diehard"])
@pytest.mark.parametrize("kind", ["rle", "cells"])
def test_output_loads_again(ledlife, folder, name, kind):
    (folder / "saved").write_text(ledlife("run", name, "--generations", 150, "--format", kind).out)
    again = ledlife("run", "saved", "--generations", 10).out
    assert again.splitlines()[1:] == ledlife("run", name, "--generations", 160).out.splitlines()[1:]


def test_a_file_wins_over_a_gallery_name_but_a_folder_does_not(run_json, folder):
    (folder / "glider").write_text("3o!")
    (folder / "block").mkdir()
    assert [run_json(name)[0]["population"] for name in ("glider", "block")] == [3, 4]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("glidr", "did you mean glider?"),
        ("nowhere/else.rle", "`ledlife patterns` lists"),
        (".", "it is a folder"),
        ("glider --generations -1", "such as 30"),
        ("glider --generations 5..3", "rising range"),
        ("glider --generations 99999999999", "up to 1000000000"),
        ("glider --size 0x5", "use WxH"),
        ("glider --size 20000x20000", "100,000,000 in all"),
        (
            "pulsar --size 8x8",
            "it is 13x13 and the world is 8x8; give `ledlife run` a larger --size",
        ),
        ("glider --edges dead", "add --size"),
        ("glider --rule B9/S", "B3/S23"),
        ("glider --rule B03/S23", "--size WxH"),
        ("glider --format gif", "text"),
    ],
)
def test_refusals(refusal, command, cause):
    assert cause in refusal("run", *command.split())


def test_a_bad_file_is_named_with_its_line(refusal, folder):
    (folder / "bad.rle").write_text("x = 1, y = 1\n999999999999o!")
    assert "'bad.rle': line 2: a run count is over" in refusal("run", "bad.rle")


def test_a_huge_file_is_refused_unparsed(refusal, folder):
    (folder / "huge.rle").write_bytes(bytes(11 * 2**20))
    assert "limit of 10 MB" in refusal("run", "huge.rle")


def test_a_huge_picture_is_refused_but_its_json_is_not(refusal, run_json, folder):
    (folder / "apart.rle").write_text("3o$o$bo9995$9998bo$9999bo$9997b3o!")
    assert "use --format rle or json" in refusal("run", "apart.rle", "--generations", 40)
    assert run_json("apart.rle --generations 40")[0]["population"] == 10


def test_growth_has_a_limit(refusal, monkeypatch):
    monkeypatch.setattr(plane, "MAX_TILES", 10)
    assert "outgrown the limit" in refusal("run", "block", "--rule", "B1/S1", "--generations", 999)


@pytest.mark.parametrize("piped", [None, "stdout", "stderr"])
def test_the_progress_bar_is_for_terminals_only(ledlife, monkeypatch, piped):
    monkeypatch.setattr(progress, "tqdm", lambda **options: tqdm(**options | {"delay": 0}))
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(getattr(sys, name), "isatty", partial(bool, name != piped))
    assert ("/300" in ledlife("run", "glider", "--generations", 300).err) == (piped is None)
