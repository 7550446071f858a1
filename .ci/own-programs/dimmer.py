"""A knob sets how bright an LED is."""

import time

import analogio
import board
import pwmio

knob = analogio.AnalogIn(board.GP26)
led = pwmio.PWMOut(board.GP14, frequency=1000)

while True:
    led.duty_cycle = knob.value
    time.sleep(0.02)
