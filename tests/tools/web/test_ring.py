"""A ring of micro:bits on the page."""

import pytest

from oracle import cells_of, successor

pytestmark = pytest.mark.slow

GLIDER = {(5, 1), (6, 2), (4, 3), (5, 3), (6, 3)}


def roles(page):
    return [board["role"] for board in page.views["ring"]]


def press(page, buttons):
    page.hold("finger", buttons)
    page.hold("finger", "")
    page.wait(300)


def seen(page):
    page.wait(200)
    return page.rows


def test_a_ring_comes_up_joined_and_each_boards_button_plays_it(visit):
    page = visit("seed=7")
    assert page.views["ring"] == [] and "boards" not in page.form
    assert page.change_setting("ring", "1") == page.change_setting("boards", "4") == ""
    assert roles(page) == [f"number {n}" for n in (1, 2, 3, 4)]
    soup = seen(page)
    assert len(soup[0]) == 20
    press(page, "3:A")
    assert page.rows == successor(soup)
    assert seen(visit(page.link())) == page.rows


def test_a_drawing_across_boards_comes_back_from_its_link(visit):
    page = visit("ring=1&tiles=2x2")
    assert len(roles(page)) == 4 and "boards" not in page.form
    page.draw(GLIDER)
    assert cells_of(seen(page)) == GLIDER
    assert len({board["leds"] for board in page.views["ring"]}) == 3
    assert cells_of(seen(visit(page.link()))) == GLIDER


def test_a_pattern_that_is_larger_than_one_board_stays_on_the_ring(visit):
    page = visit("ring=1&tiles=3x3")
    page.show_pattern("pulsar")
    assert page.views["board"]["name"] == "microbit" and len(cells_of(seen(page))) == 48


def test_a_ring_that_is_too_small_for_its_pattern_shows_what_its_link_does(visit):
    page = visit("ring=1&boards=2&pattern=pulsar")
    assert seen(visit(page.link())) == seen(page)


def test_a_cut_lead_is_explained_and_loses_no_work(visit):
    page = visit("ring=1&boards=2")
    page.draw(GLIDER)
    link = page.link()
    page.work_ring("lead", 1)
    page.wait(2000)
    assert roles(page) == ["alone"] * 2 and "lead from board 1" in page.hint
    assert [board["isJoined"] for board in page.views["ring"]] == [False, True]
    assert cells_of(page.rows) == GLIDER and page.link() == link
    page.work_ring("lead", 1)
    page.wait(600)
    press(page, "2:A")
    assert roles(page) == ["number 2", "number 1"]


def test_a_board_that_is_off_is_named(visit):
    page = visit("ring=1&boards=2")
    page.work_ring("power", 1)
    page.wait(2000)
    assert roles(page) == ["off", "alone"] and "Board 1 is off" in page.hint


@pytest.mark.parametrize("start", ["autorun=1", "playlist=glider&edges=dead"])
def test_a_ring_that_runs_by_itself_does_so(visit, start):
    page = visit("ring=1&boards=2&pattern=glider&" + start)
    page.play(1000)
    assert page.game["running"] and page.game["generation"]


def test_what_a_ring_cannot_have_is_refused_or_dropped(visit):
    page = visit("ring=1&tiles=2x1")
    assert "pads 1 and 2" in page.change_setting("display", "max7219")
    assert page.change_setting("boards", "17")
    assert page.change_setting("ring", "") == "" and "tiles" not in page.form
    page.change_setting("ring", "1")
    page.choose_board("pico")
    assert page.views["ring"] == [] and "ring" not in page.link()


def test_the_guide_tells_how_to_join_the_boards(visit):
    page = visit("ring=1&boards=2")
    assert "never the 3V pads" in str(page.guide(True))
