"""Play on a simulated board: in a window, in the terminal or from a script."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ledlife_sim import FirmwareError, Machine, Ring
from ledlife_sim.board.boards import Board
from ledlife_sim.board.serial_port import SerialLine
from ledlife_sim.board.settings_file import parsed
from ledlife_sim.frontends import pictures
from ledlife_sim.ring_plan import MOST_BOARDS
from ledlife_sim.saving import check_outputs
from ledlife_sim.script import (
    Look,
    RingLine,
    ScriptError,
    Step,
    parse_script,
    read_lines,
    run_script,
)
from ledlife_tools.build.manifest import KIT, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import with_ample_heap
from ledlife_tools.program import describe_fault, modules_beside, program_problems, read_program
from ledlife_tools.settings.options import (
    add_board_options,
    choose_board,
    parse_settings,
)
from ledlife_tools.simulated.drive import SimulatedDrive, program_in

_LONGEST_BOUNCE_MS = 1000
_LONGEST_SCRIPT_BYTES = 10_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    add = parser.add_argument
    add("--pattern", metavar="FILE|NAME", help="start with this pattern")
    add("--code", metavar="FILE", type=Path, help="run your own program as code.py")
    add("--drive", metavar="DIR", type=Path, help="boot this folder, not the bundled firmware")
    add("--ring", metavar="N", type=int, help="run N micro:bits, joined in a ring by leads")
    front_end = parser.add_mutually_exclusive_group().add_argument
    front_end("--terminal", action="store_true", help="play in the terminal, even with a screen")
    front_end("--script", metavar="STEPS|-", help='such as "look; A; look"; - reads standard input')
    add("--json", action="store_true", help="print a script's results as JSON, one object a line")
    add("--bounce", metavar="MS", type=float, default=0, help="let the buttons chatter this long")
    add("--png", metavar="FILE", type=Path, help="save a picture of the board at the end")
    add("--gif", metavar="FILE", type=Path, help="record the LEDs")


def main(options: argparse.Namespace) -> None:
    board = choose_board(options.board, options.drive)
    if not 0 <= options.bounce <= _LONGEST_BOUNCE_MS:
        raise UserError(f"bad --bounce: use 0 to {_LONGEST_BOUNCE_MS} milliseconds")
    beside = _beside(options.code, board) if _is_file(options.code) else {}
    check_outputs([options.png, options.gif], _inputs(options, beside))
    drive = SimulatedDrive(board, options.drive, _settings(options), options.code)
    if options.pattern:
        drive.start_with(options.pattern)
    if warnings := drive.warnings():
        print("ledlife:", *warnings, file=sys.stderr)
    # The game's heap is judged here, also for a file that is dropped later. Any other program
    # finds the heap as on the board.
    if warnings or not (options.code or options.drive):
        board = with_ample_heap(board)
    problems = _problems(options, board, beside, drive)
    fault = ""
    try:
        play, is_live = _choose_front_end(options, drive, problems)
        with (
            _power_up(options, board, drive.settings, drive.files, is_live) as machine,
            _pictures(machine, options.png, options.gif),
        ):
            play(machine)
        if machine.mistakes:
            raise machine.mistakes[0]
    except ScriptError as error:
        raise UserError(str(error)) from None
    except FirmwareError as error:
        fault = _describe(options, error)
    # What the run has met is said once, and last.
    for problem in problems:
        if problem not in fault:
            print("ledlife: warning: " + problem, file=sys.stderr)
    if fault:
        raise UserError(fault)


def _is_file(program: Path | None) -> bool:
    """A pipe can be read only once, and has nothing beside it."""
    return program is not None and os.path.isfile(program)


def _beside(program: Path, board: Board) -> dict[str, bytes]:
    """Return the code that goes with it. A program that is called code.py brings its boot.py."""
    files, boot = modules_beside(program, board), program.with_name("boot.py")
    if program.name == "code.py" and boot.is_file():
        files |= modules_beside(boot, board) | {boot.name: read_program(boot)}
    return files


def _settings(options: argparse.Namespace) -> dict[str, str]:
    settings = parse_settings(options.set)
    if options.ring is None:
        return settings
    if not 1 <= options.ring <= MOST_BOARDS:
        raise UserError(f"bad --ring: use 1 to {MOST_BOARDS} boards")
    if not parsed({"ring": "1", **settings}, "ring"):
        raise UserError("--ring sets LIFE_RING: leave out --set ring")
    return settings | {"ring": "1"}


@contextmanager
def _power_up(
    options: argparse.Namespace,
    board: Board,
    settings: dict[str, str],
    files: dict[str, bytes],
    is_live: bool,
) -> Iterator[Machine]:
    """Yield the board, or the first of the ring."""
    common: dict[str, Any] = {
        "code": options.code if _is_file(options.code) else None,
        "drive": options.drive,
        "files": files,
        "bounce_ms": options.bounce,
        # After its mistake a `Kit` program has a sad face to show, to a script too.
        "keep_mistakes": is_live or KIT in imports_of(files.get("code.py", b"")),
    }
    if options.ring is None:
        with Machine(board, settings, **common) as machine:
            yield machine
        return
    with Ring(options.ring, settings, board=board, **common) as ring:
        setup = ring.board(1).setup
        if setup.ring and setup.has_ring_tiles and (count := len(setup.ring.tiles)) != options.ring:
            raise UserError(
                f"LIFE_TILES arranges {count} boards, and --ring has {options.ring}: "
                f"use --ring {count}, or other tiles"
            )
        yield ring.board(1)


def _describe(options: argparse.Namespace, error: FirmwareError) -> str:
    if options.code:
        return describe_fault(error, options.code)
    return f"the firmware stopped with {error}"


def _problems(
    options: argparse.Namespace, board: Board, beside: dict[str, bytes], drive: SimulatedDrive
) -> list[str]:
    """Read the user's program, also the lines that this run will not reach."""
    path = options.code or (options.drive and program_in(options.drive))
    if not path:
        return []
    files = {"code.py": drive.files["code.py"]} if options.code else {"code.py": path.read_bytes()}
    files |= beside if options.code else modules_beside(path, board)
    return program_problems(path, files | {"settings.toml": drive.toml}, board, drive.settings)


