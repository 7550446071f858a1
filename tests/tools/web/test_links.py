"""A link brings back what was on show, and a bad one still gives a working board."""

import base64
import re
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledlife.system.settings import PARSERS
from ledlife_tools.web.app.links import read_link, write_link
from oracle import cells_of, rows_of, successor

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def packed(content):
    return "cells=" + base64.urlsafe_b64encode(zlib.compress(content, 9, -15)).decode()


@pytest.mark.slow
@pytest.mark.parametrize(
    "lines",
    [
        ["seed", "step 3"],
        ["load glider", "step 5", "back"],
        ["step 2", "flip 0 0", "step 2"],
        ["draw 3o!", "draw o$o$o!"],
        ["step 2", "rule B36/S23", "step 4"],
        ["step 2", "rule B2/S", "step 1", "reset"],
        ["draw 3o!", "step", "seed 9", "load drawing", "speed 0.5"],
    ],
    ids="; ".join,
)
def test_a_link_brings_back_whatever_the_console_did(visit, lines):
    page = visit("board=pico&rotation=90&seed=7")
    for line in lines:
        page.send(line)
    again = visit(page.link())
    for _ in range(3):
        assert (again.rows, again.notice) == (page.rows, "")
        page.command("step")
        again.command("step")
    assert again.views["status"]["game"]["speed"] == page.views["status"]["game"]["speed"]


def test_a_link_keeps_the_drawing_under_the_generations(visit):
    page = visit("board=pico")
    page.draw(GLIDER)
    page.command("step 4")
    again = visit(page.views["work"]["link"])
    assert again.rows == successor(rows_of(GLIDER, (8, 8)), 4)
    again.command("reset")
    assert again.rows == rows_of(GLIDER, (8, 8))


# Release df16348 made these: a glider, or a blinker in a world of its own.
TOO_LARGE = [
    (
        "board=microbit&display=ht16k33-8x8&world=88x88&seed=7&pattern=drawing.rle&generation=4"
        "&cells=q1CwVbCw0FGohNJFpTmpQKaTsX6wkbFVCFDIwoLLxEDFxDApX8XECEQYJBnnK3IBAA",
        "x = 88, y = 88",
        {(x + 1, y + 1) for x, y in GLIDER},
    ),
    (
        "board=microbit&display=ht16k33-8x8&pattern=drawing.rle"
        "&cells=q1CwVbAw0FGohNJFpTmpQKaTsX6wkbFVAFDIwoDLxEDF2DLJOF-RCwA",
        "x = 80, y = 80",
        {(3, 4), (4, 4), (5, 4)},
    ),
    (
        "board=clue&display=neopixel&panel=32x32&wiring=columns&order=GRBW&seed=1&pattern=drawing.rle&generation=4"
        "&cells=q1CwVTA20lGohNJFpTmpQKaTsX6wkbFVCFDI2IgrKV_FCIiN8xW5AA",
        "x = 32, y = 32",
        {(x + 1, y + 1) for x, y in GLIDER},
    ),
]


@pytest.mark.parametrize(("link", "header", "lit"), TOO_LARGE, ids=["world", "grid", "panel"])
def test_a_link_too_large_for_its_board_opens_whole_with_a_warning(visit, link, header, lit):
    page = visit(link)
    assert (page.notice, page.link(), cells_of(page.rows)) == ("", f"v2&{link}&end", lit)
    assert page.save_pattern().startswith(header)
    assert "too little memory" in page.views["shortage"] and "--" not in page.views["shortage"]


def test_the_size_that_the_warning_offers_ends_it_and_keeps_the_drawing(visit):
    page = visit(TOO_LARGE[0][0])
    assert page.change_setting("speed", "8") == ""
    largest = re.search(r"the largest that fits is (\d+x\d+)", page.views["shortage"])[1]
    assert page.change_setting("world", largest) == ""
    assert page.views["shortage"] == "" and page.views["status"]["game"]["population"] == 5


def test_plain_settings_stay_plain(visit):
    page = visit("Board=PICO&LIFE_SEED=7&rule=highlife")
    assert page.link() == "v2&board=pico&seed=7&rule=B36/S23&end"


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("speed=900", "speed: "),
        ("colour=red", "no such setting"),
        ("display=scanned", "display: "),
        ("world=4x4", "8x8"),
        ("generation=999999999", "generation: "),
        ("pattern=../code.py", "pattern: "),
        ('palette=fire"%0ALIFE_SEED=1', "palette: "),
        ("code=print(1)", "never carries code"),
        (packed(b"bo$2bo$3o!" * 9)[:-6] + "&pattern=drawing.rle", "cut short"),
        (packed(b"x = 9999, y = 9999\n9999o!"), "512"),
        (packed(b"o" * 10**7), "over the limit"),
        ("cells=é", "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_part_is_named_and_the_rest_is_used(part, cause):
    project, (fault,) = read_link(f"board=pico&{part}&seed=7")
    assert cause in fault and write_link(project) == "v2&board=pico&seed=7&end"


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.dictionaries(
        st.sampled_from([*PARSERS, "board", "cells", "soup", "generation"]),
        st.sampled_from(["pico", "hub75", "1", "90", "8x32", "512x512", "GP4", "glider", "B0/S"])
        | st.text(max_size=8),
    )
)
def test_any_link_gives_a_game(visit, parts):
    page = visit("&".join(f"{key}={text}" for key, text in parts.items()))
    assert "game" in page.views["status"] and not page.views["fault"]["text"]


def test_a_link_with_autorun_runs_on_from_its_generation(visit):
    page = visit("pattern=glider&autorun=1&generation=300")
    page.wait(3000)
    page.tick()
    game = page.views["status"]["game"]
    assert game["running"] and game["generation"] >= 300
