"""Writes RLE, line by line, so that no whole file is ever in memory."""

from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ledlife.life.canvas import Canvas

UNLOAD_AFTER_USE = True

_LINE_LENGTH = 70


def rle_lines(
    width: int, height: int, rule: str, cells: "Iterable[tuple[int, int]]"
) -> "Iterator[str]":
    """Yield the lines of a file. `cells` gives each live cell's (x, y), in reading order."""
    yield f"x = {width}, y = {height}, rule = {rule}"
    line = bytearray()  # a list of the items would need four times as long a stretch of heap
    for count, tag in _runs(cells):
        item = tag if count == 1 else bytes(str(count), "utf-8") + tag
        if len(line) + len(item) > _LINE_LENGTH:
            yield str(line, "utf-8")
            line = bytearray()
        line.extend(item)
    yield str(line, "utf-8")


def world_lines(canvas: "Canvas") -> "Iterator[str]":
    """Return the lines of a file that holds the whole world, with its rule and its edges."""
    world = canvas.world
    grid = f"{'T' if world.wrap else 'P'}{canvas.width},{canvas.height}"
    return rle_lines(canvas.width, canvas.height, world.rule.name + ":" + grid, _live_cells(canvas))


def _live_cells(canvas: "Canvas") -> "Iterator[tuple[int, int]]":
    row = bytearray(canvas.width)
    for y in range(canvas.height):
        canvas.read_row(y, row)
        for x in range(canvas.width):
            if row[x]:
                yield x, y
        breathe()


def _runs(cells: "Iterable[tuple[int, int]]") -> "Iterator[tuple[int, bytes]]":
    column = row = alive = 0
    for x, y in cells:
        if x != column or y != row:
            if alive:
                yield alive, b"o"
            if y != row:
                yield y - row, b"$"
                column, row = 0, y
            if x != column:
                yield x - column, b"b"
            alive = 0
        alive += 1
        column = x + 1
    if alive:
        yield alive, b"o"
    yield 1, b"!"
