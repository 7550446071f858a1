"""Whatever replaces a drawing, a board or a setting can be taken back."""

import pytest

from ledlife_tools.web.app.links import read_link
from oracle import cells_of, rows_of, successor

pytestmark = pytest.mark.slow

CORNER = {(0, 0), (1, 0), (2, 0), (0, 1)}
PANEL = "board=pico&display=neopixel&panel=16x16&data=GP2&button_a=GP10&palette=fire&speed=8"


def tap(page, x, y):
    page.begin_stroke(x, y)
    page.end_stroke()


def drawing_of(page):
    return set(read_link(page.link())[0].drawing.cells)


REPLACEMENTS = {
    "clear": lambda page: page.command("clear"),
    "paste": lambda page: page.load_pattern("pasted text", b"2o$2o!"),
    "paste of more": lambda page: page.load_pattern("t", b"x = 8, y = 8\n4o$o!"),
    "paste of less": lambda page: page.load_pattern("t", b"x = 8, y = 8\n3o!"),
    "glider": lambda page: (page.show_pattern("glider"), tap(page, 7, 7)),
    "play": lambda page: (page.command("run"), page.play(900), tap(page, 5, 5)),
    "console": lambda page: page.send("draw 3o!"),
}


@pytest.mark.parametrize("way", REPLACEMENTS)
def test_a_replaced_drawing_is_set_aside_and_comes_back(visit, way):
    page = visit("board=pico")
    page.draw(CORNER)
    assert "replaced" not in page.views
    REPLACEMENTS[way](page)
    replacement = page.rows
    assert set(read_link(page.views["replaced"]["link"])[0].drawing.cells) == CORNER
    assert not page.views["replaced"]["isPassing"]
    page.undo()
    assert drawing_of(page) == CORNER
    page.redo()
    assert page.rows == replacement and not page.views["history"]["canRedo"]


def drag(page):
    page.begin_stroke(0, 7)
    page.continue_stroke(3, 7)
    page.end_stroke()


@pytest.mark.parametrize(
    ("make", "is_passing"),
    [
        (lambda page: tap(page, 7, 7), True),
        (lambda page: (page.command("step"), tap(page, 7, 7)), True),
        (lambda page: (page.command("seed 3"), tap(page, 7, 7)), True),
        (lambda page: (tap(page, 7, 7), tap(page, 7, 0)), False),
        (drag, False),
        (lambda page: (tap(page, 7, 7), page.load_pattern("t", b"3o!")), False),
    ],
    ids=["gallery", "later", "soup", "drawn on", "dragged", "pasted"],
)
def test_only_one_tap_on_a_world_that_the_game_made_is_a_passing_state(visit, make, is_passing):
    page = visit("board=pico&pattern=glider")
    make(page)
    made = page.link()
    page.command("clear")
    assert (page.views["replaced"]["link"], page.views["replaced"]["isPassing"]) == (
        made,
        is_passing,
    )


def test_a_flip_or_a_stroke_on_the_drawing_sets_nothing_aside(visit):
    page = visit("board=pico")
    page.draw(CORNER)
    page.send("flip 5 5")
    drag(page)
    assert len(drawing_of(page)) == len(CORNER) + 5 and "replaced" not in page.views


def test_the_consoles_brightness_is_a_setting(visit):
    page = visit("board=pico&brightness=40")
    for line in " Brightness  5", "brightness 101", "brightness":
        page.send(line)
    assert page.form["brightness"] == "5" and "brightness=5&" in page.link()
    page.undo()
    assert page.form["brightness"] == "40"


def test_each_stroke_is_a_step_and_a_new_one_ends_redo(visit):
    page = visit("board=pico")
    page.draw([(0, 0)])
    page.begin_stroke(0, 2)
    page.continue_stroke(3, 2)
    page.end_stroke()
    page.command("step")
    page.undo()
    assert cells_of(page.rows) == {(0, 0)}
    tap(page, 5, 5)
    page.redo()
    assert cells_of(page.rows) == {(0, 0), (5, 5)}


def test_a_drag_of_the_slider_is_one_step(visit):
    page = visit("speed=2")
    for notch in range(4, 8):
        page.set_speed(notch)
    page.undo()
    assert page.game["speed"] == 2 and not page.views["history"]["canUndo"]


@pytest.mark.parametrize("text", [b"...", b"", b"  \n", b"x = 3, y = 3\n!", b"see you at five"])
def test_text_that_is_no_pattern_changes_nothing(visit, text):
    page = visit("board=pico")
    page.draw(CORNER)
    before = page.link()
    page.load_pattern("pasted text", text)
    assert page.views["notice"]["isBad"] and page.link() == before


