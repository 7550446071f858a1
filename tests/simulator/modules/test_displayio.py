"""A bitmap with a palette, on a MatrixPortal's panel."""

import random

import pytest

from ledlife_sim.modules import bitmaptools
from ledlife_sim.modules.bitmap import Bitmap

PROGRAM = """
import board, displayio, framebufferio, rgbmatrix, time
displayio.release_displays()
lines = board.MTX_ADDRESS[:4]
matrix = rgbmatrix.RGBMatrix(width=64, bit_depth=1, addr_pins=lines, **board.MTX_COMMON)
display = framebufferio.FramebufferDisplay(matrix, auto_refresh={})
bitmap, palette = displayio.Bitmap(64, 32, 2), displayio.Palette(2)
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
bitmap[5, 3], palette[1] = 1, 0xFF0000
time.sleep(1)
palette[1] = 0x0000FF
display.refresh()
time.sleep(1)
"""


def lit_channels(machine):
    rows = machine.look().pixels
    return {
        (x, y, name)
        for y, row in enumerate(rows)
        for x, colour in enumerate(row)
        for name, level in zip("RGB", colour, strict=True)
        if level
    }


@pytest.mark.parametrize(("auto_refresh", "at_first"), [(True, {(5, 3, "R")}), (False, set())])
def test_a_change_shows_at_the_next_refresh(boot, auto_refresh, at_first):
    machine = boot("matrixportal", code=PROGRAM.format(auto_refresh))
    machine.wait(500)
    assert lit_channels(machine) == at_first
    machine.wait(1000)
    assert lit_channels(machine) == {(5, 3, "B")}


def test_an_animation_that_never_sleeps_lets_time_pass(boot):
    setup = PROGRAM.format(True).partition("time.sleep")[0]
    code = setup + "for place in range(64 * 32): bitmap[place] = 1\nwhile True: bitmap[0] = 1"
    machine = boot("matrixportal", code=code)
    machine.wait(100)
    assert len(lit_channels(machine)) == 64 * 32


@pytest.mark.parametrize("colours", [2, 4, 16, 256, 65_536])
@pytest.mark.parametrize("width", [5, 32])
def test_bitmaptools_at_every_depth(colours, width):
    chance = random.Random(0)
    source, target = Bitmap(width, 3, colours), Bitmap(width, 3, colours)
    values = [chance.choice((0, 1, colours - 1)) for _ in range(3 * width)]
    for index, value in enumerate(values):
        source.put(index, value)
    target.fill(1)
    bitmaptools.blit(target, source, 0, 0, skip_source_index=0)
    bitmaptools.replace_color(target, 1, 0)
    bitmaptools.fill_region(target, 0, 0, 2, 1, 1)
    bitmaptools.arrayblit(target, bytes([1, 0]), 2, 0, 4, 1)
    bitmaptools.blit(target, source, 4, 0, x1=1, y1=2, x2=2)
    expected = [0 if value == 1 else value for value in values]
    expected[:5] = 1, 1, 1, 0, values[2 * width + 1]
    assert [target.value_at(index) for index in range(3 * width)] == expected
