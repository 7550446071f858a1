"""One world on show: how it started, and which generation it has reached."""

from ledlife.cycles import CycleWatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.canvas import Canvas
    from ledlife.rule import Rule
    from ledlife.view import Screen
    from ledlife.world import Grid, Strips

    Fill = Callable[[Canvas], object]  # brings cells of an empty world to life

DRAWING = "drawing"


class Evolution:
    label: str  # the pattern's name, or "" for a soup
    generation: int
    steps_left = 0  # of those that `step` asked for
    runs = 0  # counts each going back to a start, so that a mode can tell when one has happened
    _origin_generation: int  # where replays start: 0, or where the rule was last changed
    _first: "Strips"  # generation 0

    def __init__(self, screen: "Screen") -> None:
        """It has no world until one is opened."""
        self.screen = screen

    def open(self, grid: "Grid") -> None:
        """Change to an empty world of another shape. If there is no room, the old one stays."""
        try:
            view = self.screen.open(grid)
            watch, origin = CycleWatch(view.world), view.world.snapshot()
        except MemoryError:
            raise ValueError("{}x{} is too large for the memory".format(*grid))
        self.grid, self.view, self.watch, self._origin = grid, view, watch, origin

    def start(self, rule: "Rule", grid: "Grid", fill: "Fill", label: str) -> None:
        """Show a new generation 0. If that fails, the old world stays as it is."""
        before = self.grid, self.view, self.watch, self._origin
        cells = self.watch.remember()
        if grid == self.grid:
            self.view.world.clear()
        else:
            self.open(grid)
        try:
            fill(self.view)
        except Exception:
            self.grid, self.view, self.watch, self._origin = before
            self.view.world.copy(cells, self.view.world.strips)
            raise
        self.view.world.rule = rule
        self._begin(label)

    def flip(self, x: int, y: int) -> None:
        """Flip the cell at a place on the mounted panel, which makes the picture a drawing."""
        view = self.view
        x, y = x + view.left, y + view.top
        if not (0 <= x < view.width and 0 <= y < view.height):
            raise ValueError("that LED is outside the world")
        view.flip(x, y)
        self._begin(DRAWING)

    def redraw(self, fill: "Fill" = lambda canvas: None) -> None:
        """Start a drawing, in a world like this one."""
        self.start(self.view.world.rule, self.grid, fill, DRAWING)

    def advance(self) -> None:
        """Work out the next generation. Of several that were asked for, only the last is shown."""
        view = self.view
        self.steps_left = left = max(0, self.steps_left - 1)
        is_remembered = left < self.screen.display.memory  # it will colour the last one
        if is_remembered and not view.is_current:
            view.note(False)
        view.world.step()
        self.generation += 1
        if not left:
            view.draw(view.is_current)
        elif is_remembered:
            view.note(True)
        else:
            view.is_current = False

    def step(self, count: int) -> None:
        """Ask for `count` more generations. Going back is replaying from the start."""
        target = self.generation + self.steps_left + count
        if target < self._origin_generation:
            raise ValueError(f"there is no way back from generation {self._origin_generation}")
        if target <= self.generation:
            self.view.world.copy(self._origin, self.view.world.strips)
            self.view.is_current = False
            self.generation = self._origin_generation
        self.steps_left = target - self.generation
        if not self.steps_left:
            self.view.draw()

    def rewind(self) -> None:
        """Go back to generation 0."""
        self.view.world.copy(self._first, self.view.world.strips)
        self._begin(self.label)

    def change_rule(self, rule: "Rule") -> None:
        """Go on from the present picture by another rule."""
        if self.generation and self._origin is self._first:
            self._origin = self.view.world.snapshot()
        self.view.world.rule = rule
        self._set_origin()

    def _begin(self, label: str) -> None:
        self.label = label
        self.generation = self.steps_left = 0
        self.view.draw()
        self.screen.breathe()
        self._first = self._origin
        self._set_origin()

    def _set_origin(self) -> None:
        self.view.world.copy(self.view.world.strips, self._origin)
        self._origin_generation = self.generation
        self.watch.restart()
        self.runs += 1
