"""Times whole frames on a Pico, through the real drivers. Nothing need be plugged in."""

import gc
import random
import time

from timing import GENERATIONS, bytes_for, microseconds_for, print_table, random_soup, sow

from ledlife.boards import wiring
from ledlife.cycles import CycleWatch
from ledlife.view import Screen

LOOK = {"palette": "fire", "trail": 2}
CASES = (
    ("HUB75 128x64, palette and trail", "hub75", (128, 64), LOOK),
    ("HUB75 64x32", "hub75", (64, 32), {}),
    ("HUB75 64x32, palette and trail", "hub75", (64, 32), LOOK),
    ("HUB75 64x32, palette, trail and fade", "hub75", (64, 32), dict(LOOK, fade=200)),
    ("WS2812 16x16, palette and trail", "neopixel", (16, 16), LOOK),
    ("WS2812 32x32, palette, trail and fade", "neopixel", (32, 32), dict(LOOK, fade=200)),
    ("MAX7219 32x8", "max7219", (32, 8), {}),
)
# A display keeps its pins until the program ends, so each gets others.
free_pins = {
    "neopixel": [{"data": pin} for pin in ("GP14", "GP15", "GP16", "GP20")],
    "max7219": [
        {"clock": "GP18", "data": "GP19", "select": "GP17"},
        {"clock": "GP26", "data": "GP27", "select": "GP28"},
    ],
}


def mean_milliseconds(work):
    total = 0
    for _ in range(GENERATIONS):
        time.sleep(0.004)  # as the game does; WS2812s would otherwise wait for the last frame
        total += microseconds_for(work)
    return total / GENERATIONS / 1000


def measure(name, size, look):
    """Return the milliseconds of a frame and of sending alone, and the bytes allocated."""
    settings = dict(look, display=name, panel=size)
    if name in free_pins:
        settings.update(free_pins[name].pop())
    gc.collect()
    display = wiring.open_display(settings)
    if (display.width, display.height) != size:
        raise AssertionError("another display was opened")
    view = Screen(display, 0, False, 0, lambda: None).open((display.width, display.height, True))
    random.seed(1)
    world = sow(view.world, random_soup(size))
    watch = CycleWatch(world)
    view.draw()

    def frame():
        world.step()
        view.draw(True)
        watch.has_ended()

    whole = mean_milliseconds(frame)
    sending = f"{mean_milliseconds(display.send):.1f}" if hasattr(display, "send") else ""
    return f"{whole:.1f}", sending, str(bytes_for(frame))


def main(engine):
    rows = [[label] + list(measure(name, size, look)) for label, name, size, look in CASES]
    print_table([engine + ": milliseconds", "Frame", "Sending", "Bytes"], rows)
