import board
from pwmio import PWMOut
from trying import IS_PICO, attempt

held = []


def hold(pin, **options):
    held.append(PWMOut(pin, **options))


if IS_PICO:
    attempt(hold, board.GP0, frequency=50)
    attempt(hold, board.GP1, frequency=60)
    attempt(hold, board.GP1, frequency=50, variable_frequency=True)
    attempt(hold, board.GP16, frequency=50)
    attempt(hold, board.GP17, frequency=50)
    attempt(hold, board.GP2, variable_frequency=True)
    attempt(hold, board.GP3)
    held.pop().deinit()
    attempt(hold, board.GP3)
else:
    for pin, hz in (board.P0, 50), (board.P1, 60), (board.P2, 70), (board.P8, 80), (board.P9, 90):
        attempt(hold, pin, frequency=hz)
    attempt(hold, board.P9, frequency=50, variable_frequency=True)
    for pin in board.P9, board.P12, board.P13, board.P14:
        attempt(hold, pin, frequency=50)
