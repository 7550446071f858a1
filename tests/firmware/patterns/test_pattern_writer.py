import json
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledlife.patterns.writer import rle_lines
from ledlife_tools.formats.files import read_pattern


def test_a_glider_is_written_as_everyone_knows_it():
    lines = rle_lines(3, 3, "B3/S23", [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
    assert list(lines) == ["x = 3, y = 3, rule = B3/S23", "bo$2bo$3o!"]


@given(st.sets(st.tuples(st.integers(0, 14), st.integers(0, 14))))
def test_what_is_written_reads_back_in_place(cells):
    lines = list(rle_lines(15, 15, "B3/S23", sorted(cells, key=lambda cell: cell[::-1])))
    runs = read_pattern("\n".join(lines).encode()).runs()
    assert {(x + along, y) for x, y, length in runs for along in range(length)} == cells
    assert max(map(len, lines)) <= 70


@pytest.mark.skipif(not shutil.which("bgolly"), reason="needs bgolly: apt install golly")
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--rule B36/S23",
        "--size 31x22 --edges dead",
        "--size 24x19 --edges dead",
        "--size 31x22",
    ],
)
def test_golly_loads_the_rle_and_goes_on_as_we_do(ledlife, tmp_path, flags):
    def shape(*arguments):
        cells = json.loads(ledlife("run", *arguments, "--format", "json").out)["cells"]
        left, top = map(min, zip(*cells, strict=True))
        return {(x - left, y - top) for x, y in cells}

    ours, theirs = tmp_path / "ours.rle", tmp_path / "theirs.rle"
    start = ["puffer", *flags.split(), "--generations"]
    ours.write_text(ledlife("run", *start, 20, "--format", "rle").out)
    subprocess.run(["bgolly", "-m", "40", "-o", theirs, ours], check=True, capture_output=True)
    assert shape(theirs, "--generations", 0) == shape(*start, 60)
