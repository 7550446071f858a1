"""A phone: what a finger can hit, and that scrolling and pinching change nothing."""

import pytest
from playwright.sync_api import expect

from oracle import cells_of, rows_of, successor
from visitor import SCREENS, Visitor

UPRIGHT = SCREENS["phone"]
SIDEWAYS = [{"width": 844, "height": 390}, {"width": 932, "height": 430}]

_SCROLL_ENDS = """async () => {
  const place = () => [scrollY, desk.scrollLeft, desk.scrollTop].join();
  for (let still = 0, last; still < 5; last = place()) {
    await new Promise(requestAnimationFrame);
    still = place() === last ? still + 1 : 0;
  }
}"""


class Phone(Visitor):
    """Its touches go through the browser's own recognition of scrolls and pinches."""

    def __init__(self, browser, address):
        super().__init__(browser, address, viewport=UPRIGHT, has_touch=True, is_mobile=True)
        self.device = self.context.new_cdp_session(self.page)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def swipe(self, *fingers, steps=8):
        """Each finger is where it starts, and how far it goes across and down."""
        self.touch("touchStart", *(start for start, _, _ in fingers))
        for share in (step / steps for step in range(1, steps + 1)):
            self.touch("touchMove", *((x + a * share, y + d * share) for (x, y), a, d in fingers))
        self.touch("touchEnd")
        self.page.evaluate(_SCROLL_ENDS)
        self.settle()

    def tap(self, point):
        self.page.touchscreen.tap(*point)
        self.settle()

    def middle(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def scrolled(self):
        """Return how far the page has scrolled, and go back to its top."""
        return self.page.evaluate("(() => { const y = scrollY; scrollTo(0, 0); return y; })()")

    @property
    def pitch(self):
        return self["#leds"].bounding_box()["width"] / len(self.rows[0])


@pytest.fixture(scope="module")
def _phone(browser, address):
    phone = Phone(browser, address).arrive()
    yield phone
    phone.context.close()


@pytest.fixture
def phone(_phone):
    _phone.device.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
    _phone.resize(UPRIGHT).follow("seed=7").scrolled()
    yield _phone
    assert _phone.errors == []


@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_the_leds_fill_the_width_and_a_rolling_finger_lights_one(phone, board):
    phone.follow(f"board={board}").press("Clear")
    assert phone["#leds"].bounding_box()["width"] > 0.85 * UPRIGHT["width"]
    x, y = phone.led(1, 1)
    phone.swipe(((x + phone.pitch / 2 - 2, y), 4, 0), steps=2)
    assert cells_of(phone.rows) == {(1, 1)}


def test_a_swipe_from_the_leds_or_a_button_scrolls_and_changes_nothing(phone):
    first = phone.rows
    for start in phone.led(2, 4), *map(phone.middle, ["A", "B", "A+B"]):
        for across in 0, 60:
            phone.swipe((start, across, -120))
            assert phone.scrolled() > 0 and phone.rows == first


def test_fingers_tap_hold_and_press_together(phone):
    first = phone.rows
    phone.tap(phone.middle("A"))
    phone.sees(successor(first))
    phone.touch("touchStart", phone.middle("B"))
    phone.sees(first)
    phone.touch("touchEnd")
    phone.follow("pattern=block")
    phone.touch("touchStart", phone.middle("A"), phone.middle("B"))
    phone.touch("touchEnd")
    phone.page.wait_for_url("**pattern=beehive*")


def test_a_finger_draws_sideways_and_with_the_pen_in_any_direction(phone):
    phone.press("Clear")
    phone.swipe((phone.led(0, 0), 4 * phone.pitch, 5))
    row = {(x, 0) for x in range(5)}
    assert cells_of(phone.rows) == row
    phone.press("Drag draws")
    phone.swipe((phone.led(0, 4), 3 * phone.pitch, -3 * phone.pitch), steps=20)
    phone.press("Drag draws")
    assert cells_of(phone.rows) == row | {(0, 4), (1, 3), (2, 2), (3, 1)}


@pytest.mark.parametrize("has_pen", [False, True])
def test_a_pinch_zooms_and_never_draws(phone, has_pen):
    first = phone.follow("board=matrixportal&seed=7").rows
    phone["#pen"].evaluate("(pen, isOn) => { pen.ariaPressed = isOn; }", has_pen)
    phone.swipe((phone.led(26, 16), -80, 0), (phone.led(38, 16), 80, 0))
    phone["#pen"].evaluate("pen => { pen.ariaPressed = false; }")
    assert phone.page.evaluate("visualViewport.scale") > 1 and phone.rows == first


def test_every_corner_of_a_large_panel_can_be_hit(phone):
    phone.follow("board=matrixportal").press("Clear")
    corners = {(0, 0), (63, 0), (0, 31), (63, 31)}
    for corner in corners:
        phone.tap(phone.led(*corner))  # LEDs this small are not flipped, but brought closer
        assert phone.pitch >= 28
        phone.tap(phone.led(*corner))
        phone.press("Zoom out")
    phone.sees(rows_of(corners, (64, 32)))
    phone.press("Zoom in")
    phone.press("Zoom in")
    assert phone.pitch == 44
    before = phone.led(32, 16)
    phone.swipe((before, -100, 0))
    assert phone.led(32, 16)[0] < before[0] and cells_of(phone.rows) == corners


@pytest.mark.parametrize("board", ["microbit", "pico", "matrixportal"])
def test_the_leds_and_play_are_in_view_whichever_way_it_is_turned(phone, board):
    phone.follow(f"board={board}")
    for screen in UPRIGHT | {"height": 664}, *SIDEWAYS:
        phone.resize(screen).scrolled()
        for part in phone["#leds"], phone["#play"], phone.button("A"):
            expect(part).to_be_in_viewport(ratio=0.99)
