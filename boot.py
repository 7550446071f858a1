"""Runs once after a reset, before Bluetooth starts."""

import board
import supervisor

if board.board_id == "microbit_v2":
    # Unpaired, it offers its files and its REPL to any phone in range, with no button to press.
    supervisor.runtime.ble_workflow = False

try:
    with open("/code.py", "rb") as program:
        if b"ledlife.kit" in program.read(2048):  # so that a mistake in it can show on the LEDs
            supervisor.set_next_code_file(None, reload_on_error=True)
except OSError:
    pass
