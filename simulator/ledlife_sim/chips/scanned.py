"""The micro:bit's matrix: an LED is lit while its row is high and its column low.

An eye adds the light up over a frame, which here ends when a row has its second turn. A turn may
be several flashes. So a stray flash shows as a dim LED, and a row that is left on as a bright one.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil

from ledlife_sim.board.boards import Board
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.pins import Pin
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.model import Model, Setup
from ledlife_sim.chips.panel import KEPT_PICTURES, Panel
from ledlife_sim.picture import Picture, paint

_AFTERIMAGE_US = 50_000  # a frame that takes longer is seen unfinished


@dataclass
class Frame:
    began_us: int
    ended_us: int = 0
    row_us: dict[int, int] = field(default_factory=dict)  # how long each row was high
    led_us: dict[tuple[int, int], int] = field(default_factory=dict)


class ScannedMatrix(Panel):
    def __init__(
        self, clock: Clock, setup: Setup, rows: Sequence[Pin], columns: Sequence[Pin]
    ) -> None:
        super().__init__(clock, setup)
        self.frames: deque[Frame] = deque(maxlen=KEPT_PICTURES)
        self._rows, self._columns = rows, columns
        self._frame = Frame(0)
        self._high_rows: list[int] = []
        self._low_columns: list[int] = []
        self._last_row = -1
        self._counted_us = 0
        for y, pin in enumerate(rows):
            pin.on_change = partial(self._row_changed, y)
        for pin in columns:
            pin.on_change = self._column_changed

    def glance(self) -> Picture:
        if self.clock.us - self._frame.began_us > _AFTERIMAGE_US:
            self._count_light()
            if not self._high_rows:
                return self.as_mounted(self.darkness())
            return self.as_mounted(self._picture(self._frame, self.clock.us))
        return super().glance()

    def is_seen_whole(self, since_us: int) -> bool:
        if self.frames and self.frames[-1].began_us >= since_us:
            return True
        return self.clock.us - since_us > 2 * _AFTERIMAGE_US

    def _column_changed(self) -> None:
        if self._high_rows:
            self._count_light()
            self._find_low_columns()

    def _row_changed(self, y: int) -> None:
        self._count_light()
        if self._rows[y].output:
            if self._last_row < 0:  # the dark time of start-up is no part of the first frame
                self._frame.began_us = self.clock.us
            if y != self._last_row and y in self._frame.row_us:
                self._end_frame()
            self._last_row = y
            self._high_rows.append(y)
            self._find_low_columns()
        elif y in self._high_rows:
            self._high_rows.remove(y)

    def _find_low_columns(self) -> None:
        self._low_columns = [x for x, pin in enumerate(self._columns) if pin.output == 0]

    def _count_light(self) -> None:
        frame, elapsed = self._frame, self.clock.us - self._counted_us
        self._counted_us = self.clock.us
        for y in self._high_rows:
            frame.row_us[y] = frame.row_us.get(y, 0) + elapsed
            for x in self._low_columns:
                frame.led_us[x, y] = frame.led_us.get((x, y), 0) + elapsed

    def _end_frame(self) -> None:
        frame, self._frame = self._frame, Frame(self.clock.us)
        frame.ended_us = self.clock.us
        self.frames.append(frame)
        self.show(
            frame.led_us,
            lambda: self._picture(frame, frame.ended_us),
            lambda: sum(frame.led_us.values()) / self._share_us(frame, frame.ended_us),
        )

    def _share_us(self, frame: Frame, until_us: int) -> int:
        """Full brightness is a fair share of the frame."""
        return max(1, (until_us - frame.began_us) // len(self._rows))

    def _picture(self, frame: Frame, until_us: int) -> Picture:
        share_us = self._share_us(frame, until_us)
        levels = {led: min(255, ceil(255 * us / share_us)) for led, us in frame.led_us.items()}
        return paint(self.size, lambda x, y: (levels.get((x, y), 0), 0, 0))


class MicrobitMatrix(Model):
    name, title = "scanned", "micro:bit's own LEDs"
    size = 5, 5
    looks = "trail", "fade"
    led_ma = 13 / 5  # through 105 ohms, a row at a time

    def build(self, setup: Setup, wires: Wires) -> ScannedMatrix:
        pins, height = [wires.pin(name) for name in setup.pins], setup.size[1]
        return ScannedMatrix(wires.clock, setup, pins[:height], pins[height:])

    def fits(self, board: Board) -> bool:
        return bool(self.own_leds(board))

    def driver_bytes(self, setup: Setup) -> int:
        limit = 2900 if setup.allowed_ma < 66 else 0
        return limit + (5650 + 4 * setup.table_entries if setup.looks else 0)


MODELS = (MicrobitMatrix(),)
