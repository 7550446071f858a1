"""Published results, from files that are not part of the project. The manual has the layout.

Populations are those of Golly 3.3. Periods, moves and lifespans agree with each file's notes or the
Life Lexicon, where those give them.
"""

import json
import os
from pathlib import Path

import pytest

if not os.environ.get("LEDLIFE_PATTERNS"):
    pytest.fail("set LEDLIFE_PATTERNS to the folder that holds expected.json", pytrace=False)

WIKI = Path(os.environ["LEDLIFE_PATTERNS"])
LARGE = Path(os.environ.get("LEDLIFE_LARGE_PATTERNS", WIKI.parent / "patterns-large"))
GOLLY = Path(os.environ.get("LEDLIFE_GOLLY_PATTERNS", "/usr/share/golly/Patterns"))


def row(path, *facts, slow=False):
    return pytest.param(path, *facts, id=path.name, marks=[pytest.mark.slow] if slow else [])


@pytest.fixture
def facts(ledlife):
    def run(*arguments):
        result = ledlife(*arguments)
        assert (result.status, result.err) == (0, "")
        return json.loads(result.out)

    return run


@pytest.fixture
def population(ledlife):
    def run(path, generation):
        result = ledlife("run", path, "--generations", generation, "--format", "population")
        printed_generation, cells = map(int, result.out.split())
        assert printed_generation == generation
        return cells

    return run


@pytest.mark.parametrize(
    ("path", "generation", "cells"),
    [
        row(LARGE / "add_computer.rle", 9_437_184, 9_714),
        row(LARGE / "mult_computer.rle", 96_468_992, 17_125, slow=True),
        row(WIKI / "lw2021/turingmachine.rle", 10**6, 36_541, slow=True),
        row(LARGE / "universalturingmachine.rle", 100_000, 253_819, slow=True),
        row(LARGE / "otcametapixel.rle", 35_328, 64_697),
        row(GOLLY / "HashLife/metapixel-galaxy.mc.gz", 35_328, 7_070_723),
        row(WIKI / "lw2021/gosperglidergun.rle", 10**12, 166_666_666_713),
        row(LARGE / "soup512.rle", 1000, 13_439),
    ],
)
def test_far_generations(population, path, generation, cells):
    assert population(path, generation) == cells


