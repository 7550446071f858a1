"""One world through time: how it started, and which generation it has reached.

The evolution owns the world, and every change to it is made here. The modes ask for changes, and a
watcher is told of each. That is the view, on a board; but nothing here knows of a screen.

Going back needs no history. Life is determined, so the evolution keeps the picture that it started
from, and plays forward again from that.
"""

from ledlife.engine import storage_bytes
from ledlife.life.canvas import create_canvas
from ledlife.life.cycles import CycleWatch
from ledlife.system.memory import made_once
from ledlife.world import MAX_WORLD_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.game.starts import Start
    from ledlife.life.canvas import Canvas, Turn
    from ledlife.rule import Rule
    from ledlife.world import Grid

    # It gets the cells, whether they follow from the last by one step, and the steps still to come.
    Watcher = Callable[[Canvas, bool, int], None]

DRAWING = "drawing"

_COPIES = 5  # the cells, two for finding cycles, and two for going back


def heap_bytes(grid: "Grid", turn: "Turn") -> int:
    """Return about how much of a board's heap an evolution takes for a world of this shape."""
    width, height, _ = grid
    if turn[2]:
        width, height = height, width
    return storage_bytes(width, height, _COPIES) + 4 * (width + height) + 400  # with its canvas


class _Stage:
    """A world with all the copies of it that will ever be needed, so that play cannot run out."""

    def __init__(self, grid: "Grid", turn: "Turn") -> None:
        self.grid = grid
        self.canvas = create_canvas(grid, turn)
        self.cycles = CycleWatch(self.canvas.world)
        self.first = self.canvas.world.snapshot()  # generation 0
        self.origin = self.canvas.world.snapshot()  # that, or where the rule was last changed


@made_once
class Evolution:
    """Others may read `canvas`, `world`, `name`, `generation`, `steps_left` and `beginnings`."""

    def __init__(self, turn: "Turn", watcher: "Watcher", spare_bytes: int) -> None:
        """Worlds are stored with this `turn`, and may take `spare_bytes`. Call `open` next."""
        self._turn = turn
        self._watcher = watcher
        self._spare_bytes = spare_bytes
        self.name = ""  # of the pattern that it started from, or "" for a soup
        self.generation = self._origin_generation = 0
        self.steps_left = 0  # of those that `step` asked for
        self.beginnings = 0  # goes up at each new start or rule, so that a mode can notice one

    def open(self, grid: "Grid", is_required: bool) -> None:
        """Make the usual world, which is kept for good: so a new soup never lacks the memory.

        Raises ValueError if there is no room. One that `is_required` is tried all the same.
        """
        self._usual = self._new_stage(grid, None if is_required else self._spare_bytes)
        self._spare_bytes -= heap_bytes(grid, self._turn)
        self._enter(self._usual)

    def start(self, start: "Start", rule: "Rule", grid: "Grid") -> None:
        """Begin a new generation 0. If that fails, the old world stays as it is."""
        stage = self._stage_for(grid)
        world = stage.canvas.world
        cells = stage.cycles.remember()
        world.clear()
        try:
            start.fill(stage.canvas)
        except Exception:
            world.restore(cells)
            raise
        self._enter(stage)
        self._begin(start.name, rule)

    def flip(self, x: int, y: int) -> None:
        """Flip a cell, which makes the picture a drawing."""
        self.canvas.flip(x, y)
        self._begin(DRAWING, self.world.rule)

    def rewind(self) -> None:
        """Go back to generation 0."""
        self.world.restore(self._stage.first)
        self._begin(self.name, self.world.rule)

    def advance(self) -> None:
        """Work out the next generation. This allocates nothing."""
        self.world.step()
        self.generation += 1
        if self.steps_left:
            self.steps_left -= 1
        self._watcher(self.canvas, True, self.steps_left)

    def has_ended(self) -> bool:
        """Has the world died or repeated? Ask after every `advance` since `restart_watch`."""
        return self._stage.cycles.has_ended()

    def restart_watch(self) -> None:
        self._stage.cycles.restart()

    def step(self, count: int) -> None:
        """Ask for `count` more generations, or fewer. They come one with each `advance`."""
        target = self.generation + self.steps_left + count
        if target < self._origin_generation:
            raise ValueError(f"there is no way back from generation {self._origin_generation}")
        is_replay = target <= self.generation
        if is_replay:
            self.world.restore(self._stage.origin)
            self.generation = self._origin_generation
        self.steps_left = target - self.generation
        if is_replay:
            self._watcher(self.canvas, False, self.steps_left)

    def cancel_steps(self) -> None:
        if self.steps_left:
            self.steps_left = 0
            self._watcher(self.canvas, False, 0)

    def change_rule(self, rule: "Rule") -> None:
        """Go on from the present picture by another rule. Replays will start from here."""
        self.world.rule = rule
        self.world.save(self._stage.origin)
        self._origin_generation = self.generation
        self.restart_watch()
        self.beginnings += 1

    def _begin(self, name: str, rule: "Rule") -> None:
        self.name = name
        self.generation = self.steps_left = 0
        self._watcher(self.canvas, False, 0)
        self.world.save(self._stage.first)
        self.change_rule(rule)

    def _enter(self, stage: _Stage) -> None:
        self._stage, self.canvas, self.world = stage, stage.canvas, stage.canvas.world

    def _stage_for(self, grid: "Grid") -> _Stage:
        """A pattern with a grid of its own gets a world of its own, for as long as it is shown."""
        if grid == self._usual.grid:
            return self._usual
        if grid == self._stage.grid:
            return self._stage
        in_use = 0 if self._stage is self._usual else heap_bytes(self._stage.grid, self._turn)
        return self._new_stage(grid, self._spare_bytes - in_use)

    def _new_stage(self, grid: "Grid", most_bytes: "int | None") -> _Stage:
        size = f"{grid[0]}x{grid[1]}"
        if max(grid[:2]) > MAX_WORLD_SIDE:
            raise ValueError(f"{size} is over the limit of {MAX_WORLD_SIDE} a side")
        try:
            if most_bytes is None or heap_bytes(grid, self._turn) <= most_bytes:
                return _Stage(grid, self._turn)
        except MemoryError:
            pass
        raise ValueError(size + " is too large for the memory")
