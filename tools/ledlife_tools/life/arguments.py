"""What `run`, `identify` and `parent` take on the command line."""

import argparse
from collections.abc import Callable
from typing import TypeVar

from ledlife.lines import parse_number
from ledlife.rule import Rule

_Value = TypeVar("_Value")


def add_pattern_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", metavar="FILE|NAME", help="a pattern file, or one of `ledlife patterns`"
    )
    parser.add_argument(
        "--rule", type=explained(Rule), help="such as B36/S23 (default: the file's, or B3/S23)"
    )


def explained(parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Return an argparse type that shows the message of a ValueError, which argparse would hide."""

    def parse_or_explain(text: str) -> _Value:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"bad value {text!r}: {error}") from None

    return parse_or_explain


def number_up_to(highest: int) -> Callable[[str], int]:
    return explained(lambda text: parse_number(text, 1, highest))