@pytest.mark.parametrize(
    ("path", "generation", "moves"),
    [
        row(
            LARGE / "add_computer.rle", 9_437_184, {(124, 493): (117, 486), (314, 299): (321, 306)}
        ),
        row(LARGE / "mult_computer.rle", 96_468_992, {(321, 461): (286, 426)}, slow=True),
    ],
)
def test_the_registers_hold_the_answer(facts, path, generation, moves):
    def blocks(generation):
        record = facts("run", path, "--generations", generation, "--format", "json")
        cells = {tuple(cell) for cell in record["cells"]}
        return {(x, y) for x, y in cells if {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= cells}

    before, after = blocks(0), blocks(generation)
    assert set(moves) <= before - after
    assert set(moves.values()) <= after - before


@pytest.mark.slow
def test_a_glider_leaves_the_multiplier(facts):
    record = facts("run", LARGE / "mult_computer.rle", "--generations", "2^28", "--format", "json")
    columns = [x for x, _ in record["cells"]]
    assert (record["population"], max(columns) - min(columns) + 1) == (17_115, 42_729_948)


@pytest.mark.parametrize(
    ("path", "forced", "patch", "box"),
    [
        row(LARGE / "unsynthesizable306.rle", (624, 262), (584, 258), (3, 3, 28, 22), slow=True),
        row(LARGE / "unsynthesizable184.rle", (366, 152), (334, 144), (2, 3, 17, 22), slow=True),
    ],
)
def test_self_forcing_patches(facts, path, forced, patch, box):
    answer = facts("parent", path, "--forced", "--json", "--timeout", 600)
    for field, counts in (("forced", forced), ("patch", patch)):
        assert (len(answer[field]), sum(state for _, _, state in answer[field])) == counts
    xs, ys, _ = zip(*answer["patch"], strict=True)
    assert (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) == box


@pytest.mark.parametrize("name", ["block", "beehive"])
def test_common_still_lifes_force_nothing(facts, name):
    assert facts("parent", name, "--forced", "--json")["patch"] == []


@pytest.mark.parametrize(
    ("path", "fate", "engine", "cells_at_a_million"),
    [
        row(WIKI / "lw2021/gosperglidergun.rle", "gun", (30, 0, 0), 166_713),
        row(WIKI / "lw2021/simkinglidergun.rle", "gun", (120, 0, 0), 41_710),
        row(WIKI / "lw2021/gunstar.rle", "gun", (144, 0, 0), 139_744),
        row(LARGE / "b52bomber.rle", "gun", (104, 0, 0), 96_247),
        row(LARGE / "period44mwssgun.rle", "gun", (44, 0, 0), 341_116),
        row(GOLLY / "Life/Guns/2c5-spaceship-gun-p416.rle", "gun", (416, 0, 0), 187_521, slow=True),
        row(GOLLY / "Life/Guns/pseudo-p34-gun.rle", "oscillator", None, 2_380),
        row(WIKI / "lw2021/puffer1.rle", "puffer", (128, 0, -64), 203_228),
        row(WIKI / "lw2021/puffer2.rle", "puffer", (140, 0, -70), 3_143_861, slow=True),
        row(WIKI / "lw2014/slowpuffer1_105.lif", "puffer", (744, -372, 0), 4_308),
        row(LARGE / "pufferfish.rle", "puffer", (12, 0, -6), 666_722),
        row(LARGE / "blocklayingswitchengine.rle", "puffer", (288, -24, -24), 111_184),
        row(LARGE / "gliderproducingswitchengine.rle", "puffer", (384, -32, -32), 153_785),
        row(LARGE / "noahsark.rle", "puffer", (1344, -112, -112), 416_670, slow=True),
        row(LARGE / "spacerake.rle", "rake", (20, 10, 0), 250_065),
        row(LARGE / "backrake1.rle", "rake", (8, 0, -4), 625_088),
        row(GOLLY / "Life/Rakes/spider-rake.rle", "rake", (360, 0, -72), 15_173, slow=True),
        row(
            GOLLY / "Life/Rakes/forward-LWSS-rake-p90.rle", "rake", (90, 0, -30), 129_232, slow=True
        ),
        row(LARGE / "wickstretcher1.rle", "linear growth", None, 400_176),
        row(LARGE / "boatstretcher1.rle", "linear growth", None, 1_000_077),
        row(WIKI / "lw2021/breeder1.rle", "quadratic growth", None, 1_302_934_279, slow=True),
        row(WIKI / "lw2019/max.rle", "quadratic growth", None, 250_009_500_195),
        row(WIKI / "lw2021/sawtooth262.rle", "unknown", None, 860, slow=True),
    ],
)
def test_growth(facts, population, path, fate, engine, cells_at_a_million):
    answer = facts("identify", path, "--json")
    assert answer["fate"] == fate
    assert answer["engine"] == (engine and dict(zip(("period", "dx", "dy"), engine, strict=True)))
    whole = ("oscillator", 102) if fate == "oscillator" else ("unsettled", None)
    assert (answer["kind"], answer["period"]) == whole
    assert population(path, 10**6) == cells_at_a_million


@pytest.mark.parametrize(
    ("path", "lifespan", "cells", "census"),
    [
        row(
            WIKI / "lw2021/rpentomino.rle",
            1103,
            116,
            "6 glider, 8 block, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship",
        ),
        row(WIKI / "lw2021/bheptomino.rle", 148, 28, "2 glider, 3 block, 1 ship"),
        row(WIKI / "lw2021/piheptomino.rle", 173, 55, "6 block, 5 blinker, 2 pond"),
        row(
            WIKI / "lw2014/multuminparvo_106.lif",
            3933,
            633,
            "13 glider, 41 block, 36 blinker, 29 beehive, 8 boat, 6 loaf, 3 ship, 2 tub, "
            "1 pond, 1 toad",
        ),
        row(
            WIKI / "lw2021/acorn.rle",
            5206,
            633,
            "13 glider, 41 blinker, 34 block, 30 beehive, 8 boat, 5 loaf, 3 ship, 2 pond, "
            "2 barge, 1 mango",
        ),
        row(
            WIKI / "lw2021/rabbits.rle",
            17_331,
            1744,
            "40 glider, 136 blinker, 109 block, 65 beehive, 18 boat, 18 loaf, 7 ship, 4 tub, "
            "3 pond, 2 toad",
            slow=True,
        ),
        row(
            GOLLY / "Life/Methuselahs/lidka-predecessor.rle",
            29_055,
            1625,
            "28 glider, 135 blinker, 102 block, 57 beehive, 51 others",
            slow=True,
        ),
        row(
            WIKI / "lw2021/fred.rle",
            35_426,
            3259,
            "67 glider, 209 blinker, 199 block, 128 beehive, 117 others",
            slow=True,
        ),
    ],
)
def test_methuselahs(facts, population, path, lifespan, cells, census):
    answer = facts("identify", path, "--json", "--limit", 40_000)
    expected = {name: int(count) for count, name in map(str.split, census.split(","))}
    others = expected.pop("others", 0)
    assert (answer["fate"], answer["lifespan"]) == ("settles", lifespan)
    assert {name: answer["census"].pop(name, 0) for name in expected} == expected
    assert sum(answer["census"].values()) == others
    assert population(path, lifespan) == cells
