"""Find a pattern that evolves into this one, or prove that there is none."""

import argparse
import json
import sys

from ledlife_tools.life.arguments import add_pattern_arguments, number_up_to
from ledlife_tools.life.files import load_pattern
from ledlife_tools.life.formats import as_rle
from ledlife_tools.life.parent import MAX_CELLS, find_parent
from ledlife_tools.life.universe import create_universe

_MAX_SECONDS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser)
    parser.add_argument(
        "--depth",
        metavar="N",
        type=number_up_to(MAX_CELLS),
        default=1,
        help="how many generations to go back (default: %(default)s)",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=number_up_to(_MAX_SECONDS),
        default=120,
        help="give up after this long, with the answer unknown (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(options: argparse.Namespace) -> None:
    target = create_universe(load_pattern(options.pattern), options.rule)
    try:
        parent = find_parent(target, options.depth, options.timeout)
        found = parent is not None
    except TimeoutError:
        parent = found = None
    if options.json:
        print(json.dumps({"found": found, "cells": list(parent.cells()) if parent else None}))
    elif parent:
        sys.stdout.writelines(as_rle(parent, -options.depth))
    elif found is None:
        print(f"unknown: no answer within {options.timeout} s; a larger --timeout may give one")
    elif options.depth == 1:
        print(f"no parent under {target.rule.name}: it is a Garden of Eden")
    else:
        print(f"no ancestor {options.depth} generations back under {target.rule.name}")
