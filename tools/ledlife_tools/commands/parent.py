"""Find a pattern that evolves into this one, or prove that there is none."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ledlife_tools.errors import UserError
from ledlife_tools.formats.writers import as_rle
from ledlife_tools.life.arguments import add_pattern_arguments, number_up_to
from ledlife_tools.life.bitmap import box_around
from ledlife_tools.life.forced import Forced, find_forced
from ledlife_tools.life.parent import MAX_CELLS, States, check_size, find_parent
from ledlife_tools.life.true_parent import find_true_parent
from ledlife_tools.life.universe import Measure, Universe, load_universe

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
    parser.add_argument(
        "--forced",
        action="store_true",
        help="find what all parents share, and any patch that nothing can build",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(options: argparse.Namespace) -> None:
    if options.forced and options.depth > 1:
        raise UserError("--forced looks one generation back: leave out --depth")
    target = load_universe(options.pattern, options.rule, check=partial(_check, options.depth))
    deadline = time.monotonic() + options.timeout
    # --forced is mostly asked of still lifes, which are their own parents: so try that first.
    guess = set(target.cells() if options.forced else ())
    in_box = found = forced = parent = None
    with suppress(TimeoutError):
        in_box = find_parent(target, options.depth, deadline, guess)
        found = in_box is not None
        if in_box and options.forced:
            forced = find_forced(target, in_box, deadline)
    if in_box and (options.json or not options.forced):
        parent = find_true_parent(target, in_box, options.depth, deadline)
    if options.json:
        facts: dict[str, object] = {"found": found, "cells": parent and [*parent.pattern.cells()]}
        if parent and parent.doubt:
            facts["box_only"] = parent.doubt
        if options.forced:
            facts["forced"] = forced and _triples(forced.cells)
            facts["patch"] = forced and _triples(forced.patch)
        print(json.dumps(facts))
    elif forced:
        print(*_explain(forced, target), sep="\n")
    elif parent:
        if parent.doubt:
            print("#C Only the box agrees: this leaves other cells around the pattern,")
            print(f"#C and {parent.doubt}.")
        sys.stdout.writelines(as_rle(parent.pattern, -options.depth))
    elif found is not False:
        print(f"unknown: no answer within {options.timeout} s; a larger --timeout may give one")
    elif options.depth == 1:
        print(f"no parent under {target.rule.name}: it is a Garden of Eden")
    else:
        print(f"no ancestor {options.depth} generations back under {target.rule.name}")


def _check(depth: int, measure: Measure) -> None:
    check_size(measure.width, measure.height, depth, measure.is_finite)


def _triples(states: States) -> list[tuple[int, int, int]]:
    return [(x, y, int(alive)) for (x, y), alive in states.items()]


def _explain(forced: Forced, target: Universe) -> Iterator[str]:
    _, _, width, height = target.box
    yield (
        f"Of the {width * height} cells in its box, {len(forced.cells)} are the same in every "
        f"parent, and {sum(forced.cells.values())} of those are alive."
    )
    patch = forced.patch
    if not patch:
        yield "No part of it forces itself, so this test does not rule out building it."
        return
    left, top, width, height = box_around(patch)
    yield (
        f"This patch of {len(patch)} cells, {width}x{height} at {left},{top}, forces itself "
        f"(# is one of its {sum(patch.values())} live cells, and . a dead one):\n"
    )
    marks = {True: "#", False: ".", None: " "}
    for y in range(top, top + height):
        yield "".join(marks[patch.get((x, y))] for x in range(left, left + width)).rstrip()
    yield "\nEvery parent of the patch holds it too. So a pattern that holds it has always held it."
    if any(patch.values()):
        yield "No collision of gliders can build it."
