"""Talks to the game over the serial console, as any other program could.

Most commands answer nothing, so each is followed by `status`, whose answer shows that the board has
dealt with all before it. One command at a time cannot overflow a micro:bit's buffer.
"""

import re
from collections import deque
from dataclasses import dataclass

from ledlife_sim.machine import Machine

_KEPT_LINES = 1000
_POLL_MS = 200
_PATIENCE_MS = 2000  # a program that has not answered by then has no console
_GLANCE_MS = 5
_PIECE = 48  # of a long line, sent at once; the micro:bit's buffer holds 64 bytes
_FENCE = "status"
_GREETING = re.compile(r"seed \d+|pattern \S.*")  # the game prints one as it starts
_STATUS = re.compile(r"generation=\d+ population=\d+ seed=\d+ rule=\S+( \w+=\S*)+")
_REFUSALS = ("error: ", "cannot ", "out of memory")


@dataclass(frozen=True)
class Status:
    """An answer to `status`."""

    generation: int
    population: int
    rule: str
    running: bool
    seed: int
    pattern: str  # empty for a soup
    fields: dict[str, str]  # all of them, as printed

    @property
    def origin(self) -> str:
        return self.pattern or f"seed {self.seed}"


def _parse_status(line: str) -> Status:
    fields = dict(re.findall(r"(\w+)=(\S*)", line))
    pattern = fields.get("pattern", "none")
    return Status(
        int(fields["generation"]),
        int(fields["population"]),
        fields["rule"],
        fields.get("running") == "1",
        int(fields["seed"]),
        "" if pattern == "none" else pattern,
        fields,
    )


class Link:
    """Keeps its own questions and their answers out of the log, and asks only the game."""

    def __init__(self, machine: Machine) -> None:
        self.status: Status | None = None  # None until the console has answered
        self.has_console = False
        self.log: deque[str] = deque(maxlen=_KEPT_LINES)
        self.logged = 0  # how many lines there have ever been
        self._machine = machine
        self._is_greeting_believed = True
        self._unanswered: list[str] = []  # the lines that are under way
        self._answer: list[str] | None = None  # collects a quiet command's lines
        self._asked_ms = self._next_poll_ms = machine.ms
        self._read()

    def note(self, text: str) -> None:
        """Add a line to the log."""
        self.log.append(_printable(text))
        self.logged += 1

    def poll(self) -> None:
        """Read what has come, and ask for the status when that is due. No time passes."""
        self._read()
        if self.has_console and not self._unanswered and self._machine.ms >= self._next_poll_ms:
            self._type([_FENCE])

    def send(self, command: str) -> None:
        """Send what a person typed, and leave the answer to appear in the log."""
        self._settle()
        self.note("> " + command)
        if self.has_console:
            self._type([_printable(command), _FENCE])
        else:
            self._machine.send(_printable(command))

    def ask(self, command: str) -> list[str]:
        """Send a command, and return its answer. Only a refusal is logged."""
        self._settle()
        answer: list[str] = []
        if self.has_console:
            self._answer = answer
            self._type([_printable(command), _FENCE])
            self._settle()
            self._answer = None
        return answer

    def _type(self, lines: list[str]) -> None:
        self._unanswered, self._asked_ms = lines, self._machine.ms
        data = "".join(line + "\r" for line in lines).encode(errors="replace")
        for start in range(0, len(data), _PIECE):
            if start:
                self._machine.wait(2 * _GLANCE_MS)
            self._machine.type(data[start : start + _PIECE])

    def _settle(self) -> None:
        """Wait until nothing is under way."""
        self._read()
        while self._unanswered:
            self._machine.wait(_GLANCE_MS)
            self._read()

    def _read(self) -> None:
        machine = self._machine
        for line in machine.read_serial():
            self._hear(_printable(line.text))
        is_ignored = self._unanswered and machine.ms - self._asked_ms > _PATIENCE_MS
        if is_ignored or not machine.running:
            self.status, self.has_console, self._unanswered = None, False, []
            self._is_greeting_believed = False  # a user's own program may print a seed too

    def _hear(self, line: str) -> None:
        if _STATUS.fullmatch(line):
            self.status, self.has_console = _parse_status(line), True
            if self._unanswered:
                self._unanswered, self._next_poll_ms = [], self._machine.ms + _POLL_MS
                return
        elif _GREETING.fullmatch(line):
            self.has_console |= self._is_greeting_believed
        elif any(sent.startswith(line) for sent in self._unanswered):
            return  # the console echoes a line that reaches it in parts
        if self._answer is not None:
            self._answer.append(line)
        if self._answer is None or line.startswith(_REFUSALS):
            self.note(line)


def _printable(text: str) -> str:
    """A name or a title must not reach a terminal, or the board, as a control sequence."""
    return "".join(character if character.isprintable() else "?" for character in text)
