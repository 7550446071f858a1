"""The processor's pins, and the switches wired to them."""

import random
from bisect import bisect_right
from collections.abc import Callable

from ledlife_sim.board.changes import Changes
from ledlife_sim.board.clock import Clock

SUPPLY_VOLTS = 3.3
Pwm = tuple[float, float]  # hertz, and the duty from 0 to 1

_ACCESS_US = 5  # a guess at what `digitalio` takes, so that a loop on a pin lets time pass


class HardwareError(Exception):
    """Something that would not raise an error on a board, but would not work either."""


class Button:
    """A switch, whose contacts chatter for `bounce_ms` after each change."""

    def __init__(self, clock: Clock, bounce_ms: float, chance: random.Random) -> None:
        self._clock = clock
        self._bounce_us = round(bounce_ms * 1000)
        self._chance = chance
        self.is_down = False
        self.level = 0  # what it joins its pin to: ground, or 1 for 3.3 V
        self.listeners: list[Callable[[], None]] = []
        self._flips: list[int] = []

    def set(self, is_down: bool) -> None:
        if is_down != self.is_down:
            self.is_down = is_down
            count = 2 * self._chance.randint(2, 6) if self._bounce_us else 0
            offsets = [self._chance.randint(0, self._bounce_us) for _ in range(count)]
            self._flips = sorted(self._clock.us + offset for offset in offsets)
            for listener in self.listeners:
                listener()

    def is_closed(self) -> bool:
        if not self._flips:
            return self.is_down
        has_bounced_back = bisect_right(self._flips, self._clock.us) % 2 == 1
        return self.is_down != has_bounced_back


class Pin:
    """One pin of the processor: what `board.GP4` gives.

    The program's side is `drive`, `set_pull`, `set_pwm`, `set_analog` and `send_pixels`. The
    world's side is `hold`, the button and the resistor. `level` and `volts` are the outcome.
    """

    def __init__(self, name: str, clock: Clock) -> None:
        self.name = name
        self.board_name = ""  # its first name in `board`, if it has one
        self.id = self  # what Blinka hands to `Gpio`
        self.clock = clock
        self.output: int | None = None  # None while it is an input
        self.is_open_drain = False  # then whatever holds it from outside gives way to a low output
        self.pull: bool | None = None  # inside the processor: up, down or neither
        self.pwm: Pwm | None = None
        self.analog: float | None = None  # the volts of a DAC
        self.outside: float | None = None  # the volts at which a test holds it
        self.divider_volts: float | None = None  # what the board's own resistors give it
        self.pixels: bytes | None = None  # the last frame of `neopixel_write`
        self.levels: Changes[bool | None] = Changes(None)
        self.pwms: Changes[Pwm | None] = Changes(None)
        self.on_change: Callable[[], None] | None = None  # for a chip: `output` has changed
        self.on_pixels: Callable[[bytes], None] | None = None  # given what `neopixel_write` sends
        self.listeners: list[Callable[[], None]] = []  # each is called when `level` has changed
        self.is_pulled_down = False  # by a resistor outside the processor
        self.is_claimed = False
        self.outlives_program = False  # a display's pins stay claimed when code.py ends
        self._is_pulled_up = False
        self._button: Button | None = None

    def __repr__(self) -> str:
        return "board." + self.board_name if self.board_name else "microcontroller.pin." + self.name

    @property
    def label(self) -> str:
        """What a person would call it."""
        return self.board_name or self.name

    @property
    def is_pulled_up(self) -> bool:
        """By a resistor outside the processor."""
        return self._is_pulled_up

    @is_pulled_up.setter
    def is_pulled_up(self, is_pulled_up: bool) -> None:
        self._is_pulled_up = is_pulled_up
        self.levels.last = self.level  # it was so before power-up, which is no change

    @property
    def button(self) -> Button | None:
        return self._button

    @button.setter
    def button(self, button: Button) -> None:
        self._button = button
        button.listeners.append(self._settle)

    @property
    def level(self) -> bool | None:
        """High, low, or None while it floats. Under PWM, the level that it has for longer."""
        return self._level(self._button is not None and self._button.is_closed())

    @property
    def volts(self) -> float | None:
        """What a meter would read, or None while it floats."""
        if self.pwm:
            return self.pwm[1] * SUPPLY_VOLTS
        if self.analog is not None:
            return self.analog
        if self.output is None and self.outside is not None:
            return self.outside
        return {True: SUPPLY_VOLTS, False: 0.0, None: self.divider_volts}[self.level]

    def read(self) -> bool:
        """Return the level, for a program."""
        level = self._level(self._button is not None and self._button.is_closed())
        if level is None:
            raise HardwareError(
                f"{self.label} is floating: it would read at random. Give it a pull, or drive "
                f'it: pins={{"{self.label}": False}} in a test, "pin {self.label} 0" in a script'
            )
        return level

    def drive(self, output: int | None) -> None:
        if output != self.output:
            if self.outside is not None and output is not None and not self.is_open_drain:
                self._refuse_to_fight(output * SUPPLY_VOLTS)
            self.output = output
            if self.on_change:
                self.on_change()
            if output is None or self.listeners:
                self._settle()
            else:  # the same, but quicker: a scanned matrix comes by here all the time
                self.levels.note(self.clock.us, output == 1)

    def set_pull(self, pull: bool | None) -> None:
        self.pull = pull
        self._settle()

    def set_pwm(self, pwm: Pwm | None) -> None:
        if pwm:
            self._refuse_to_fight(pwm[1] * SUPPLY_VOLTS)
        self.pwm = pwm
        self.pwms.note(self.clock.us, pwm)
        self._settle()

    def set_analog(self, volts: float | None) -> None:
        if volts is not None:
            self._refuse_to_fight(volts)
        self.analog = volts
        self._settle()

    def send_pixels(self, data: bytes) -> None:
        self.pixels = data
        if self.on_pixels:
            self.on_pixels(data)

    def hold(self, volts: float | None) -> None:
        """Drive it from outside, or with None let go."""
        is_output = self.output is not None and not self.is_open_drain
        if volts is not None and (is_output or self.pwm or self.analog is not None):
            raise HardwareError(
                f"{self.label} is the program's output: driving it too would be a short circuit"
            )
        self.outside = volts
        self._settle()

    def release(self) -> None:
        self.is_claimed = self.outlives_program = self.is_open_drain = False
        self.pull = self.analog = None
        self.drive(None)
        self.set_pwm(None)

    def _level(self, is_button_closed: bool) -> bool | None:
        if self.output is not None:
            return self.output == 1
        if self.pwm:
            return self.pwm[1] >= 0.5
        volts = self.outside if self.analog is None else self.analog
        if volts is not None:
            return volts >= SUPPLY_VOLTS / 2
        if self._button and is_button_closed:
            return self._button.level == 1
        if self._is_pulled_up or self.is_pulled_down:
            return self._is_pulled_up
        return self.pull

    def _settle(self) -> None:
        """Note a new level. A button's chatter is left out."""
        level = self._level(self._button is not None and self._button.is_down)
        if self.levels.note(self.clock.us, level):
            for listener in tuple(self.listeners):
                listener()

    def _refuse_to_fight(self, volts: float) -> None:
        if self.outside is not None and volts != self.outside:
            raise HardwareError(
                f"{self.label} is held at {self.outside:g} V from outside, and the program "
                "drives it as an output: that is a short circuit"
            )


