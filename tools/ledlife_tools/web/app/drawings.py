"""The visitor's own pattern, whether it was drawn, pasted or came in a link."""

from dataclasses import dataclass, replace
from typing import Self

from ledlife.patterns.writer import rle_lines
from ledlife.world import MAX_WORLD_SIDE
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import load_content
from ledlife_tools.formats.headers import grid_suffix

MAX_FILE_MB = 1


@dataclass(frozen=True)
class Drawing:
    """Only cells, a rule and a grid are kept, so no text of a file goes any further."""

    cells: tuple[tuple[int, int], ...]  # in reading order
    size: tuple[int, int]
    rule: str
    grid: tuple[int, int, bool] | None  # a world of its own: width, height, and whether it wraps

    @classmethod
    def read(cls, name: str, content: bytes) -> Self:
        if len(content) > MAX_FILE_MB * 2**20:
            raise UserError(f"{name} is over the limit of {MAX_FILE_MB} MB: is it a pattern file?")
        loaded = load_content(name, content)
        pattern, grid = loaded.pattern, loaded.pattern.header.grid
        size = pattern.width, pattern.height
        if grid and size[0] <= grid[0] and size[1] <= grid[1]:
            size = grid[:2]
        else:
            grid = None  # one that cannot hold the cells is of no use
        if max(size) > MAX_WORLD_SIDE:
            limit = f"no board's world is over {MAX_WORLD_SIDE} a side"
            raise UserError(f"{name} is {size[0]}x{size[1]} cells, and {limit}")
        runs = loaded.runs(*pattern.place_in(*size))
        cells = {(y, x + step) for x, y, length in runs for step in range(length)}
        return cls(tuple((x, y) for y, x in sorted(cells)), size, pattern.header.rule, grid)

    def rle(self) -> str:
        grid = grid_suffix(*self.grid) if self.grid else ""
        return "\n".join(rle_lines(*self.size, self.rule + grid, self.cells)) + "\n"

    def trimmed(self) -> Self:
        """Return it without its margins or its grid, to go in the middle of any world."""
        xs, ys = zip(*self.cells or [(0, 0)], strict=True)
        left, top = min(xs), min(ys)
        cells = tuple((x - left, y - top) for x, y in self.cells)
        return replace(self, cells=cells, size=(max(xs) - left + 1, max(ys) - top + 1), grid=None)
