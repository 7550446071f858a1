"""The firmware's reader, given a file as it would be copied to a board by hand."""

import gzip
import io
import subprocess
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ledlife
from ledlife.patterns.box import PatternError
from ledlife.patterns.reader import TolerantPattern
from ledlife_tools.formats.files import read_pattern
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
    "forum tags": lambda text: b"[code]" + text.rstrip() + b"[/code]",
    "fenced": lambda text: b"Look:\n```\n" + text + b"```\nIt flies well.\n",
    "quoted": lambda text: b"> " + text.replace(b"\n", b"\n> "),
    "no-break spaces": lambda text: text.replace(b" ", "\xa0".encode()),
    "invisible spaces": lambda text: text.replace(b"\n", "\u200b\n\ufeff".encode()),
    "end of file of DOS": lambda text: text + b"\x1a",
    "first line not indented": lambda text: text.replace(b"\n", b"\n    "),
    "twice": lambda text: text + b"\n" + text,
    "long comment": lambda text: b"#C " + b"3o$ " * 300 + b"\n" + text,
}


def read(content, world=None):
    """Return the live cells: placed in a world of that size, or else from their top left."""
    pattern = read_pattern(content)
    runs = pattern.runs(*pattern.place_in(*(world or (pattern.width, pattern.height))))
    return {(x + offset, y) for x, y, length in runs for offset in range(length)}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("kind", GLIDER_FILES)
def test_every_format_gives_one_picture_however_it_is_saved(kind, way):
    placed = read(WAYS_TO_SAVE[way](GLIDER_FILES[kind]), (9, 7))
    assert placed == {(x + 3, y + 2) for x, y in GLIDER}


def test_so_it_does_on_micropython(micropython):
    contents = [save(text) for save in WAYS_TO_SAVE.values() for text in GLIDER_FILES.values()]
    program = f"""
import io, sys
sys.path.append({str(Path(ledlife.__file__).parents[1])!r})
from ledlife.patterns.reader import TolerantPattern
class Listener(TolerantPattern):
    def add_run(self, x, y, length):
        self.include(x, y, length)
        cells.extend((x + i, y) for i in range(length))
for content in {contents}:
    cells = []
    box = Listener("", b"")
    box.read_file(io.BytesIO(content))
    print(sorted((x - box.left, y - box.top) for x, y in cells))
"""
    printed = subprocess.check_output([micropython, "-c", program], text=True)
    assert printed.splitlines() == [str(sorted(GLIDER))] * len(contents)


@pytest.mark.parametrize(
    ("content", "picture"),
    [
        (b"x=3,y=1\n3o!", "###"),
        (b"4o!", "####"),
        (b"o3$o!", "# . . #"),
        (b"x = 12, y = 1\n1\n2\no!", "############"),
        (b"x = 9, y = 9\n2$3bo2b$4bo!", "#. .#"),
        (b"x = 1, y = 2\no$o\n", "# #"),
        (b"2o! and then 3o$3o! in prose", "##"),
        (b"x = 3, y = 1\no\n#C between\nbo!", "#.#"),
        (b"x = 6, y = 1, rule = LifeHistory\nABCDEB!", "#.#.#"),
        (b"#P 40 40\nx = 1, y = 2\no$o!", "# #"),
        (b"O\n\nO\n", "# . #"),
        (b"1970\n.O\n..O\nOOO\n", ".# ..# ###"),
        (b"*.X\n", "#.#"),
        (b"O" + b"." * 500 + b"O\nO", "#" + "." * 500 + "# #"),
        (b"#P 5 5\n*\n#P 7 6\n*\n", "#.. ..#"),
        (b"1000000000000 7\n1000000000002 7\n", "#.#"),
        (b"x = 0, y = 0\n!", ""),
        (b"#Life 1.06\n", ""),
        (b"#Life 1.06\n-4 -9\n-2 -9\n", "#.#"),
        (b"#Life 1.06\n0 0\n1 1\n", "#. .#"),
        (b"10 10\n11 11\n", "#. .#"),
        (b"#Life 1.05\n#P -7 -9\n*.*\n", "#.#"),
        (b"#Life 1.05\nx = 2, y = 1\n2o!", "##"),
        (b"######\n# Mine\n######\nO.O\n", "#.#"),
        (b"x = 8, y = 1, rule = LifeSuper\nAGHIJ!", "##.#"),
    ],
)
def test_quirks_of_real_files(content, picture):
    assert read(content) == cells_of(picture.split())


@pytest.mark.parametrize(
    "title",
    ["Bob", "boo!", "O", "x", "3o!", "$5", "1970", "1 2", "...", "###", "<p>", "x = y", "滑翔机",
     "#R pentomino", "The rule = fun", "x = 5, y = 7", "Life\nOOO\n2o$2o!"],
)  # fmt: skip
@pytest.mark.parametrize("gap", ["\n", "\n\n", " "])
def test_a_header_wins_over_any_title(title, gap):
    gap = "\n" if title[0] == "#" else gap
    content = f"{title}{gap}x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!".encode()
    assert (read(content), read_pattern(content).header.rule) == (GLIDER, "B36/S23")


