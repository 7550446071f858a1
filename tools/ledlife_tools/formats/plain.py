"""Converts a pattern to plain RLE, the one format that a micro:bit reads."""

import io
from contextlib import suppress

from ledlife.patterns.box import PatternError
from ledlife.patterns.pattern import Pattern
from ledlife.patterns.writer import rle_lines
from ledlife.world import MAX_WORLD_SIDE
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import LoadedPattern
from ledlife_tools.formats.headers import grid_suffix


def plain_rle(loaded: LoadedPattern) -> bytes:
    """Return the user's own file if a micro:bit reads it right, and else a conversion.

    Raise UserError for a pattern that needs converting and is larger than any board's world.
    """
    with suppress(PatternError):
        if _is_read_alike(_PlainReading(loaded.source.saved), loaded):
            return loaded.source.saved
    try:
        converted = _convert(loaded)
        _PlainReading(converted)  # which refuses a grid of absurd size
    except PatternError:
        raise UserError(
            f"{loaded.name} is too large: no board's world is over {MAX_WORLD_SIDE} a side, "
            "so use `ledlife run`"
        ) from None
    return converted


class _PlainReading(Pattern):
    """What a micro:bit makes of a file."""

    def __init__(self, content: bytes) -> None:
        super().__init__("", b"")
        self.runs: list[tuple[int, int, int]] = []
        self.read_file(io.BytesIO(content))

    def add_run(self, x: int, y: int, length: int) -> None:
        self.runs.append((x, y, length))

    @property
    def grid(self) -> tuple[int, int, bool] | None:
        return (*self.world_size, self.edges == "wrap") if self.world_size else None


def _is_read_alike(plain: _PlainReading, loaded: LoadedPattern) -> bool:
    header = loaded.pattern.header
    return (
        plain.runs == list(loaded.runs(0, 0))
        and (plain.rule, plain.grid) == (header.rule, header.grid)
        and plain.own_place(*header.size) == loaded.pattern.own_place(*header.size) == (0, 0)
    )


def _convert(loaded: LoadedPattern) -> bytes:
    """Write the cells where they lie in the world that the file was made for."""
    pattern, header = loaded.pattern, loaded.pattern.header
    if max(pattern.width, pattern.height) > MAX_WORLD_SIDE:
        raise PatternError
    width, height = header.grid[:2] if header.grid else header.size
    if pattern.width <= width <= MAX_WORLD_SIDE and pattern.height <= height <= MAX_WORLD_SIDE:
        dx, dy = pattern.place_in(width, height)
    else:  # it can never be shown in that world, and in any other it is centred
        dx, dy = -pattern.left, -pattern.top
        if not header.grid:
            width, height = pattern.width, pattern.height
    cells = {(x + step, y) for x, y, length in loaded.runs(dx, dy) for step in range(length)}
    in_reading_order = sorted(cells, key=lambda cell: (cell[1], cell[0]))
    rule = header.rule + (grid_suffix(*header.grid) if header.grid else "")
    return "".join(
        f"{line}\n" for line in rle_lines(width, height, rule, in_reading_order)
    ).encode()
