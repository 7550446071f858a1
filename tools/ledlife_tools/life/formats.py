"""Writes a generation as text, RLE, plaintext or JSON, in pieces that can go straight out."""

import json
from collections.abc import Callable, Iterator
from itertools import islice

from ledlife.patterns.reader import MAX_AREA
from ledlife.patterns.writer import rle_lines
from ledlife_tools.errors import UserError
from ledlife_tools.life.grid import Grid
from ledlife_tools.life.universe import Universe

_CELLS_PER_PIECE = 10_000


def as_text(universe: Universe, generation: int) -> Iterator[str]:
    yield from _picture(universe, _caption(universe, generation), b"#")


def as_plaintext(universe: Universe, generation: int) -> Iterator[str]:
    yield from _picture(universe, "!" + _caption(universe, generation), b"O")


def as_rle(universe: Universe, generation: int) -> Iterator[str]:
    left, top, width, height = universe.box
    rule = universe.rule.name
    if isinstance(universe, Grid):
        rule += f":{'T' if universe.wrap else 'P'}{width},{height}"
    yield f"#C {_caption(universe, generation)}\n"
    for line in rle_lines(width, height, rule, ((x - left, y - top) for x, y in universe.cells())):
        yield line + "\n"


def as_json(universe: Universe, generation: int) -> Iterator[str]:
    facts = {
        "generation": generation,
        "rule": universe.rule.name,
        "population": universe.population,
    }
    yield json.dumps(facts)[:-1] + ', "cells": ['  # millions of cells need not be in one list
    cells, separator = universe.cells(), ""
    while piece := list(islice(cells, _CELLS_PER_PIECE)):
        yield separator + json.dumps(piece)[1:-1]
        separator = ", "
    yield "]}\n"


FORMATS: dict[str, Callable[[Universe, int], Iterator[str]]] = {
    "text": as_text,
    "rle": as_rle,
    "cells": as_plaintext,
    "json": as_json,
}


def _caption(universe: Universe, generation: int) -> str:
    caption = f"generation {generation}, {universe.rule.name}, population {universe.population}"
    if universe.population and not isinstance(universe, Grid):
        caption += ", top left at {},{}".format(*universe.box)
    return caption


def _picture(universe: Universe, caption: str, mark: bytes) -> Iterator[str]:
    left, top, width, height = universe.box
    if width * height > MAX_AREA:
        raise UserError(
            f"a picture of {width}x{height} is over the limit of {MAX_AREA:,} cells: "
            "use --format rle or json"
        )
    yield caption + "\n"
    rows = [bytearray(b"." * width) for _ in range(height)]
    for x, y in universe.cells():
        rows[y - top][x - left] = mark[0]
    for row in rows or [bytearray(b".")]:  # a file with no row would not load
        yield row.decode() + "\n"
