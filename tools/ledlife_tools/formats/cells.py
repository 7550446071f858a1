"""Holds what any of the readers finds in a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ledlife.patterns.box import PatternError
from ledlife.patterns.reader import TolerantPattern
from ledlife.rule import spell

OnBox = Callable[[int, int], object]

_RUNS_PER_MEASURE = 4096


class Cells(TolerantPattern):
    """The firmware's reader, which keeps its runs. The desktop's own parsers add theirs to it.

    `left`, `top`, `width` and `height` box the live cells, and `header` has the rule and the grid.
    As a long file is read, `on_box` gets the size that they have reached.
    """

    def __init__(
        self, spell_rule: Callable[[str], str] = spell, on_box: OnBox | None = None
    ) -> None:
        self.begin(spell_rule)
        self.population = 0
        self._runs: list[int] = []  # x, y and length, for each
        self._on_box = on_box

    def add_run(self, x: int, y: int, length: int) -> None:
        self.include(x, y, length)
        self.population += length
        self._runs += x, y, length
        if self._on_box and len(self._runs) % (3 * _RUNS_PER_MEASURE) == 0:
            self._on_box(self.width, self.height)

    def runs(self, dx: int = 0, dy: int = 0) -> Iterator[tuple[int, int, int]]:
        """Return (x + dx, y + dy, length) for each run of live cells."""
        numbers = iter(self._runs)
        return ((x + dx, y + dy, n) for x, y, n in zip(numbers, numbers, numbers, strict=True))

    def numbered(self, text: str) -> Iterator[str]:
        """Yield the lines of a text, and keep the number of each for any refusal."""
        for number, line in enumerate(text.split("\n"), 1):
            self.number = number
            yield line
        self.number = 0

    def read_aside(self, line: str) -> None:
        """Take in a line that holds no cells, and so must be a comment or prose."""
        is_comment = line.lstrip().startswith(("#", "!"))
        (self.read_remark if is_comment else self.read_prose)(line.encode())

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise PatternError(self.with_line(error)) from None


def grid_suffix(width: int, height: int, wrap: bool) -> str:
    """Return what Golly puts after a rule for a finite world."""
    return f":{'T' if wrap else 'P'}{width},{height}"
