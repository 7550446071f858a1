"""Words and gaps beside the cells: harmless ones are passed over, and the others are refused."""

import pytest

from ledlife.patterns.box import PatternError
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import load_content, read_pattern

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
HEADER = "x = 3, y = 3\n"
RLE = HEADER + "bo$2bo$3o!\n"
PICTURE = ".O.\n..O\nOOO\n"
PAIRS = "0,1\n1,2\n2,0\n2,1\n2,2\n"


def read(text):
    loaded = load_content("a.txt", text.encode())
    runs = loaded.runs(-loaded.pattern.left, -loaded.pattern.top)
    cells = {(x + along, y) for x, y, length in runs for along in range(length)}
    return cells, loaded.pattern.header.rule


@pytest.mark.parametrize(
    "text",
    [
        *(HEADER + cells for cells in ("bo $ 2bo $ 3o !", "b o $ 2 b o $ 3 o !", "bo$2 bo$3 o!")),
        *(RLE + word for word in ("Bob!\n", "yay!", "A\n", "Hmm\n")),
        *(title + "\n" + cells for title in ("A", "Hmm", "!...") for cells in (RLE, PICTURE)),
        *(PICTURE + end for end in ("\nI\n", "\nHmm\n", "!...\n")),
        *(f"#C {words}\n{RLE}" for words in ("A period 15/24 thing", "12/25", "From two seeds")),
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    ],
)
def test_what_is_harmless_is_passed_over(text):
    assert read(text) == (GLIDER, "B3/S23")


def test_the_rule_may_come_first_in_the_header():
    assert read("rule = B36/S23, " + RLE) == (GLIDER, "B36/S23")


def test_a_spreadsheets_mark_may_have_a_decimal_comma():
    assert read("1,0\t\n\t1,0\n") == ({(0, 0), (1, 1)}, "B3/S23")


@pytest.mark.parametrize(
    "text",
    [
        *(f"#C {words}\n{RLE}" for words in ("Seeds", "B36", "32/63", "runs in 23/36")),
        *(RLE + end for end in ("this is in Seeds\n", "bob!\n")),
        *(heading + "\n" + PAIRS for heading in ("row,col", "y,x", "# Row, Column")),
        *("xoxo\n" + PICTURE, PICTURE + "\nxoxo\n", ".O.\n!...\nOOO\n"),
        *(HEADER + cells for cells in ("bo$2 o$3o!", "1 b o $\n2 o !")),
    ],
)
def test_what_may_change_the_cells_or_the_rule_is_refused_everywhere(text):
    with pytest.raises(UserError, match=r"line \d"):
        read(text)
    with pytest.raises(PatternError):
        read_pattern(text.encode())
