"""`touchio`. A pad is touched while a test drives its pin high."""

from ledlife_sim.board.pins import Pin, claim
from ledlife_sim.modules.checks import Peripheral, free_pin, in_range

_UNTOUCHED, _TOUCHED = 1000, 3000  # a real pad's readings depend on its size
_MARGIN = 150
_MEASURING_US = 500


class TouchIn(Peripheral):
    __slots__ = ("_threshold",)

    def __init__(self, pin: Pin, pull: object = None) -> None:
        claim(free_pin("pin", pin))
        self._pins = (pin,)
        self._threshold = self.raw_value + _MARGIN  # so a pad that is touched now never triggers

    @property
    def raw_value(self) -> int:
        self._check_in_use()
        (pin,) = self._pins
        pin.clock.poll(_MEASURING_US)
        return _TOUCHED if pin.outside and pin.level else _UNTOUCHED

    @property
    def value(self) -> bool:
        return self.raw_value > self._threshold

    @property
    def threshold(self) -> int:
        self._check_in_use()
        return self._threshold

    @threshold.setter
    def threshold(self, threshold: int) -> None:
        self._check_in_use()
        self._threshold = in_range("threshold", threshold, 0, 0xFFFF)
