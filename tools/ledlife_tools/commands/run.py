"""Evolve a pattern on the unbounded plane, or in a finite world."""

import argparse
import re
import sys

from ledlife_tools.life.arguments import add_pattern_arguments, explained
from ledlife_tools.life.files import load_pattern
from ledlife_tools.life.formats import FORMATS
from ledlife_tools.life.plane import LEAP
from ledlife_tools.life.progress import progress_bar
from ledlife_tools.life.universe import create_universe

_MAX_GENERATIONS = 1_000_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser)
    parser.add_argument(
        "--generations",
        metavar="N|A..B",
        type=explained(_parse_generations),
        default="1",
        help="the generation to print, or each from A to B; 0 is the input (default: 1)",
    )
    parser.add_argument(
        "--size", metavar="WxH", type=explained(_parse_size), help="centre it in a finite world"
    )
    parser.add_argument(
        "--edges", type=str.lower, choices=("wrap", "dead"), help="of that world (default: wrap)"
    )
    parser.add_argument(
        "--format", type=str.lower, choices=FORMATS, default="text", help="(default: text)"
    )


def main(options: argparse.Namespace) -> None:
    wrap = options.edges == "wrap" if options.edges else None
    universe = create_universe(load_pattern(options.pattern), options.rule, options.size, wrap)
    first = options.generations.start
    with progress_bar(first) as bar:
        for done in range(0, first, LEAP):
            leap = min(LEAP, first - done)
            universe = universe.after(leap)
            bar.update(leap)
    for generation in options.generations:
        if generation > first:
            universe = universe.after(1)
        sys.stdout.writelines(FORMATS[options.format](universe, generation))


def _parse_generations(text: str) -> range:
    if match := re.fullmatch(r"\s*(\d+)\s*(?:\.\.\s*(\d+)\s*)?", text):
        first, last = int(match[1]), int(match[2] or match[1])
        if first <= last <= _MAX_GENERATIONS:
            return range(first, last + 1)
    raise ValueError(
        f"use a number such as 30 or a rising range such as 0..4, up to {_MAX_GENERATIONS}"
    )


def _parse_size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d+)\s*x\s*(\d+)\s*", text.lower()):
        width, height = int(match[1]), int(match[2])
        if width and height:
            return width, height
    raise ValueError("use WxH, such as 64x32, from 1x1 up")
