"""What the buttons and the serial commands do. Time comes in as an argument."""

import gc

from ledlife import gestures, soups
from ledlife.cycles import CycleWatch
from ledlife.rule import LIFE, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.patterns.shelf import Shelf
    from ledlife.settings import Settings
    from ledlife.view import Screen

_BORDER_MS = 300
_ENDING_MS = 1500


class Game:
    pattern: str  # its name, or "" for a soup
    generation: int
    steps_left: int  # of those that the console asked for
    _origin_generation: int  # where replays start
    _border_ms: int  # how much longer the border is on show
    _ending_ms: int  # how long the ending has been on show, or 0 before it has come
    _credit: int  # thousandths of a generation, earned by running

    def __init__(
        self,
        screen: "Screen",
        settings: "Settings",
        folder: str,
        say: "Callable[[str], None]",
        seed: int,
    ) -> None:
        """Show the first picture. `seed` is the source of soups, unless the settings have one."""
        self.screen = screen
        self.settings = settings
        self.folder = folder
        self.say = say
        self.running: bool = settings["autorun"]
        self.seed: int = settings.get("seed", seed)
        self._shelf: Shelf | None = None
        self._shape: tuple[tuple[int, int], bool] | None = None
        try:
            width, height = settings.get("world", screen.size)
            if width < screen.size[0] or height < screen.size[1]:
                raise ValueError("it must be at least {}x{}".format(*screen.size))
            self.prepare()
        except ValueError as error:
            say(f"LIFE_WORLD: {error}; using the panel's size")
            del settings["world"]
        if not ("pattern" in settings and self.shelf().load(settings["pattern"])):
            if "seed" in settings:
                self.show_soup(self.seed)
            else:
                self.reseed()

    def shelf(self) -> "Shelf":
        """Return the patterns, whose code takes no memory until someone asks for one."""
        if not self._shelf:
            gc.collect()  # compiling needs room in long stretches
            from ledlife.patterns.shelf import Shelf

            self._shelf = Shelf(self)
        return self._shelf

    def react(self, gesture: int) -> None:
        if gesture == gestures.TAP_B:
            self.reseed()
        elif gesture == gestures.HOLD_A:
            self.run()
        elif gesture == gestures.HOLD_B:
            self.reset()
        elif gesture == gestures.CHORD:
            self.shelf().load_next()
        elif self.running or self.steps_left:
            self.pause()
        elif self.view.world.is_dead():
            self.view.draw_border()  # so that dead does not look like broken
            self._border_ms = _BORDER_MS
        else:
            self._advance()
            self.view.draw(True)

    def tick(self, elapsed_ms: int) -> None:
        """Let time pass. This works out one generation at most."""
        if self._border_ms > 0:
            self._border_ms -= elapsed_ms
            if self._border_ms <= 0:
                self.view.draw()
        if self.steps_left:
            self._hurry()
        elif self.running:
            self._run_on(elapsed_ms)

    def _advance(self) -> None:
        self.view.world.step()
        self.generation += 1

    def _hurry(self) -> None:
        """Take one of the steps that were asked for, and show only the last."""
        self.steps_left -= 1
        if self.steps_left:
            self._advance()
        else:
            self.view.note()
            self._advance()
            self.view.draw(True)

    def _run_on(self, elapsed_ms: int) -> None:
        if self._ending_ms:
            self._ending_ms += elapsed_ms
            if self._ending_ms > _ENDING_MS:
                self.reseed()
                return
        self._credit += min(elapsed_ms, 10_000) * self.settings["speed"]
        if self._credit >= 1_000_000:
            self._credit = min(self._credit - 1_000_000, 999_999)  # a slow board runs up no debt
            self._advance()
            self.view.draw(True)
            if not self._ending_ms and self._watch.has_ended():
                self._ending_ms = 1

    def run(self) -> None:
        if not self.running:
            self.pause()
            self.running = True
            self._watch_afresh()

    def pause(self) -> None:
        self.running = False
        if self.steps_left:
            self.steps_left = 0
            self.view.draw()

    def step(self, count: int) -> None:
        """Go `count` generations on, or back if it is negative, as fast as the board can."""
        target = self.generation + self.steps_left + count
        if target < self._origin_generation:
            raise ValueError(f"there is no way back from generation {self._origin_generation}")
        self.running = False
        if target <= self.generation:
            world = self.view.world
            world.copy(self._origin, world.strips)
            self.generation = self._origin_generation
        self.steps_left = target - self.generation
        if not self.steps_left:
            self.view.draw()

    def set_rule(self, text: str) -> None:
        """Go on from the present picture by another rule. Replays then start from here."""
        self.view.world.rule = Rule(text)
        self.settings["rule"] = text
        self._set_origin()

    def reset(self) -> None:
        """Go back to generation 0, and wait there."""
        self.pause()
        if self.pattern:
            self.shelf().load(self.pattern)
        else:
            self.show_soup(self.seed)

    def reseed(self) -> None:
        self.prepare()
        self.show_soup(soups.find_lively(self.view, self.seed, self.settings["density"]))

    def show_soup(self, seed: int) -> None:
        self.prepare()
        self.seed = seed
        soups.sow(self.view, seed, self.settings["density"])
        self.begin("")
        self.say(f"seed {seed}")

    def shape_for(self, grid: "tuple[int, int, bool] | None") -> "tuple[tuple[int, int], bool]":
        """Return a world's size and whether it wraps. The user's wish beats a pattern's grid."""
        size, wrap = (grid[:2], grid[2]) if grid else (self.screen.size, True)
        edges = self.settings.get("edges")
        return self.settings.get("world", size), edges == "wrap" if edges else wrap

    def prepare(self, rule: str = LIFE, grid: "tuple[int, int, bool] | None" = None) -> None:
        """Get an empty world ready. If there is no room for it, the old one stays as it is."""
        shape = self.shape_for(grid)
        if shape != self._shape:
            try:
                view = self.screen.open(*shape)
                self.view, self._watch, self._origin = (
                    view, CycleWatch(view.world), view.world.snapshot()
                )  # fmt: skip
            except MemoryError:
                raise ValueError("{}x{} is too large for the memory".format(*shape[0]))
            self._shape = shape
        self.view.world.rule = Rule(self.settings.get("rule", rule))
        self.view.world.clear()

    def begin(self, pattern: str) -> None:
        """Show the world as generation 0 of the named pattern, or of a soup."""
        self.pattern = pattern
        self.generation = self.steps_left = self._border_ms = 0
        self.view.draw()
        self._set_origin()

    def _set_origin(self) -> None:
        world = self.view.world
        world.copy(world.strips, self._origin)
        self._origin_generation = self.generation
        self._watch_afresh()

    def _watch_afresh(self) -> None:
        self._watch.restart()
        self._ending_ms = self._credit = 0
