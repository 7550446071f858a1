"""Runs once after a reset, before Bluetooth starts."""

import board

if board.board_id == "microbit_v2":
    import supervisor

    # Unpaired, it offers its files and its REPL to any phone in range, with no button to press.
    supervisor.runtime.ble_workflow = False
