"""Texts and playlists on the page."""

import io
import tomllib
import zipfile

import pytest

from ledlife_sim import Machine
from oracle import cells_of

pytestmark = pytest.mark.slow

PANEL = "board=pico&display=max7219"
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def zip_of(page):
    page.guide(False)
    with zipfile.ZipFile(io.BytesIO(page.download(b"")["content"])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_text_shows_at_once_and_a_link_brings_back_what_is_on_show(visit):
    page = visit(PANEL + "&pattern=glider")
    assert page.change_setting("text", "Hi") == ""
    with Machine("pico", {"display": "max7219", "text": "Hi"}) as machine:
        assert page.rows == machine.look().rows
    again = visit(page.link())
    assert (again.rows, again.notice) == (page.rows, "")
    assert "starting with your text" in page.guide(False)["cargo"]
    page.command("seed")
    assert visit(page.link()).rows == page.rows != again.rows


@pytest.mark.parametrize("words", ['<b>"&end', "a+b=c #1 %41", "LIFE_X --set"])
def test_words_stay_words_in_the_link_the_form_and_the_file(visit, words):
    page = visit(PANEL)
    assert page.change_setting("text", words) == ""
    again = visit(page.link())
    assert again.form["text"] == words
    assert tomllib.loads(zip_of(again)["settings.toml"].decode())["LIFE_TEXT"] == words


def test_text_typed_at_the_console_becomes_the_setting(visit):
    page = visit(PANEL + "&seed=7")
    page.send("text Hi")
    assert page.form["text"] == "Hi" and visit(page.link()).rows == page.rows


def test_a_playlist_runs_at_once_and_playing_it_leaves_the_work_as_it_is(visit):
    page = visit(PANEL + "&text=Hi&seed=7")
    assert page.change_setting("playlist", "glider 1, text 1, soup") == ""
    link, seen = page.link(), set()
    for _ in range(5):
        page.play(500)
        seen.add(page._app.player.controls.status.pattern)
    assert seen == {"glider", "text", ""} and page.game["running"] and page.link() == link
    assert "with your playlist" in page.guide(False)["cargo"]
    page.command("pause")
    assert not visit(page.link()).game["running"]


def test_a_drawing_in_a_playlist_goes_with_the_link_and_onto_the_board(visit):
    page = visit(PANEL + "&seed=7")
    page.draw(GLIDER)
    assert page.change_setting("playlist", "soup 5, drawing.rle") == ""
    again = visit(page.link())
    assert again.notice == "" and "patterns/drawing.rle" in zip_of(again)
    again.command("pause")
    again.draw({(9, 1), (9, 2)})
    assert cells_of(visit(again.link()).rows) == {(9, 1), (9, 2)}


@pytest.mark.parametrize(
    ("playlist", "cause"),
    [
        ("soup, glidr", "glidr"),
        ("text", "fill in Text"),
        ("gosper-gun", "not fit"),
        ("soup 0", "1 to"),
    ],
)
def test_a_playlist_that_cannot_be_shown_is_refused(visit, playlist, cause):
    page = visit(PANEL)
    refusal = page.change_setting("playlist", playlist).partition("not taken")[2]
    assert cause in refusal and "--" not in refusal and "playlist" not in page.form


def test_the_calm_settings_are_offered_and_travel(visit):
    page = visit("board=bpi-bit&seed=7")
    offered = {field["name"]: str(field["options"]) for field in page.views["form"]}
    assert "stir" in offered["then"] and "moss" in offered["palette"]
    wanted = {"then": "stir", "fade": "5000", "palette": "ember"}
    assert [page.change_setting(*pair) for pair in wanted.items()] == ["", "", ""]
    again = visit(page.link())
    assert again.form.items() >= wanted.items() and "thrown in" in again.views["rules"]["ending"]


def test_lights_that_are_off_come_back_at_a_tap(visit):
    page = visit("board=pico&seed=7")
    rows = page.rows
    page.send("off")
    assert not cells_of(page.rows) and "lights are off" in page.hint
    page.begin_stroke(0, 0)
    page.end_stroke()
    assert page.rows == rows
