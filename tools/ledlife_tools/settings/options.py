"""The choice of board and settings, which `sim` and `flash` share."""

import argparse
import io
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from ledlife.system.settings import PARSERS, read_texts
from ledlife_sim.board.boards import BOARDS, OTHER, Board, board_named, unlisted
from ledlife_sim.board.settings_file import (
    EditError,
    find_names,
    keys_without_prefix,
    read_values,
    with_values,
)
from ledlife_tools.errors import UserError
from ledlife_tools.settings.rules import spell_rule

_LONGEST_VALUE = 100  # bytes: with its key, it must be in the first piece of a line
_MAY_BE_LONGER = "text", "playlist", "tiles"  # as long as a board still reads them
_MAY_HAVE_ACCENTS = "text", "playlist", "pattern"
_LONGEST_BOOT_OUT = 4096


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
    try:
        return board_named(name.lower())
    except KeyError:
        advice = suggest(name, [*BOARDS, OTHER.name])
        raise UserError(f"unknown board {name!r}: {advice}") from None


def choose_board(name: str | None, folder: Path | None) -> Board:
    """Return the board to simulate: the named one, or else the one that a folder comes from."""
    named = None if name is None else find_board(name)
    board_id = _board_id_of(folder) if folder and named in (None, OTHER) else ""
    listed = next((board for board in BOARDS.values() if board.board_id == board_id), None)
    if board_id and not listed:
        return unlisted(board_id)
    return named or listed or BOARDS["microbit"]


def _board_id_of(folder: Path) -> str:
    try:
        with (folder / "boot_out.txt").open("rb") as file:
            return board_id_in(file.read(_LONGEST_BOOT_OUT)) or ""
    except OSError:
        return ""


def board_id_in(boot_out: bytes) -> str | None:
    match = re.search(rb"Board ID: *([\w.+-]+)", boot_out, re.IGNORECASE)
    return match[1].decode() if match else None


def check_setting(name: str, text: str) -> str:
    """Return a value as a board is to get it, or raise ValueError saying what is valid."""
    text = text.strip()
    if name == "text":
        if not text.isprintable():
            raise ValueError("use one line, of characters that can be printed")
    elif (
        not text.isprintable()
        or set(text) & set('"\\')
        or not (text.isascii() or name in _MAY_HAVE_ACCENTS)
    ):
        raise ValueError("use plain letters, with no double quotes or backslashes")
    if len(text.encode()) > _LONGEST_VALUE and name not in _MAY_BE_LONGER:
        raise ValueError(f"use at most {_LONGEST_VALUE} letters")
    if name == "rule":
        return spell_rule(text)
    PARSERS[name](text)
    if (
        text
        and name in _MAY_BE_LONGER
        and read_values(with_values(b"", {name: text})) != {name: text}
    ):
        raise ValueError("it is too long for a line of settings.toml: shorten it")
    return text


def parse_settings(pairs: Iterable[str]) -> dict[str, str]:
    """Return the text of each --set by its short name, once the firmware's parser has passed it.

    An empty text removes the setting, or a LIFE_ key that is no setting.
    """
    settings = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        name = key.lower().removeprefix("life_").replace("-", "_")
        if name not in PARSERS and equals and not text:
            settings[key.lower().removeprefix("life_")] = ""  # if it is there: see `edit_settings`
            continue
        if name not in PARSERS:
            raise _unknown_setting(key, name)
        if not equals:
            raise UserError(f"--set {key} has no value: write {key}=VALUE, or {key}= to remove it")
        try:
            settings[name] = text and check_setting(name, text)
        except ValueError as error:
            raise UserError(f"bad value {text!r} for {name}: {error}") from None
    return settings


def _unknown_setting(key: str, name: str) -> UserError:
    return UserError(f"unknown setting {key!r}: {suggest(name, PARSERS)}")


def laid_over(stored: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    """Return the settings that are in force, without those that `given` removes."""
    return {name: text for name, text in {**stored, **given}.items() if text}


def edit_settings(toml: bytes, values: dict[str, str]) -> bytes:
    """Return a settings.toml with these values in it, or refuse if that would harm it."""
    try:
        for name in values:
            if name not in PARSERS and name not in find_names(toml):
                raise _unknown_setting(name, name)
        return with_values(toml, values)
    except EditError as error:
        raise UserError(str(error)) from None


def stored_settings(toml: bytes, complain: Callable[[str], None]) -> dict[str, str]:
    """Return the text of each setting in a settings.toml that the board will accept."""
    with suppress(EditError):  # the reader complains of a file that is not text
        names = find_names(toml)
        for key, name in keys_without_prefix(toml).items():
            if name not in names:  # or else it is likely to be another program's
                _mention(f"{key} is not read; did you mean LIFE_{name.upper()}?")
        for name in names:
            if name not in PARSERS and name.isidentifier():  # a board cannot say what was meant
                (nearest,) = get_close_matches(name, PARSERS, n=1, cutoff=0)
                _mention(
                    f"there is no LIFE_{name.upper()}; did you mean LIFE_{nearest.upper()}? "
                    f"--set {name}= removes it."
                )
    return read_texts(io.BytesIO(toml), complain)


def _mention(advice: str) -> None:
    print("ledlife: settings.toml: " + advice, file=sys.stderr)
