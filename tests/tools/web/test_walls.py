"""Walls, supplies and HUB75 pins on the page, and links made before the default wiring changed."""

import io
import zipfile

import pytest

from ledlife_sim import Machine
from oracle import cells_of

pytestmark = pytest.mark.slow

WALL = "board=pico&display=neopixel&tiles=1+2>/-+3v&milliamps=2000&seed=7"
# Release df16348 made this: a glider on a 16x16 panel, whose LEDs it took to run in rows.
OLD_LINK = (
    "board=pico&display=neopixel&panel=16x16&pattern=drawing.rle"
    "&cells=q1CwVTA001GohNJFpTmpQKaTsX6wkbFVCFDI0IwrKV_FCIiN8xW5AA"
)


def on_a_real_board(page, folder, **wired):
    """Return what the page's zip shows on hardware that is wired so, whatever it was told."""
    page.guide(False)
    with zipfile.ZipFile(io.BytesIO(page.download(b"")["content"])) as archive:
        archive.extractall(folder)
    with Machine("pico", drive=folder, wired=wired) as machine:
        return machine.look().rows


def test_a_stroke_across_turned_tiles_draws_where_it_goes_and_nothing_in_the_gap(visit, tmp_path):
    page = visit(WALL)
    page.draw({(9, 1), (14, 9), (2, 12)})
    page.begin_stroke(5, 5)
    page.continue_stroke(5, 10)
    page.continue_stroke(9, 10)
    page.end_stroke()
    lit = {(9, 1), (14, 9), (5, 5), (5, 6), (5, 7), (8, 10), (9, 10)}
    assert cells_of(page.rows) == lit and page.game["population"] == len(lit)
    assert cells_of(visit(page.link()).rows) == lit
    assert cells_of(on_a_real_board(page, tmp_path)) == lit


def test_an_old_link_keeps_the_wiring_that_it_was_made_for(visit, tmp_path):
    page = visit(OLD_LINK)
    assert "Wiring is set to rows" in page.notice and not page.views["work"]["isPartial"]
    assert len(cells_of(page.rows)) == 5 and page.form["wiring"] == "rows"
    assert on_a_real_board(page, tmp_path / "old", wiring="rows") == page.rows
    assert "set Wiring to zigzag-columns" in str(page.guide(False)["steps"])
    again = visit(page.link())
    assert (again.form, again.notice) == (page.form, "")

    page.use_usual_wiring()
    assert on_a_real_board(page, tmp_path / "new", wiring="zigzag-columns") == page.rows
    assert "wiring" not in visit(page.link()).form


@pytest.mark.parametrize(
    ("link", "wiring"),
    [
        ("board=pico&display=neopixel&panel=8x8&soup=1", None),
        ("board=pico&display=neopixel&panel=32x8&soup=1", "rows"),
        ("board=pico&display=neopixel&panel=32x8&wiring=columns&soup=1", "columns"),
        ("board=pico&display=neopixel&panel=32x8", None),  # written by hand
        ("board=pico&display=max7219&soup=1", None),
    ],
)
def test_only_a_link_that_relied_on_the_old_default_gets_it(visit, link, wiring):
    assert visit(link).form.get("wiring") == wiring


def test_a_panel_that_its_supply_cannot_light_plays_but_is_not_flashed(visit):
    page = visit("board=pico&display=neopixel&seed=7")
    assert page.change_setting("panel", "32x32") == "" and len(page.rows) == 32
    assert "set Supply to 1000" in page.views["shortage"]
    assert "Supply" in page.guide(False)["warning"]
    refusal = page.download(b"")
    assert refusal["isBad"] and "set Supply to" in refusal["text"]
    assert "at its dimmest" in page.change_setting("milliamps", "600")
    assert page.change_setting("milliamps", "1000") == page.views["shortage"] == ""
    assert page.guide(False)["warning"] == "" and not page.download(b"")["isBad"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("tiles", "1 2 / 2 3", "tile 2 is there twice"),
        ("tiles", "<b>", "'<b>' is no tile"),
        ("pins", "GP0 GP1", "pins"),
        ("pins", "featherwing", "is no Feather"),
        ("milliamps", "lots", "whole number"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause_and_changes_nothing(visit, name, text, cause):
    page = visit("board=pico&display=hub75&seed=7")
    link, refusal = page.link(), page.change_setting(name, text)
    assert cause in refusal.partition("not taken")[2]
    assert page.link() == link and "LIFE_" not in refusal and "--set" not in refusal


def test_hub75_on_a_feather_takes_the_wing(visit):
    page = visit("seed=7")
    page.choose_board("feather-m4")
    assert page.change_setting("display", "hub75") == "" and page.form["pins"] == "featherwing"
    assert len(page.rows[0]) == 64 and "FeatherWing" in str(page.guide(False)["steps"])


def test_a_board_that_is_not_listed_plays_and_gets_a_zip(visit):
    page = visit("seed=7")
    page.choose_board("other")
    assert page.change_setting("button_a", "D2") == "" and cells_of(page.rows)
    assert visit(page.link()).rows == page.rows
    assert "circuitpython.org/downloads" in str(page.guide(False)["steps"])
    assert not page.download(b"")["isBad"]
