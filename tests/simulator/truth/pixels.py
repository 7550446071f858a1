from adafruit_pixelbuf import PixelBuf
from trying import attempt


class Strip(PixelBuf):
    def _transmit(self, buffer):
        print(bytes(buffer))


def put(strip, index, value):
    strip[index] = value
    return strip[index]


strip = Strip(2, byteorder="GRB", brightness=0.3, auto_write=True)
for colour in ((255, 100, 7), (256, -5, 0), (1, 2, 3, 4), [9.9, -1.5, 300.0], 255.0, "red", (1, 2)):
    attempt(put, strip, -1, colour)
attempt(put, strip, 2, 0)
for colours in ([0x102030, (40, 50, 60)], range(100, 106), [1, 2, 3]):
    try:
        strip[:] = colours
    except ValueError as error:
        print(error)
strip[::-1] = strip[:]
print(list(strip), len(strip), strip.bpp, strip.byteorder)
for brightness in (0.1, 0.1001, 2, -1):
    strip.brightness = brightness

for order in ("GRBW", "PBGR"):
    strip = Strip(2, byteorder=order, brightness=0.5, header=b"<", trailer=b">")
    strip.show()
    for colour in (0x404040, (1, 2, 3), (9, 9, 9, 0), (10, 20, 30, 1.0)):
        strip.fill(colour)
        strip.show()
        print(strip[0])
for order in ("RG", "RGX", "RGBP", "RRGB"):
    attempt(Strip, 1, byteorder=order)
