"""The mouse, keyboards of other alphabets, and forced colours."""

import io

from PIL import Image, ImageChops

from oracle import cells_of, successor


def test_a_slow_drag_along_a_diagonal_draws_a_diagonal(anywhere):
    anywhere.follow("board=pico").press("Clear")
    (left, top), (right, bottom) = anywhere.led(0, 0), anywhere.led(7, 7)
    astray = (right - left) / 7 / 4
    anywhere.page.mouse.move(left + astray, top)
    anywhere.page.mouse.down()
    anywhere.page.mouse.move(right + astray, bottom, steps=45)
    anywhere.page.mouse.up()
    anywhere.settle()
    assert cells_of(anywhere.rows) == {(n, n) for n in range(8)}


def test_the_letter_beside_a_button_presses_it(visitor):
    first = visitor.follow("board=pico&seed=7").rows
    cap = visitor.button("A").bounding_box()
    visitor.page.mouse.click(cap["x"] - cap["width"] * 0.6, cap["y"] + cap["height"] / 2)
    visitor.sees(successor(first))


def test_the_a_key_works_in_any_alphabet_and_wherever_it_lies(anywhere):
    first = anywhere.rows
    for key, code in ("q", "KeyA"), ("ф", "KeyA"), ("a", "KeyQ"):
        for kind in "keydown", "keyup":
            anywhere["body"].dispatch_event(kind, {"key": key, "code": code})
    anywhere.press("Step")
    assert anywhere.rows == successor(first, 3)


def test_forced_colours_show_the_cursor_and_the_selected_tab(anywhere):
    def picture(selector):
        return Image.open(io.BytesIO(anywhere[selector].screenshot())).convert("L")

    def border(selector):
        return anywhere[selector].evaluate("tab => getComputedStyle(tab).borderTopWidth")

    anywhere.press("Clear")
    anywhere.page.emulate_media(forced_colors="active")
    try:
        anywhere["#leds"].press("ArrowRight")
        before = picture("#leds")
        anywhere["#leds"].press("ArrowRight")
        assert ImageChops.difference(before, picture("#leds")).getextrema()[1] > 150
        assert (border("#rules-tab"), border("#code-tab")) == ("3px", "0px")
    finally:
        anywhere.page.emulate_media(forced_colors="none")
