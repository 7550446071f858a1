"""Scripts of presses and waits, such as "look; A; hold B 700; send status".

In a ring, "2:A" is a step for board 2, and a step with no number is for board 1.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledlife_sim.bench import Level
from ledlife_sim.board.pins import HardwareError
from ledlife_sim.board.serial_port import SerialLine
from ledlife_sim.machine import AFTER_PRESS_MS, PRESS_MS, Machine
from ledlife_sim.picture import Picture
from ledlife_sim.ring import Ring
from ledlife_sim.ring_board import ring_of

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
_RING_FORMS = {
    "cut": r"cut(?: (?P<board>[0-9]{1,9}))?",
    "join": r"join(?: (?P<board>[0-9]{1,9}))?",
    "reset": "reset",
    "off": "off",
    "on": "on",
}
_FOR_A_BOARD = re.compile(r"([0-9]{1,9})\s*:\s*(.*)")
_ADVICE = (
    "use A, B, A+B, hold A MS, down A, up A, wait MS, look, send TEXT, pin NAME 0|1|VOLTS|free, "
    "shake, unplug or plug; and with --ring, 2:STEP, cut 2, join 2, 2:reset, 2:off or 2:on"
)


class ScriptError(ValueError):
    """A step cannot be done. The message says why, and what to do."""


@dataclass(frozen=True)
class Step:
    verb: str
    buttons: str
    ms: int
    text: str
    board: int | None = None


@dataclass(frozen=True)
class Look:
    ms: int
    picture: Picture


@dataclass(frozen=True)
class RingLine(SerialLine):
    board: int  # that printed it


_AT_ONCE: dict[str, Callable[[Machine, Step], None]] = {
    "down": lambda machine, step: machine.down(step.buttons),
    "up": lambda machine, step: machine.up(step.buttons),
    "send": lambda machine, step: machine.send(step.text),
    "unplug": lambda machine, step: machine.unplug(),
    "plug": lambda machine, step: machine.plug(),
    "shake": lambda machine, step: machine.shake(),
    "pin": lambda machine, step: _drive(machine, *step.text.split()),
}
_IN_A_RING: dict[str, Callable[[Ring, int], None]] = {
    "cut": Ring.cut,
    "join": Ring.join,
    "reset": Ring.reset,
    "off": Ring.switch_off,
    "on": Ring.switch_on,
}


def parse_script(script: str) -> list[Step]:
    """Steps are separated by `;` or new lines. A line that starts with `#` is a comment."""
    lines = (line for line in script.splitlines() if not line.lstrip().startswith("#"))
    return [_parse_step(text.strip()) for line in lines for text in line.split(";") if text.strip()]


def _parse_step(whole: str) -> Step:
    numbered = _FOR_A_BOARD.fullmatch(whole)
    number, text = numbered.groups() if numbered else (None, whole)
    tidy = re.sub(r" ?\+ ?", "+", " ".join(text.lower().split()))
    for verb, form in (_FORMS | _RING_FORMS).items():
        if match := re.fullmatch(form, tidy):
            parts = match.groupdict()
            ms = float(parts.get("ms", PRESS_MS))
            if ms > LONGEST_WAIT_MS:
                raise ScriptError(f"{whole[:40]!r} is too long: use at most {LONGEST_WAIT_MS} ms")
            if number and parts.get("board"):
                raise ScriptError(f"{whole[:40]!r} names two boards: write {verb} {number}")
            number = number or parts.get("board")
            board = int(number) if number else None
            return Step(verb, parts.get("buttons", ""), int(ms), text[len(verb) :].strip(), board)
    raise ScriptError(f"unknown script step {whole[:40]!r}: {_ADVICE}")


def run_script(first: Machine, steps: list[Step]) -> Iterator[Look | SerialLine]:
    """Yield each look and each line that the firmware prints, in order.

    `first` is the only board, or a board of a ring.
    """
    ring = ring_of(first)
    _check(steps, first, ring)
    yield from read_lines(first) if first.has_started else ()
    for step in steps:
        machine = ring.board(step.board or 1) if ring else first
        if step.verb in _AT_ONCE:
            _AT_ONCE[step.verb](machine, step)
        elif ring and step.verb in _IN_A_RING:
            _IN_A_RING[step.verb](ring, step.board or 1)
        elif step.verb == "look":
            yield from read_lines(machine.settle())
            yield Look(machine.ms, ring.look() if ring and not step.board else machine.look())
        elif step.verb == "wait":
            yield from _wait(machine, step.ms)
        else:
            machine.down(step.buttons)
            yield from _wait(machine, step.ms)
            machine.up(step.buttons)
            machine.wait(AFTER_PRESS_MS)
        yield from read_lines(machine) if machine.has_started else ()
    yield from read_lines(first.settle())


def read_lines(machine: Machine) -> Sequence[SerialLine]:
    """Return what it has printed, or what all the boards of its ring have."""
    if not (ring := ring_of(machine)):
        return machine.read_serial()
    lines = (
        RingLine(line.ms, line.text, number)
        for number, board in enumerate(ring.boards, 1)
        for line in board.read_serial()
    )
    return sorted(lines, key=lambda line: line.ms)


def _check(steps: list[Step], machine: Machine, ring: Ring | None) -> None:
    """Refuse the whole script before any of it is done."""
    count = len(ring.boards) if ring else 1
    for step in steps:
        if step.verb in ("plug", "unplug") and not machine.can_unplug:
            raise ScriptError("this display cannot be unplugged: try --board pico")
        if step.verb == "shake" and not machine.can_shake:
            raise ScriptError("this board cannot feel a shake: try --board microbit")
        if step.verb in _RING_FORMS and not ring:
            advice = "add --ring N" if step.verb in ("cut", "join") else f"try send {step.verb}"
            raise ScriptError(f"the step {step.verb} is for a ring: {advice}")
        if step.board is not None and not 1 <= step.board <= count:
            advice = f"use 1 to {count}" if ring else "add --ring N"
            raise ScriptError(f"there is no board {step.board}: {advice}")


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
        yield from read_lines(machine)
