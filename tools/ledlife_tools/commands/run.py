"""Evolve a pattern on the unbounded plane, or in a finite world."""

import argparse
import re
import sys
from contextlib import suppress
from pathlib import Path

from ledlife_sim.saving import check_outputs, save
from ledlife_tools.formats.writers import FORMATS
from ledlife_tools.life.arguments import add_pattern_arguments, explained, parse_count
from ledlife_tools.life.progress import Progress
from ledlife_tools.life.travel import travel
from ledlife_tools.life.universe import load_universe

_MAX_GENERATIONS = 10**18
_MAX_FRAMES = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser)
    parser.add_argument(
        "--generations",
        metavar="N|A..B",
        type=explained(_parse_generations),
        default="1",
        help="the generation to print, such as 30, 1e12 or 2^40, or each from A to B; "
        "0 is the input (default: 1)",
    )
    parser.add_argument(
        "--size", metavar="WxH", type=explained(_parse_size), help="centre it in a finite world"
    )
    parser.add_argument(
        "--edges", type=str.lower, choices=("wrap", "dead"), help="of that world (default: wrap)"
    )
    parser.add_argument(
        "--format", type=str.lower, choices=FORMATS, help="(default: text, unless it is drawn)"
    )
    parser.add_argument(
        "--png", metavar="FILE", type=Path, help="draw the last generation, scaled to fit"
    )
    parser.add_argument(
        "--gif", metavar="FILE", type=Path, help="film it from A to B, or from 0 to N"
    )


def main(options: argparse.Namespace) -> None:
    check_outputs([options.png, options.gif], [options.pattern])
    wrap = options.edges == "wrap" if options.edges else None
    start = load_universe(options.pattern, options.rule, options.size, wrap)
    generations, last = options.generations, options.generations[-1]
    drawn = [last] if options.png else []
    if options.gif:
        drawn = _frames_of(generations)
    format_name = options.format or (None if drawn else "text")
    printed = generations if format_name else range(0)
    stops = printed if printed[1:] or not drawn else drawn
    if drawn:
        from ledlife_tools.life import pictures  # Pillow is slow to import
    frames = []
    with Progress(last) as progress:
        for generation, universe in zip(stops, travel(start, stops, progress.add), strict=True):
            if generation in drawn:
                frames.append(pictures.Frame.of(universe, generation))
            if format_name and generation in printed:
                progress.make_way()
                sys.stdout.writelines(FORMATS[format_name](universe, generation))
    if options.png:
        save(options.png, pictures.png(frames[-1]))
    if options.gif:
        save(options.gif, pictures.gif(frames))


def _frames_of(generations: range) -> list[int]:
    """Return evenly spaced generations of a range, or from 0 to a single one."""
    first, last = generations[0] if generations[1:] else 0, generations[-1]
    stride = max(1, (last - first + _MAX_FRAMES - 1) // _MAX_FRAMES)
    return [*range(first, last, stride), last]


def _parse_generations(text: str) -> range:
    first, dots, last = text.partition("..")
    with suppress(ValueError):
        generations = range(parse_count(first), parse_count(last if dots else first) + 1)
        if generations and generations[-1] <= _MAX_GENERATIONS:
            return generations
    raise ValueError(
        "use a number such as 30, 1e12 or 2^40, or a rising range such as 0..4, up to 10^18"
    )


def _parse_size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d+)\s*x\s*(\d+)\s*", text.lower()):
        width, height = int(match[1]), int(match[2])
        if width and height:
            return width, height
    raise ValueError("use WxH, such as 64x32, from 1x1 up")
