"""Takes a generation apart, into objects that repeat by themselves and a rest that does not."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Generic, TypeVar

from ledlife.rule import Rule
from ledlife_tools.life.bitmap import Box, Cell, as_runs, box_around
from ledlife_tools.life.orbits import LARGEST, Cells, Orbit, find_orbit, moved
from ledlife_tools.life.plane import Plane

_GAPS = (2, 3, 4, 6, 8, 11, 14, 18, 24)  # between the pieces of one object, tried in turn
_NEIGHBOURHOOD = list(product((-1, 0, 1), repeat=2))
_WITHIN_TWO = [step for step in product(range(-2, 3), repeat=2) if step != (0, 0)]

_Member = TypeVar("_Member", bound=Hashable)


@dataclass(frozen=True)
class Object:
    orbit: Orbit
    x: int
    y: int

    def cells_at(self, generation: int) -> Cells:
        return self.orbit.cells_at(generation, self.x, self.y)


def separate(cells: Iterable[Cell], rule: Rule, longest_period: int) -> tuple[set[Object], Cells]:
    """Return the objects and the rest.

    A piece that does not repeat alone may be part of something that does, such as a large
    spaceship. So it takes in its neighbours, from ever further away, until the whole repeats.
    """

    def recognise(cells: Cells) -> Object | None:
        left, top, _, _ = box_around(cells)
        orbit = find_orbit(moved(cells, -left, -top), rule, longest_period)
        return Object(orbit, left, top) if orbit else None

    owners: dict[Cells, Object | None] = {}
    for cluster in _clusters(cells):
        if whole := recognise(cluster):
            owners[cluster] = whole
        else:  # such as a row of blinkers that reaches up to its puffer
            following = Plane(rule, {}).with_runs(as_runs(cluster)).after(1).cells()
            for piece in independent_parts([cluster, frozenset(following)], rule):
                owners[piece] = recognise(piece)

    neighbours, groups = _neighbours_of_strays(owners), _Groups[Cells]()
    for gap in _GAPS:
        strays = [piece for piece in neighbours if not owners[piece]]
        for piece in strays:
            groups.merge([piece, *(other for other, away in neighbours[piece] if away <= gap)])
        for group in {groups.of(piece) for piece in strays}:
            if whole := recognise(frozenset().union(*group.members)):
                owners.update(dict.fromkeys(group.members, whole))
    rest = frozenset().union(*(piece for piece, owner in owners.items() if not owner))
    return {owner for owner in owners.values() if owner}, rest


def independent_parts(history: list[Cells], rule: Rule, move: Cell | None = None) -> list[Cells]:
    """Split the first of some generations into the most parts that run the same way alone.

    If the last generation is the first again, give its `move`: sparks then go with their maker.
    """
    groups, last = _Groups[tuple[int, Cell]](), len(history) - 1
    if move:
        for x, y in history[0]:
            groups.merge([(0, (x, y)), (last, (x + move[0], y + move[1]))])
    barren = []  # places that stay or become dead, with the cells around them
    for time in range(last):
        around = defaultdict(list)
        for (x, y), (dx, dy) in product(history[time], _NEIGHBOURHOOD):
            around[x + dx, y + dy].append((time, (x, y)))
        for place, causes in around.items():
            if place in history[time + 1]:
                groups.merge([*causes, (time + 1, place)])
            elif len(causes) > 1:
                barren.append(((time, place), causes))

    def lives_by_one_part(place: tuple[int, Cell], causes: list[tuple[int, Cell]]) -> bool:
        parts = [groups.of(cause) for cause in causes]
        return any(
            parts.count(part) - 1 in rule.survivals
            if place in part.members
            else parts.count(part) in rule.births
            for part in parts
        )

    while crowded := [causes for place, causes in barren if lives_by_one_part(place, causes)]:
        for causes in crowded:
            groups.merge(causes)
    parts = {groups.of((0, cell)) for cell in history[0]}
    return [frozenset(cell for time, cell in part.members if not time) for part in parts]


def _clusters(cells: Iterable[Cell]) -> Iterator[Cells]:
    """Yield groups of cells so far apart that they share no neighbour."""
    unseen = set(cells)
    while unseen:
        cluster = [unseen.pop()]
        for x, y in cluster:
            near = unseen.intersection([(x + dx, y + dy) for dx, dy in _WITHIN_TWO])
            unseen -= near
            cluster += near
        yield frozenset(cluster)


def _neighbours_of_strays(
    owners: dict[Cells, Object | None],
) -> dict[Cells, list[tuple[Cells, int]]]:
    """Return, for each piece with no owner, the pieces around it and how far away they are."""
    boxes = {piece: box for piece in owners if max((box := box_around(piece))[2:]) <= LARGEST}
    districts = defaultdict(list)
    for piece, box in boxes.items():
        for district in _districts(box, 0):
            districts[district].append(piece)
    neighbours = {}
    for piece, box in boxes.items():
        if not owners[piece]:
            near = {other for district in _districts(box, 1) for other in districts[district]}
            neighbours[piece] = [(other, _distance(box, boxes[other])) for other in near]
    return neighbours


def _districts(box: Box, margin: int) -> Iterator[Cell]:
    left, top, width, height = box
    columns = range(left // _GAPS[-1] - margin, (left + width) // _GAPS[-1] + margin + 1)
    return product(
        columns, range(top // _GAPS[-1] - margin, (top + height) // _GAPS[-1] + margin + 1)
    )


def _distance(a: Box, b: Box) -> int:
    return 1 + max(a[0] - b[0] - b[2], b[0] - a[0] - a[2], a[1] - b[1] - b[3], b[1] - a[1] - a[3])


@dataclass(eq=False)
class _Group(Generic[_Member]):
    members: set[_Member]


class _Groups(Generic[_Member]):
    """Things that are each in one group, at first alone."""

    def __init__(self) -> None:
        self._groups: dict[_Member, _Group[_Member]] = {}

    def of(self, member: _Member) -> _Group[_Member]:
        if member not in self._groups:
            self._groups[member] = _Group({member})
        return self._groups[member]

    def merge(self, members: Iterable[_Member]) -> None:
        *smaller, largest = sorted(set(map(self.of, members)), key=lambda group: len(group.members))
        for group in smaller:
            largest.members |= group.members
            self._groups.update(dict.fromkeys(group.members, largest))
