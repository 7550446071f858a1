"""The `ledlife` command. Each file in `commands` has `add_arguments` and `main`."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn, TextIO

from ledlife_sim.saving import SaveError
from ledlife_tools import __version__, commands
from ledlife_tools.errors import UserError

_INTERRUPTED = 130
_OWN_FLAGS = ("-h", "--help", "--version")  # any other flag is for `sim`


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="ledlife", description="Conway's Game of Life for LED matrices.")
    parser.add_argument("--version", action="version", version=f"ledlife {__version__}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        arguments = ["sim", *arguments]
    names = [found.name for found in pkgutil.iter_modules(commands.__path__)]
    for name in [arguments[0]] if arguments[0] in names else names:  # some are slow to import
        command = import_module(f"{commands.__name__}.{name}")
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(subparser)
        subparser.set_defaults(main=command.main)
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        try:
            options = _parse(list(sys.argv[1:] if arguments is None else arguments))
            options.main(options)
        finally:
            sys.stdout.flush()  # here, so that a full disk is named like any other fault
    except (UserError, SaveError) as error:
        return _fail(str(error))
    except BrokenPipeError:  # `head` has read enough
        _drop(sys.stdout)
    except OSError as error:
        name = repr(str(error.filename)) if error.filename else "cannot read or write"
        return _fail(f"{name}: {error.strerror or error}")
    except SyntaxError as error:  # in firmware that the user has edited
        return _fail(f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}")
    except MemoryError:
        return _fail("the computer has run out of memory")
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _prepare_streams() -> None:
    """Stand in for streams that are closed, and escape what a terminal's encoding lacks."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115  # for the rest of the run
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _fail(cause: str) -> int:
    for stream, text in ((sys.stdout, ""), (sys.stderr, f"ledlife: {cause}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            _drop(stream)
    return 1


def _drop(stream: TextIO) -> None:
    """Discard what cannot be written, or Python would try again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
