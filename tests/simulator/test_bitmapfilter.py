"""`bitmapfilter`, `bitops` and `arrayblit`. The answers are CircuitPython 10.2.1's."""

from rigs import printed, program

PROGRAM = """
import bitmapfilter, bitmaptools, bitops, displayio, struct
bitmap, mask = displayio.Bitmap(32, 1, 65536), displayio.Bitmap(32, 1, 2)
palette = displayio.Palette(256)
for luma in range(256):
    palette[luma] = luma << 16 | (255 - luma) << 8 | luma * 7 & 255
struct.pack_into("<6H", bitmap, 0, 0, 0xFFFF, 0x1234, 0x00F8, 0xE007, 0x1F00)
bitmapfilter.false_color(bitmap, palette)
print(*memoryview(bitmap)[:6])
memoryview(mask)[0] = 0b10100000
bitmapfilter.false_color(bitmap, palette, mask)
print(*memoryview(bitmap)[:6])
octets = displayio.Bitmap(4, 3, 256)
bitmaptools.arrayblit(octets, memoryview(bitmap)[1:], 1, 1, 3, 3)
print(*memoryview(octets))
spread = bitops.bit_transpose(bytes([0xC1, 2, 0x41, 0]), bytearray(17), 2)
print(*spread)
for call in (
    lambda: bitmapfilter.false_color(octets, palette),
    lambda: bitmapfilter.false_color(bitmap, displayio.Palette(255)),
    lambda: bitmapfilter.false_color(memoryview(bitmap), palette),
    lambda: bitmaptools.arrayblit(octets, bytes(11), 0, 0, 4, 3),
    lambda: bitmaptools.arrayblit(octets, bytes(99), 0, 0, 5, 3),
):
    try:
        call()
    except Exception as error:
        print(type(error).__name__)
"""


def test_it_does_what_a_board_does(boot):
    assert printed(boot("pico", files=program(PROGRAM)).settle()) == [
        "57351 8184 40556 41293 17043 6431", "57351 47980 40556 61571 48492 53154",
        "0 0 0 0 0 108 108 0 0 131 108 0", "1 3 0 0 0 0 0 3 0 0 0 0 0 0 1 0 0",
        "ValueError", "ValueError", "TypeError", "IndexError", "ValueError",
    ]  # fmt: skip
