"""What the programs here share."""

import board

IS_PICO = board.board_id == "raspberry_pi_pico"
PIN, OTHER_PIN = (board.GP6, board.GP7) if IS_PICO else (board.P8, board.P9)


def attempt(function, *arguments, **options):
    """Print what a call returns or raises. A micro:bit's shorter messages are left out."""
    try:
        result = function(*arguments, **options)
    except OSError as error:
        print("OSError", error.args[0])
    except Exception as error:
        print(repr(error).split("(")[0], str(error) if IS_PICO else "-")
    else:
        print("ok", result if isinstance(result, (int, str, bytes, list, tuple)) else "-")
