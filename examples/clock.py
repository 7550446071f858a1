"""A Life clock: the time appears, and Life dissolves it. At night it is dark.

Wire a DS3231 to the board's I2C pins, or to two others that LIFE_SCL and LIFE_SDA name. It shows
dashes while that chip is missing or has lost the time. To set it, put the time in SET_TO, run the
program once, and put None back.
"""

import time

from adafruit_ds3231 import DS3231

from ledlife.kit import Kit

SET_TO = None  # or such as (2030, 1, 31, 18, 45): year, month, day, hour and minute
DAYTIME = range(7, 23)  # hours
CYCLE_SECONDS = 20  # in each, the time stands, and then lives
STANDING_SECONDS = 12

kit = Kit()
if SET_TO:
    DS3231(kit.i2c()).datetime = time.struct_time(SET_TO + (0, 0, -1, -1))  # noqa: RUF005


def read_clock() -> "tuple[str, bool]":
    """Return what to show, and whether Life should be dissolving it."""
    try:
        chip = DS3231(kit.i2c())
        now = chip.datetime
        is_right = not chip.lost_power and now.tm_hour < 24
    except (OSError, RuntimeError, ValueError):  # a loose wire can cause any of these
        is_right = False
    if not is_right:
        return "--:--", False
    if now.tm_hour not in DAYTIME:
        return "", False
    return f"{now.tm_hour:02}:{now.tm_min:02}", now.tm_sec % CYCLE_SECONDS >= STANDING_SECONDS


last_words, was_living, left = None, False, 0
while True:
    words, is_living = read_clock()
    if words != last_words or (was_living and not is_living):
        world = kit.text(words)
    elif is_living and was_living:
        world.step()
    last_words, was_living = words, is_living
    if world.width > kit.width:  # a small panel travels along it
        left = left + 1 if left < world.width else -kit.width
    kit.show(world, at=(left if world.width > kit.width else 0, 0))
    kit.wait(150)
