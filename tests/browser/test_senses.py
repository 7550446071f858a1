"""Shake, sound, notices, and the shim's modules, in the browser."""

import pytest
from playwright.sync_api import expect

from visitor import SCREENS

SHAKER = """from ledlife.kit import Kit
kit = Kit(shake=True)
while kit.wait() == "shake":
    kit.tone(523, 60000)
print("7".rjust(3))
"""
# Notes the pitch and the loudness that the page asks for.
_LISTEN = """() => {
  window.heard = {};
  for (const [name, key] of [["setValueAtTime", "hz"], ["setTargetAtTime", "level"]]) {
    const plain = AudioParam.prototype[name];
    AudioParam.prototype[name] = function (...values) {
      heard[key] = values[0];
      return plain.apply(this, values);
    };
  }
}"""
_COVERED = """() => {
  const notice = document.querySelector("#notice").getBoundingClientRect();
  return [...document.querySelectorAll("header button, main button")].filter((button) => {
    const { left, top, right, bottom } = button.getBoundingClientRect();
    return left < notice.right && right > notice.left && top < notice.bottom && bottom > notice.top;
  }).map((button) => button.textContent);
}"""
_USES_THE_MODULES = """
import analogio, board, keypad, neopixel, pwmio, rainbowio, rtc, storage, time
storage.remount("/", readonly=False)
with open("/log.txt", "w") as file:
    file.write("kept")
pwmio.PWMOut(board.GP1, duty_cycle=1000)
analogio.AnalogIn(board.GP26)
keypad.Keys([board.GP14], value_when_pressed=False)
pixels = neopixel.NeoPixel(board.GP19, 64)
pixels[1] = rainbowio.colorwheel(0)
print(open("/log.txt").read(), rtc.RTC().datetime.tm_year)
time.sleep(60)
"""


def test_code_is_shaken_sounds_is_muted_and_ends_on_a_sad_face(anywhere):
    page = anywhere.page
    page.evaluate(_LISTEN)
    anywhere.type_code(SHAKER)
    anywhere.press("Run my code")
    expect(anywhere["#problems"]).to_contain_text("line 5")
    anywhere.press("Shake")
    page.wait_for_function("heard.hz === 523 && heard.level > 0")
    anywhere.press("Mute")
    assert page.evaluate("heard.level") == 0
    anywhere.press("Mute")
    assert page.evaluate("heard.level") > 0
    anywhere.press("Copy link")
    expect(anywhere["#notice"]).to_contain_text("not your code")
    anywhere.press("A")
    anywhere.sees([".#.#.", ".....", ".....", ".###.", "#...#"])
    expect(anywhere["#fault"]).to_contain_text("rjust")
    assert page.evaluate("heard.level") == 0


def test_the_shims_modules_run_and_examples_are_offered_where_they_can(visitor):
    visitor.open_tab("Code")
    example = visitor["#examples option"].filter(has_text="Shake the board")
    assert example.is_enabled() and "clock" not in visitor["#examples"].text_content()
    visitor.follow("board=pico&display=neopixel")
    expect(example).to_be_disabled()
    expect(visitor["#shake"]).to_be_hidden()
    visitor.type_code(_USES_THE_MODULES)
    visitor.press("Run my code")
    assert visitor["#fault"].text_content() == ""
    expect(visitor["#output"]).to_contain_text("kept 2000")
    visitor.sees([".#......", *["." * 8] * 7])


def test_a_wall_is_drawn_on_by_the_pointer(anywhere):
    anywhere.follow("board=pico&display=neopixel&tiles=1+2>/-+3v&milliamps=2000")
    anywhere.draw([(1, 2), (15, 0), (2, 12), (9, 15)])
    rows = anywhere.rows
    lit = {(x, y) for y, row in enumerate(rows) for x, light in enumerate(row) if light == "#"}
    assert lit == {(1, 2), (15, 0), (9, 15)}


@pytest.mark.parametrize("width", [320, 390, 800])
def test_a_notice_covers_no_button_and_goes_when_the_visitor_moves_on(visitor, width):
    visitor.resize(SCREENS["phone"] | {"width": width}).follow("seed=7&speed=fast")
    visitor.page.evaluate("scrollTo(0, 0)")
    expect(visitor["#notice.bad"]).to_be_visible()
    assert visitor.page.evaluate(_COVERED) == []
    visitor.press("Step")
    expect(visitor["#notice"]).to_be_hidden()
    expect(visitor["#generation"]).to_have_text("1")
