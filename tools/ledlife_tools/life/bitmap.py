"""A picture in one big integer: the cell (x, y) is bit `y * stride + x`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ledlife.rule import Rule

Cell = tuple[int, int]
Run = tuple[int, int, int]  # x, y and length of live cells in a row
Box = tuple[int, int, int, int]  # left, top, width, height


def rectangle(columns: range, rows: range, stride: int) -> int:
    """Return a bitmap with just that rectangle set."""
    bits, height = (1 << len(columns)) - 1, 1
    while height < len(rows):
        more = min(height, len(rows) - height)
        bits |= bits << more * stride
        height += more
    return bits << rows.start * stride + columns.start


def as_runs(cells: Iterable[Cell]) -> Iterator[Run]:
    return ((x, y, 1) for x, y in cells)


def box_around(cells: Iterable[Cell]) -> Box:
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def cut_into_tiles(runs: Iterable[Run], side: int, stride: int) -> dict[Cell, int]:
    """Return a bitmap for each square tile that the runs touch, by its column and row."""
    tiles: dict[Cell, int] = defaultdict(int)
    for x, y, length in runs:
        while length:
            part = min(length, side - x % side)
            tiles[x // side, y // side] |= (1 << part) - 1 << y % side * stride + x % side
            x, length = x + part, length - part
    return dict(tiles)


def live_cells(bits: int, stride: int) -> Iterator[Cell]:
    """Yield the set bits as cells, in reading order."""
    for match in re.finditer("1", f"{bits:b}"[::-1]):
        y, x = divmod(match.start(), stride)
        yield x, y


def step(cells: int, stride: int, everywhere: int, rule: Rule) -> int:
    """Return the next generation of the bits in `everywhere`.

    The last cell of a row counts as a neighbour of the next row's first: callers leave a margin.
    """
    west, east = cells << 1, cells >> 1
    beside_ones, beside_twos = west ^ east, west & east
    ones, twos = beside_ones ^ cells, beside_ones & cells | beside_twos
    if rule.is_life:  # worth a path of its own: it takes two thirds of the operations
        above, below = ones << stride, ones >> stride
        odd = above ^ below
        carry = above & below | odd & beside_ones
        above, below = twos << stride, twos >> stride
        one_two = (above ^ below ^ beside_twos ^ carry) & ((above | below) ^ (beside_twos | carry))
        return one_two & (odd ^ beside_ones | cells) & everywhere
    return rule.apply(
        cells, ones << stride, twos << stride, beside_ones, beside_twos, ones >> stride,
        twos >> stride, everywhere,
    )  # fmt: skip
