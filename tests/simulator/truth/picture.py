import time

import board
import displayio
import framebufferio
import rgbmatrix
from trying import attempt

pins = [getattr(board, f"GP{number}") for number in range(14)]
matrix = rgbmatrix.RGBMatrix(
    width=32, bit_depth=1, rgb_pins=pins[:6], addr_pins=pins[6:9],
    clock_pin=pins[11], latch_pin=pins[12], output_enable_pin=pins[13],
)  # fmt: skip
display = framebufferio.FramebufferDisplay(matrix, rotation=90)
bitmap, palette = displayio.Bitmap(6, 2, 3), displayio.Palette(3)
palette[1], palette[2] = 0xFFFFFF, (255, 0, 0)
palette.make_transparent(0)
for place in (0, 0), (1, 0), (2, 0), (0, 1), (4, 1):
    bitmap[place] = 1
bitmap[11] = 2
print(display.width, display.height, bitmap.bits_per_value, bytes(memoryview(bitmap)), palette[2])
attempt(lambda: bitmap[6, 0])
attempt(bitmap.fill, 4)
attempt(displayio.TileGrid, bitmap, pixel_shader=palette, tile_width=4)

group, inner = displayio.Group(), displayio.Group(scale=2, x=1, y=10)
tiles = displayio.TileGrid(bitmap, pixel_shader=palette, width=3, tile_width=3, x=2, y=1)
tiles[1] = 1
turned = displayio.TileGrid(bitmap, pixel_shader=palette, x=1, y=1)
turned.transpose_xy = turned.flip_x = True
inner.append(turned)
group.append(tiles)
group.append(inner)
attempt(group.append, tiles)
attempt(group.append, bitmap)
display.root_group = group
time.sleep(0.3)
print(len(group), bool(displayio.Group()))
