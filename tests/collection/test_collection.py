"""Real files from LifeWiki, which are not part of the project. The manual has the layout."""

import hashlib
import json
import os
import re
from pathlib import Path

import pytest

from ledlife.world import MAX_WORLD_SIDE
from ledlife_tools.formats.files import find_source, parse_source
from ledlife_tools.formats.plain import plain_rle
from ledlife_tools.life.plane import Plane
from ledlife_tools.life.universe import create_universe
from readers import plain_reader_takes

if not os.environ.get("LEDLIFE_PATTERNS"):
    pytest.fail("set LEDLIFE_PATTERNS to the folder that holds expected.json", pytrace=False)

FOLDER = Path(os.environ["LEDLIFE_PATTERNS"])
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def cause_to_refuse(facts):
    if "unsupported" in facts or "rule:non-totalistic" in facts["quirks"]:
        return f"its rule '{facts['rule_as_written'].lower()}'"
    if "grid" in facts and not re.fullmatch(r"[TP][1-9]\d*,[1-9]\d*", facts["grid"]):
        return f"its grid '{facts['grid'].lower()}'"
    return None


def digest(plane):
    left, top = plane.box[:2]
    text = "".join(f"{x - left},{y - top};" for x, y in sorted(plane.cells()))
    return hashlib.sha1(text.encode()).hexdigest()[:12]


def test_every_file_has_an_answer():
    assert {path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/*")} == set(EXPECTED)
    assert len(EXPECTED) >= 269


@pytest.mark.parametrize("name", [name for name in EXPECTED if cause_to_refuse(EXPECTED[name])])
def test_refused_with_its_cause(refusal, name):
    assert cause_to_refuse(EXPECTED[name]) in refusal("run", FOLDER / name)


@pytest.mark.parametrize("name", [name for name in EXPECTED if not cause_to_refuse(EXPECTED[name])])
def test_read_exactly_and_evolved_as_by_golly(name):
    facts, loaded = EXPECTED[name], parse_source(find_source(str(FOLDER / name)))
    plane = create_universe(loaded)
    if "grid" in facts:
        assert plane.after(30).population == facts["population_30_on_own_grid"]
        plane = Plane(plane.rule, {}).with_runs(loaded.runs(0, 0))
    later = plane.after(30)
    found = {
        "rule": plane.rule.name,
        "width": loaded.pattern.width,
        "height": loaded.pattern.height,
        "population": plane.population,
        "cells_sha1": digest(plane),
        "population_30": later.population,
        "cells_30_sha1": digest(later),
    }
    assert found == {key: facts[key] for key in found}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_microbit_reads_it_as_other_boards_do_or_else_its_conversion(tmp_path, name):
    facts, is_plain = EXPECTED[name], plain_reader_takes(FOLDER / name)
    if cause_to_refuse(facts):
        assert not is_plain
    elif max(facts["width"], facts["height"]) <= MAX_WORLD_SIDE:
        loaded = parse_source(find_source(str(FOLDER / name)))
        (tmp_path / "for others").write_bytes(loaded.content)
        (tmp_path / "converted").write_bytes(plain_rle(loaded))
        assert plain_reader_takes(tmp_path / "converted", original=tmp_path / "for others")


@pytest.mark.parametrize(
    ("name", "generation", "population"),
    [
        ("puffer1", 128, 128),
        ("puffer1", 256, 154),
        ("puffer1", 384, 180),
        ("breeder1", 1000, 6427),
        ("breeder1", 10_000, 142_528),
        ("turingmachine", 11_040, 36_658),
    ],
)
def test_published_populations(ledlife, name, generation, population):
    path = FOLDER / "lw2021" / f"{name}.rle"
    record = json.loads(ledlife("run", path, "--generations", generation, "--format", "json").out)
    assert record["population"] == len(record["cells"]) == population


@pytest.mark.parametrize("name", [name for name in EXPECTED if "/gardenofeden" in name])
def test_gardens_of_eden_have_no_parent(ledlife, name):
    # gardenofeden6.rle names HighLife as its rule, under which it does have a parent.
    result = ledlife("parent", FOLDER / name, "--rule", "B3/S23", "--json")
    assert json.loads(result.out)["found"] is False


@pytest.mark.parametrize(("depth", "found"), [(1, True), (2, False)])
def test_mtves_pattern_has_a_parent_but_no_grandparent(ledlife, depth, found):
    path = FOLDER / "lw2021" / "grandfatherproblemsolved.rle"
    result = ledlife("parent", path, "--depth", depth, "--timeout", 600, "--json")
    assert json.loads(result.out)["found"] is found
