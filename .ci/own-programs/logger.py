"""Adds a sensor's voltage to a file, once a minute."""

import time

import analogio
import board
import storage

storage.remount("/", readonly=False)
sensor = analogio.AnalogIn(board.A0)

while True:
    with open("/volts.txt", "a") as log:
        log.write(f"{sensor.value * 3.3 / 65535:.1f}\n")
    time.sleep(60)
