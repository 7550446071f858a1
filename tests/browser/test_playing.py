"""The board, its buttons, drawing, patterns and the console."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from oracle import cells_of, rows_of, successor

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def shape_of(rows):
    cells = cells_of(rows)
    left, top = map(min, zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


def test_the_board_starts_lit_and_paused(visitor, boot):
    first = boot("microbit", {"seed": 7}).look().rows
    visitor.sees(first)
    visitor.page.wait_for_timeout(700)
    visitor.settle()
    assert visitor.rows == first
    expect(visitor["#generation"]).to_have_text("0")
    expect(visitor["#population"]).to_have_text(str(len(cells_of(first))))


def test_the_screen_lights_the_leds_that_the_text_names(visitor):
    visitor.follow("board=pico&seed=7&rotation=90")
    screen = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
    bright = {
        (x, y) for x in range(8) for y in range(8) if screen.getpixel(visitor.led(x, y))[0] > 220
    }
    assert bright == cells_of(visitor.rows) != set()


def test_a_link_with_autorun_runs(visitor):
    visitor.follow("pattern=glider&autorun=1")
    expect(visitor["#generation"]).not_to_have_text("0")
    expect(visitor.button("Pause")).to_be_visible()


@pytest.mark.parametrize(
    "tap",
    [
        lambda visitor: visitor.button("A").click(),
        lambda visitor: visitor.button("A").tap(),
        lambda visitor: visitor.page.keyboard.press("a"),
        lambda visitor: visitor.button("A").press("Space"),
        lambda visitor: visitor.button("A").press("Enter"),
        lambda visitor: visitor.button("A").evaluate("button => button.click()"),
    ],
    ids=["mouse", "touch", "key", "space", "enter", "screen reader"],
)
def test_a_tap_on_a_is_one_generation(visitor, tap):
    first = visitor.rows
    tap(visitor)
    visitor.sees(successor(first))
    visitor.press("Step")
    assert visitor.rows == successor(first, 2)


def test_holding_a_runs_and_holding_b_goes_back(visitor):
    first = visitor.follow("pattern=glider").rows
    visitor.button("A").hover()
    visitor.page.mouse.down()
    expect(visitor["#generation"]).to_have_text(re.compile("[2-9]"))
    visitor.page.mouse.up()
    visitor.page.keyboard.down("b")
    expect(visitor["#generation"]).to_have_text("0")
    visitor.page.keyboard.up("b")
    visitor.sees(first)


def test_a_and_b_together_bring_the_next_pattern(visitor):
    visitor.press("A+B")
    expect(visitor.page).to_have_url(re.compile("pattern=block"))
    visitor.page.keyboard.press("a+b")
    expect(visitor.page).to_have_url(re.compile("pattern=beehive"))


def test_step_back_play_and_restart(visitor):
    first = visitor.follow("board=matrixportal&seed=7").rows
    for name, generation in ("Step", 1), ("Step", 2), ("Back", 1):
        visitor.press(name)
        visitor.sees(successor(first, generation))
    visitor.press("Play")
    expect(visitor["#generation"]).not_to_have_text("1")
    visitor.press("Pause")
    visitor.sees(successor(first, int(visitor["#generation"].text_content())))
    expect(visitor["#population"]).to_have_text(str(len(cells_of(visitor.rows))))
    visitor.press("Restart")
    visitor.sees(first)


def test_a_click_lights_that_very_led_however_the_panel_is_mounted(visitor):
    visitor.follow("board=feather&rotation=90&mirror=1&world=20x20").draw(GLIDER)
    visitor.sees(rows_of(GLIDER, (16, 8)))


def test_a_fast_drag_leaves_no_gap(visitor):
    visitor.press("Clear")
    visitor.page.mouse.move(*visitor.led(0, 1))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.led(4, 1))
    visitor.page.mouse.up()
    visitor.page.touchscreen.tap(*visitor.led(2, 3))
    visitor.sees([".....", "#####", ".....", "..#..", "....."])


def test_drawing_by_keyboard_is_spoken(visitor):
    visitor.draw([(0, 0)])
    for key in "ArrowLeft", "ArrowDown", "Space":
        visitor["#leds"].press(key)
    visitor.sees(rows_of({(0, 0), (4, 1)}, (5, 5)))
    expect(visitor["#spoken"]).to_have_text("Column 5, row 2: lit")


def test_the_gallery_has_previews_and_moves_to_a_board_with_room(visitor):
    visitor.open_tab("Patterns")
    assert visitor["#pattern-glider img"].evaluate("async i => (await i.decode(), i.naturalWidth)")
    visitor["#pattern-glider"].click()
    expect(visitor["#pattern-glider"]).to_have_attribute("aria-current", "true")
    assert shape_of(visitor.rows) == GLIDER
    visitor["#pattern-gosper-gun"].click()
    expect(visitor["#population"]).to_have_text("36")
    assert len(cells_of(visitor.rows)) == 36


def drop(visitor, name, text):
    transfer = visitor.page.evaluate_handle(
        """([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        }""",
        [name, text],
    )
    visitor["#stage"].dispatch_event("drop", {"dataTransfer": transfer})


def test_patterns_are_dropped_pasted_and_saved(visitor):
    drop(visitor, "ship.cells", "\ufeff!Name: ship\r\n.O.\r\n..O\r\nOOO\r\n")
    expect(visitor.page).to_have_url(re.compile("cells="))
    assert shape_of(visitor.rows) == GLIDER
    visitor.page.evaluate("navigator.clipboard.writeText('3o!')")
    visitor.page.keyboard.press("ControlOrMeta+v")
    expect(visitor["#population"]).to_have_text("3")
    visitor.open_tab("Patterns")
    visitor["#pasted"].fill("x = 2, y = 2\n2o$2o!")
    visitor.press("Show it")
    expect(visitor["#population"]).to_have_text("4")
    assert visitor.download("Save as a file") == b"x = 5, y = 5, rule = B3/S23:T5,5\n$b2o$b2o!\n"


def test_a_pattern_that_is_too_large_offers_a_bigger_board(visitor):
    first = visitor.rows
    drop(visitor, "<b>row</b>.rle", "x = 12, y = 1\n12o!")
    expect(visitor["#notice-text"]).to_contain_text("<b>row</b>.rle is 12x1 cells")
    assert visitor.rows == first
    visitor.press("Use a bigger board")
    expect(visitor["#leds"]).to_contain_text("#" * 12)


def test_the_console_answers_and_typing_presses_no_button(visitor):
    first = visitor.rows
    visitor.open_tab("Console")
    for line in "step 2", "back", "<i>ab</i>", "status":
        visitor["#command"].press_sequentially(line + "\n")
    expect(visitor["#log"]).to_contain_text(re.compile("<i>ab</i>error: .*generation=1 "))
    assert visitor.rows == successor(first)
