"""Chooses what a world starts from, a soup or a pattern, and says on the console which it is.

The user's settings beat a pattern's own rule and grid, and those beat the defaults.
"""

from ledlife import soups
from ledlife.rule import LIFE, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.evolution import Evolution
    from ledlife.patterns.shelf import Shelf
    from ledlife.settings import Settings
    from ledlife.world import Grid


class Starts:
    seed: int  # of the last soup

    def __init__(
        self,
        evolution: "Evolution",
        settings: "Settings",
        folder: str,
        say: "Callable[[str], None]",
    ) -> None:
        self._evolution = evolution
        self._settings = settings
        self._folder = folder
        self._say = say
        self._shelf: Shelf | None = None
        self._last_pattern = ""
        self._size = settings.get("world")
        self._life = Rule(LIFE)
        self.rule = Rule(settings["rule"]) if "rule" in settings else None  # the user's choice

    def power_up(self, random_seed: int) -> None:
        """Show the first picture."""
        settings, panel = self._settings, self._evolution.screen.size
        self.seed = settings.get("seed", random_seed)
        try:
            width, height, _ = grid = self._grid()
            if width < panel[0] or height < panel[1]:
                raise ValueError("it must be at least {}x{}".format(*panel))
            self._evolution.open(grid)
        except ValueError as error:
            self._say(f"LIFE_WORLD: {error}; using the panel's size")
            self._size = None
            self._evolution.open(self._grid())
        if not ("pattern" in settings and self.load(settings["pattern"])):
            self.soup(settings.get("seed"))

    def _grid(self, own: "Grid | None" = None) -> "Grid":
        width, height, wrap = own or self._evolution.screen.size + (True,)
        width, height = self._size or (width, height)
        edges = self._settings.get("edges")
        return width, height, edges == "wrap" if edges else wrap

    def soup(self, seed: "int | None" = None) -> None:
        """Show the soup of this seed, or else the next lively one."""
        rule, grid, density = self.rule or self._life, self._grid(), self._settings["density"]
        if seed is None:
            seed = soups.find_lively(rule, grid, self.seed, density, self._evolution.screen.breathe)
        self._evolution.start(rule, grid, lambda canvas: soups.sow(canvas, seed, density), "")
        self.seed = seed
        self._announce()

    def again(self) -> None:
        self._evolution.rewind()
        self._announce()

    def _announce(self) -> None:
        label = self._evolution.label
        self._say("pattern " + label if label else f"seed {self.seed}")

    def shelf(self) -> "Shelf":
        """Return the patterns, whose code takes no memory until someone asks for one."""
        if not self._shelf:
            self._evolution.screen.make_room()
            from ledlife.patterns.shelf import Shelf

            self._shelf = Shelf(self._folder, self._evolution.screen)
        return self._shelf

    def load(self, wanted: str) -> bool:
        """Show a pattern and return True, or say why not and leave the world as it is."""
        cure = ""
        try:
            pattern = self.shelf().open(wanted)
            grid = self._grid(pattern.grid)
            cure = ": set a larger LIFE_WORLD"
            pattern.place(grid)
            cure = ""
            self._evolution.start(self.rule or Rule(pattern.rule), grid, pattern.fill, pattern.name)
        except (ValueError, OSError, MemoryError) as error:
            cause = "out of memory" if isinstance(error, MemoryError) else f"{error}{cure}"
            self._say(f"cannot load {wanted}: {cause}")
            return False
        self._last_pattern = pattern.name
        self._announce()
        return True

    def load_next(self) -> bool:
        """Show the next pattern that fits. The gallery's are only what they are called in Life."""
        is_life = not self.rule or self.rule.is_life
        for name in self.shelf().names_after(self._last_pattern, self._grid() if is_life else None):
            if self.load(name):
                return True
        self._say(
            "no pattern fits this world"
            if is_life
            else f"the gallery is only for the rule {LIFE}, and patterns/ has nothing that fits"
        )
        return False
