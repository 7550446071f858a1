"""Talks to the game's console over a serial line."""

import re
import time
from dataclasses import dataclass

from ledlife_tools.errors import UserError
from ledlife_tools.flashing.repl import Line

START_SECONDS = 15.0  # for a game that is starting
PROBE_SECONDS = 1.0
ANSWER_SECONDS = 60.0  # a large pattern is slow to load

_PIECE_BYTES = 32  # half of a micro:bit's buffer
_PIECE_SECONDS = 0.02
_CTRL_B, _CTRL_C, _CTRL_D = b"\x02", b"\x03", b"\x04"
_ESCAPES = re.compile(r"\x1b\].*?\x1b\\|\x1b\[[0-9;]*[A-Za-z]")  # CircuitPython's title, for one
_PROMPT = re.compile(rb"\.\.\. +\Z")  # the REPL takes a line with @ for a decorator, and wants more
_UNKNOWN = "error: unknown command"
_REFUSALS = ("error:", "cannot load", "out of memory")  # of a release that has no marks
_STATUS = "generation="
_RESTARTED = "soft reboot"


class RestartError(UserError):
    """The game stopped before it had answered."""


@dataclass(frozen=True)
class Answer:
    lines: list[str]
    has_worked: bool


class GameConsole:
    def __init__(self, line: Line) -> None:
        self.has_marks = True
        self._line = line
        self._heard = b""

    def restart(self) -> None:
        """Stop whatever runs, and run code.py again."""
        self._line.write(_CTRL_C)
        self._pass_over_output()  # the game takes a moment to stop
        self._line.write(_CTRL_C + _CTRL_B)
        self._pass_over_output()
        self._line.write(_CTRL_D)

    def find_game(self) -> None:
        """Wait until the game answers, so that no command is typed into anything else."""
        deadline, refusals = time.monotonic() + START_SECONDS, 0
        while time.monotonic() < deadline:
            self._send("@status")
            reply = self._lines_until(("@ok", "@failed", _UNKNOWN), PROBE_SECONDS)
            if reply and reply[-1].startswith("@"):
                self.has_marks = True
                self._pass_over_output()  # the answers to earlier tries
                return
            if reply:
                refusals += 1
            if refusals == 2:  # the first may have ended a line that someone had begun
                self.has_marks = False
                self._pass_over_output()
                return
            if _PROMPT.search(self._heard):
                self._line.write(_CTRL_C)
                raise UserError(
                    f"{self._line.port} is at CircuitPython's prompt, and the game is not "
                    "running: press the board's reset button, or flash it"
                )
        raise UserError(
            f"the game does not answer on {self._line.port}: press the board's reset button, or "
            "flash it. A program of your own takes no commands"
        )

    def ask(self, command: str) -> Answer:
        if not self.has_marks:
            return self._ask_without_marks(command)
        self._send("@" + command)
        self._expect(("@begin",), command)
        *lines, mark = self._expect(("@ok", "@failed"), command)
        return Answer(lines, mark == "@ok")

    def _ask_without_marks(self, command: str) -> Answer:
        """An older release marks no end, so the answer to a `status` after it serves as one."""
        is_status = command.strip().lower() == "status"
        self._send(command)
        if not is_status:
            self._send("status")
        lines = self._expect((_STATUS,), command)
        lines = [text for text in lines if not _is_echo(text, command)]
        lines = lines if is_status else lines[:-1]
        return Answer(lines, not any(text.startswith(_REFUSALS) for text in lines))

    def _send(self, text: str) -> None:
        data = text.encode() + b"\r"
        for start in range(0, len(data), _PIECE_BYTES):
            time.sleep(_PIECE_SECONDS if start else 0)
            self._line.write(data[start : start + _PIECE_BYTES])

    def _expect(self, starts: tuple[str, ...], command: str) -> list[str]:
        lines = self._lines_until((*starts, _RESTARTED), ANSWER_SECONDS)
        if not lines:
            raise UserError(f"{self._line.port} did not answer {command!r}: press the reset button")
        if lines[-1] == _RESTARTED:
            raise RestartError(f"the board restarted before it answered {command!r}: try again")
        return lines

    def _lines_until(self, starts: tuple[str, ...], seconds: float) -> list[str]:
        """Return the lines up to one that starts so, or none if it does not come in time."""
        deadline, lines = time.monotonic() + seconds, []
        while time.monotonic() < deadline:
            if b"\n" not in self._heard:
                self._heard += self._line.read(self._line.in_waiting or 1)
                continue
            first, _, self._heard = self._heard.partition(b"\n")
            text = _ESCAPES.sub("", first.decode(errors="replace"))
            lines.append("".join(filter(str.isprintable, text)))
            if lines[-1].startswith(starts):
                return lines
        return []

    def _pass_over_output(self) -> None:
        self._lines_until((), PROBE_SECONDS / 4)


def _is_echo(text: str, command: str) -> bool:
    """The board echoes as much of a line as it had when the typing paused between pieces."""
    return len(command.encode()) >= _PIECE_BYTES and command.startswith(text)
