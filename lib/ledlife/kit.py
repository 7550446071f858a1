"""For your own program: the board's display and buttons, soups and patterns.

    kit = Kit()
    world = kit.load("glider")
    while True:
        kit.show(world)
        if kit.wait(200) == "B":
            world = kit.soup()
        world.step()

Worlds are upright: `world[x, y]` counts from the top left of the panel as it is mounted.
"""

import random
import sys

from ledlife import gestures, soups
from ledlife.canvas import Canvas
from ledlife.engine import create_world
from ledlife.loop import Loop
from ledlife.rule import LIFE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.world import World


class Kit:
    """Finds the board and its display, and reads settings.toml. Make only one.

    `width` and `height` count the LEDs, and `seed` is the number of the last soup.
    """

    def __init__(self) -> None:
        self._folder = sys.path[0]  # where the program is: "" on a board
        self._loop = loop = Loop(self._folder)
        self.width, self.height = loop.screen.size
        self.seed: int = loop.settings.get("seed", random.getrandbits(30))
        self._view = loop.screen.open((self.width, self.height, True))
        self._shown = Canvas(self._view.world)
        self._row = bytearray(self.width)

    def blank(self, rule: "str | None" = None) -> "World":
        """Return an empty world of the panel's size, with the rule and edges of the settings."""
        return self._new_world(rule, LIFE, True)

    def soup(self, seed: "int | None" = None, rule: "str | None" = None) -> "World":
        """Return the soup with this number, or else a new one that is worth watching."""
        world, density = self.blank(rule), self._loop.settings["density"]
        if seed is None:
            grid = self.width, self.height, world.wrap
            seed = soups.find_lively(world.rule, grid, self.seed, density, world.breathe)
        elif not 0 <= seed <= soups.MAX_SEED:
            raise ValueError(f"a seed is from 0 to {soups.MAX_SEED}")
        soups.sow(Canvas(world), seed, density)
        self.seed = seed
        return world

    def load(self, name: str, rule: "str | None" = None) -> "World":
        """Return a world with a gallery pattern, or a file from patterns/, in its middle.

        Raises ValueError, with the cause, if it is not there, cannot be read or does not fit.
        """
        from ledlife.patterns.shelf import Shelf

        try:
            pattern = Shelf(self._folder, self._loop.screen).open(name)
            pattern.place((self.width, self.height, True))
        except ValueError as error:
            raise ValueError(f"cannot load {name}: {error}")
        world = self._new_world(rule, pattern.rule, not pattern.grid or pattern.grid[2])
        pattern.fill(Canvas(world))
        return world

    def _new_world(self, rule: "str | None", usual_rule: str, usual_wrap: bool) -> "World":
        settings = self._loop.settings
        wrap = settings["edges"] == "wrap" if "edges" in settings else usual_wrap
        world = create_world(
            self.width, self.height, rule or settings.get("rule", usual_rule), wrap
        )
        world.breathe = self._loop.breathe
        return world

    def show(self, world: "World", follows: "bool | None" = None) -> None:
        """Put a world on the LEDs. What lies beyond the panel is left out.

        A colour display marks the newborn if this picture `follows` from the last. Unless you say,
        it does when the world is the one that was last shown.
        """
        view, is_same = self._view, world is self._shown.world
        if not is_same:
            self._shown = Canvas(world)
            self._row = bytearray(max(self.width, world.width))
            world.breathe = self._loop.breathe
        is_alike = world.width == self.width and world.height == self.height
        if is_alike and type(world) is type(view.world) and not any(self._loop.screen.turn):
            view.world.copy(world.strips, view.world.strips)
        else:
            view.world.clear()
            for y in range(min(self.height, world.height)):
                self._shown.read_row(y, self._row)
                view.add_row(y, self._row)
        view.draw(is_same if follows is None else follows)

    def wait(self, ms: "float | None" = None) -> "str | None":
        """Keep the LEDs lit for so many milliseconds, or with no number until a button is used.

        Returns at once with "A", "B", "A+B", "hold A" or "hold B", or None when the time is up.
        """
        loop = self._loop
        loop.screen.display.period_ms = int(ms or 0)
        loop.turn(True)  # time that the program has spent does not count
        waited_ms = 0
        while True:
            if loop.serial.typed:  # only Ctrl-C is listened for
                loop.serial.take()
            waited_ms += loop.turn()
            gesture = loop.gestures.take()
            if 0 < gesture < gestures.STUCK:
                return gestures.NAMES[gesture]
            if ms is not None and waited_ms >= ms:
                return None

    def breathe(self) -> None:
        """Call this now and then in a long loop of your own: a micro:bit's LEDs then stay lit."""
        self._loop.breathe()
