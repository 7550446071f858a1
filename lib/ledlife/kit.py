"""For your own program: the board's display and buttons, soups and patterns, text and sound.

    kit = Kit()
    world = kit.load("glider")
    while True:
        kit.show(world)
        if kit.wait(200) == "B":
            world = kit.soup()
        world.step()

Worlds are upright: `world[x, y]` counts from the top left of the panel as it is mounted.
Parts that not every program uses are imported where they are used, as a micro:bit gets only those.
"""

import random
import sys

from ledlife.engine import create_world
from ledlife.inputs import GESTURE_NAMES, SHAKE, STUCK
from ledlife.inputs.buttons import Buttons
from ledlife.inputs.serial import Serial
from ledlife.life.canvas import Canvas, create_canvas
from ledlife.life.soups import find_lively, sow
from ledlife.picture.view import View
from ledlife.picture.window import Window
from ledlife.rule import LIFE
from ledlife.system.breath import breathe
from ledlife.system.loop import Loop
from ledlife.system.memory import unload
from ledlife.system.next_run import show_any_mistake
from ledlife.system.runtime import IS_COMPUTER
from ledlife.world import MAX_SEED, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from ledlife.rule import Rule
    from ledlife.system.speaker import Speaker
    from ledlife.text.lettering import Lettering


