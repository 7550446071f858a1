"""The micro:bit's small reader reads a file as the tolerant one does, or else refuses it."""

import random

import pytest

from ledlife.patterns.box import PatternError
from ledlife.patterns.pattern import Pattern
from ledlife.patterns.writer import rle_lines
from readers import plain_reader_takes

RULES = ["B3/S23", "B36/S23", "B2/S", "B0123478/S01234678"]
# What files from elsewhere have, and what a slip of the hand adds.
ODD_LINES = [
    *("", "#N name", "#C " + "long 3o$ " * 30, "#r 23/36", "#R B2/S", "#CXRLE Pos=-1,0", "#P 1 1"),
    *(
        "#Life 1.05",
        "#Life 1.06",
        "!Name: x",
        "x = 2, y = 2",
        "rule = B2/S",
        "A title",
        ".O.",
        "1 2",
    ),
]
ODD_MARKS = [*"0129bo$!.*Ax#,:=-_ \t\r\n", "\r\n", "\ufeff", "\xa0", "History", ":T8,8", ":P5,5"]


def plain_file(chance):
    width, height = chance.choice([(5, 5), (8, 8), (3, 1), (13, 4), (40, 9)])
    density = chance.choice([0, 0.1, 0.5])
    cells = [(x, y) for y in range(height) for x in range(width) if chance.random() < density]
    grid = chance.choice(["", f":T{width},{height}", f":P{width},{height}"])
    return "\n".join(rle_lines(width, height, chance.choice(RULES) + grid, cells)) + "\n"


def spoil(text, chance):
    """Add a line somewhere before the last, or else change a character or two."""
    if chance.random() < 0.3:
        lines = text.split("\n")
        lines.insert(chance.randrange(len(lines) - 1), chance.choice(ODD_LINES))
        return "\n".join(lines)
    place = chance.randrange(len(text))
    return text[:place] + chance.choice(["", *ODD_MARKS]) + text[place + chance.randrange(3) :]


@pytest.fixture
def takes(tmp_path):
    def check(text):
        path = tmp_path / "pattern.rle"
        path.write_bytes(text.encode())
        try:
            return plain_reader_takes(path)
        except AssertionError as error:
            error.add_note(f"The file holds {text!r}")
            raise

    return check


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(str, id="as written"),
        pytest.param(str.upper, id="upper case"),
        pytest.param(str.rstrip, id="no last line end"),
        pytest.param(lambda text: "\ufeff" + text.replace("\n", "\r\n"), id="on Windows"),
        pytest.param(lambda text: "#C " + "3o$ " * 90 + "\n\n" + text, id="long comment"),
        pytest.param(
            lambda text: text.replace("\n", "|", 1).replace("\n", "").replace("|", "\n"),
            id="one long line",
        ),
    ],
)
def test_it_takes_whatever_a_board_prints(takes, save):
    chance = random.Random(1)
    assert all(takes(save(plain_file(chance))) for _ in range(30))


@pytest.mark.parametrize("count", [400, pytest.param(10_000, marks=pytest.mark.slow)])
def test_it_never_reads_a_spoiled_file_in_a_way_of_its_own(takes, count):
    chance = random.Random(count)
    taken = sum(takes(spoil(plain_file(chance), chance)) for _ in range(count))
    assert count / 10 < taken < count * 9 / 10  # or else the files try only one of the two


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b".O\n..O\nOOO\n", "convert it with ledlife flash"),
        (b"bo$2bo$3o!\n", "convert it with ledlife flash"),
        (b"#r 23/36\nx = 1, y = 1\no!", "convert it with ledlife flash"),
        (b"x = 1, y = 1, rule = B3/S23:T8,8\no!", "convert it with ledlife flash"),
        (b"x = 3, y = 3\nbo$2bo", "cut short"),
        (b"", "cut short"),
        (b"x = 3, y = 1\no?o!", "is not a cell"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    (tmp_path / "p").write_bytes(content)
    with pytest.raises(PatternError, match=cause):
        Pattern("p", str(tmp_path / "p"))
