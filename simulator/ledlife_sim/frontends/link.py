"""Talks to the game over the serial console, as any other program could.

Each command goes with `@` before it, so its answer comes between `@begin` and `@ok` or `@failed`.
A `status` follows it. Sending no more until both are answered keeps within a micro:bit's buffer.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from ledlife_sim.machine import FirmwareError, Machine

Describer = Callable[[FirmwareError], str]  # puts a mistake into words

_KEPT_LINES = 1000
_POLL_MS = 200
_PATIENCE_MS = 2000  # for an answer to begin
_GLANCE_MS = 5
_PIECE = 48  # of a long line, sent at once; the micro:bit's buffer holds 64 bytes


@dataclass(frozen=True)
class Status:
    """An answer to `status`."""

    generation: int
    population: int
    rule: str
    world: str  # such as 5x5
    edges: str
    running: bool
    steps_left: int
    speed: str
    seed: int
    pattern: str  # empty for a soup
    is_editing: bool
    is_off: bool = False

    @classmethod
    def parse(cls, line: str) -> Self:
        fields = dict(pair.split("=", 1) for pair in line.split())
        return cls(
            generation=int(fields["generation"]),
            population=int(fields["population"]),
            rule=fields["rule"],
            world=fields["world"],
            edges=fields["edges"],
            running=fields["running"] == "1",
            steps_left=int(fields["steps_left"]),
            speed=fields["speed"],
            seed=int(fields["seed"]),
            pattern="" if fields["pattern"] == "none" else fields["pattern"],
            is_editing=fields.get("mode") == "draw",
            is_off=fields.get("mode") == "off",
        )

    @property
    def origin(self) -> str:
        return self.pattern or f"seed {self.seed}"


@dataclass
class _Question:
    command: str
    is_logged: bool = False  # one that fails is logged in any case
    has_begun: bool = False
    is_ok: bool = False
    answer: list[str] = field(default_factory=list)


class Link:
    """Keeps the marks, its own questions and their answers out of the log."""

    def __init__(self, machine: Machine, describe: Describer = str) -> None:
        self.mistake = ""  # the last that a machine with `keep_mistakes` has made
        self.status: Status | None = None  # None until the console has answered
        self.log: deque[str] = deque(maxlen=_KEPT_LINES)
        self.logged = 0  # how many lines there have ever been
        self._machine = machine
        self._describe = describe
        self._mistakes_noted = 0
        self._has_given_up = False
        self._unanswered: deque[_Question] = deque()
        self._heard_ms = self._next_poll_ms = machine.ms
        self.read()

    @property
    def has_console(self) -> bool:
        """Only the game is asked anything, since a user's program might take that for its input."""
        return self._machine.is_in_game and not self._has_given_up

    @property
    def unfinished(self) -> str:
        """What a program has printed since the last line's end, such as a prompt."""
        return "" if self.has_console else shown(self._machine.unfinished_line)

    def note(self, *lines: str) -> None:
        """Add lines to the log."""
        self.log.extend(map(shown, lines))
        self.logged += len(lines)

    def poll(self) -> None:
        """Read what has come, and ask for the status when that is due. No time passes."""
        self.read()
        if self.has_console and not self._unanswered and self._machine.ms >= self._next_poll_ms:
            self._type()

    def catch_up(self) -> None:
        """Wait for a status that follows all that has been sent."""
        self._settle()
        if self.has_console:
            self._type()
            self._settle()

    def send(self, command: str) -> None:
        """Send what a person typed, and leave the answer to appear in the log."""
        self._prepare()
        self.note("> " + command)
        if self.has_console:
            self._type(_Question(command, is_logged=True))
        else:
            self.answer(command)

    def answer(self, text: str) -> None:
        """Type a line at a user's program. It is not logged, since `input` echoes it."""
        self._machine.send(_printable(text))

    def ask(self, command: str) -> list[str]:
        """Return a command's answer. If it fails, log the cause and return nothing."""
        self._prepare()
        question = _Question(command)
        if self.has_console:
            self._type(question)
            self._settle()
        return question.answer if question.is_ok else []

    def _prepare(self) -> None:
        """Learn the board's state, if it is not yet known, and let earlier commands finish."""
        if not self.status:
            self.catch_up()
        self._settle()

    def _type(self, *questions: _Question) -> None:
        """Send these, and then `status`."""
        self._unanswered = deque([*questions, _Question("status")])
        lines = "".join(f"@{_printable(each.command)}\r" for each in self._unanswered)
        data = lines.encode(errors="replace")
        for start in range(0, len(data), _PIECE):
            if start:
                self._machine.wait(2 * _GLANCE_MS)
            self._machine.type(data[start : start + _PIECE])
        self._heard_ms = self._machine.ms

    def _settle(self) -> None:
        """Wait until nothing is under way."""
        self.read()
        while self._unanswered:
            self._machine.wait(_GLANCE_MS)
            self.read()

    def read(self) -> None:
        """Take in what has been printed, and any mistake. Nothing is sent."""
        for line in self._machine.read_serial():
            self._hear(shown(line.text))
        for error in self._machine.mistakes[self._mistakes_noted :]:
            self._mistakes_noted += 1
            self.mistake = shown(self._describe(error))
            self.note(self.mistake)
        is_waiting = self._unanswered and not self._unanswered[0].has_begun
        if is_waiting and self._machine.ms - self._heard_ms > _PATIENCE_MS:
            self._has_given_up = True
            self.note("The game does not answer @status, so its world cannot be drawn on or saved.")
        if not self.has_console:
            self.status = None
            self._unanswered.clear()

    def _hear(self, line: str) -> None:
        question = self._unanswered[0] if self._unanswered else None
        if not question:
            self.note(line)
        elif line == "@begin":
            question.has_begun = True
        elif not question.has_begun:
            if not line.startswith("@"):  # the console echoes a line that reaches it in parts
                self.note(line)
        elif line in ("@ok", "@failed"):
            question.is_ok = line == "@ok"
            self._finish(self._unanswered.popleft())
        else:
            question.answer.append(line)

    def _finish(self, question: _Question) -> None:
        self._heard_ms = self._machine.ms
        if question.is_logged or not question.is_ok:
            self.note(*question.answer)
        if not self._unanswered:  # so this was `status`
            self._next_poll_ms = self._machine.ms + _POLL_MS
            if question.is_ok:
                self.status = Status.parse(question.answer[-1])


def shown(line: str) -> str:
    """Return a printed line with its tabs as spaces, and with no other control character."""
    return _printable(line.removesuffix("\r").expandtabs())


def _printable(text: str) -> str:
    """A name or a title must not reach a terminal, or the board, as a control sequence."""
    return "".join(character if character.isprintable() else "?" for character in text)
