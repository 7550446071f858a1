"""What `run`, `identify` and `parent` take on the command line."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import TypeVar

from ledlife_tools.settings.rules import parse_rule

_Value = TypeVar("_Value")


def add_pattern_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", metavar="FILE|NAME", help="a pattern file, or one of `ledlife patterns`"
    )
    parser.add_argument(
        "--rule",
        type=explained(parse_rule),
        help="such as B36/S23 or highlife (default: the file's, or B3/S23)",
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
    def parse(text: str) -> int:
        with suppress(ValueError):
            if 1 <= (number := parse_count(text)) <= highest:
                return number
        raise ValueError(f"use a whole number from 1 to {highest}")

    return explained(parse)


def parse_count(text: str) -> int:
    """Read a whole number as people write large ones: 1000000, 1,000,000, 1e6 or 10^6."""
    text = text.strip().lower()
    if match := re.fullmatch(r"(\d+)\s*(?:\^|\*\*)\s*(\d\d?)", text):
        return int(int(match[1]) ** int(match[2]))
    if re.fullmatch(r"\+?\d+([,_]\d{3})*|\d+(\.\d+)?e\+?\d\d?", text):
        number, denominator = Decimal(text.replace(",", "")).as_integer_ratio()
        if denominator == 1:
            return number
    raise ValueError("use a whole number such as 30, 1e6 or 2^20")
