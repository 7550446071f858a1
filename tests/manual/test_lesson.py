"""The lesson's pictures and answers, followed with the buttons of a micro:bit."""

import re
from pathlib import Path

import pytest

import oracle
from ledlife_sim import Ring

DOCS = Path(__file__).parents[2] / "docs"
SHEET = (DOCS / "pupils-sheet.md").read_text(encoding="utf-8")
GUIDE = (DOCS / "teacher.md").read_text(encoding="utf-8")
ANSWERS = re.split("^### ", GUIDE, flags=re.MULTILINE)[1:]


def strips(text):
    """Return each row of pictures as (caption, rows) pairs."""
    found = []
    for block in re.findall("```text\n(.*?)```", text, re.DOTALL):
        captions, *lines = (re.split(" {2,}", line) for line in block.splitlines())
        pictures = [[row.replace(" ", "") for row in rows] for rows in zip(*lines, strict=True)]
        found.append(list(zip(captions, pictures, strict=True)))
    return found


NEIGHBOURHOODS, SHAPES = strips(SHEET)


def press(machine, gesture):
    if gesture.startswith("hold"):
        machine.hold(gesture.split()[-1], 2200 if "+" in gesture else 700)
    else:
        machine.tap(gesture.split()[-1])


def draw(machine, rows):
    press(machine, "hold A+B")
    press(machine, "hold B")
    for mark in "".join(rows).rstrip("."):
        if mark == "#":
            press(machine, "tap B")
        press(machine, "tap A")
    press(machine, "A+B")


@pytest.mark.parametrize(("fate", "rows"), NEIGHBOURHOODS)
def test_the_middle_cell_does_as_its_caption_says(fate, rows):
    before, after = rows[1][1], oracle.successor(rows, wrap=False)[1][1]
    fates = {"##": "survives", ".#": "is born", "#.": "dies", "..": "stays dead"}
    assert fates[before + after] == fate


def test_the_worked_example_draws_the_blinker(boot):
    machine = boot("microbit", {"seed": 7})
    for gesture in ["hold A+B", *re.split(r",\s", re.search(r"is: (hold B[^.]*)", SHEET)[1])]:
        press(machine, gesture)
    assert machine.look().rows == dict(SHAPES)["blinker"]


@pytest.mark.slow
@pytest.mark.parametrize("answer", [each for each in ANSWERS if strips(each)], ids=lambda a: a[0])
def test_the_board_shows_each_answer(boot, answer):
    (((_, drawn), *later),) = strips(answer)
    assert drawn == next(rows for name, rows in SHAPES if name in answer.splitlines()[0])
    machine, rule, taps = boot("microbit", {"seed": 7}), "B3/S23", 0
    draw(machine, drawn)
    if named := re.search("`(B.*?)`", answer):
        rule = named[1]
        machine.send("rule " + rule)
    for caption, rows in later:
        while taps < int(caption.removeprefix("after ")):
            machine.tap("A")
            taps += 1
        assert machine.look().rows == rows == oracle.successor(drawn, taps, rule=rule)
    press(machine, "hold B")
    assert machine.look().rows == drawn


@pytest.mark.parametrize(("answer", "shift"), [(3, 1), (4, 0)])
def test_the_glider_takes_no_fewer_taps_than_is_said(answer, shift):
    glider = dict(SHAPES)["glider"]
    moved = oracle.rows_of({(x + shift, y + shift) for x, y in oracle.cells_of(glider)}, (5, 5))
    taps = next(taps for taps in range(1, 100) if oracle.successor(glider, taps) == moved)
    assert f" {taps} taps" in ANSWERS[answer - 1]


@pytest.mark.slow
def test_joined_up_the_glider_takes_20_taps_to_each_desk():
    glider, dark = dict(SHAPES)["glider"], ["....."] * 5
    with Ring(3) as ring:
        for board, rows in zip(ring.boards, (dark, glider, dark), strict=True):
            draw(board, rows)
        for desks in [dark, dark, glider], [glider, dark, dark], [dark, glider, dark]:
            for _ in range(20):
                ring.tap("A", 3)
            assert [board.look().rows for board in ring.boards] == desks
