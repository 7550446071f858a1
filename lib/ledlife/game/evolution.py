"""One world through time: how it started, and which generation it has reached.

The evolution owns the world, and every change to it is made here. The modes ask for changes, and a
watcher is told of each. That is the view, on a board; but nothing here knows of a screen.

Going back needs no history. Life is determined, so the evolution keeps the picture that it started
from, and plays forward again from that. It also keeps the last drawing, whatever is shown since.

A `grid` is a world's width, its height, and whether its edges wrap. A world is stored the way round
that the display wants it, which is its `orientation`. Its `canvas` reads and writes it upright.
"""

from ledlife.engine import storage_bytes
from ledlife.life.canvas import create_canvas
from ledlife.life.cycles import CycleWatch
from ledlife.system.memory import drop_init_after_start_up
from ledlife.world import MAX_WORLD_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.life.canvas import Canvas, Orientation
    from ledlife.rule import Rule
    from ledlife.world import Grid, Strips

    # It gets the cells, whether they follow from the last by one step, and the steps still to come.
    Watcher = Callable[[Canvas, bool, int], None]
    Fill = Callable[[Canvas], None]  # brings cells of an empty world to life, or raises ValueError

WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none
WITH_RING = True  # False on a micro:bit that is in none

DRAWING = "drawing"
TEXT = "text"

COPIES = 5  # the cells, two for finding cycles, one for going back, and the drawing


def heap_bytes(grid: "Grid", orientation: "Orientation") -> int:
    """Return about how much of a board's heap an evolution takes for a world of this shape."""
    width, height, _ = grid
    if orientation[2]:  # it is stored on its side
        width, height = height, width
    return storage_bytes(width, height, COPIES) + 4 * (width + height) + 400  # with its canvas


class _Storage:
    """A world with all the copies of it that will ever be needed, so that play cannot run out."""

    def __init__(self, grid: "Grid", orientation: "Orientation") -> None:
        self.shape = grid[:2], orientation
        self.canvas = create_canvas(grid, orientation)
        world = self.canvas.world
        self.cycles = CycleWatch(world)
        self.origin = world.snapshot()  # generation 0, or where the rule was last changed
        self.drawing = world.snapshot()


