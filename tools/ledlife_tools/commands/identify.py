"""Say whether a pattern dies, or becomes a still life, an oscillator or a spaceship."""

import argparse
import json
from dataclasses import asdict

from ledlife_tools.life.arguments import add_pattern_arguments, number_up_to
from ledlife_tools.life.files import load_pattern
from ledlife_tools.life.identify import identify
from ledlife_tools.life.progress import progress_bar
from ledlife_tools.life.universe import create_universe

_MAX_LIMIT = 10_000_000
_SENTENCES = {
    "dies": "dies at generation {from_generation}",
    "still life": "still life from generation {from_generation}",
    "oscillator": "oscillator from generation {from_generation}: period {period}",
    "spaceship": "spaceship from generation {from_generation}: period {period}, dx {dx}, dy {dy}",
    "unsettled": "unsettled: as a whole it does not repeat within {limit} generations (--limit)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser)
    parser.add_argument(
        "--limit",
        metavar="N",
        type=number_up_to(_MAX_LIMIT),
        default=10_000,
        help="call it unsettled after this many generations (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(options: argparse.Namespace) -> None:
    start = create_universe(load_pattern(options.pattern), options.rule)
    with progress_bar(options.limit) as bar:
        facts = asdict(identify(start, options.limit, bar.update))
    if options.json:
        print(json.dumps(facts))
    else:
        print(_SENTENCES[facts["kind"]].format(**facts, limit=options.limit))
