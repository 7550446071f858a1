"""Writes a generation in each of `run`'s formats, in pieces that can go straight out."""

import json
from collections.abc import Callable, Iterator
from itertools import islice

from ledlife.patterns.writer import rle_lines
from ledlife_tools.errors import UserError
from ledlife_tools.formats.cells import grid_suffix
from ledlife_tools.formats.macrocell import node_lines
from ledlife_tools.life.grid import MAX_AREA, Grid
from ledlife_tools.life.hashlife import HashLife, Table
from ledlife_tools.life.travel import as_hashlife
from ledlife_tools.life.universe import Universe

MAX_LISTED = 10_000_000  # live cells on the plane

_CELLS_PER_PIECE = 10_000


def as_text(universe: Universe, generation: int) -> Iterator[str]:
    yield from _picture(universe, _caption(universe, generation), b"#")


def as_plaintext(universe: Universe, generation: int) -> Iterator[str]:
    yield from _picture(universe, "!" + _caption(universe, generation), b"O")


def as_rle(universe: Universe, generation: int) -> Iterator[str]:
    _check_listable(universe)
    left, top, width, height = universe.box
    rule = _rule_and_grid(universe)
    yield f"#C {_caption(universe, generation)}\n"
    for line in rle_lines(width, height, rule, ((x - left, y - top) for x, y in universe.cells())):
        yield line + "\n"


def as_json(universe: Universe, generation: int) -> Iterator[str]:
    _check_listable(universe)
    facts = {
        "generation": generation,
        "rule": universe.rule.name,
        "population": universe.population,
    }
    if isinstance(universe, Grid):
        facts["grid"] = _rule_and_grid(universe).partition(":")[2]
    yield json.dumps(facts)[:-1] + ', "cells": ['  # millions of cells need not be in one list
    cells, separator = universe.cells(), ""
    while piece := list(islice(cells, _CELLS_PER_PIECE)):
        yield separator + json.dumps(piece)[1:-1]
        separator = ", "
    yield "]}\n"


def as_population(universe: Universe, generation: int) -> Iterator[str]:
    yield f"{generation} {universe.population}\n"


def as_macrocell(universe: Universe, generation: int) -> Iterator[str]:
    yield f"[M2] (ledlife)\n#R {_rule_and_grid(universe)}\n#C {_caption(universe, generation)}\n"
    if isinstance(universe, Grid):  # Golly has the middle of a grid just above that of the root
        dx, dy = universe.width // 2, universe.height // 2 + 1
        runs = ((x - dx, y - dy, 1) for x, y in universe.cells())
        yield from node_lines(HashLife(Table(universe.rule)).with_runs(runs))
    else:
        yield from node_lines(as_hashlife(universe).trimmed())


FORMATS: dict[str, Callable[[Universe, int], Iterator[str]]] = {
    "text": as_text,
    "rle": as_rle,
    "cells": as_plaintext,
    "json": as_json,
    "population": as_population,
    "mc": as_macrocell,
}


def _caption(universe: Universe, generation: int) -> str:
    caption = (
        f"generation {generation}, {_rule_and_grid(universe)}, population {universe.population}"
    )
    if universe.population and not isinstance(universe, Grid):
        caption += ", top left at {},{}".format(*universe.box)
    return caption


def _rule_and_grid(universe: Universe) -> str:
    if isinstance(universe, Grid):
        return universe.rule.name + grid_suffix(universe.width, universe.height, universe.wrap)
    return universe.rule.name


def _is_listable(universe: Universe) -> bool:
    return isinstance(universe, Grid) or universe.population <= MAX_LISTED


def _check_listable(universe: Universe) -> None:
    if not _is_listable(universe):
        raise UserError(
            f"a list of {universe.population:,} cells is over the limit of {MAX_LISTED:,}: "
            "use --format mc or population, or --png FILE"
        )


def _picture(universe: Universe, caption: str, mark: bytes) -> Iterator[str]:
    left, top, width, height = universe.box
    if width * height > MAX_AREA:
        lists = "rle, json, " if _is_listable(universe) else ""
        raise UserError(
            f"a picture of {width}x{height} is over the limit of {MAX_AREA:,} cells: "
            f"use --format {lists}mc or population, or --png FILE"
        )
    yield caption + "\n"
    rows = [bytearray(b"." * width) for _ in range(height)]
    for x, y in universe.cells():
        rows[y - top][x - left] = mark[0]
    for row in rows or [bytearray(b".")]:  # a file with no row would not load
        yield row.decode() + "\n"
