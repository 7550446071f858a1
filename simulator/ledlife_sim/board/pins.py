"""The processor's pins, and the switches wired to them."""

import random
from bisect import bisect_right
from collections.abc import Callable

from ledlife_sim.board.clock import Clock

_ACCESS_US = 5  # a guess at what `digitalio` takes, so that a loop on a pin lets time pass


class HardwareError(Exception):
    """Something that would not raise an error on a board, but would not work either."""


class Button:
    """A switch to ground, whose contacts chatter for `bounce_ms` after each change."""

    def __init__(self, clock: Clock, bounce_ms: float, chance: random.Random) -> None:
        self._clock = clock
        self._bounce_us = round(bounce_ms * 1000)
        self._chance = chance
        self._is_down = False
        self._flips: list[int] = []

    def set(self, is_down: bool) -> None:
        if is_down != self._is_down:
            self._is_down = is_down
            count = 2 * self._chance.randint(2, 6) if self._bounce_us else 0
            offsets = [self._chance.randint(0, self._bounce_us) for _ in range(count)]
            self._flips = sorted(self._clock.us + offset for offset in offsets)

    def is_closed(self) -> bool:
        has_bounced_back = bisect_right(self._flips, self._clock.us) % 2 == 1
        return self._is_down != has_bounced_back


class Pin:
    """One pin of the processor: what `board.GP4` gives."""

    def __init__(self, name: str, clock: Clock) -> None:
        self.name = name
        self.id = self  # what Blinka hands to `Gpio`
        self.clock = clock
        self.is_pulled_up = False  # by a resistor outside the processor
        self.button: Button | None = None
        self.output: int | None = None  # None while it is an input
        self.on_change: Callable[[], None] | None = None
        self.on_pixels: Callable[[bytes], None] | None = None  # given what `neopixel_write` sends
        self.is_claimed = False
        self.outlives_program = False  # a display's pins stay claimed when code.py ends

    def __repr__(self) -> str:
        return "microcontroller.pin." + self.name

    def drive(self, output: int | None) -> None:
        if output != self.output:
            self.output = output
            if self.on_change:
                self.on_change()

    def release(self) -> None:
        self.is_claimed = self.outlives_program = False
        self.drive(None)


def claim(*pins: Pin) -> None:
    for place, pin in enumerate(pins):
        if pin.is_claimed or pin in pins[:place]:
            raise ValueError(f"{pin.name} in use")
    for pin in pins:
        pin.is_claimed = True


def claim_for_good(*pins: Pin) -> None:
    """Claim pins that stay claimed when code.py ends."""
    claim(*pins)
    for pin in pins:
        pin.outlives_program = True


class Gpio:
    """What Blinka's `digitalio` expects a processor to offer."""

    IN, OUT, PULL_UP, PULL_DOWN = "in", "out", "up", "down"

    def __init__(self, pin: Pin) -> None:
        claim(pin)
        self.pin = pin
        self._pull: str | None = None

    def init(self, mode: str, pull: str | None = None) -> None:
        self._pull = pull
        self.pin.drive((self.pin.output or 0) if mode == self.OUT else None)

    def value(self, level: int | None = None) -> int | None:
        pin = self.pin
        pin.clock.spend(_ACCESS_US)
        if level is not None:
            pin.drive(level)
        if pin.output is not None:
            return pin.output
        if pin.button and pin.button.is_closed():
            return 0
        if pin.is_pulled_up or self._pull == self.PULL_UP:
            return 1
        if self._pull == self.PULL_DOWN:
            return 0
        raise HardwareError(f"{pin.name} is floating: it would read at random")

    def deinit(self) -> None:
        self.pin.release()
