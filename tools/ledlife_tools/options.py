"""The choice of board and settings, which `sim` and `flash` share."""

import argparse
import io
import sys
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from ledlife.settings import PARSERS, read_settings
from ledlife_sim.boards import BOARDS, Board
from ledlife_sim.settings_file import read_values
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


def stored_settings(toml: bytes, complain: Callable[[str], None]) -> dict[str, str]:
    """Return the text of each setting in a settings.toml that the board will accept."""
    values = read_values(toml)
    for name in values:
        if name not in PARSERS:  # the board names it too, but cannot say what was meant
            (nearest,) = get_close_matches(name, PARSERS, n=1, cutoff=0)
            advice = f"there is no LIFE_{name.upper()}; did you mean LIFE_{nearest.upper()}?"
            print("ledlife: settings.toml: " + advice, file=sys.stderr)
    accepted = read_settings(io.BytesIO(toml), complain)
    return {name: text for name, text in values.items() if name in accepted}
