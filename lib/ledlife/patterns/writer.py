"""Writes RLE, line by line, so that no whole file is ever in memory."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_LINE_LENGTH = 70


def rle_lines(
    width: int, height: int, rule: str, cells: "Iterable[tuple[int, int]]"
) -> "Iterator[str]":
    """Yield the lines of a file. `cells` gives each live cell's (x, y), in reading order."""
    yield f"x = {width}, y = {height}, rule = {rule}"
    line = ""
    for count, tag in _runs(cells):
        if count:
            item = tag if count == 1 else str(count) + tag
            if len(line + item) > _LINE_LENGTH:
                yield line
                line = ""
            line += item
    yield line


def _runs(cells: "Iterable[tuple[int, int]]") -> "Iterator[tuple[int, str]]":
    column = row = alive = 0
    for x, y in cells:
        if x != column or y != row:
            yield alive, "o"
            yield y - row, "$"
            yield x - column if y == row else x, "b"
            alive = 0
        alive += 1
        column, row = x + 1, y
    yield alive, "o"
    yield 1, "!"
