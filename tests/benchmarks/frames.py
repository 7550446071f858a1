"""Times whole frames on a Pico, through the real drivers. Nothing need be plugged in."""

import gc
import random

import displayio
import microcontroller
from timing import GENERATIONS, bytes_for, microseconds_for, print_table, random_cells, sow

from ledlife.game.evolution import Evolution
from ledlife.picture.view import View
from ledlife.rule import LIFE, Rule
from ledlife.system.loop import Loop
from ledlife.system.memory import unload

SCAN_US = 4170
LOOK = {"palette": "fire", "trail": 2}
FADE = dict(LOOK, fade=200)
CASES = (
    ("HUB75 128x64, palette and trail", "hub75", (128, 64), LOOK),  # while the heap is whole
    ("HUB75 64x32", "hub75", (64, 32), {}),
    ("HUB75 64x32, palette and trail", "hub75", (64, 32), LOOK),
    ("HUB75 64x32, palette, trail and fade", "hub75", (64, 32), FADE),
    ("WS2812 16x16, palette and trail", "neopixel", (16, 16), dict(LOOK, data="GP20")),
    ("WS2812 32x32, palette, trail and fade", "neopixel", (32, 32), dict(FADE, data="GP21")),
    ("MAX7219 32x8", "max7219", (32, 8), {}),
)


def mean_milliseconds(work):
    total = 0
    for turn in range(GENERATIONS):
        # WS2812s need a rest. A HUB75 frame waits for a scan to end, so start all through one.
        microcontroller.delay_us(SCAN_US + SCAN_US * turn // GENERATIONS)
        total += microseconds_for(work)
    return total / GENERATIONS / 1000


class Soup:
    name = ""

    def fill(self, canvas):
        random.seed(1)
        sow(canvas.world, random_cells((canvas.width, canvas.height)))


def open_screen(settings):
    """Open a display as the game does. Return its screen, and the LEDs behind any painter."""
    from ledlife.system.settings import DEFAULTS

    wiring, driver = [
        __import__("ledlife." + name, None, None, ("*",))
        for name in ("system.wiring", "displays." + settings["display"])
    ]
    create, opened = driver.create, []
    driver.create = lambda setup: opened.append(create(setup)) or opened[-1]
    wiring.load_settings = lambda folder: dict(DEFAULTS, **settings)
    screen = Loop("", ()).screen
    driver.create = create
    if screen.size != settings["panel"]:
        raise AssertionError("another display was opened")
    return screen, opened[-1]


def measure(is_native, label, name, size, settings):
    """Return a row: the milliseconds of a frame and of sending alone, and the bytes allocated."""
    gc.collect()
    screen, leds = open_screen(dict(settings, display=name, panel=size, native=is_native))
    unload()  # as the game does, and a 128x64 panel needs the room
    evolution, grid = (
        Evolution(screen.orientation, View(screen).update, 0),
        (size[0], size[1], True),
    )
    evolution.open(grid, True)
    evolution.start(Soup(), Rule(LIFE), grid)

    def frame():
        evolution.advance()
        evolution.has_ended()

    whole = mean_milliseconds(frame)
    sending = f"{mean_milliseconds(leds.send):.1f}" if hasattr(leds, "send") else ""
    allocated = bytes_for(frame)
    displayio.release_displays()  # or its scan would take time from what follows
    return [label, f"{whole:.1f}", sending, str(allocated)]


def main(engine):
    rows = [measure(engine == "Native", *case) for case in CASES]
    print_table([engine + ": milliseconds", "Frame", "Sending", "Bytes"], rows)