def _inputs(options: argparse.Namespace, beside: Iterable[str]) -> list[str | Path | None]:
    """Return the files that the board is given. An earlier picture in its folder may be renewed."""
    replaces_a_file = any(path and os.path.exists(path) for path in (options.png, options.gif))
    in_folder = options.drive.rglob("*") if options.drive and replaces_a_file else []
    on_drive = [path for path in in_folder if path.suffix.lower() not in (".png", ".gif")]
    modules = [options.code.parent / path for path in beside]
    return [options.pattern, options.code, "/dev/stdin", *modules, *on_drive]


def _choose_front_end(
    options: argparse.Namespace, drive: SimulatedDrive, problems: list[str]
) -> tuple[Callable[[Machine], None], bool]:
    """Return it, and whether a person is at it, for whom the board outlives a mistake."""
    script = options.script
    notes, describe = [*drive.warnings(), *problems], partial(_describe, options)
    if script is None and not options.json:
        # These are slow to load, and a script needs neither. Some systems have no pygame.
        from ledlife_sim.frontends import terminal

        if not options.terminal and find_spec("pygame"):
            from ledlife_sim.frontends import window

            if window.has_screen():
                play = partial(window.play, read_pattern=drive.take_dropped)
                return partial(play, notes=notes, describe=describe), True
        if all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
            return partial(terminal.play, notes=notes, describe=describe), True
    if options.terminal:
        raise UserError("--terminal needs a terminal, and no --json: use --script instead")
    if script in (None, "-"):
        script = _read_script()
    return partial(_follow, parse_script(script), _as_json if options.json else _as_text), False


def _read_script() -> str:
    try:
        content = sys.stdin.buffer.read(_LONGEST_SCRIPT_BYTES + 1) if sys.stdin else b""
        if len(content) > _LONGEST_SCRIPT_BYTES:
            raise UserError(f"the script is over the limit of {_LONGEST_SCRIPT_BYTES} bytes")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise UserError(f"cannot read the script from standard input: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError("the script is not UTF-8 text: save it as UTF-8") from None


def _follow(
    steps: list[Step], describe: Callable[[Look | SerialLine], str], machine: Machine
) -> None:
    try:
        for event in run_script(machine, steps):
            print(describe(event))
    except FirmwareError:
        for line in read_lines(machine):  # what it printed before the error
            print(describe(line))
        raise


def _as_json(event: Look | SerialLine) -> str:
    if isinstance(event, Look):
        return json.dumps({"ms": event.ms, "leds": event.picture.rows})
    board = {"board": event.board} if isinstance(event, RingLine) else {}
    return json.dumps({"ms": event.ms, **board, "serial": event.text})


def _as_text(event: Look | SerialLine) -> str:
    if isinstance(event, RingLine) and event.board > 1:
        return f"{event.board}: {event.text}"
    return f"{event.picture}\n" if isinstance(event, Look) else event.text


@contextmanager
def _pictures(machine: Machine, png: Path | None, gif: Path | None) -> Iterator[None]:
    recording = pictures.Recording(machine) if gif else None
    yield
    if png:
        pictures.save_png(machine, png)
    if gif and recording:
        recording.save(gif)
    if recording and recording.truncated:
        print(
            f"ledlife: the GIF stops at its limit of {pictures.MAX_FRAMES} frames", file=sys.stderr
        )
