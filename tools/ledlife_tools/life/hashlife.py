"""The unbounded plane by Bill Gosper's HashLife, which never works out the same square twice.

A square decides the future of its middle half for as many generations as a quarter of its side.
That future is put together from the futures of smaller squares, in two moves:

    a b c d      nine overlapping squares,      1 2 3      four overlapping squares,
    e f g h      such as abef and bcfg,         4 5 6      such as 1245, go on from        A B
    i j k l      go the first half of           7 8 9      there, and make up the          C D
    m n o p      the way, to give                          middle

Each answer is remembered. So a pattern that repeats itself in space or in time, as machines do, can
leap twice as far for little more work. The smallest squares are stepped as bitmaps.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from ledlife.rule import Rule
from ledlife_tools.errors import UserError
from ledlife_tools.life import bitmap
from ledlife_tools.life.bitmap import Box, Cell, Run
from ledlife_tools.life.quadtree import LEAF, LEAF_LEVEL, STRIDE, Quadtree

MAX_RESULTS = 3_000_000  # 0.5 to 1.3 GB, with their nodes

_LEAF_CELLS = bitmap.rectangle(range(LEAF), range(LEAF), STRIDE)
_TILE_LEVEL = 7  # a square of this level is about as large as a tile of the plane
_FOUR_LEAVES = (1 << STRIDE**2) - 1

_Future = Callable[[int, int, int, int], int]  # from a square's four quarters to its middle


class _TableFullError(Exception):
    pass


class Table(Quadtree):
    """Nodes, and what is known of their futures under one rule."""

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.rule = rule
        self.results = 0
        self.leaf_steps = 0  # generations that had to be worked out, summed over the leaves
        self._futures: dict[tuple[int, int], _Future] = {}

    def future(self, level: int, generations: int) -> _Future:
        """Return the function that takes squares of a level on, by up to a quarter of a side."""
        if (level, generations) not in self._futures:
            if level == LEAF_LEVEL + 1:
                future = self._by_stepping(generations)
            else:
                future = self._by_halves(level, generations)
            self._futures[level, generations] = cache(future)
        return self._futures[level, generations]

    def forget_futures(self) -> None:
        self._futures.clear()

    def _by_stepping(self, generations: int) -> _Future:
        leaves, rule, step = self.leaves, self.rule, bitmap.step

        def future(nw: int, ne: int, sw: int, se: int) -> int:
            self.results += 1
            self.leaf_steps += generations
            south = leaves[sw] | leaves[se] << LEAF
            bits = leaves[nw] | leaves[ne] << LEAF | south << LEAF * STRIDE
            for _ in range(generations):
                bits = step(bits, STRIDE, _FOUR_LEAVES, rule)
            return self.leaf(bits >> LEAF // 2 * (STRIDE + 1) & _LEAF_CELLS)

        return future

    def _by_halves(self, level: int, generations: int) -> _Future:
        first_half = min(generations, 1 << level - 3)
        first = self.future(level - 1, first_half)
        second = self.future(level - 1, generations - first_half)
        quads, join = self.quads, self.join

        def future(nw: int, ne: int, sw: int, se: int) -> int:
            self.results += 1
            if self.results > MAX_RESULTS:
                raise _TableFullError
            a, b, e, f = quads[nw]
            c, d, g, h = quads[ne]
            i, j, m, n = quads[sw]
            k, l, o, p = quads[se]  # noqa: E741
            n1, n2, n3 = first(a, b, e, f), first(b, c, f, g), first(c, d, g, h)
            n4, n5, n6 = first(e, f, i, j), first(f, g, j, k), first(g, h, k, l)
            n7, n8, n9 = first(i, j, m, n), first(j, k, n, o), first(k, l, o, p)
            return join((
                second(n1, n2, n4, n5), second(n2, n3, n5, n6),
                second(n4, n5, n7, n8), second(n5, n6, n8, n9),
            ))  # fmt: skip

        return future


@dataclass(frozen=True)
class HashLife:
    table: Table
    level: int = LEAF_LEVEL + 1
    root: int = 0
    left: int = 0  # of the root
    top: int = 0

    @property
    def rule(self) -> Rule:
        return self.table.rule

    def with_runs(self, runs: Iterable[Run]) -> "HashLife":
        """Return only these cells, with the origin in the middle of the root."""
        level, root = self.table.build(runs)
        return HashLife(self.table, level, root, -1 << level - 1, -1 << level - 1)

    def after(self, generations: int) -> "HashLife":
        """Leap there at once if the table has room, and otherwise in shorter leaps."""
        universe, leap = self, generations
        while generations:
            leap = min(leap, generations)
            is_fresh = not universe.table.results
            try:
                universe, generations = universe._leap(leap), generations - leap
            except _TableFullError:
                universe.table.forget_futures()
                universe = universe.collected()
                if is_fresh and leap <= LEAF:
                    raise UserError(
                        f"the pattern has outgrown the limit of {MAX_RESULTS:,} different squares "
                        "in memory: ask for fewer generations"
                    ) from None
                if is_fresh:
                    leap = 1 << leap.bit_length() - 3
        return universe

    def collected(self) -> "HashLife":
        """Return the same cells, in a table that holds nothing else."""
        table = Table(self.rule)
        table.leaf_steps = self.table.leaf_steps
        return replace(self, table=table, root=table.copy(self.table, self.level, self.root))

    @property
    def population(self) -> int:
        return self.table.count(self.level, self.root, 0)

    @property
    def tiles_needed(self) -> int:
        """About how many tiles the plane would need for these cells."""
        return self.table.count(self.level, self.root, _TILE_LEVEL)

    @property
    def box(self) -> Box:
        if not self.root:
            return 0, 0, 0, 0
        left, top, right, bottom = self.table.edges(self.level, self.root)
        return self.left + left, self.top + top, right - left + 1, bottom - top + 1

    def cells(self) -> Iterator[Cell]:
        return self.cells_in((self.left, self.top, 1 << self.level, 1 << self.level))

    def cells_in(self, box: Box) -> Iterator[Cell]:
        left, top, width, height = box
        edges = left, top, left + width - 1, top + height - 1
        return self.table.cells(self.level, [(self.left, self.root)], self.top, edges)

    def _leap(self, generations: int) -> "HashLife":
        universe = self.trimmed()
        while 1 << universe.level - 1 < generations:
            universe = universe._padded()
        # Padded once, it has room to grow. Padded twice, that room is the middle, which we get.
        room = universe._padded()
        quad = self.table.quads[room._padded().root]
        return replace(room, root=self.table.future(room.level + 1, generations)(*quad))

    def _padded(self) -> "HashLife":
        """Return the same cells in the middle of a root twice as wide."""
        join, (nw, ne, sw, se) = self.table.join, self.table.quads[self.root]
        quad = join((0, 0, 0, nw)), join((0, 0, ne, 0)), join((0, sw, 0, 0)), join((se, 0, 0, 0))
        half = 1 << self.level - 1
        return HashLife(self.table, self.level + 1, join(quad), self.left - half, self.top - half)

    def trimmed(self) -> "HashLife":
        """Return the same cells, with the root cut down to its middle while nothing is lost."""
        if self.level == LEAF_LEVEL + 1:
            return self
        nw, ne, sw, se = (self.table.quads[child] for child in self.table.quads[self.root])
        root, quarter = self.table.join((nw[3], ne[2], sw[1], se[0])), 1 << self.level - 2
        middle = HashLife(self.table, self.level - 1, root, self.left + quarter, self.top + quarter)
        return middle.trimmed() if middle._padded().root == self.root else self
