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

from ledlife.engine import create_world
from ledlife.inputs import GESTURE_NAMES, STUCK
from ledlife.inputs.buttons import Buttons
from ledlife.inputs.serial import Serial
from ledlife.life.canvas import Canvas, create_canvas
from ledlife.life.soups import MAX_SEED, find_lively, sow
from ledlife.picture.view import View
from ledlife.rule import LIFE
from ledlife.system.breath import breathe
from ledlife.system.loop import Loop
from ledlife.system.memory import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.world import World


class Kit:
    """Finds the board and its display, and reads settings.toml. Make only one.

    `width` and `height` count the LEDs, and `seed` is the number of the last soup.
    """

    def __init__(self) -> None:
        self._folder = sys.path[0]  # where the program is: "" on a board
        self._loop = loop = Loop(self._folder, (Buttons, Serial))
        unload()
        self.width, self.height = loop.screen.size
        self.seed: int = loop.settings.get("seed", random.getrandbits(30))
        self._first_seed: int | None = loop.settings.get("seed")
        self._view = View(loop.screen)
        # A world is copied here to be shown, since the display may need it turned.
        self._panel = create_canvas((self.width, self.height, True), loop.screen.orientation)
        self._shown = self._panel
        self._row = bytearray(self.width)
        loop.start()

    def blank(self, rule: "str | None" = None) -> "World":
        """Return an empty world of the panel's size, with the rule and edges of the settings."""
        return self._new_world(rule, LIFE, "wrap")

    def soup(self, seed: "int | None" = None, rule: "str | None" = None) -> "World":
        """Return the soup with this number, or else LIFE_SEED's first, and then lively new ones."""
        world, density = self.blank(rule), self._loop.settings["density"]
        if seed is None:
            seed = self._first_seed
        if seed is None:
            grid = self.width, self.height, world.wrap
            seed = find_lively(world.rule, grid, self.seed, density)
        elif not 0 <= seed <= MAX_SEED:
            raise ValueError(f"a seed is from 0 to {MAX_SEED}")
        sow(Canvas(world), seed, density)
        self.seed, self._first_seed = seed, None
        return world

    def load(self, name: str, rule: "str | None" = None) -> "World":
        """Return a world with a gallery pattern, or a file from patterns/, in its middle.

        Raises ValueError, with the cause, if it is not there, cannot be read or does not fit.
        """
        from ledlife.patterns.box import PatternError
        from ledlife.patterns.opening import open_pattern
        from ledlife.patterns.shelf import find_pattern

        try:
            full_name, source, edges = find_pattern(self._folder, name, (self.width, self.height))
            pattern = open_pattern(full_name, source)
            world = self._new_world(rule, pattern.rule, edges or pattern.edges)
            pattern.fill(Canvas(world))
        except PatternError as error:
            raise ValueError(f"cannot load {name}: {error}")
        return world

    def _new_world(self, rule: "str | None", usual_rule: str, usual_edges: str) -> "World":
        settings = self._loop.settings
        wrap = settings.get("edges", usual_edges) == "wrap"
        return create_world(self.width, self.height, rule or settings.get("rule", usual_rule), wrap)

    def show(self, world: "World", follows: "bool | None" = None) -> None:
        """Put a world on the LEDs. What lies beyond the panel is left out.

        A colour display marks the newborn if this picture `follows` from the last. Unless you say,
        it does when the world is the one that was last shown.
        """
        panel, is_same = self._panel, world is self._shown.world
        if not is_same:
            self._shown = Canvas(world)
            self._row = bytearray(max(self.width, world.width))
        is_alike = world.width == self.width and world.height == self.height
        if is_alike and type(world) is type(panel.world) and not any(self._loop.screen.orientation):
            panel.world.restore(world.strips)
        else:
            panel.world.clear()
            for y in range(min(self.height, world.height)):
                self._shown.read_row(y, self._row)
                panel.add_row(y, self._row)
        self._view.update(panel, is_same if follows is None else follows)

    def wait(self, ms: "float | None" = None) -> "str | None":
        """Keep the LEDs lit for so many milliseconds, or with no number until a button is used.

        Returns at once with "A", "B", "A+B", "hold A" or "hold B", or None when the time is up.
        """
        loop = self._loop
        loop.screen.display.set_period(int(ms or 0))
        loop.turn(True)  # time that the program has spent does not count
        waited_ms = 0
        while True:
            waited_ms += loop.turn(False)
            gesture = loop.events.take()
            if isinstance(gesture, int) and gesture < STUCK:
                return GESTURE_NAMES[gesture]
            if ms is not None and waited_ms >= ms:
                return None

    def breathe(self) -> None:
        """Call this now and then in a long loop of your own: a micro:bit's LEDs then stay lit."""
        breathe()