def claim(*pins: Pin) -> None:
    for place, pin in enumerate(pins):
        if pin.is_claimed or pin in pins[:place]:
            raise ValueError(f"{pin.label} in use")
    for pin in pins:
        pin.is_claimed = True


def claim_for_good(*pins: Pin) -> None:
    """Claim pins that stay claimed when code.py ends."""
    claim(*pins)
    for pin in pins:
        pin.outlives_program = True


class Gpio:
    """What Blinka's `digitalio` expects a processor to offer."""

    IN, OUT, OPEN_DRAIN, PULL_UP, PULL_DOWN = "in", "out", "open drain", "up", "down"

    def __init__(self, pin: Pin) -> None:
        claim(pin)
        self.pin = pin

    def init(self, mode: str, pull: str | None = None) -> None:
        pin = self.pin
        was_high = pin.output == 1 or (pin.is_open_drain and pin.output is None)
        pin.is_open_drain = mode == self.OPEN_DRAIN
        pin.pull = None if pull is None else pull == self.PULL_UP
        is_let_go = mode == self.IN or (was_high and pin.is_open_drain)
        pin.drive(None if is_let_go else int(was_high))
        pin.set_pull(pin.pull)

    def value(self, level: int | None = None) -> int | None:
        """Read the pin, or with a level write it."""
        pin = self.pin
        if level is None:
            pin.clock.poll(_ACCESS_US)
            if pin.is_open_drain and pin.level is None:
                return 1
            return pin.read()
        if level == pin.output:
            pin.clock.poll(_ACCESS_US)
        else:
            pin.clock.spend(_ACCESS_US)
            pin.drive(None if level and pin.is_open_drain else level)
        return None

    def deinit(self) -> None:
        self.pin.release()
