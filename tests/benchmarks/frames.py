"""Times whole frames on a Pico, through the real drivers. Nothing need be plugged in."""

import gc
import random

import displayio
import microcontroller
from timing import GENERATIONS, bytes_for, microseconds_for, print_table, random_cells

from ledlife.game.evolution import Evolution
from ledlife.picture.view import View
from ledlife.rule import LIFE, Rule
from ledlife.system import memory
from ledlife.system.loop import Loop

SCAN_US = 4170
STAGE_MS = 17
GAME_BYTES = 20_000  # the heap that a display leaves for the game's code, which is not loaded here
LOOK = {"palette": "fire", "trail": 2}
FADE = dict(LOOK, fade=200)
RICHEST = {
    "palette": "ff0000 ff8000 ffb400 00ff00 00c0ff 0000ff b400ff ff00b4", "trail": 4, "fade": 200,
}  # fmt: skip
AMPLE = {"milliamps": 1000}  # `ledlife flash` asks for no less at 128x64
CASES = (  # the largest come first, while the heap is whole
    ("HUB75 128x64", "hub75", (128, 64), AMPLE),
    ("  palette and trail", "hub75", (128, 64), dict(LOOK, **AMPLE)),
    ("  and a fade", "hub75", (128, 64), dict(FADE, **AMPLE)),
    ("HUB75 64x32", "hub75", (64, 32), {}),
    ("  palette and trail", "hub75", (64, 32), LOOK),
    ("  and a fade", "hub75", (64, 32), FADE),
    ("  8 colours, the longest trail, a fade", "hub75", (64, 32), RICHEST),
    ("WS2812 16x16, palette, trail and fade", "neopixel", (16, 16), dict(FADE, data="GP20")),
    ("WS2812 32x32, the same", "neopixel", (32, 32), dict(FADE, data="GP21", milliamps=2000)),
    ("MAX7219 32x8", "max7219", (32, 8), {}),
)


def milliseconds_for(work, turn):
    # WS2812s need a rest. A HUB75 frame waits for a scan to end, so start all through one.
    microcontroller.delay_us(SCAN_US + SCAN_US * turn // GENERATIONS)
    return microseconds_for(work) / 1000


def fill_with_soup(canvas):
    random.seed(1)
    for y in range(canvas.height):
        canvas.add_row(y, bytes(random_cells((canvas.width, 1))))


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
    """Return a row: the milliseconds of a frame, a later stage and sending, and bytes allocated."""
    gc.collect()
    screen, leds = open_screen(dict(settings, display=name, panel=size, native=is_native))
    memory.unload()  # as the game does, and a 128x64 panel needs the room
    evolution = Evolution(screen.orientation, View(screen).update, 0)
    grid = size[0], size[1], True
    evolution.open(grid, True)
    evolution.start("", fill_with_soup, Rule(LIFE), grid)

    def frame():
        evolution.advance()
        evolution.has_ended()

    def stage():
        screen.display.tick(STAGE_MS)

    jobs = (frame, stage, leds.send) if hasattr(leds, "send") else (frame,)
    totals = [0] * 3
    for turn in range(GENERATIONS):
        for index, job in enumerate(jobs):
            totals[index] += milliseconds_for(job, turn) / GENERATIONS
    allocated = bytes_for(frame) + bytes_for(stage)
    displayio.release_displays()  # or its scan would take time from what follows
    figures = [f"{total:.1f}" if total else "" for total in totals]
    return [label, figures[0], figures[1] if "fade" in settings else "", figures[2], str(allocated)]


def main(engine, cases=CASES):
    spare_bytes = memory.spare_bytes
    memory.spare_bytes = lambda: spare_bytes() + GAME_BYTES
    rows = [measure(engine == "Native", *case) for case in cases]
    print_table([engine + ": milliseconds", "Frame", "Stage", "Sending", "Bytes"], rows)
