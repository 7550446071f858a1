"""The --board and --set flags, which `sim` and `flash` share."""

import argparse
import sys
from collections.abc import Iterable
from difflib import get_close_matches

from ledlife.settings import PARSERS
from ledlife_sim.boards import BOARDS, Board
from ledlife_tools.errors import UserError


def add_board_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", metavar="NAME", help="one of `ledlife boards`")
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help='a setting: edges=dead means LIFE_EDGES = "dead"; may be repeated',
    )


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return the cure for a misspelt word."""
    choices = list(choices)
    nearest = get_close_matches(word.lower(), choices, n=1)
    return f"did you mean {nearest[0]}?" if nearest else "use one of " + ", ".join(choices)


def find_board(name: str) -> Board:
    if name.lower() not in BOARDS:
        raise UserError(f"unknown board {name!r}: {suggest(name, BOARDS)}")
    return BOARDS[name.lower()]


def parse_settings(pairs: Iterable[str]) -> dict[str, str]:
    """Return the text of each --set by its short name, once the firmware's parser has passed it."""
    settings = {}
    for pair in pairs:
        key, _, text = (part.strip() for part in pair.partition("="))
        name = key.lower().removeprefix("life_").replace("-", "_")
        if name not in PARSERS:
            raise UserError(f"unknown setting {key!r}: {suggest(name, PARSERS)}")
        if not text:
            raise UserError(f"--set {key} has no value: write --set {key}=VALUE")
        try:
            if not text.isprintable() or set(text) & set('"\\'):
                raise ValueError("leave out double quotes, backslashes and control characters")
            PARSERS[name](text)
        except ValueError as error:
            raise UserError(f"bad value {text!r} for {name}: {error}") from None
        settings[name] = text
    return settings


def warn_of_unknown_settings(names: Iterable[str]) -> None:
    """A board can only say that there is no such setting. A desktop can say what was meant."""
    keys = ["life_" + name for name in PARSERS]
    for name in names:
        if name not in PARSERS:
            nearest = get_close_matches("life_" + name, keys, n=1, cutoff=0)[0]
            advice = f"there is no LIFE_{name.upper()}; did you mean {nearest.upper()}?"
            print("ledlife: settings.toml: " + advice, file=sys.stderr)