@pytest.mark.parametrize("name", ["pico", "pico-w"])
def test_a_board_of_the_same_kind_keeps_every_setting(visit, name):
    page = visit(PANEL)
    before = page.form
    page.choose_board(name)
    assert (page.notice, page.form) == ("", before)


@pytest.mark.parametrize(
    ("steps", "named", "kept"),
    [
        ([("reset_settings",)], "All settings", set()),
        ([("choose_board", "microbit")], "Data pin GP2", {"display", "palette", "speed"}),
        ([("show_pattern", "gosper-gun")], "Display neopixel", {"palette", "speed"}),
        (
            [("load_pattern", "row.rle", b"40o!"), ("use_bigger_board",)],
            "Panel size 16x16",
            {"palette", "speed"},
        ),
        ([("change_setting", "display", "")], "Data pin GP2", {"button_a", "speed"}),
    ],
    ids=["reset", "board", "gallery", "bigger", "display"],
)
def test_lost_settings_are_named_and_undo_brings_them_back(visit, steps, named, kept):
    page = visit(PANEL)
    before = page.link()
    for action, *values in steps:
        getattr(page, action)(*values)
    assert named in page.notice and page.views["notice"]["action"] == "undo"
    assert kept <= page.form.keys() and "data" not in page.form
    assert page.views["replaced"]["link"] == before
    page.undo()
    assert page.link() == before


@pytest.mark.parametrize("change", [("panel", "32x16"), ("rotation", "90")])
def test_a_world_that_the_panel_outgrows_is_named(visit, change):
    page = visit("board=pico&display=neopixel&panel=16x8&world=20x10")
    assert page.change_setting(*change) == ""
    assert "World size 20x10" in page.notice and "world" not in page.form


@pytest.mark.parametrize("board", ["waveshare-matrix", "xiao"])
def test_a_paused_page_stays_paused_on_a_board_that_runs_by_itself(visit, board):
    page = visit(f"board={board}")
    assert page.game["running"]
    page.draw(CORNER)
    again = visit(page.link())
    page.change_setting("brightness", "50")
    for each in page, again:
        each.play(600)
        assert cells_of(each.rows) == CORNER and not each.game["running"]
    assert "autorun" not in read_link(page.link())[0].settings  # the real board still runs
    page.command("run")
    assert visit(page.link()).game["running"]


@pytest.mark.parametrize("lines", [["seed 9"], ["seed 9", "step 2"], ["step 2"], ["seed 9", "run"]])
def test_a_new_rule_leaves_the_drawing_alone(visit, lines):
    page = visit("board=pico")
    page.draw(CORNER)
    for line in [*lines, "rule B36/S23", "pause"]:
        page.send(line)
    assert drawing_of(page) == CORNER and page.form["rule"] == "B36/S23"
    assert visit(page.link()).rows == page.rows


def test_a_link_replays_every_change_of_rule(visit):
    page = visit("board=pico&seed=7")
    expected = page.rows
    for rule in "B2/S", "B36/S23", "B3/S012345678":
        page.send(f"rule {rule}")
        page.send("step 2")
        expected = successor(expected, 2, rule=rule)
    assert visit(page.link()).rows == expected


@pytest.mark.parametrize(
    ("away", "back"),
    [
        (("choose_board", "matrixportal"), ("choose_board", "feather")),
        (("choose_board", "microbit"), ("choose_board", "feather")),
        (("change_setting", "rotation", "90"), ("change_setting", "rotation", "")),
        (("change_setting", "world", "30x30"), ("change_setting", "world", "")),
    ],
    ids=["larger", "smaller", "rotation", "world"],
)
def test_a_drawing_comes_back_to_its_corner_even_after_a_reload(visit, away, back):
    page = visit("board=feather")
    page.draw(CORNER)
    getattr(page, away[0])(*away[1:])
    assert len(cells_of(page.rows)) == len(CORNER)
    page = visit(page.link())
    getattr(page, back[0])(*back[1:])
    assert page.rows == rows_of(CORNER, (16, 8))


def test_a_drawing_in_a_link_of_release_df16348_waits_to_be_played(visit):
    cells = "q1CwVbDQUaiEUEWlOalAlpOxfrCRsVWAhY4FV5JxviIXAA"
    page = visit(f"board=xiao&edges=dead&pattern=drawing.rle&cells={cells}")
    page.play(600)
    assert cells_of(page.rows) == {(1, 0), (2, 0), (3, 0)}
