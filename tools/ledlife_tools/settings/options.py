"""The choice of board and settings, which `sim` and `flash` share."""

import argparse
import io
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches

from ledlife.system.settings import PARSERS, read_texts
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.settings_file import EditError, find_names, with_values
from ledlife_tools.errors import UserError
from ledlife_tools.settings.rules import spell_rule

_LONGEST_VALUE = 100  # bytes: with its key, it must be in the first piece of a line


def add_board_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", metavar="NAME", help="one of `ledlife boards`")
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help='edges=dead means LIFE_EDGES = "dead", and edges= removes it; may be repeated',
    )


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return what to say about a misspelt word."""
    choices = list(choices)
    nearest = get_close_matches(word.lower(), choices, n=1)
    return f"did you mean {nearest[0]}?" if nearest else "use one of " + ", ".join(choices)


def find_board(name: str) -> Board:
    if name.lower() not in BOARDS:
        raise UserError(f"unknown board {name!r}: {suggest(name, BOARDS)}")
    return BOARDS[name.lower()]


def check_setting(name: str, text: str) -> str:
    """Return a value as a board is to get it, or raise ValueError saying what is valid."""
    text = text.strip()
    if (
        not text.isprintable()
        or set(text) & set('"\\')
        or not (text.isascii() or name == "pattern")
    ):
        raise ValueError("use plain letters, with no double quotes or backslashes")
    if len(text.encode()) > _LONGEST_VALUE:
        raise ValueError(f"use at most {_LONGEST_VALUE} letters")
    if name == "rule":
        return spell_rule(text)
    PARSERS[name](text)
    return text


def parse_settings(pairs: Iterable[str]) -> dict[str, str]:
    """Return the text of each --set by its short name, once the firmware's parser has passed it.

    An empty text removes the setting.
    """
    settings = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        name = key.lower().removeprefix("life_").replace("-", "_")
        if name not in PARSERS:
            raise UserError(f"unknown setting {key!r}: {suggest(name, PARSERS)}")
        if not equals:
            raise UserError(f"--set {key} has no value: write {key}=VALUE, or {key}= to remove it")
        try:
            settings[name] = text and check_setting(name, text)
        except ValueError as error:
            raise UserError(f"bad value {text!r} for {name}: {error}") from None
    return settings


def laid_over(stored: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    """Return the settings that are in force, without those that `given` removes."""
    return {name: text for name, text in {**stored, **given}.items() if text}


def edit_settings(toml: bytes, values: dict[str, str]) -> bytes:
    """Return a settings.toml with these values in it, or refuse if that would harm it."""
    try:
        return with_values(toml, values)
    except EditError as error:
        raise UserError(str(error)) from None


def stored_settings(toml: bytes, complain: Callable[[str], None]) -> dict[str, str]:
    """Return the text of each setting in a settings.toml that the board will accept."""
    with suppress(EditError):  # the reader complains of a file that is not text
        for name in find_names(toml):
            if name not in PARSERS and name.isidentifier():  # a board cannot say what was meant
                (nearest,) = get_close_matches(name, PARSERS, n=1, cutoff=0)
                advice = f"there is no LIFE_{name.upper()}; did you mean LIFE_{nearest.upper()}?"
                print("ledlife: settings.toml: " + advice, file=sys.stderr)
    return read_texts(io.BytesIO(toml), complain)
