"""A micro:bit's reader makes of `plain_rle` what the other boards' reader makes of the file."""

import gzip

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ledlife.patterns.box import DoesNotFitError
from ledlife.patterns.pattern import Pattern
from ledlife.patterns.reader import TolerantPattern
from ledlife.patterns.writer import rle_lines
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import load_content
from ledlife_tools.formats.plain import plain_rle

GLIDER = b"x = 3, y = 3\nbo$2bo$3o!\n"
GLIDER_WITH_RULE = b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


class Sheet:
    def __init__(self, width, height):
        self.width, self.height, self.cells = width, height, set()

    def light(self, x, y):
        self.cells.add((x, y))


def shown(reader, content, folder, worlds):
    """Return what a file asks for, and its cells in each of these worlds."""
    (folder / "file").write_bytes(content)
    pattern, pictures = reader("", str(folder / "file")), []
    for world in worlds:
        sheet = Sheet(*world)
        try:
            pattern.fill(sheet)
            pictures.append(sheet.cells)
        except DoesNotFitError as error:
            pictures.append(str(error))
    return pattern.rule, pattern.world_size, pattern.edges, pictures


def assert_it_shows_alike(content, folder, worlds):
    loaded = load_content("a.rle", content)
    plain = plain_rle(loaded)
    expected = shown(TolerantPattern, loaded.content, folder, worlds)
    assert shown(Pattern, plain, folder, worlds) == expected
    assert plain_rle(load_content("a.rle", plain)) == plain


@pytest.mark.parametrize(
    "content",
    [
        GLIDER,
        b"\xef\xbb\xbf#N Glider\r\n#C " + b"long " * 50 + b"\r\n" + GLIDER_WITH_RULE,
        b"x=5,y=5,rule=23/36:P5,5\n$2BO!",
    ],
)
def test_a_file_that_is_read_right_stays_as_it_is(content):
    assert plain_rle(load_content("a.rle", content)) == content


@pytest.mark.parametrize(
    "content",
    [
        b"!Name: corner\nOO...\nO....\n.....\n.....\n.....\n",
        b"#Life 1.05\n#R 23/36\n#P 1 1\n**\n#P -2 -1\n*.*\n#P 1 1\n*\n",
        b"#Life 1.06\n2 1\n-1 -1\n0 1\n2 1\n",
        b"#Life 1.06\n",
        b"[M2]\n#R B3/S23:T8,8\n.*$..*$***$\n",
        b"#R B2/S\n" + GLIDER,
        b"#C old line ends\r" + GLIDER.replace(b"\n", b"\r"),
        b"x = 3, y = 1, rule = HighLife\n3o!",
        b"x = 3, y = 1, rule = LifeHistory\nABC!",
        b"x = 3, y = 1\n3o\n",
        b"#N Glider\n" + GLIDER,
        GLIDER + b"and a remark",
        b"x = 5, y = 5\n[code]o![/code]",
        b"#CXRLE Pos=-4,1\nx = 2, y = 1, rule = B3/S23:P8,8\n2o!",
        b"#CXRLE Pos=-1,-1\nx = 8, y = 8, rule = B3/S23:T8,8\n2o!",
        b"x = 1, y = 1, rule = B3/S23:T99999999999,8\no!",
        gzip.compress(GLIDER, mtime=0),
        GLIDER.decode().encode("utf-16"),
    ],
)
def test_any_other_is_converted(content, tmp_path):
    assert plain_rle(load_content("a.rle", content)) != content
    assert_it_shows_alike(content, tmp_path, [(3, 3), (5, 5), (8, 8), (16, 9)])


def test_a_grid_that_is_too_small_for_its_cells_grows_and_keeps_its_edges():
    loaded = load_content("a.rle", b"x = 6, y = 1, rule = B3/S23:P5,5\n6o!")
    assert plain_rle(loaded) == b"x = 6, y = 5, rule = B3/S23:P6,5\n2$6o!\n"


sizes = st.tuples(st.integers(1, 9), st.integers(1, 9))


@settings(max_examples=60)
@given(
    cells=st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))),
    size=sizes,
    grid=st.none() | sizes,
    corner=st.none() | st.tuples(st.integers(-5, 2), st.integers(-5, 2)),
)
def test_the_cells_keep_their_place(tmp_path_factory, cells, size, grid, corner):
    cells = {(x, y) for x, y in cells if x < size[0] and y < size[1]}
    assume(not grid or all(x < grid[0] and y < grid[1] for x, y in cells))
    rule = "B36/S23" + (":P{},{}".format(*grid) if grid else "")
    lines = ["#CXRLE Pos={},{}".format(*corner)] if corner else []
    lines += rle_lines(*size, rule, sorted(cells, key=lambda cell: cell[::-1]))
    worlds = [grid or size, (12, 11)]
    assert_it_shows_alike("\n".join(lines).encode(), tmp_path_factory.getbasetemp(), worlds)


@pytest.mark.parametrize(
    "content", [b"99999999999o!", b"x = 1, y = 1, rule = B3/S23:T" + b"9" * 25 + b"\no!"]
)
def test_what_no_board_can_hold_is_refused(content):
    with pytest.raises(UserError, match=r"a\.rle is too large"):
        plain_rle(load_content("a.rle", content))
