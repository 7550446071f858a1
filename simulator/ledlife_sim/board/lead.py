"""A lead that carries a serial line's bits, and the receiver that samples them.

The line is kept as the times of its edges. It rests high, so it is low after an odd number of them.
"""

import math
import random
from bisect import bisect_right, insort
from dataclasses import dataclass
from functools import cache

from ledlife_sim.board.clock import Clock

_OVERSAMPLING = 16


@dataclass(frozen=True)
class Framing:
    """How one board sends a byte, or expects it. `bit_us` is in true time, not by its own clock."""

    bit_us: float
    data_bits: int = 8
    parity: int | None = None  # 1 for odd, 0 for even
    stop_bits: int = 1

    @property
    def stop_place(self) -> int:
        """The start bit has place 0."""
        return self.data_bits + (1 if self.parity is None else 2)

    @property
    def byte_us(self) -> float:
        return self.bit_us * (self.stop_place + self.stop_bits)


@cache
def _edge_places(byte: int, data_bits: int, parity: int | None) -> tuple[int, ...]:
    """Return the bits at whose start the level changes."""
    data = [byte >> place & 1 for place in range(data_bits)]
    check = [] if parity is None else [(sum(data) + parity) % 2]
    levels = [1, 0, *data, *check, 1]
    return tuple(place for place in range(len(levels) - 1) if levels[place] != levels[place + 1])


def _edges_of(byte: int, start_us: float, framing: Framing) -> list[float]:
    places, bit_us = _edge_places(byte, framing.data_bits, framing.parity), framing.bit_us
    return [start_us + place * bit_us for place in places]


class Faults:
    """So many stray bytes a second, and the share of the bytes that is lost or has a wrong bit."""

    def __init__(self, stray: float, lost: float, damaged: float, seed: int) -> None:
        if not (0 <= lost <= 1 and 0 <= damaged <= 1):
            raise ValueError(f"lost and damaged are shares from 0 to 1, not {lost} and {damaged}")
        if not 0 <= stray < math.inf:
            raise ValueError(f"stray is a number of bytes a second, not {stray}")
        self._stray, self._lost, self._damaged = stray, lost, damaged
        # One for each end, so that the order in which the boards run does not matter.
        self._chance, self._noise = random.Random(2 * seed), random.Random(2 * seed + 1)

    def mangle(self, byte: int, data_bits: int) -> int | None:
        if self._chance.random() < self._lost:
            return None
        if self._chance.random() < self._damaged:
            return byte ^ 1 << self._chance.randrange(data_bits)
        return byte

    def stray_after(self, us: float) -> tuple[float, int]:
        """Return the time of the next stray byte, and the byte."""
        if not self._stray:
            return math.inf, 0
        return us + 1e6 * self._noise.expovariate(self._stray), self._noise.randrange(256)


class Receiver:
    """The listening half of a UART. A wrong stop bit goes unreported, as in CircuitPython."""

    def __init__(self, framing: Framing, capacity: int, since_us: float) -> None:
        self.framing = framing
        self.received = bytearray()
        self._capacity = capacity
        self._idle_since_us = since_us

    def sample(self, edges: list[float], until_us: float) -> float:
        """Take in each byte that is whole by then. Return the time before which no edge matters."""
        bit_us, data_bits = self.framing.bit_us, self.framing.data_bits
        tick_us, stop_place = bit_us / _OVERSAMPLING, self.framing.stop_place
        while True:
            index = bisect_right(edges, self._idle_since_us)
            index += index % 2  # a start bit begins with a falling edge
            if index >= len(edges):
                return self._idle_since_us
            # It sees the edge at its next tick, which is half a tick late on average.
            middle_us = (math.ceil(edges[index] / tick_us) - 0.5) * tick_us + bit_us / 2
            if middle_us + stop_place * bit_us > until_us:
                return self._idle_since_us
            if bisect_right(edges, middle_us, index) % 2 == 0:  # too short for a start bit
                self._idle_since_us = middle_us
                continue
            byte = 0
            for place in range(data_bits):
                index = bisect_right(edges, middle_us + (place + 1) * bit_us, index)
                if index % 2 == 0:
                    byte |= 1 << place
            if len(self.received) < self._capacity:
                self.received.append(byte & 0xFF)
            self._idle_since_us = middle_us + stop_place * bit_us


class Lead:
    """What leads into one pin. It starts loose, and a loose pad rests high."""

    def __init__(self, clock: Clock) -> None:
        """`clock` is the receiving board's."""
        self.receiver: Receiver | None = None
        self._clock = clock
        self._senders_clock: Clock | None = None
        self._edges: list[float] = []
        self._unheard: list[float] = []  # of the latest write into the loose lead
        self._faults: Faults | None = None
        self._next_stray: tuple[float, int] = math.inf, 0

    @property
    def is_joined(self) -> bool:
        return self._senders_clock is not None

    def join(self, senders_clock: Clock) -> None:
        if not self.is_joined:
            self._senders_clock = senders_clock
            self._add(_split_off(self._unheard, senders_clock.us))

    def cut(self) -> None:
        if self._senders_clock:
            self._unheard = _split_off(self._edges, self._senders_clock.us)
            self._senders_clock = None

    def fall_silent(self, us: int) -> None:
        """The sender has stopped, perhaps inside a byte."""
        _split_off(self._edges if self.is_joined else self._unheard, us)

    def disturb(self, faults: Faults) -> None:
        self._faults = faults
        self._next_stray = faults.stray_after(self._clock.us)

    def send(self, data: bytes, start_us: int, framing: Framing) -> None:
        edges: list[float] = []
        byte_us = framing.byte_us
        for place, meant in enumerate(data):
            byte = self._faults.mangle(meant, framing.data_bits) if self._faults else meant
            if byte is not None:
                edges += _edges_of(byte, start_us + place * byte_us, framing)
        if self.is_joined:
            self._add(edges)
        else:
            self._unheard = edges

    def listen(self) -> None:
        """From inside the receiving program: bring the receiver up to the present.

        Boards run in turn, each as far ahead as it can. So the sender may have yet to live through
        this moment, and then the program gives way until it has.
        """
        while self._senders_clock and self._senders_clock.us < self._clock.us:
            self._clock.pause()
        self.deliver()

    def deliver(self) -> None:
        """The same, when the sender is known not to be behind."""
        now_us, edges, receiver = self._clock.us, self._edges, self.receiver
        while self._faults and self._next_stray[0] <= now_us:
            start_us, byte = self._next_stray
            if receiver:
                self._add(_edges_of(byte, start_us, receiver.framing))
            self._next_stray = self._faults.stray_after(start_us)
        if edges:
            past = bisect_right(edges, receiver.sample(edges, now_us) if receiver else now_us)
            del edges[: past - past % 2]

    def _add(self, edges: list[float]) -> None:
        """Where two signals meet, each edge of either turns the line over, which garbles both."""
        if edges and self._edges and edges[0] < self._edges[-1]:
            for edge in edges:
                insort(self._edges, edge)
        else:
            self._edges += edges


def _split_off(edges: list[float], us: float) -> list[float]:
    """Remove and return what comes after a time. Each part rests high where the other was."""
    index = bisect_right(edges, us)
    at_the_cut = [us] if index % 2 else []
    later = at_the_cut + edges[index:]
    edges[index:] = at_the_cut
    return later
