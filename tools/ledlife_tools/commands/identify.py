"""Say what becomes of a pattern: whether it dies, repeats, settles, or grows for ever."""

import argparse
import json
from dataclasses import asdict

from ledlife_tools.errors import UserError
from ledlife_tools.life.arguments import add_pattern_arguments, number_up_to
from ledlife_tools.life.fate import find_fate
from ledlife_tools.life.plane import MAX_TILES, SIDE
from ledlife_tools.life.progress import Progress
from ledlife_tools.life.sentences import describe
from ledlife_tools.life.universe import Measure, load_universe

_MAX_LIMIT = 10_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser)
    parser.add_argument(
        "--limit",
        metavar="N",
        type=number_up_to(_MAX_LIMIT),
        default=10_000,
        help="give up if nothing has set in by this generation (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(options: argparse.Namespace) -> None:
    start = load_universe(options.pattern, options.rule, check=_check_tiles)
    with Progress(options.limit) as progress:
        fate = find_fate(start, options.limit, progress.add)
    if not options.json:
        print(describe(fate, options.limit))
        return
    engine = fate.engine
    facts = asdict(fate.identity) | {
        "fate": fate.name,
        "engine": engine and {"period": engine.period, "dx": engine.dx, "dy": engine.dy},
        "lifespan": fate.lifespan,
        "census": fate.census,
    }
    print(json.dumps(facts))


def _check_tiles(measure: Measure) -> None:
    if measure.tiles() > MAX_TILES:
        raise UserError(
            f"a pattern of {measure.width}x{measure.height} is over the limit of {MAX_TILES:,} "
            f"tiles of {SIDE}x{SIDE} cells for `ledlife identify`: `ledlife run` takes more"
        )
