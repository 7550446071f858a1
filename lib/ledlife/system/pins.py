"""Finds a pin by its name in a setting."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


def find_pin(name: str) -> "Pin":
    """Take the board's name for a pin, or the processor's."""
    import board
    import microcontroller

    pin = getattr(board, name, None)
    pin = pin or getattr(microcontroller.pin, name, None)  # type: ignore[attr-defined]
    if not isinstance(pin, microcontroller.Pin):
        raise ValueError("this board has no pin " + name)
    return pin
