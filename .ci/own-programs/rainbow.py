"""A rainbow that moves along three NeoPixels."""

import time

import board
import neopixel
from rainbowio import colorwheel

pixels = neopixel.NeoPixel(board.GP0, 3, auto_write=False)

while True:
    for turn in range(255):
        for place in range(3):
            pixels[place] = colorwheel((85 * place + turn) % 255)
        pixels.show()
        time.sleep(0.01)
