"""Runs Life backwards, with a SAT solver: one variable for each cell of each generation.

At first only the cells in the target's bounding box have to come out right. So "no parent" is the
strong claim: no pattern at all, of any size, leads to one that contains that box.
"""

import sys
import time
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, count, groupby, pairwise, product

from ledlife.rule import Rule
from ledlife_tools.errors import UserError
from ledlife_tools.life.bitmap import Cell, as_runs
from ledlife_tools.life.grid import Grid
from ledlife_tools.life.universe import Universe

MAX_CELLS = 50_000

States = dict[Cell, bool]  # whether each of some cells is alive

_CONFLICTS_BETWEEN_CLOCK_CHECKS = 2000
_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
_CENTRE, _NEXT = 8, 9  # in a list of variables that starts with the eight neighbours
_DEAD = 1  # the variable of every cell past a dead edge


class Search:
    """Looks for the ancestors of some cells in a target's box.

    `margins` says how far past that box each generation reaches, from the target's backwards. All
    beyond a margin is dead, and so is the target's own margin.
    What is still unknown at the deadline, a time of `time.monotonic`, raises TimeoutError.
    """

    def __init__(
        self, target: Universe, states: States, margins: Sequence[int], deadline: float
    ) -> None:
        try:
            from pysat.solvers import Cadical195
        except ImportError:
            raise UserError(
                "`ledlife parent` needs the `parent` extra, a SAT solver: "
                "run `pip install python-sat`"
            ) from None
        layers = _number_cells(target, margins)
        left, top, width, height = target.box
        states = states | {
            (x, y): False
            for x, y in layers[0]
            if not (0 <= x - left < width and 0 <= y - top < height)
        }
        self._deadline, self._variables, self._solver = deadline, layers[-1], Cadical195()
        self._solver.append_formula([[literal] for literal in _literals(layers[0], states)])
        for clauses in _constraints(target, layers):
            self._solver.append_formula(clauses)
            _check_clock(deadline)

    def start_from(self, alive: Container[Cell]) -> None:
        """Try first, for each cell of the ancestor, the state that it has here."""
        guess = {cell: cell in alive for cell in self._variables}
        self._solver.set_phases(_literals(self._variables, guess))

    def insist_on(self, states: States) -> None:
        """From now on, accept only ancestors that have all these cells."""
        self._solver.append_formula([[literal] for literal in _literals(self._variables, states)])

    def rule_out(self, states: States) -> None:
        """From now on, accept only ancestors that differ from this in some cell."""
        self._solver.add_clause([-literal for literal in _literals(self._variables, states)])

    def solve(self, hurry: bool = False) -> set[Cell] | None:
        """Return an ancestor's live cells, or None. With `hurry`, give up after a short search."""
        return self.ancestor() if self.decide(1 if hurry else sys.maxsize) else None

    def decide(self, rounds: int) -> bool | None:
        """Return whether there is an ancestor, or None if so many short searches do not tell."""
        import pysolvers

        for _ in range(rounds):
            self._solver.conf_budget(_CONFLICTS_BETWEEN_CLOCK_CHECKS)
            try:
                answer: bool | None = self._solver.solve_limited()
            except pysolvers.error:  # how the solver reports Ctrl-C
                raise KeyboardInterrupt from None
            if answer is not None:
                return answer
            _check_clock(self._deadline)
        return None

    def ancestor(self) -> set[Cell]:
        """Return the live cells of the ancestor that has just been found."""
        true = set(self._solver.get_model())
        return {cell for cell, variable in self._variables.items() if variable in true}


def states_of(target: Universe) -> States:
    """Return every cell of the target's box, in reading order."""
    left, top, width, height = target.box
    alive = set(target.cells())
    rows, columns = range(top, top + height), range(left, left + width)
    return {(x, y): (x, y) in alive for y in rows for x in columns}


