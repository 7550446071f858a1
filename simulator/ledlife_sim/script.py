"""Scripts of presses and waits, such as "look; A; hold B 700; send status"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ledlife_sim.bench import Level
from ledlife_sim.board.pins import HardwareError
from ledlife_sim.board.serial_port import SerialLine
from ledlife_sim.machine import AFTER_PRESS_MS, PRESS_MS, Machine
from ledlife_sim.picture import Picture

LONGEST_WAIT_MS = 24 * 60 * 60 * 1000

_SLICE_MS = 1000  # of a long wait, after which what was printed is passed on
_BUTTONS = r"(?P<buttons>a\+b|b\+a|a|b)"
_MS = r"(?P<ms>[0-9]+)(?: ?ms)?"
_FORMS = {
    "tap": _BUTTONS,
    "hold": f"hold {_BUTTONS} {_MS}",
    "down": f"down {_BUTTONS}",
    "up": f"up {_BUTTONS}",
    "wait": f"wait {_MS}",
    "look": "look",
    "send": "send(?: .*)?",
    "unplug": "unplug",
    "plug": "plug",
    "shake": "shake",
    "pin": r"pin \S+ (?:[0-9]*\.?[0-9]+|free)",
}
_ADVICE = (
    "use A, B, A+B, hold A MS, down A, up A, wait MS, look, send TEXT, pin NAME 0|1|VOLTS|free, "
    "shake, unplug or plug"
)


class ScriptError(ValueError):
    """A step cannot be done. The message says why, and what to do."""


@dataclass(frozen=True)
class Step:
    verb: str
    buttons: str
    ms: int
    text: str


@dataclass(frozen=True)
class Look:
    ms: int
    picture: Picture


def parse_script(script: str) -> list[Step]:
    """Steps are separated by `;` or new lines. A line that starts with `#` is a comment."""
    lines = (line for line in script.splitlines() if not line.lstrip().startswith("#"))
    return [_parse_step(text.strip()) for line in lines for text in line.split(";") if text.strip()]


def _parse_step(text: str) -> Step:
    tidy = re.sub(r" ?\+ ?", "+", " ".join(text.lower().split()))
    for verb, form in _FORMS.items():
        if match := re.fullmatch(form, tidy):
            ms = float(match.groupdict().get("ms", PRESS_MS))
            if ms > LONGEST_WAIT_MS:
                raise ScriptError(f"{text[:40]!r} is too long: use at most {LONGEST_WAIT_MS} ms")
            buttons = match.groupdict().get("buttons", "")
            return Step(verb, buttons, int(ms), text[len(verb) :].strip())
    raise ScriptError(f"unknown script step {text[:40]!r}: {_ADVICE}")


def run_script(machine: Machine, steps: list[Step]) -> Iterator[Look | SerialLine]:
    """Yield each look and each line that the firmware prints, in order."""
    if not machine.can_unplug and any(step.verb in ("plug", "unplug") for step in steps):
        raise ScriptError("this display cannot be unplugged: try --board pico")
    if any(step.verb == "shake" for step in steps) and not machine.can_shake:
        raise ScriptError("this board cannot feel a shake: try --board microbit")
    at_once: dict[str, Callable[[Step], None]] = {
        "down": lambda step: machine.down(step.buttons),
        "up": lambda step: machine.up(step.buttons),
        "send": lambda step: machine.send(step.text),
        "unplug": lambda step: machine.unplug(),
        "plug": lambda step: machine.plug(),
        "shake": lambda step: machine.shake(),
        "pin": lambda step: _drive(machine, *step.text.split()),
    }
    yield from machine.read_serial()
    for step in steps:
        if step.verb in at_once:
            at_once[step.verb](step)
        elif step.verb == "look":
            yield from machine.settle().read_serial()
            yield Look(machine.ms, machine.look())
        elif step.verb == "wait":
            yield from _wait(machine, step.ms)
        else:
            machine.down(step.buttons)
            yield from _wait(machine, step.ms)
            machine.up(step.buttons)
            machine.wait(AFTER_PRESS_MS)
        yield from machine.read_serial()
    yield from machine.settle().read_serial()


def _drive(machine: Machine, name: str, text: str) -> None:
    """A bare 0 or 1 is a level, and any other number is volts."""
    words: dict[str, Level] = {"0": False, "1": True, "free": None}
    level = words[text.lower()] if text.lower() in words else float(text)
    try:
        machine.pin(name.upper()).drive(level)
    except (ValueError, HardwareError) as error:
        raise ScriptError(str(error)) from None


def _wait(machine: Machine, ms: int) -> Iterator[SerialLine]:
    for done in range(0, ms, _SLICE_MS):
        machine.wait(min(_SLICE_MS, ms - done))
        yield from machine.read_serial()
