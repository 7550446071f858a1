"""The visitor's own pattern, whether it was drawn, pasted or came in a link."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife.patterns.writer import rle_lines
from ledlife.world import MAX_WORLD_SIDE
from ledlife_tools.errors import UserError
from ledlife_tools.formats.cells import grid_suffix
from ledlife_tools.formats.files import load_content

Size = tuple[int, int]


@dataclass(frozen=True)
class Drawing:
    """Only cells, a rule and a grid are kept, so no text of a file goes any further."""

    cells: tuple[tuple[int, int], ...]  # in reading order
    size: Size  # with its margins, which count only in a world of this very size
    rule: str
    grid: tuple[int, int, bool] | None  # a world of its own: width, height, and whether it wraps

    @classmethod
    def read(cls, name: str, content: bytes) -> Self:
        _check_length(name, len(content))
        loaded = load_content(name, content)
        pattern, grid = loaded.pattern, loaded.pattern.header.grid
        size = pattern.width, pattern.height
        if grid and size[0] <= grid[0] and size[1] <= grid[1]:
            size = grid[:2]
        else:
            grid = None  # one that cannot hold the cells is of no use
            declared = pattern.header.size
            if all(map(int.__le__, size, declared)) and max(declared) <= MAX_WORLD_SIDE:
                size = declared
        if max(size) > MAX_WORLD_SIDE:
            limit = f"no board's world is over {MAX_WORLD_SIDE} a side"
            raise UserError(f"{name} is {size[0]}x{size[1]} cells, and {limit}")
        runs = loaded.runs(*pattern.place_in(*size))
        cells = {(y, x + step) for x, y, length in runs for step in range(length)}
        drawing = cls(tuple((x, y) for y, x in sorted(cells)), size, pattern.header.rule, grid)
        _check_length(f"As RLE, {name}", len(drawing.rle()))
        return drawing

    def rle(self) -> str:
        grid = grid_suffix(*self.grid) if self.grid else ""
        return "\n".join(rle_lines(*self.size, self.rule + grid, self.cells)) + "\n"

    @cached_property
    def trimmed(self) -> Self:
        """The drawing without its margins or its grid."""
        xs, ys = zip(*self.cells or [(0, 0)], strict=True)
        left, top = min(xs), min(ys)
        cells = tuple((x - left, y - top) for x, y in self.cells)
        return replace(self, cells=cells, size=(max(xs) - left + 1, max(ys) - top + 1), grid=None)

    def fits(self, world: Size) -> bool:
        return all(map(int.__le__, self.trimmed.size, world))

    def cells_in(self, world: Size) -> set[tuple[int, int]]:
        """Return the cells where a board puts them: in the middle of a world of another size."""
        if world == self.size:
            return set(self.cells)
        width, height = self.trimmed.size
        left, top = (world[0] - width) // 2, (world[1] - height) // 2
        return {(left + x, top + y) for x, y in self.trimmed.cells}


def _check_length(name: str, length: int) -> None:
    if length > MAX_FILE_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_FILE_BYTES // 1024} KB.")
