"""Green, until the button asks to cross."""

import time

import board
import digitalio


def output(pin: object) -> digitalio.DigitalInOut:
    light = digitalio.DigitalInOut(pin)
    light.switch_to_output()
    return light


red, amber, green = output(board.GP11), output(board.GP12), output(board.GP13)
button = digitalio.DigitalInOut(board.GP16)
button.switch_to_input(digitalio.Pull.DOWN)

while True:
    green.value = True
    while not button.value:
        pass
    green.value = False
    for light, seconds in (amber, 2), (red, 5):
        light.value = True
        time.sleep(seconds)
        light.value = False