class Kit:
    """Finds the board and its display, and reads settings.toml. Make only one.

    `width` and `height` count the LEDs, and `seed` is the number of the last soup.
    """

    _is_made = False

    def __init__(self, shake: bool = False) -> None:
        if Kit._is_made:
            raise RuntimeError("make only one Kit, at the top of the program")
        if shake:
            from ledlife.inputs.shake import Shake, require_accelerometer

            require_accelerometer()  # before anything is opened, so that `Kit()` can follow
        Kit._is_made = True
        self._folder = sys.path[0]  # where the program is: "" on a board
        self._loop = loop = Loop(self._folder, (Buttons, Serial))
        unload()
        if shake:
            loop.sources.append(Shake(loop.events, SHAKE))
        self.width, self.height = loop.screen.size
        self.seed: int = loop.settings.get("seed", random.getrandbits(30))
        self._first_seed: int | None = loop.settings.get("seed")
        self._view = View(loop.screen)
        # A world is copied here to be shown, since the display may need it turned.
        self._panel = create_canvas((self.width, self.height, True), loop.screen.orientation)
        self._window: Window | None = None
        self._speaker: Speaker | None = None
        loop.start()

    def blank(self, rule: "Rule | str | None" = None) -> World:
        """Return an empty world of the panel's size, with the rule and edges of the settings."""
        return self._new_world((self.width, self.height), rule)

    def soup(self, seed: "int | None" = None, rule: "Rule | str | None" = None) -> World:
        """Return the soup with this number, or else LIFE_SEED's first, and then lively new ones."""
        world, density = self.blank(rule), self._loop.settings["density"]
        if seed is None:
            seed = self._first_seed
        if seed is None:
            grid = self.width, self.height, world.wrap
            seed = find_lively(world.rule, grid, self.seed, density)
        elif not (isinstance(seed, int) and 0 <= seed <= MAX_SEED):
            raise ValueError(f"a seed is from 0 to {MAX_SEED}")
        sow(Canvas(world), seed, density)
        self.seed, self._first_seed = seed, None
        return world

    def load(
        self, name: str, rule: "Rule | str | None" = None, size: "tuple[int, int] | None" = None
    ) -> World:
        """Return a world with a gallery pattern, or a file from patterns/, in its middle.

        Raises ValueError, with the cause, if it is not there, cannot be read or does not fit.
        """
        from ledlife.patterns.box import PatternError
        from ledlife.patterns.opening import open_pattern
        from ledlife.patterns.shelf import find_pattern

        size = (self.width, self.height) if size is None else _pair(size, "size=(width, height)")
        try:
            full_name, source, edges = find_pattern(self._folder, name, size)
            pattern = open_pattern(full_name, source)
            world = self._new_world(size, rule, pattern.rule, edges or pattern.edges)
            pattern.fill(Canvas(world))
        except PatternError as error:
            raise ValueError(f"cannot load {name}: {error}")
        return world

    def text(self, words: object) -> World:
        """Return a world with the words, or a number, as large as fits. If need be, it is wider."""
        lettering = self._letter(words, False)
        world = self._new_world((lettering.width, lettering.height), None)
        lettering.draw(Canvas(world).light, 0, lettering.width)
        return world

    def _letter(self, words: object, must_scroll: bool) -> "Lettering":
        from ledlife.text.typesetting import set_words

        if callable(words):
            raise TypeError("that is a function: put () after it")
        return set_words(str(words), (self.width, self.height), self._loop.has_room, must_scroll)

    def _new_world(
        self,
        size: "tuple[int, int]",
        rule: "Rule | str | None",
        usual_rule: str = LIFE,
        usual_edges: str = "wrap",
    ) -> World:
        settings = self._loop.settings
        wrap = settings.get("edges", usual_edges) == "wrap"
        return create_world(size[0], size[1], rule or settings.get("rule", usual_rule), wrap)

    def show(
        self, world: World, follows: "bool | None" = None, at: "tuple[int, int]" = (0, 0)
    ) -> None:
        """Put a world on the LEDs, with the cell `at` at the top left. The rest is left out.

        A colour display marks the newborn if this picture `follows` from the last. Unless you say,
        it does when the same part of the same world was last shown.
        """
        if not isinstance(world, World):
            is_words = isinstance(world, (str, int))
            cure = "kit.scroll(...)" if is_words else "world = kit.soup(), and then world.step()"
            raise TypeError("show takes a world: write " + cure)
        if follows not in (None, True, False):
            raise TypeError("write kit.show(world, at=(x, y))")
        window = self._window
        if not (window and world is window.world and at == window.at):
            is_turned = any(self._loop.screen.orientation)
            window = Window(world, _pair(at, "at=(x, y)"), self._panel, is_turned)
        is_same, self._window = window is self._window, window
        window.copy()
        self._view.update(self._panel, is_same if follows is None else follows)

    def scroll(self, words: object) -> "str | None":
        """Scroll the words, or a number, past. Returns at once as `wait` does, or else None."""
        from ledlife.text.scroller import Scroller

        lettering = self._letter(words, True)
        scroller = Scroller(self._view, lettering, -self.width)
        self._window = None
        self._loop.turn(True)
        gesture = None
        while not gesture and scroller.column < lettering.width:
            scroller.move_on()
            gesture = self._pass_time(scroller.column_ms)
        return gesture

    def tone(self, hz: float, ms: float) -> None:
        """Start a tone, and return at once. It ends during a later `wait`."""
        if not self._speaker:
            from ledlife.system.speaker import Speaker

            self._speaker = Speaker(self._loop.settings.get("speaker"))
            self._loop.sources.append(self._speaker)
        breathe()  # or the time before now would count toward the tone
        self._speaker.play(hz, ms)

    def i2c(self) -> "I2C":
        """Return the bus on LIFE_SCL and LIFE_SDA, for your own chips. A display may share it."""
        from ledlife.system.usual_bus import usual_i2c

        return usual_i2c(self._loop.settings)

    def brightness(self, percent: float) -> None:
        if not 0 <= percent <= 100 or 0 < percent < 1:
            raise ValueError("brightness is in percent, from 0 to 100")
        self._loop.screen.display.set_brightness(round(percent))

    def wait(self, ms: "float | None" = None) -> "str | None":
        """Keep the LEDs lit for so many milliseconds, or with no number until a button is used.

        Returns at once with "A", "B", "A+B", "hold A", "hold B" or "shake", or None when the time
        is up.
        """
        if isinstance(ms, str):
            raise TypeError("wait takes a number of milliseconds, such as 500")
        self._loop.screen.display.set_period(int(ms or 0))
        self._loop.turn(True)  # time that the program has spent does not count
        return self._pass_time(ms)

    def _pass_time(self, ms: "float | None") -> "str | None":
        loop, waited_ms = self._loop, 0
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


def _pair(value: object, spelling: str) -> "tuple[int, int]":
    if isinstance(value, (tuple, list)) and len(value) == 2:
        first, second = value
        if isinstance(first, int) and isinstance(second, int):
            return first, second
    raise TypeError(f"write {spelling}, in whole numbers")


if not IS_COMPUTER:
    show_any_mistake()
