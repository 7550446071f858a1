"""A picture in one big integer: the cell (x, y) is bit `y * stride + x`."""

import re
from collections.abc import Iterator

from ledlife.rule import Rule

Cell = tuple[int, int]


def rectangle(columns: range, rows: range, stride: int) -> int:
    """Return a bitmap with just that rectangle set."""
    bits, height = (1 << len(columns)) - 1, 1
    while height < len(rows):
        more = min(height, len(rows) - height)
        bits |= bits << more * stride
        height += more
    return bits << rows.start * stride + columns.start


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
    return rule.apply(
        cells, ones << stride, twos << stride, beside_ones, beside_twos, ones >> stride,
        twos >> stride, everywhere,
    )  # fmt: skip