@pytest.mark.parametrize("title", [b"Bob", b"OOO", b"3o!", b"1 2"])
@pytest.mark.parametrize("kind", ["plaintext", "life 1.05", "life 1.06"])
def test_so_does_a_label(kind, title):
    assert read(title + b"\n" + GLIDER_FILES[kind]) == GLIDER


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
        (b"x = 1, y = 1, rule = B2", "B2/S", None),
        (b"x = 1 y = 1 rule = S23,", "B/S23", None),
        (b"x = 1, y = 1,\nrule = B36/23", "B36/S23", None),
        (b"x = 1, y = 1, h = -1, v = -1, rule = 23/36", "B36/S23", None),
        (b"x = 1, y = 1, rule = B3/S23:T8", "B3/S23", (8, 8, True)),
        (b"x = 1, y = 1, rule = B3/S23:P8,", "B3/S23", (8, 8, False)),
        (b"x = 1, y = 1, rule = B3/S23:T0,0", "B3/S23", None),
        (b"x = 1, y = 1, rule = B3/S23:", "B3/S23", None),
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
    "content",
    [
        b"OO...\n.....\n.....\n.....\n.....\n",
        b"  OO...  \n  .....\n  .....\n  .....\n  .....\n\n",
        b"!Name: top left\nOO...\n\n\n\n.\n",
        b"x = 5, y = 5\n2o!",
    ],
)
def test_a_picture_as_large_as_the_world_keeps_its_place(content):
    assert read(content, (5, 5)) == {(0, 0), (1, 0)}
    assert read(content, (6, 5)) == {(2, 2), (3, 2)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"#C nothing else\n", "has no cells"),
        (b"[M2] (golly 3.3)\n#R B3/S23\n", "macrocell"),
        (gzip.compress(b"3o!", mtime=0), "gzip"),
        ("3o!".encode("utf-16"), "UTF-16"),
        (b"\n<!DOCTYPE html>\n<html>", "web page"),
        (b"x = 1, y = 1, rule = /2/3\nA!", "rule '/2/3'"),
        (b"x = 1, y = 1, rule = WireWorld\nA!", "rule 'wireworld'"),
        (b"x = 1, y = 1, rule = B2c/S\no!", "rule 'b2c/s'"),
        (b"x = 1, y = 1, rule = B3/S23:K4,4*\no!", "grid 'k4,4*'"),
        (b"x = 1, y = 1, rule = B3/S23:T0,7\no!", "grid 't0,7'"),
        (b"x = 3, y = 3\nbo$2bo", "cut short"),
        (b"x = 3, y = 3\nbo$2bo$", "cut short"),
        (b"x = 3, y = 3\n3o$o$b", "cut short"),
        (b"x = 5, y = 1\n2o", "cut short"),
        (b"bo$2bo$", "cut short"),
        (b"x = 1, y = 2\no$o", "cut short"),
        (b"x = 1, y = 1\n12o!", "line 2: its cells pass its header's 1x1"),
        (b"x = 1, y = 1\no$o!", "line 2: its cells pass its header's 1x1"),
        (b"x = 3, y = 3\nbo$2b!o$3o!", "more cells after the '!'"),
        (b"#R B2/S\nx = 1, y = 1, rule = B3/S23\no!", "not the one that it gave before"),
        (b"bob\nbo$2bo$3o!", "line 1: 'bob' may be cells"),
        (b"Glider: .O.\n..O\nOOO\n", "line 1: 'Glider: .O.' may be cells"),
        (b"0 1\n1 1\n", "two ways"),
        (b"# Glider\n#\n.#.\n..#\n###\n", "line 3: '.#.' may be cells"),
        (b"0 1 0\n0 0 1\n", "line 1: '0 1 0' may be cells"),
        (b"#MCell 4.20\n#L .A$..A$3A", "MCell"),
        (b"#Life 1.06\n1 2\n3", "line 3: '3' may be cells"),
        (b".O\nand then\nOO\n", "line 3: it has more cells, after text"),
        (b"x = 3, y = 1\n\no?o!", "line 3: '?' is not a cell"),
        (b".O.\n..#\n", "line 2: '..#' may be cells"),
        (b". O .\n", "' ' is not a cell"),
        (b"#Life 1.06\n1 2 3\n", "line 2: '1 2 3' may be cells"),
        (b"9" * 40 + b"b!", "'9' is not a cell"),
        (b"\xff\x1b[2J", r"'\xff\x1b[2J' may be cells"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(PatternError) as refusal:
        read(content)
    assert cause in str(refusal.value)


@pytest.mark.slow
def test_100_kb_on_one_line_is_refused_in_bounded_memory_with_both_sizes():
    file = io.BytesIO((b"ob" * 500 + b"$") * 100 + b"!")
    pattern = TolerantPattern("", b"")
    tracemalloc.start()
    pattern.read_file(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 7000  # for pieces of up to 384 bytes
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