class Evolution:
    """Others may read its fields, which include the present `canvas` and its `world`."""

    is_drawn: bool  # generation 0 is the `drawing`

    def __init__(self, orientation: "Orientation", watcher: "Watcher", spare_bytes: int) -> None:
        """Worlds may take `spare_bytes` of heap in all. Call `open` next."""
        drop_init_after_start_up(Evolution)
        self._orientation = orientation
        self._watcher = watcher
        self._spare_bytes = spare_bytes
        self.name = ""  # of the pattern that it started from, or "" for a soup
        self.generation = self._origin_generation = 0
        self.steps_left = 0  # of those that `step` asked for
        self.beginnings = 0  # goes up at each new start or rule, so that a mode can notice one
        # The last drawing that had a live cell: its cells, its rule and its grid.
        self.drawing: tuple[Strips, str, Grid] | None = None

    def open(self, grid: "Grid", is_required: bool) -> None:
        """Make the usual world, which is kept for good: so a new soup never lacks the memory.

        Raises ValueError if there is no room. One that `is_required` is tried all the same.
        """
        self._usual = self._new_storage(grid, None if is_required else self._spare_bytes)
        self._spare_bytes -= heap_bytes(grid, self._orientation)
        self._enter(self._usual)

    def start(self, name: str, fill: "Fill", rule: "Rule", grid: "Grid") -> None:
        """Begin a new generation 0. If that fails, the old world stays as it is."""
        storage = self._storage_for(grid)
        world = storage.canvas.world
        cells = storage.cycles.remember()  # borrowed to undo this, since a new copy may not fit
        world.clear()
        try:
            fill(storage.canvas)
            self._watcher(storage.canvas, False, 0)
        except Exception:
            world.restore(cells)
            raise
        self._enter(storage)
        world.wrap = grid[2]
        self._begin(name, rule)

    def flip(self, x: int, y: int) -> None:
        """Flip a cell, which makes the picture a drawing."""
        self.canvas.flip(x, y)
        self._begin(DRAWING, self.world.rule)
        self._show()

    if WITH_RING:
        _turned_drawing: "tuple[Strips, str, Grid] | None" = None

        def turn(self, orientation: "Orientation") -> None:
            """Store later worlds this way round, of two. Each way keeps a drawing of its own."""
            if orientation != self._orientation:
                self._orientation = orientation
                self.drawing, self._turned_drawing = self._turned_drawing, self.drawing

    if WITH_EXTRAS:

        def add_cells(self, fill: "Fill") -> None:
            """Go on with some more. Replays will start from here."""
            fill(self.canvas)
            self.change_rule(self.world.rule)
            self._watcher(self.canvas, True, self.steps_left)

    def rewind(self) -> bool:
        """Go back to generation 0, or return False if a change of rule has cut off the way."""
        if self._origin_generation:
            return False
        self.world.restore(self._storage.origin)
        self._begin(self.name, self.world.rule)
        self._show()
        return True

    def advance(self) -> None:
        """Work out the next generation. This allocates nothing."""
        self.world.step()
        self.generation += 1
        if self.steps_left:
            self.steps_left -= 1
        self._watcher(self.canvas, True, self.steps_left)

    def has_ended(self) -> bool:
        """Has the world died or repeated? Ask after every `advance` since `restart_watch`."""
        return self._storage.cycles.has_ended()

    def restart_watch(self) -> None:
        self._storage.cycles.restart()

    def step(self, count: int) -> None:
        """Ask for `count` more generations, or fewer. They come one with each `advance`."""
        target = self.generation + self.steps_left + count
        if target < self._origin_generation:
            raise ValueError(f"there is no way back from generation {self._origin_generation}")
        is_replay = target <= self.generation
        if is_replay:
            self.world.restore(self._storage.origin)
            self.generation = self._origin_generation
        self.steps_left = target - self.generation
        if is_replay:
            self._show()

    def cancel_steps(self) -> None:
        if self.steps_left:
            self.steps_left = 0
            self._show()

    def change_rule(self, rule: "Rule") -> None:
        """Go on from the present picture by another rule. Replays will start from here."""
        self.world.rule = rule
        self.world.save(self._storage.origin)
        self._origin_generation = self.generation
        self.restart_watch()
        self.beginnings += 1

    def grid(self) -> "Grid":
        return self.canvas.width, self.canvas.height, self.world.wrap

    def _show(self) -> None:
        self._watcher(self.canvas, False, self.steps_left)

    def _begin(self, name: str, rule: "Rule") -> None:
        self.name = name
        self.generation = self.steps_left = 0
        self.is_drawn = name == DRAWING and any(map(any, self.world.strips))
        if self.is_drawn:
            self.world.save(self._storage.drawing)
            self.drawing = self._storage.drawing, rule.name, self.grid()
        self.change_rule(rule)

    def _enter(self, storage: _Storage) -> None:
        self._storage, self.canvas, self.world = storage, storage.canvas, storage.canvas.world

    def _storage_for(self, grid: "Grid") -> _Storage:
        """A pattern with a size of its own gets a world of its own, for as long as it is shown."""
        shape = grid[:2], self._orientation
        if shape == self._usual.shape:
            return self._usual
        if shape == self._storage.shape:
            return self._storage
        in_use = 0 if self._storage is self._usual else heap_bytes(self.grid(), self._orientation)
        return self._new_storage(grid, self._spare_bytes - in_use)

    def _new_storage(self, grid: "Grid", most_bytes: "int | None") -> _Storage:
        width, height, _ = grid
        size = f"{width}x{height}"
        if max(width, height) > MAX_WORLD_SIDE:
            raise ValueError(f"{size} is over the limit of {MAX_WORLD_SIDE} a side")
        try:
            if most_bytes is None or heap_bytes(grid, self._orientation) <= most_bytes:
                return _Storage(grid, self._orientation)
        except MemoryError:
            pass
        raise ValueError(size + " is too large for the memory")
