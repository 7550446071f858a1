"""Puts a pattern where it is to live: on the unbounded plane, or in a finite world."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol, Self

from ledlife.patterns.box import PatternError
from ledlife.rule import Rule
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import LoadedPattern, find_source, parse_source
from ledlife_tools.formats.macrocell import read_macrocell
from ledlife_tools.life.bitmap import Box, Cell, Run
from ledlife_tools.life.grid import MAX_AREA, MAX_SIDE, Grid
from ledlife_tools.life.hashlife import HashLife, Table
from ledlife_tools.life.plane import Plane, tiles_under

_SMALL_AREA = 1_000_000  # larger patterns are mostly machines, and start in HashLife


class Universe(Protocol):
    """One generation, which never changes. `Plane` and `HashLife` are unbounded; `Grid` is not."""

    @property
    def rule(self) -> Rule: ...

    @property
    def population(self) -> int: ...

    @property
    def box(self) -> Box:
        """The box of the live cells or, in a finite world, of that world."""

    def cells(self) -> Iterator[Cell]:
        """Yield the live cells in reading order."""

    def after(self, generations: int) -> Self: ...

    def with_runs(self, runs: Iterable[Run]) -> Self:
        """Return a universe like this one, with only these cells alive."""


@dataclass(frozen=True)
class Measure:
    """What is known of a pattern before any of its cells is made."""

    width: int  # of its box, or of its finite world
    height: int
    is_finite: bool
    tiles: Callable[[], int]  # that the plane would need; the count may stop past MAX_TILES


Check = Callable[[Measure], None]  # raises UserError if a command cannot take the pattern


def load_universe(
    name_or_path: str,
    rule: Rule | None = None,
    size: tuple[int, int] | None = None,
    wrap: bool | None = None,
    check: Check = lambda measure: None,
) -> Universe:
    """Return generation 0 of a file or a gallery pattern. A macrocell file is not expanded."""
    if size:
        _check_world(*size)

    def check_so_far(width: int, height: int) -> None:
        """A long file is measured as it is read. It may yet turn out to have a grid."""
        check(Measure(width, height, True, lambda: 0))
        if size and (width > size[0] or height > size[1]):
            raise UserError(
                f"{name_or_path!r} does not fit: it needs at least {width}x{height}; "
                "give `ledlife run` a larger --size"
            )

    source = find_source(name_or_path)
    if source.macrocell and not size:
        try:
            macrocell = read_macrocell(source.macrocell, rule)
        except PatternError as error:
            raise UserError(f"cannot read {name_or_path!r}: {error}") from None
        if not macrocell.header.grid:
            universe = macrocell.universe
            _check_unbounded(universe.rule, wrap)
            left, top, width, height = universe.box
            check(Measure(width, height, False, lambda: universe.tiles_needed))
            return replace(universe, left=universe.left - left, top=universe.top - top)
    return create_universe(parse_source(source, check_so_far), rule, size, wrap, check)


def create_universe(
    loaded: LoadedPattern,
    rule: Rule | None = None,
    size: tuple[int, int] | None = None,
    wrap: bool | None = None,
    check: Check = lambda measure: None,
) -> Universe:
    """Return generation 0. The arguments win over the pattern's own rule and grid."""
    pattern, grid = loaded.pattern, loaded.pattern.header.grid
    rule = rule or Rule(pattern.header.rule)
    size = size or (grid[:2] if grid else None)
    if size:
        width, height = size
        _check_world(width, height)
        check(Measure(width, height, True, lambda: 0))
        try:
            dx, dy = pattern.place_in(width, height)
        except PatternError as error:
            raise UserError(
                f"{loaded.name!r} does not fit: {error}; give `ledlife run` a larger --size"
            ) from None
        if wrap is None:
            wrap = grid[2] if grid else True
        return Grid(rule, width, height, wrap).with_runs(loaded.runs(dx, dy))
    _check_unbounded(rule, wrap)
    runs = partial(loaded.runs, -pattern.left, -pattern.top)
    check(Measure(pattern.width, pattern.height, False, lambda: tiles_under(runs())))
    if pattern.width * pattern.height <= _SMALL_AREA:
        return Plane(rule, {}).with_runs(runs())
    if pattern.population > MAX_AREA:
        raise UserError(
            f"{loaded.name!r} is over the limit of {MAX_AREA:,} live cells: "
            "save it as a macrocell file"
        )
    return HashLife(Table(rule)).with_runs(runs())


def _check_world(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE or width * height > MAX_AREA:
        raise UserError(
            f"a world of {width}x{height} is over the limit: "
            f"{MAX_SIDE:,} cells a side, {MAX_AREA:,} in all"
        )


def _check_unbounded(rule: Rule, wrap: bool | None) -> None:
    if wrap is not None:
        raise UserError("the unbounded plane has no edges: add --size WxH, or leave out --edges")
    if 0 in rule.births:
        raise UserError(
            f"{rule.name} would fill the unbounded plane at once: give it a finite world, with "
            f"`ledlife run --size WxH` or with a grid in the file, such as {rule.name}:T64,64"
        )
