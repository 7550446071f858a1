import gzip
import io
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledlife.lines import read_lines
from ledlife.patterns.reader import Pattern, PatternError
from ledlife_tools.life.files import read_pattern
from oracle import cells_of

GLIDER = cells_of([".#.", "..#", "###"])
GLIDER_FILES = {
    "rle": b"#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "plaintext": b"!Name: Glider\n.O\n..O\nOOO\n",
    "life 1.05": b"#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "life 1.06": b"#Life 1.06\n1 1\n0 -1\n1 0\n-1 1\n0 1\n",
}
WAYS_TO_SAVE = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "bare cr": lambda text: text.replace(b"\n", b"\r"),
    "byte-order mark": lambda text: b"\xef\xbb\xbf" + text,
    "upper case": bytes.upper,
    "lower case": bytes.lower,
    "no last line end": bytes.rstrip,
    "blank lines around": lambda text: b"\n \n" + text + b"\n\n",
    "trailing spaces": lambda text: text.replace(b"\n", b" \t\n"),
    "indented": lambda text: b"    " + text.replace(b"\n", b"\n    "),
    "title": lambda text: b"My first glider\n\n" + text,
    "latin-1 comment": lambda text: b"#C caf\xe9\n" + text,
    "long comment": lambda text: b"#C " + b"3o$ " * 300 + b"\n" + text,
}


def read(content, world=None):
    """Return the live cells: placed in a world of that size, or else from their top left."""
    runs = []
    pattern = read_pattern(content, lambda *run: runs.append(run))
    dx, dy = pattern.place_in(*(world or (pattern.width, pattern.height)))
    return {(x + dx + offset, y + dy) for x, y, length in runs for offset in range(length)}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("kind", GLIDER_FILES)
def test_every_format_gives_one_picture_however_it_is_saved(kind, way):
    placed = read(WAYS_TO_SAVE[way](GLIDER_FILES[kind]), (9, 7))
    assert placed == {(x + 3, y + 2) for x, y in GLIDER}


@pytest.mark.parametrize(
    ("content", "picture"),
    [
        (b"x=3,y=1\n3o!", "###"),
        (b"4o!", "####"),
        (b"o3$o!", "# . . #"),
        (b"x = 1, y = 1\n1\n2\no!", "############"),
        (b"x = 9, y = 9\n2$3bo2b$4bo!", "#. .#"),
        (b"x = 1, y = 2\no$o", "# #"),
        (b"2o! and then 3o$3o! in prose", "##"),
        (b"x = 3, y = 1\no\n#C between\nbo!", "#.#"),
        (b"x = 6, y = 1, rule = LifeHistory\nABCDEF!", "#.#.#"),
        (b"#P 40 40\nx = 1, y = 2\no$o!", "# #"),
        (b"O\n\nO\n", "# . #"),
        (b"*.X\n", "#.#"),
        (b"O O\n O\n", "#.# .#."),
        (b"O" + b"." * 500 + b"O\nO", "#" + "." * 500 + "# #"),
        (b"#P 5 5\n*\n#P 7 6\n*\n", "#.. ..#"),
        (b"1000000000000 7\n1000000000002 7\n", "#.#"),
        (b"x = 0, y = 0\n!", ""),
    ],
)
def test_quirks_of_real_files(content, picture):
    assert read(content) == cells_of(picture.split())


@pytest.mark.parametrize("padding", range(120, 130))
def test_a_crlf_split_between_two_reads_is_one_line_end(padding):
    assert read(b"O" + b"." * padding + b"\r\nO\r\n") == {(0, 0), (0, 1)}


@pytest.mark.parametrize(
    ("header", "rule", "grid"),
    [
        (b"x = 1, y = 1", "B3/S23", None),
        (b"x = 1, y = 1, rule = b36s23", "B36/S23", None),
        (b"x = 1, y = 1, rule = 23/36", "B36/S23", None),
        (b"x = 1, y = 1, Rule: S23/B36", "B36/S23", None),
        (b"#r 23/36\nx = 1, y = 1", "B36/S23", None),
        (b"x = 1, y = 1, rule = Life:T8,6", "B3/S23", (8, 6, True)),
        (b"x = 1, y = 1, rule = B2/S:P8,6", "B2/S", (8, 6, False)),
    ],
)
def test_rule_and_grid(header, rule, grid):
    found = read_pattern(header + b"\no!").header
    assert (found.rule, found.grid) == (rule, grid)


@pytest.mark.parametrize(
    ("world", "corner"), [((3, 3), (0, 0)), ((5, 5), (1, 1)), ((8, 8), (2, 2)), ((17, 7), (7, 2))]
)
def test_centring_leaves_any_odd_cell_right_and_below(world, corner):
    padded = b"x = 20, y = 20\n4$6bo$7bo$5b3o!"
    assert read(padded, world) == {(x + corner[0], y + corner[1]) for x, y in GLIDER}


def test_a_pattern_keeps_its_place_on_its_own_grid_only():
    content = b"x = 5, y = 5, rule = B3/S23:P5,5\n4bo!"
    assert read(content, (5, 5)) == {(4, 0)}
    assert read(content, (7, 7)) == {(3, 3)}
    assert read(b"#CXRLE Pos=-2,1\nx = 1, y = 1, rule = B3/S23:P5,5\no!", (5, 5)) == {(0, 3)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"#C nothing else\n", "only comments"),
        (b"[M2] (golly 3.3)\n#R B3/S23\n", "macrocell"),
        (gzip.compress(b"3o!", mtime=0), "gzip"),
        ("3o!".encode("utf-16"), "UTF-16"),
        (b"\n<!DOCTYPE html>\n<html>", "web page"),
        (b"x = 1, y = 1, rule = /2/3\nA!", "rule '/2/3'"),
        (b"x = 1, y = 1, rule = WireWorld\nA!", "rule 'wireworld'"),
        (b"x = 1, y = 1, rule = B2c/S\no!", "rule 'b2c/s'"),
        (b"x = 1, y = 1, rule = B3/S23:K4,4*\no!", "grid 'k4,4*'"),
        (b"x = 1, y = 1, rule = B3/S23:T0,7\no!", "grid 't0,7'"),
        (b"x = 1, y = 1, rule = B3/S23:T99999999999,7\no!", "from 1 to 100000"),
        (b"x = 3, y = 3\nbo$2bo", "cut short"),
        (b"1970\n.O\n..O\nOOO\n", "cut short"),
        (b"x = 3, y = 1\n\no?o!", "line 3: '?' is not a cell"),
        (b".#.\n..#\n", "'#' is not a cell"),
        (b". O .\n", "dots and spaces"),
        (b"#Life 1.06\n1 2 3\n", "two whole numbers"),
        (b"9" * 40 + b"b!", "run count"),
        (b"\x1b[2J", r"'\x1b' is not a cell"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(PatternError) as refusal:
        read(content)
    assert cause in str(refusal.value)


def test_100_kb_on_one_line_is_refused_in_bounded_memory_with_both_sizes():
    file = io.BytesIO((b"ob" * 500 + b"$") * 100 + b"!")
    tracemalloc.start()
    pattern = Pattern(read_lines(file), lambda x, y, length: None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000
    with pytest.raises(PatternError, match="it is 999x100 and the world is 5x5"):
        pattern.place_in(5, 5)


@given(st.sampled_from(list(GLIDER_FILES.values())), st.integers(0, 50), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_in_one_printable_line(content, position, damage):
    try:
        cells = read(content[:position] + damage + content[position + 1 :])
    except PatternError as error:
        assert str(error).isprintable()
    else:
        assert all(x >= 0 and y >= 0 for x, y in cells)
