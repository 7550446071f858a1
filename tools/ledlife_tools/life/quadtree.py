"""Squares of cells, each kept once however often it occurs.

A node of level k is a square 2**k cells wide, and is known by a number. At the lowest level it is a
bitmap, a leaf. Above that it is four nodes of the level below. Node 0 is empty at every level, and
any other number has a meaning only together with its level.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

from ledlife_tools.life import bitmap
from ledlife_tools.life.bitmap import Cell, Run

LEAF_LEVEL = 4
LEAF = 1 << LEAF_LEVEL
STRIDE = 2 * LEAF  # so that four leaves join into one bitmap by shifts alone

Quad = tuple[int, int, int, int]  # north-west, north-east, south-west, south-east
Edges = tuple[int, int, int, int]  # the first column and row with a live cell, then the last
CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))

_LONG_RUN = 1024  # cells, from which a run costs less in large squares than leaf by leaf
_AROUND_THE_ORIGIN = [(across - 1, down - 1) for across, down in CORNERS]
_Content = TypeVar("_Content", int, Quad)


class Quadtree:
    def __init__(self) -> None:
        self.leaves = [0]
        self.quads: list[Quad] = [(0, 0, 0, 0)]
        self._leaf_numbers = {0: 0}
        self._quad_numbers = {self.quads[0]: 0}
        self.count = cache(self._count)
        self.edges = cache(self._edges)
        self._with_row = cache(self._add_row)

    def leaf(self, bits: int) -> int:
        return _number(bits, self._leaf_numbers, self.leaves)

    def join(self, quad: Quad) -> int:
        return _number(quad, self._quad_numbers, self.quads)

    def build(self, runs: Iterable[Run]) -> tuple[int, int]:
        """Return the level and the node that hold these runs, with the origin in its middle."""
        squares: dict[int, list[Run]] = defaultdict(list)  # by level

        def short_runs() -> Iterator[Run]:
            """Set aside the middle of each long run, as whole rows of ever larger squares."""
            for x, y, length in runs:
                if length < _LONG_RUN:
                    yield x, y, length
                    continue
                first, end = -(-x // LEAF), (x + length) // LEAF
                yield x, y, first * LEAF - x
                yield end * LEAF, y, x + length - end * LEAF
                for level, column in _largest_squares(first, end):
                    squares[level].append((column, y >> level, y % (1 << level)))

        leaves = bitmap.cut_into_tiles(short_runs(), LEAF, STRIDE)
        level, nodes = LEAF_LEVEL, {place: self.leaf(bits) for place, bits in leaves.items()}
        while True:
            for column, row, y in squares.pop(level, ()):
                nodes[column, row] = self._with_row(level, nodes.get((column, row), 0), y)
            if not squares and nodes.keys() <= set(_AROUND_THE_ORIGIN):
                break
            parents: dict[Cell, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
            for (column, row), node in nodes.items():
                parents[column // 2, row // 2][row % 2 * 2 + column % 2] = node
            nodes = {place: self.join((a, b, c, d)) for place, (a, b, c, d) in parents.items()}
            level += 1
        a, b, c, d = (nodes.get(place, 0) for place in _AROUND_THE_ORIGIN)
        return level + 1, self.join((a, b, c, d))

    def copy(self, source: "Quadtree", level: int, node: int) -> int:
        """Return the number in this tree of a node from another."""

        @cache
        def copy(level: int, node: int) -> int:
            if level == LEAF_LEVEL:
                return self.leaf(source.leaves[node])
            a, b, c, d = (copy(level - 1, child) for child in source.quads[node])
            return self.join((a, b, c, d))

        return copy(level, node)

    def cells(
        self, level: int, row: list[tuple[int, int]], top: int, edges: Edges
    ) -> Iterator[Cell]:
        """Yield the live cells within `edges`, in reading order, of a row of (left, node)."""
        first_x, first_y, last_x, last_y = edges
        side = 1 << level
        row = [(left, node) for left, node in row if node and first_x - side < left <= last_x]
        if not (row and first_y - side < top <= last_y):
            return
        if level == LEAF_LEVEL:
            columns = {node: self._columns_by_row(node) for _, node in row}
            for y in range(max(first_y - top, 0), min(last_y - top + 1, LEAF)):
                xs = (left + x for left, node in row for x in columns[node][y])
                yield from ((x, top + y) for x in xs if first_x <= x <= last_x)
            return
        half = side // 2
        for down in (0, 1):
            halves = [
                (left + across * half, self.quads[node][2 * down + across])
                for left, node in row
                for across in (0, 1)
            ]
            yield from self.cells(level - 1, halves, top + down * half, edges)

    def _columns_by_row(self, leaf: int) -> list[list[int]]:
        rows: list[list[int]] = [[] for _ in range(LEAF)]
        for x, y in bitmap.live_cells(self.leaves[leaf], STRIDE):
            rows[y].append(x)
        return rows

    def _add_row(self, level: int, node: int, y: int) -> int:
        """Return a node like this one, with all of one row alive."""
        if level == LEAF_LEVEL:
            return self.leaf(self.leaves[node] | (1 << LEAF) - 1 << y * STRIDE)
        (nw, ne, sw, se), half = self.quads[node], 1 << level - 1
        if y < half:
            nw, ne = (self._with_row(level - 1, child, y) for child in (nw, ne))
        else:
            sw, se = (self._with_row(level - 1, child, y - half) for child in (sw, se))
        return self.join((nw, ne, sw, se))

    def _count(self, level: int, node: int, unit: int) -> int:
        """Return how many squares of level `unit` are occupied. Level 0 counts the live cells."""
        if not node or level <= unit:
            return 1 if node else 0
        if level == LEAF_LEVEL:
            return self.leaves[node].bit_count()
        return sum(self.count(level - 1, child, unit) for child in self.quads[node])

    def _edges(self, level: int, node: int) -> Edges:
        """Return the edges of a node that is not empty, from its own top left."""
        if level == LEAF_LEVEL:
            xs, ys = zip(*bitmap.live_cells(self.leaves[node], STRIDE), strict=True)
        else:
            half, corners = 1 << level - 1, []
            for (across, down), child in zip(CORNERS, self.quads[node], strict=True):
                if child:
                    left, top, right, bottom = self.edges(level - 1, child)
                    x, y = across * half, down * half
                    corners += [(x + left, y + top), (x + right, y + bottom)]
            xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def _largest_squares(first: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the level and the column of the fewest squares that span these columns of leaves."""
    level = LEAF_LEVEL
    while first < end:
        if first % 2:
            yield level, first
        if end % 2:
            yield level, end - 1
        first, end, level = (first + 1) // 2, end // 2, level + 1


def _number(content: _Content, numbers: dict[_Content, int], contents: list[_Content]) -> int:
    number = numbers.setdefault(content, len(contents))
    if number == len(contents):
        contents.append(content)
    return number
