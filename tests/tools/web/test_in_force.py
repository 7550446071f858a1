"""The form, the link and the hints show what the game really does."""

import pytest

from ledlife_tools.web.app.links import find_link, is_cut, read_link
from oracle import cells_of, successor

pytestmark = pytest.mark.slow

TOP_ROW = {(1, 0), (2, 0), (3, 0)}


def test_every_cut_of_a_link_shows_and_changes_nothing(visit):
    friend = visit("board=pico&rule=highlife&edges=dead")
    friend.draw(TOP_ROW)
    link, page = friend.link(), visit("seed=7")
    own = page.link()
    for length in range(1, len(link)):
        assert page.open(link[:length], 800, 600) is None
        assert "cut short" in page.notice and page.link() == own


@pytest.mark.parametrize(
    "link", ["board=pico&seed=8", "v2&board=pico&end&seed=8", "v2=&seed=8&board=pico&end."]
)
def test_a_link_may_be_written_or_edited_by_hand(link):
    project, faults = read_link(link)
    assert not is_cut(link) and not faults
    assert (project.board.name, project.settings) == ("pico", {"seed": "8"})


@pytest.mark.parametrize(
    ("text", "fragment"),
    [
        (" https://example.org/life/#v2&board=pico&end\n", "v2&board=pico&end"),
        ("Look: http://localhost:8323/#seed=7", "seed=7"),
        ("#board=pico", "board=pico"),
        ("https://example.org/#v", "v"),
        ("#C https://example.org/#seed=7\n3o!", ""),
        ("#.#", ""),
    ],
)
def test_a_pasted_link_is_told_from_a_pattern(text, fragment):
    assert find_link(text) == fragment


@pytest.mark.parametrize(
    ("name", "text"),
    [("palette", "red"), ("palette", "fier"), ("pattern", "pulsar"), ("data", "GP25")],
)
def test_a_refusal_is_not_linked_and_does_not_stop_the_game(visit, name, text):
    page = visit("board=pico&display=neopixel&panel=8x8&pattern=glider")
    page.command("run")
    page.play(500)
    generation = page.game["generation"]
    assert text in page.change_setting(name, text)
    assert text not in page.link() and text not in page.form.values()
    assert page.game["running"] and page.game["generation"] >= generation > 0


@pytest.mark.parametrize("part", ["palette=zzz", "world=300x300", "world=512x512"])
def test_a_setting_in_a_link_is_either_in_force_or_named_and_gone(visit, part):
    page = visit(part)
    name, text = part.split("=")
    if name == "world":
        assert page.save_pattern().startswith("x = {}, y = {}".format(*text.split("x")))
        assert "too little memory" in page.views["shortage"]
    else:
        assert name in page.notice and name not in page.form and name not in page.link()


def test_a_size_may_have_a_multiplication_sign(visit):
    page = visit("board=pico&display=neopixel")
    assert page.change_setting("panel", "32\N{MULTIPLICATION SIGN}8") == ""
    assert page.form["panel"] == "32x8"


@pytest.mark.parametrize(
    ("display", "pins"),
    [
        ("", {"scl": "GP3", "sda": "GP2"}),
        ("", {"sda": "GP26", "scl": "GP7"}),
        ("max7219", {"clock": "GP10", "data": "GP11"}),
    ],
)
def test_a_pair_of_pins_can_be_typed_one_at_a_time(visit, display, pins):
    page = visit(f"board=pico&display={display}")
    assert [page.change_setting(*pair) for pair in pins.items()] == ["", ""]
    assert pins.items() <= page.form.items()


def test_a_pin_that_suits_no_pair_gets_a_short_message(visit):
    fault = visit("board=pico").change_setting("scl", "GP2")
    assert "GP3" in fault and len(fault) < 120


@pytest.mark.parametrize("change", [("speed", "20"), ("speed", ""), ("brightness", "40")])
def test_a_run_goes_on_through_a_change_that_does_not_alter_it(visit, change):
    page = visit("board=pico&pattern=glider&speed=30")
    first = page.rows
    page.command("run")
    page.play(1000)
    generation = page.game["generation"]
    page.change_setting(*change)
    page.play(300)
    assert page.game["running"] and page.game["generation"] > generation > 20
    page.command("pause")
    assert page.rows == successor(first, page.game["generation"])


