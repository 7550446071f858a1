"""Plays one tone at a time. The loop polls it as it does an input, so that a tone ends on time."""

import board

from ledlife.inputs import Source
from ledlife.system.pins import find_pin

NEEDED_BY = ("sound",)

_LOWEST_HZ = 20
_HIGHEST_HZ = 20_000
_HALF = 0x8000  # of a duty cycle


def _own_speaker() -> str:
    if hasattr(board, "BUZZER_GP0") and not _is_pulled_up("I2C0_SCL"):
        return "BUZZER_GP0"  # the first Pico:ed. On the second, that pin is part of an I2C bus
    for name in ("SPEAKER", "BUZZER"):
        if hasattr(board, name):
            return name
    raise ValueError("this board has no speaker: wire a buzzer, and name its pin in LIFE_SPEAKER")


def _is_pulled_up(name: str) -> bool:
    from digitalio import DigitalInOut, Pull

    try:
        pin = DigitalInOut(find_pin(name))
    except ValueError:  # the display has it
        return True
    pin.switch_to_input(Pull.DOWN)
    is_high = bool(pin.value)
    pin.deinit()
    return is_high


class Speaker(Source):
    def __init__(self, pin_name: "str | None") -> None:
        """Raises ValueError if there is no speaker, or its pin cannot be had."""
        from pwmio import PWMOut

        self._wave = PWMOut(find_pin(pin_name or _own_speaker()), variable_frequency=True)
        self._left_ms = 0
        if not pin_name and hasattr(board, "SPEAKER_ENABLE"):  # a Circuit Playground's amplifier
            from digitalio import DigitalInOut

            self._amplifier = DigitalInOut(find_pin("SPEAKER_ENABLE"))
            self._amplifier.switch_to_output(True)

    def play(self, hz: float, ms: float) -> None:
        """Replace any tone that is playing. 0 Hz is silence."""
        if isinstance(hz, str) or (hz and not _LOWEST_HZ <= hz <= _HIGHEST_HZ):
            raise ValueError(f"a tone is from {_LOWEST_HZ} to {_HIGHEST_HZ} Hz, or 0 for none")
        if ms < 0 or 0 < ms < 1:
            raise ValueError("a tone's length is in milliseconds, such as 200")
        self._left_ms = round(ms) if hz else 0
        if self._left_ms:
            self._wave.frequency = round(hz)
        self._wave.duty_cycle = _HALF if self._left_ms else 0

    def poll(self, elapsed_ms: int) -> None:
        if self._left_ms > 0:
            self._left_ms -= elapsed_ms
            if self._left_ms <= 0:
                self._wave.duty_cycle = 0
