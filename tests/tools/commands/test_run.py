import json
import sys
from functools import partial

import pytest

import oracle
from ledlife_tools.life import hashlife, plane, progress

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
        "generation 0, B3/S23:T5,3, population 3\n.....\n.###.\n.....\n"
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
        ("glider --generations 1000000000000000001", "up to 10^18"),
        ("glider --generations 9^99", "up to 10^18"),
        ("glider --generations 1e99999999", "up to 10^18"),
        ("glider --generations 1.5e0", "such as 30"),
        ("glider --generations 1,5", "such as 30"),
        ("glider --png nowhere/glider.png", "a folder that exists"),
        ("glider --gif .", "a folder that exists"),
        ("gosper-gun --generations 1e12", "use --format mc or population, or --png"),
        ("gosper-gun --generations 1e12 --format rle", "use --format mc or population"),
        ("gosper-gun --generations 1e12 --format json", "use --format mc or population"),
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


def test_a_run_of_too_many_cells_is_refused_unexpanded(refusal, folder):
    (folder / "long.rle").write_text("x = 0, y = 0\n999999999999o!")
    assert "100,000,000 live cells" in refusal("run", "long.rle")


@pytest.mark.parametrize(
    "spelling", ["1e12", "1E+12", "10^12", "10**12", "1,000,000,000,000", "0.1e13"]
)
def test_large_numbers_as_people_write_them(ledlife, spelling):
    result = ledlife("run", "glider", "--generations", spelling, "--format", "population")
    assert result.out == "1000000000000 5\n"


def test_the_last_generations(run_json):
    first, second = run_json("glider --generations 999999999999999999..1e18")
    assert cells(second) == {(x + 10**18 // 4, y + 10**18 // 4) for x, y in GLIDER}
    assert oracle.step(cells(first)) == cells(second)


def test_a_finite_world_skips_whole_laps(run_json):
    (record,) = run_json(f"glider --size 17x7 --generations {476 * 10**15 + 9}")
    start = oracle.rows_of({(x + 7, y + 2) for x, y in GLIDER}, (17, 7))
    assert cells(record) == oracle.cells_of(oracle.successor(start, 9))


@pytest.mark.slow
def test_a_gun_adds_a_glider_every_period(ledlife):
    result = ledlife("run", "gosper-gun", "--generations", "3e12", "--format", "population")
    assert result.out == f"3000000000000 {36 + 5 * 10**11}\n"


@pytest.mark.parametrize("kind", ["rle", "mc"])
@pytest.mark.slow
def test_what_has_grown_very_wide_loads_again(ledlife, run_json, folder, kind):
    saved = ledlife("run", "r-pentomino", "--generations", "2^50", "--format", kind).out
    (folder / "saved").write_text(saved)
    expected = cells(run_json("r-pentomino --generations 2^50")[0])
    left, top = map(min, zip(*expected, strict=True))
    again = cells(run_json("saved --generations 0")[0])
    assert len(again) == 116
    assert again == {(x - left, y - top) for x, y in expected}


def test_a_rule_by_its_name(run_json):
    assert run_json("glider --rule HighLife")[0]["rule"] == "B36/S23"


def test_a_huge_picture_is_refused_but_its_json_is_not(refusal, run_json, folder):
    (folder / "apart.rle").write_text("3o$o$bo9995$9998bo$9999bo$9997b3o!")
    assert "use --format rle, json" in refusal("run", "apart.rle", "--generations", 40)
    assert run_json("apart.rle --generations 40")[0]["population"] == 10


@pytest.mark.slow
def test_growth_has_a_limit(refusal, monkeypatch):
    monkeypatch.setattr(plane, "MAX_TILES", 10)
    assert "outgrown the limit" in refusal("run", "block", "--rule", "B1/S1", "--generations", 999)


def test_hashlife_has_a_limit(refusal, monkeypatch):
    monkeypatch.setattr(hashlife, "MAX_RESULTS", 20)
    assert "outgrown the limit" in refusal("run", "acorn", "--generations", "1e18")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_progress_bar_is_for_terminals_only(ledlife, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", partial(bool, is_terminal))
    assert ("/300" in ledlife("run", "glider", "--generations", 300).err) == is_terminal