def test_a_patterns_own_rule_and_grid_are_shown_and_can_be_unset(visit):
    page = visit("board=pico")
    page.load_pattern("a.rle", b"x = 3, y = 1, rule = B36/S23:P30,20\n3o!")
    assert all(words in page.notice for words in ("B36/S23", "30x20", "middle", "dead edges"))
    own = {"rule": "B36/S23", "edges": "dead", "world": "30x20"}
    assert own.items() <= page.form.items()
    for name in own:
        page.change_setting(name, "")
        assert name not in page.form
    assert page.save_pattern().startswith("x = 8, y = 8, rule = B3/S23:T8,8")


def test_a_setting_that_overrules_a_pattern_is_named(visit):
    page = visit("board=pico&rule=seeds")
    page.load_pattern("a.rle", b"x = 3, y = 1, rule = B36/S23\n3o!")
    assert "B36/S23" in page.notice and page.form["rule"] == "B2/S"


@pytest.mark.parametrize(
    "way_out", [("use_panel_as_world",), ("reset_settings",), ("command", "clear")], ids=str
)
def test_a_small_world_from_a_file_is_named_and_can_be_left(visit, way_out):
    page = visit("board=matrixportal")
    page.load_pattern("a.rle", b"x = 5, y = 5, rule = B3/S23:T5,5\n2$b3o!")
    assert "5x5" in page.notice and page.views["notice"]["action"] == "use_panel_as_world"
    getattr(page, way_out[0])(*way_out[1:])
    assert page.save_pattern().startswith("x = 64, y = 32")


@pytest.mark.parametrize(("name", "period"), [("pulsar", 3), ("gosper-gun", 30)])
def test_a_famous_pattern_gets_its_own_rule(visit, name, period):
    page = visit("board=matrixportal&rule=highlife")
    page.show_pattern(name)
    assert "Rule B36/S23" in page.notice and "rule" not in page.form
    first = cells_of(page.rows)
    page.command(f"step {period}")
    page.wait(1000)
    assert first <= cells_of(page.rows)


def test_a_file_has_the_limit_that_a_link_has(visit):
    page = visit("seed=7")
    page.load_pattern("big.rle", b"x = 512, y = 512\n" + (b"ob" * 256 + b"$\n") * 511 + b"o!")
    assert "256 KB" in page.notice and "cells" not in page.link()


@pytest.mark.parametrize("board", ["matrixportal", "pico", "microbit"])
def test_the_population_keeps_up_with_the_leds(visit, board):
    page = visit(f"board={board}&seed=7&speed=12&autorun=1")
    seen = set()
    for _ in range(40):
        page.play(33)
        assert page.game["population"] == page.views["frame"]["text"].count("#")
        seen.add(page.game["population"])
    assert len(seen) > 3


def test_the_rules_explain_a_birth_across_the_edge_and_the_drawing_runs_on(visit):
    page = visit("")
    page.draw(TOP_ROW)
    page.command("step")
    assert (2, 4) in cells_of(page.rows) and "edges join" in page.views["rules"]["edges"]
    page.command("run")
    page.play(4000)
    assert page.game["generation"] > 15 and page.game["population"] == 3
    page.change_setting("edges", "dead")
    assert "do not join" in page.views["rules"]["edges"]


def test_the_page_says_when_the_game_sows_a_soup_but_not_when_the_visitor_does(visit):
    page = visit("seed=7&speed=60&autorun=1")
    page.hold("key", "B")
    page.play(100)
    page.hold("key", "")
    page.play(300)
    page.command("seed")
    page.play(600)
    assert "by itself" not in page.hint
    page.play(5000)
    assert "sowed a new soup by itself" in page.hint


def test_the_hints_are_true(visit):
    page = visit("")
    page.command("back")
    assert "as far back as it goes" in page.hint
    page.command("clear")
    page.command("run")
    assert "Nothing is alive" in page.hint
    assert len(page.views["gestures"]) == 6
    page.hold("key", "AB")
    page.play(2300)
    assert "holding B clears" in page.hint
    page.choose_board("waveshare-matrix")
    assert page.views["gestures"] == []
