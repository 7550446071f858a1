"""Works on rectangles of cells a word at a time, in any layout.

Every layout keeps neighbours in a row in neighbouring bits, and neighbours in a column in
neighbouring words, up to the end of a strip or a lane. So any rectangle is a few *blocks*, each of
which is the same bits of a run of words.
"""

from ledlife.system.breath import breathe
from ledlife.world import require_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ledlife.world import World

    # Its columns and rows in the world, its strip's words, its first word, and its lowest bit.
    Block = tuple[range, range, list[int], int, int]
    # From which words and bit, into which words and bit, how far those lie on, a mask, and where.
    Move = tuple[list[int], int, list[int], int, int, int, range]


def blocks(world: "World", left: int, top: int, width: int, height: int) -> "Iterator[Block]":
    """Cut up a rectangle, leaving out what lies beyond the world."""
    right, bottom = min(left + width, world.width), min(top + height, world.height)
    x = max(left, 0)
    while x < right:
        next_x = min(right, x - x % world.strip_columns + world.strip_columns)
        y = max(top, 0)
        while y < bottom:
            strip, index, bit = world.locate(next_x - 1, y)
            words = world.strips[strip]
            next_y = min(bottom, y + len(words) - index)
            yield range(x, next_x), range(y, next_y), words, index, bit
            y = next_y
        x = next_x


def plan_moves(target: "World", source: "World", x: int, y: int) -> "list[Move]":
    """Work out how to add the `source` to the `target`, with its top left corner at `x`, `y`."""
    require_whole(x, y)
    moves = []
    for xs, ys, to_words, to_index, to_bit in blocks(target, x, y, source.width, source.height):
        for columns, rows, words, index, bit in blocks(
            source, xs[0] - x, ys[0] - y, len(xs), len(ys)
        ):
            moves.append((
                words, bit,
                to_words, to_bit + xs[-1] - x - columns[-1],
                to_index + rows[0] + y - ys[0] - index,
                (1 << len(columns)) - 1,
                range(index, index + len(rows)),
            ))  # fmt: skip
        breathe()
    return moves


def add_cells(moves: "list[Move]") -> None:
    """Carry out a plan. This allocates nothing."""
    for words, bit, to_words, to_bit, ahead, mask, indices in moves:
        for index in indices:
            to_words[index + ahead] |= (words[index] >> bit & mask) << to_bit
        breathe()


def place(target: "World", source: "World", x: int, y: int) -> None:
    require_whole(x, y)
    lefts, tops = range(x, x + 1), range(y, y + 1)
    if target.wrap:  # once more for each time that it passes an edge
        lefts = range(x % target.width, -source.width, -target.width)
        tops = range(y % target.height, -source.height, -target.height)
    for top in tops:
        for left in lefts:
            add_cells(plan_moves(target, source, left, top))


def live_cells(world: "World") -> "list[tuple[int, int]]":
    rows: list[list[tuple[int, int]]] = [[] for _ in range(world.height)]
    for xs, ys, words, index, bit in blocks(world, 0, 0, world.width, world.height):
        mask = (1 << len(xs)) - 1
        for y in ys:
            bits = words[index + y - ys[0]] >> bit & mask
            if bits:
                rows[y] += [(x, y) for x in xs if bits >> xs[-1] - x & 1]
                breathe()
    return [cell for row in rows for cell in row]
