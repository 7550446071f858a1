"""The `ledlife` command. Each file in `commands` has `add_arguments` and `main`."""

import argparse
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ledlife_tools import commands
from ledlife_tools.errors import UserError

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="ledlife", description="Conway's Game of Life for LED matrices.")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["sim", *arguments]
    names = [found.name for found in pkgutil.iter_modules(commands.__path__)]
    for name in [arguments[0]] if arguments[0] in names else names:  # some are slow to import
        command = import_module(f"{commands.__name__}.{name}")
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(subparser)
        subparser.set_defaults(main=command.main)
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        options.main(options)
        sys.stdout.flush()
    except UserError as error:
        print(f"ledlife: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # `head` has read enough; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0
