"""The micro:bit's own 5x5 in a `Dimmable` form, for a supply so weak that it needs a limit."""

from ledlife.displays import Display
from ledlife.displays.tally import count_ones

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays.scanned import ScannedMatrix

NEEDED_BY = ("milliamps",)


class DimmableMatrix(Display):
    width = height = 5
    is_scanned = True

    def __init__(self, matrix: "ScannedMatrix") -> None:
        self._matrix = matrix
        self.brightness, self.level_microamps = matrix.brightness, matrix.level_microamps
        self._level = self._sent_level = self.top_level(self.brightness)
        self._frame = bytearray(5)
        self._y = 0

    def top_level(self, percent: int) -> int:
        return max(percent, 1)

    def dim(self, level: int) -> None:
        self._level = level

    def light(self) -> int:
        return self._level * count_ones(self._frame)

    def most_light(self) -> int:
        return self._level * 25

    def show(self, frame: bytearray, follows: bool) -> None:
        for y in range(5):  # a copy, since the next frame may be made in its place during a scan
            self._frame[y] = frame[y]
        if self.guard:
            self.guard()
        self.send()

    def send(self) -> None:
        self._sent_level = self._level

    def scan(self) -> None:
        if not self._y:  # the picture and its level change together, between two frames
            self._matrix.set_brightness(self._sent_level)
            self._matrix.show(self._frame, False)
        self._y = (self._y + 1) % 5
        self._matrix.scan()