def find_parent(
    target: Universe, depth: int, deadline: float, guess: Container[Cell] = ()
) -> Universe | None:
    """Return a pattern that fills the box of `target` rightly in `depth` generations, or None.

    The search starts from a guess at its live cells. With no guess, it tends to a sparse parent.
    """
    states = states_of(target)
    if not states:  # an empty plane
        return target
    search = Search(target, states, range(depth + 1), deadline)
    search.start_from(guess)
    if (cells := search.solve()) is None:
        return None
    parent = target.with_runs(as_runs(cells))
    if states.keys() & parent.after(depth).cells() != set(target.cells()):
        raise AssertionError("the engine does not confirm the solver's answer")
    return parent


def _literals(variables: dict[Cell, int], states: States) -> list[int]:
    return [variables[cell] if alive else -variables[cell] for cell, alive in states.items()]


def count_cells(width: int, height: int, margins: Iterable[int]) -> int:
    return sum((width + 2 * margin) * (height + 2 * margin) for margin in margins)


def check_size(width: int, height: int, depth: int, is_finite: bool) -> None:
    margins = [0] * (depth + 1) if is_finite else range(depth + 1)
    if count_cells(width, height, margins) > MAX_CELLS:
        raise UserError(
            f"a search of {width}x{height} to depth {depth} is over the limit of "
            f"{MAX_CELLS:,} cells in all generations: use a smaller pattern or --depth"
        )


def _check_clock(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise TimeoutError


def _number_cells(target: Universe, margins: Sequence[int]) -> list[dict[Cell, int]]:
    """Return a variable for each cell that matters, for the target and each generation before."""
    left, top, width, height = target.box
    variables = count(_DEAD + 1)
    layers = []
    for margin in [0] * len(margins) if isinstance(target, Grid) else margins:
        columns = range(left - margin, left + width + margin)
        rows = range(top - margin, top + height + margin)
        layers.append(dict(zip(product(columns, rows), variables, strict=False)))
    return layers


def _constraints(target: Universe, layers: list[dict[Cell, int]]) -> Iterator[list[list[int]]]:
    """Yield the clauses, a few at a time."""
    yield [[-_DEAD]]
    for layer, before in pairwise(layers):
        for (x, y), variable in layer.items():
            around = [(x + dx, y + dy) for dx, dy in _AROUND]
            if isinstance(target, Grid) and target.wrap:
                around = [(x % target.width, y % target.height) for x, y in around]
            variables = [before.get(cell, _DEAD) for cell in around] + [
                before.get((x, y), _DEAD),
                variable,
            ]
            yield [
                [sign * variables[index] for index, sign in clause]
                for clause in _rule_clauses(target.rule)
            ]


@cache
def _rule_clauses(rule: Rule) -> list[list[tuple[int, int]]]:
    """Return the rule as clauses of (which variable, 1 for alive or -1 for dead).

    For each range of neighbour counts with one outcome, they say: if any `fewest` neighbours are
    alive and any `8 - most` others are dead, then that is the outcome.
    """
    births, survivals = rule.births, rule.survivals
    if_dead, if_alive = _ranges(births), _ranges(survivals)
    clauses = []
    for case in sorted(if_dead | if_alive):
        fewest, most, outcome = case
        clause = [(_NEXT, 1 if outcome else -1)]
        if any((n in births) != (n in survivals) for n in range(fewest, most + 1)):
            clause.append((_CENTRE, 1 if case in if_dead else -1))
        for living in combinations(range(8), fewest):
            others = [index for index in range(8) if index not in living]
            for dead in combinations(others, 8 - most):
                clauses.append(clause + [(i, -1) for i in living] + [(i, 1) for i in dead])
    return clauses


def _ranges(listed_counts: tuple[int, ...]) -> set[tuple[int, int, bool]]:
    """Split the counts 0 to 8 into runs of (first, last, whether they are listed)."""
    ranges = set()
    for listed, run in groupby(range(9), key=lambda neighbours: neighbours in listed_counts):
        counts = list(run)
        ranges.add((counts[0], counts[-1], listed))
    return ranges
