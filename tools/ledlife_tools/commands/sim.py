"""Play on a simulated board: in a window, in the terminal or from a script."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ledlife_sim import FirmwareError, Machine
from ledlife_sim.boards import Board
from ledlife_sim.frontends import pictures
from ledlife_sim.script import Look, ScriptError, Step, parse_script, run_script
from ledlife_sim.serial_port import SerialLine
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.patterns import check_fit, pattern_files
from ledlife_tools.hardware import check_hardware
from ledlife_tools.life.files import load_pattern
from ledlife_tools.options import (
    add_board_options,
    find_board,
    parse_settings,
    stored_settings,
)

_LONGEST_BOUNCE_MS = 1000
_LONGEST_SCRIPT_BYTES = 10_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    add = parser.add_argument
    add("--pattern", metavar="FILE|NAME", help="start with this pattern")
    add("--drive", metavar="DIR", type=Path, help="boot this folder, not the bundled firmware")
    front_end = parser.add_mutually_exclusive_group().add_argument
    front_end("--terminal", action="store_true", help="play in the terminal, even with a screen")
    front_end("--script", metavar="STEPS|-", help='such as "look; A; look"; - reads standard input')
    add("--json", action="store_true", help="print a script's results as JSON, one object a line")
    add("--bounce", metavar="MS", type=float, default=0, help="let the buttons chatter this long")
    add("--png", metavar="FILE", type=Path, help="save a picture of the board at the end")
    add("--gif", metavar="FILE", type=Path, help="record the LEDs")


def main(options: argparse.Namespace) -> None:
    board = find_board(options.board or "microbit")
    if not 0 <= options.bounce <= _LONGEST_BOUNCE_MS:
        raise UserError(f"bad --bounce: use 0 to {_LONGEST_BOUNCE_MS} milliseconds")
    for path in filter(None, (options.png, options.gif)):
        if path.is_dir() or not path.parent.is_dir():
            raise UserError(f"cannot write {str(path)!r}: name a file in a folder that exists")
    settings, files = _prepare_drive(board, options)
    try:
        play = _choose_front_end(options)
        with Machine(
            board, settings, drive=options.drive, files=files, bounce_ms=options.bounce
        ) as machine, _pictures(machine, options.png, options.gif):  # fmt: skip
            play(machine)
    except ScriptError as error:
        raise UserError(str(error)) from None
    except FirmwareError as error:
        raise UserError(f"the firmware stopped with {error}") from None


def _prepare_drive(
    board: Board, options: argparse.Namespace
) -> tuple[dict[str, str], dict[str, bytes]]:
    """Return the settings and the files to lay over the drive."""
    settings = parse_settings(options.set)
    check_hardware(board, settings)
    toml = _read_settings_file(options.drive) if options.drive else b""
    stored = stored_settings(toml, lambda complaint: None)  # the firmware makes its own
    if not options.pattern:
        return settings, {}
    loaded = load_pattern(options.pattern)
    ((name, content),) = pattern_files([loaded]).items()
    check_fit(loaded, board, stored | settings)
    return settings | {"pattern": name}, {} if content is None else {"patterns/" + name: content}


def _read_settings_file(drive: Path) -> bytes:
    try:
        if not (drive / "code.py").is_file():
            raise UserError(f"{str(drive)!r} has no code.py: fill it with `ledlife flash --drive`")
        path = drive / "settings.toml"
        return path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise UserError(f"cannot read {error.filename!r}: {error.strerror}") from None


def _choose_front_end(options: argparse.Namespace) -> Callable[[Machine], None]:
    script = options.script
    if script is None and not options.json:
        from ledlife_sim.frontends import (  # slow to load, and a script needs neither
            terminal,
            window,
        )

        if not options.terminal and window.has_screen():
            return partial(window.play, read_pattern=_read_dropped)
        if sys.stdin.isatty() and sys.stdout.isatty():
            return terminal.play
    if options.terminal:
        raise UserError("--terminal needs a terminal, and no --json: use --script instead")
    if script in (None, "-"):
        content = sys.stdin.buffer.read(_LONGEST_SCRIPT_BYTES + 1)
        if len(content) > _LONGEST_SCRIPT_BYTES:
            raise UserError(f"the script is over the limit of {_LONGEST_SCRIPT_BYTES} bytes")
        script = content.decode("utf-8-sig", "replace")
    return partial(_follow, parse_script(script), _as_json if options.json else _as_text)


def _read_dropped(path: Path) -> tuple[str, bytes]:
    try:
        ((name, content),) = pattern_files([load_pattern(str(path.absolute()))]).items()
    except UserError as error:
        raise ValueError(str(error)) from None
    return name, content or b""


def _follow(
    steps: list[Step], describe: Callable[[Look | SerialLine], str], machine: Machine
) -> None:
    for event in run_script(machine, steps):
        print(describe(event))


def _as_json(event: Look | SerialLine) -> str:
    if isinstance(event, Look):
        return json.dumps({"ms": event.ms, "leds": event.picture.rows})
    return json.dumps({"ms": event.ms, "serial": event.text})


def _as_text(event: Look | SerialLine) -> str:
    return f"{event.picture}\n" if isinstance(event, Look) else event.text


@contextmanager
def _pictures(machine: Machine, png: Path | None, gif: Path | None) -> Iterator[None]:
    recording = pictures.Recording(machine) if gif else None
    yield
    try:
        if png:
            pictures.save_png(machine, png)
        if gif and recording:
            recording.save(gif)
    except OSError as error:
        raise UserError(f"cannot write {error.filename!r}: {error.strerror}") from None
    if recording and recording.truncated:
        print(
            f"ledlife: the GIF stops at its limit of {pictures.MAX_FRAMES} frames", file=sys.stderr
        )
