"""One board of a ring, which can also be reset and switched off."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from ledlife_sim.board.boards import Board
from ledlife_sim.board.lead import Lead
from ledlife_sim.board.serial_port import KEPT_LINES, SerialLine
from ledlife_sim.machine import Machine
from ledlife_sim.ring_plan import IN_PAD, OUT_PAD

if TYPE_CHECKING:
    from ledlife_sim.ring import Ring

__tracebackhide__ = True  # from pytest's reports

START_UP_MS = 3000  # from a reset to the first picture, on an emulated micro:bit

_SETTLING_MS = 2
_ANNOUNCEMENT = re.compile(r"ring: (?:number ([0-9]+) of [0-9]+|alone)")


class RingBoard(Machine):
    """Whatever lets its time pass does so for all. Its private methods are for the `Ring`."""

    def __init__(self, ring: "Ring", board: Board, **options: Any) -> None:
        self.ring = ring
        self.is_on = True
        self.number: int | None = None  # the last that it announced; None while it is alone
        self._heard: deque[SerialLine] = deque(maxlen=KEPT_LINES)
        super().__init__(board, **options)
        self._starts_when_used = False  # all start together
        self.mistakes = ring.mistakes
        self._lead_in = self._circuit.lead_into(self._circuit.pin(IN_PAD))

    def wait(self, ms: float) -> None:
        self.ring.wait(ms)

    def settle(self) -> Self:
        if not self._clock.has_idled:
            self.wait(_SETTLING_MS)
        return self

    def skip(self, ms: int) -> None:
        for board in self.ring.boards:
            Machine.skip(board, ms)

    def watch(self, callback: Callable[[Machine], object], every_ms: float) -> None:
        self.ring.watch(lambda ring: callback(self), every_ms)

    def read_serial(self) -> list[SerialLine]:
        lines = [*self._heard, *super().read_serial()]
        self._heard.clear()
        return lines

    def switch_off(self) -> None:
        """As when its battery goes flat."""
        if self.is_on:
            self._halt()
            self.is_on = False
            if self.can_unplug:
                self.unplug()

    def switch_on(self) -> None:
        if not self.is_on:
            self.is_on = True
            if self.can_unplug:
                self.plug()
            self._start()

    def reset(self) -> None:
        """Press its reset button."""
        if self.is_on:
            self._halt()
            self._start()

    def _take_place(self, lead_out: Lead) -> None:
        """Power-up ends for all at the same moment."""
        self._circuit.leads_out[self._circuit.pin(OUT_PAD)] = lead_out
        self._origin_us = self._clock.us
        self._heard = deque((replace(line, ms=0) for line in self._heard), KEPT_LINES)

    def _start(self) -> None:
        self._runner.power_up_again(START_UP_MS * 1000)
        self._clock.call_at(self._clock.us + START_UP_MS * 1000, self._serial.forget_input)

    def _halt(self) -> None:
        self._runner.stop()
        self._circuit.leads_out[self._circuit.pin(OUT_PAD)].fall_silent(self._clock.us)
        self.number = None

    def _hear(self) -> bool:
        """Follow what it says of its place. Return whether it has just become number 1."""
        self.mistakes += self._runner.mistakes
        self._runner.mistakes.clear()
        is_now_first = False
        for line in super().read_serial():
            self._heard.append(line)
            if match := _ANNOUNCEMENT.fullmatch(line.text):
                self.number = int(match[1]) if match[1] else None
                is_now_first = is_now_first or self.number == 1
        return is_now_first


def ring_of(machine: Machine) -> "Ring | None":
    """A script, a window or a page that is given one board of a ring works all of them."""
    return machine.ring if isinstance(machine, RingBoard) else None
