"""The form, the gallery and pattern files, with no browser."""

import pytest

from ledlife.patterns.gallery import GALLERY
from ledlife.system.settings import PARSERS
from ledlife_tools.formats.files import load_content
from ledlife_tools.formats.plain import plain_rle
from ledlife_tools.web.app.form import fields
from ledlife_tools.web.app.labels import WORDS
from ledlife_tools.web.app.links import read_link
from oracle import cells_of, rows_of, successor
from rigs import DISPLAYS

BLINKER = {(1, 1), (2, 1), (3, 1)}


def test_every_setting_has_words_and_a_field_on_some_display():
    projects = (
        read_link(f"board={board}&display={name}")[0] for name, (board, _) in DISPLAYS.items()
    )
    offered = {field["name"] for project in projects for field in fields(project)}
    assert offered == set(PARSERS) == {key for group in WORDS.values() for key in group}


@pytest.mark.slow
@pytest.mark.parametrize("display", DISPLAYS)
def test_every_choice_in_a_list_can_be_made(display):
    project, _ = read_link(f"board={DISPLAYS[display][0]}&display={display}")
    for field in (field for field in fields(project) if not field["isFree"]):
        for option in field["options"]:
            shown = fields(project.with_setting(field["name"], option["value"]))
            assert [each["value"] for each in shown if each["name"] == field["name"]] == [
                option["value"]
            ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("speed", "fast", "60"),
        ("rule", "B9", "B"),
        ("display", "hub75", "use one of"),
        ("button_a", "GP99", "no pin GP99"),
        ("world", "512x512", "the largest that fits is 9"),
    ],
)
def test_a_bad_value_is_refused_and_loses_nothing(visit, name, text, advice):
    page = visit("")
    page.draw(BLINKER)
    before = page.link()
    assert advice in page.change_setting(name, text)
    assert (page.link(), page.rows) == (before, rows_of(BLINKER, (5, 5)))


def test_a_drawing_follows_the_rule_that_the_form_shows(visit):
    page = visit("board=pico&rule=seeds")
    page.draw(BLINKER)
    page.change_setting("rule", "")
    page.command("step")
    assert page.rows == successor(rows_of(BLINKER, (8, 8)))


@pytest.mark.slow
def test_a_drawing_moves_to_another_board_or_waits_for_one_with_room(visit):
    page = visit("board=feather")
    page.draw({(x, 0) for x in range(7)})
    page.choose_board("microbit")
    assert "does not fit" in page.notice
    page.choose_board("pico")
    page.show_pattern("drawing.rle")
    assert "#######." in page.rows and len(cells_of(page.rows)) == 7


@pytest.mark.slow
@pytest.mark.parametrize("name", [entry[0] for entry in GALLERY])
def test_every_card_of_the_gallery_shows_its_pattern(visit, name):
    page = visit("edges=dead")
    page.show_pattern(name)
    (card,) = (card for card in page.views["gallery"] if card["isShown"])
    assert card["name"] == name and card["fits"]
    assert len(cells_of(page.rows)) == card["picture"].count("h0")


def test_a_file_keeps_its_rule_and_none_of_its_text(visit):
    page = visit("board=pico")
    page.load_pattern("a.rle", b"\xef\xbb\xbf#N <b>\r\nx = 3, y = 1, rule = B2/S\r\n3o!\r\n")
    first = page.rows
    assert read_link(page.link())[0].drawing.rle() == "x = 3, y = 1, rule = B2/S\n3o!\n"
    page.command("step")
    assert page.rows == successor(first, rule="B2/S")


@pytest.mark.slow
def test_a_pattern_larger_than_any_panel_gets_a_larger_world(visit):
    page = visit("")
    page.load_pattern("row.rle", b"x = 200, y = 1\n200o!")
    page.use_bigger_board()
    assert page.views["status"]["game"]["population"] == 200


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\r\n\x1a\n\0\0", b"x = 600, y = 1\n600o!", bytes(2**21)], ids=len
)
def test_a_bad_file_is_named_and_changes_nothing(visit, content):
    page = visit("seed=7")
    page.load_pattern("odd.rle", content)
    assert "odd.rle" in page.notice and page.link() == "v2&board=microbit&seed=7&end"


def test_what_code_printed_before_its_mistake_is_shown(visit):
    page = visit("")
    page.run_code("print('so far')\n1 / 0")
    assert page.views["lines"][0] == "so far" and page.views["fault"]["line"] == 2


@pytest.mark.parametrize(
    "content",
    [
        b"OOO",
        b"#Life 1.06\n0 0\n1 0\n2 0",
        b"x=3,y=1,rule=23/3:P9,9\nAAA!",
        b"x=3,y=1,rule=B3/S23:T2,2\n3o!",
    ],
)
def test_whatever_is_pasted_reaches_a_microbit_as_plain_rle(visit, content):
    page = visit("")
    page.load_pattern("pasted text", content)
    ((name, stored),) = read_link(page.link())[0].patterns.items()
    assert plain_rle(load_content(name, stored)) == stored
    assert ".###." in page.rows


def test_a_file_keeps_a_world_of_its_own(visit):
    page = visit("board=pico")
    page.load_pattern("a.rle", b"x = 3, y = 1, rule = B3/S23:P30,20\n3o!")
    assert visit(page.link()).save_pattern().startswith("x = 30, y = 20, rule = B3/S23:P30,20")


@pytest.mark.slow
@pytest.mark.parametrize("code", ["raise SystemExit", "\0", "def f(): f()\nf()"])
def test_odd_code_leaves_a_way_back_to_the_game(visit, code):
    page = visit("")
    page.run_code(code)
    page.run_code(None)
    assert "game" in page.views["status"]
