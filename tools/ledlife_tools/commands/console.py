"""Open a terminal on a board, or send it commands."""

import argparse
import sys
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread

from serial import Serial
from serial.tools.miniterm import Miniterm

from ledlife_tools.errors import UserError
from ledlife_tools.flashing.console import GameConsole
from ledlife_tools.flashing.discovery import find_port
from ledlife_tools.flashing.port import open_port, watching_the_cable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", help="the board's serial port; without it, it is looked for")
    parser.add_argument(
        "commands",
        metavar="COMMAND",
        nargs="*",
        help='such as status, or "step 3"; each is sent, and its answer printed',
    )


def main(options: argparse.Namespace) -> None:
    if options.port == "":  # an unset shell variable
        raise UserError("--port needs a name, and it was empty")
    for command in options.commands:
        _check(command)
    port = options.port or find_port()
    with open_port(port) as line, watching_the_cable(port):
        if options.commands or not sys.stdin.isatty():
            _send_each(GameConsole(line), options.commands or filter(str.strip, sys.stdin))
        else:
            _be_a_terminal(line)


def _check(command: str) -> str:
    text = command.strip()
    if not (text.isprintable() and text[:1].isalpha()):
        raise UserError(f'{text!r} is no command: give each on one line, in quotes, as "step 3"')
    return text


def _send_each(console: GameConsole, commands: Iterable[str]) -> None:
    console.find_game()
    failed = []
    for command in map(_check, commands):
        answer = console.ask(command)
        for text in answer.lines:
            print(text, flush=True)
        if not answer.has_worked:
            failed.append(repr(command))
    if failed:
        raise UserError("the board refused " + ", ".join(failed))


def _be_a_terminal(line: Serial) -> None:
    terminal = Miniterm(line, eol="cr")
    terminal.raw = True  # the REPL edits its line with escape codes
    terminal.set_tx_encoding("utf-8")
    terminal.console.cancel = lambda: None  # type: ignore[method-assign]  # Linux now forbids it
    failures: list[OSError] = []

    def show_what_comes() -> None:
        try:
            terminal.reader()
        except OSError as error:
            failures.append(error)
            terminal.stop()
            print("\nThe board has gone. Press any key.", flush=True)

    # Miniterm's own `start` reads the keys in a thread, which would then hold up Python's exit.
    terminal.alive = terminal._reader_alive = True  # type: ignore[attr-defined]
    reader = Thread(target=show_what_comes)
    terminal.console.setup()
    print(f"On {line.port}. Type help. Ctrl-] leaves; Ctrl-C stops the game, and Ctrl-D starts it.")
    sys.stdout.flush()
    reader.start()
    try:
        terminal.writer()
    finally:
        terminal.stop()
        reader.join()
        with suppress(OSError):
            terminal.console.cleanup()
    if failures:
        raise failures[0]
