"""A button of which it is not known whether it closes to ground or to 3.3 V.

A pin that follows both of its pulls is free. One that defies either is held by something: by a
resistor if it was so from the start, and otherwise by the button.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from digitalio import DigitalInOut

NEEDED_BY = ("room", "button_a", "button_b")

_LOW = 0
_HIGH = 1
_FREE = 2
_SETTLE_US = 50
_BRIEF_US = 10  # a line that needs longer to follow a pull is not trusted to do so in time later
_CHARGE_US = 20_000  # for a capacitor across the button


class EitherWayButton:
    def __init__(self, pin: "DigitalInOut") -> None:
        """`pin` is an input that is pulled up."""
        from digitalio import Pull
        from microcontroller import delay_us

        self._pin, self._delay_us = pin, delay_us
        self._up, self._down = Pull.UP, Pull.DOWN
        if not pin.value:
            delay_us(_CHARGE_US)
        self._at_rest = self._sense(_BRIEF_US)
        delay_us(_SETTLE_US)

    @property
    def value(self) -> bool:
        """False while it is pressed, as for a button to ground."""
        if self._at_rest == _HIGH:
            return self._pin.value
        level = self._sense(_SETTLE_US)
        if level == _FREE:  # also if it was held at the start
            self._at_rest = _FREE
        is_up = level == self._at_rest
        if level == _LOW and not is_up:  # it closes to ground, so there is no more to find out
            self._at_rest = _HIGH
        return is_up

    def _sense(self, wait_us: int) -> int:
        pin = self._pin
        if not pin.value:
            return _LOW
        pin.pull = self._down
        self._delay_us(wait_us)
        is_high = pin.value
        pin.pull = self._up
        return _HIGH if is_high else _FREE
