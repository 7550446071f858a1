"""Puts a pattern where it is to live: on the plane, or in a finite world."""

from ledlife.patterns.header import MAX_SIDE
from ledlife.patterns.reader import MAX_AREA, PatternError
from ledlife.rule import Rule
from ledlife_tools.errors import UserError
from ledlife_tools.life.files import LoadedPattern
from ledlife_tools.life.grid import Grid
from ledlife_tools.life.plane import Plane

Universe = Plane | Grid


def create_universe(
    loaded: LoadedPattern,
    rule: Rule | None = None,
    size: tuple[int, int] | None = None,
    wrap: bool | None = None,
) -> Universe:
    """Return generation 0. The arguments win over the pattern's own rule and grid."""
    pattern, grid = loaded.pattern, loaded.pattern.header.grid
    rule = rule or Rule(pattern.header.rule)
    size = size or (grid[:2] if grid else None)
    if size:
        width, height = size
        if max(size) > MAX_SIDE or width * height > MAX_AREA:
            raise UserError(
                f"a world of {width}x{height} is over the limit: "
                f"{MAX_SIDE:,} cells a side, {MAX_AREA:,} in all"
            )
        try:
            dx, dy = pattern.place_in(width, height)
        except PatternError as error:
            raise UserError(
                f"{loaded.name!r} does not fit: {error}; give `ledlife run` a larger --size"
            ) from None
        if wrap is None:
            wrap = grid[2] if grid else True
        return Grid(rule, width, height, wrap).with_runs(loaded.runs(dx, dy))
    if wrap is not None:
        raise UserError("the unbounded plane has no edges: add --size WxH, or leave out --edges")
    if rule.born_from_nothing:
        raise UserError(
            f"{rule.name} would fill the unbounded plane at once: give it a finite world, with "
            f"`ledlife run --size WxH` or with a grid in the file, such as {rule.name}:T64,64"
        )
    return Plane(rule, {}).with_runs(loaded.runs(-pattern.left, -pattern.top))
