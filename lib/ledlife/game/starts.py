"""Chooses what a world starts from, and says on the console which it is.

The user's settings beat a start's own rule, size and edges, and those beat the defaults.
"""

import random

from ledlife.game.evolution import DRAWING, TEXT
from ledlife.life.soups import find_lively, sow
from ledlife.patterns.box import DoesNotFitError
from ledlife.rule import LIFE, Rule
from ledlife.system.breath import say
from ledlife.system.memory import drop_init_after_start_up, make_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.game.evolution import Evolution, Fill
    from ledlife.patterns.runs import Runs
    from ledlife.patterns.shelf import Found
    from ledlife.picture.view import View
    from ledlife.system.settings import Settings
    from ledlife.world import Grid

WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none


class Starts:
    _is_browsing: bool  # `load_next` chose the present start

    def __init__(
        self, evolution: "Evolution", settings: "Settings", folder: str, view: "View"
    ) -> None:
        """Open the usual world."""
        drop_init_after_start_up(Starts)
        self._evolution = evolution
        self._settings = settings
        self._folder = folder
        self._view = view
        self._last_pattern = ""
        self._life = Rule(LIFE)
        self._chosen_size = settings.get("world")
        self._chosen_rule = Rule(settings["rule"]) if "rule" in settings else None
        self.seed: int = settings.get("seed", random.getrandbits(30))  # of the last soup
        panel = view.screen.size
        size = self._chosen_size or panel
        if size != panel:
            try:
                if size[0] < panel[0] or size[1] < panel[1]:
                    raise ValueError("it must be at least {}x{}".format(*panel))
                evolution.open(self._grid(), False)
                return
            except ValueError as error:
                say(f"LIFE_WORLD: {error}; using the panel's size")
                self._chosen_size = None
        evolution.open(self._grid(), True)

    def choose_rule(self, text: str) -> None:
        """Go on by this rule, in every later start too."""
        self._chosen_rule = Rule(text)
        self._evolution.change_rule(self._chosen_rule)

    def soup(self, seed: "int | None" = None) -> None:
        """Show the soup of this seed, or else the next lively one."""
        rule, grid = self._chosen_rule or self._life, self._grid()
        density = self._settings["density"]
        if seed is None:
            make_room()
            seed = find_lively(rule, grid, self.seed, density)
        self._evolution.start("", lambda canvas: sow(canvas, seed, density), rule, grid)
        self.seed = seed
        self._is_browsing = False
        self._announce()

    def draw(self, rle: bytes = b"") -> None:
        """Start a drawing with these cells, at the present size. A pattern's edges are not kept."""
        evolution = self._evolution
        fill = self._opener()(DRAWING, rle).fill if rle else lambda canvas: None
        grid = evolution.grid()
        if evolution.name != DRAWING:
            grid = self._grid(grid[:2])
        evolution.start(DRAWING, fill, evolution.world.rule, grid)
        self._is_browsing = False

    def again(self) -> None:
        """Go back to generation 0. After a change of rule, that has to be made afresh."""
        evolution = self._evolution
        name = evolution.name
        if evolution.rewind():
            self._announce()
        elif not name:
            self.soup(self.seed)
        elif name == DRAWING and not evolution.is_drawn:
            self.draw()
        else:
            self.load(name)

    def load(self, wanted: str) -> bool:
        """Show a pattern and return True, or say why not and leave the world as it is."""
        evolution = self._evolution
        try:
            if evolution.drawing and wanted.lower() == DRAWING:
                cells, own_rule, grid = evolution.drawing
                rule = self._chosen_rule or Rule(own_rule)
                evolution.start(DRAWING, lambda canvas: canvas.world.restore(cells), rule, grid)
            elif WITH_EXTRAS and self._text and wanted.lower() == TEXT:
                evolution.start(TEXT, self._text, self._chosen_rule or self._life, self._grid())
            else:
                name, source, edges = self._find(wanted)
                pattern = self._opener()(name, source)
                grid = self._grid(pattern.world_size, edges or pattern.edges)
                evolution.start(name, pattern.fill, self._chosen_rule or Rule(pattern.rule), grid)
                self._last_pattern = name
        except DoesNotFitError as error:
            cause = f"{error}: set a larger LIFE_WORLD"
        except (ValueError, OSError) as error:
            cause = str(error)
        except MemoryError:
            cause = "out of memory"
        else:
            self._is_browsing = False
            self._announce()
            return True
        say(f"cannot load {wanted}: {cause}")
        return False

    def load_next(self) -> bool:
        """Show the drawing, or the next pattern that fits. The gallery is only for Life."""
        is_life = not self._chosen_rule or self._chosen_rule.is_life
        for name in self._next_names(self._grid() if is_life else None):
            if self.load(name):
                self._is_browsing = True
                return True
        say(
            "no pattern fits this world"
            if is_life
            else f"the gallery is only for the rule {LIFE}, and patterns/ has nothing that fits"
        )
        return False

    # Each import has a method of its own, so that nothing holds the module once that returns.
    def _find(self, wanted: str) -> "Found":
        make_room()
        from ledlife.patterns.shelf import find_pattern

        return find_pattern(self._folder, wanted, self._grid()[:2])

    def _opener(self) -> "Callable[[str, bytes | str], Runs]":
        make_room()
        from ledlife.patterns.opening import open_pattern

        return open_pattern  # for the caller to call, since a board's stack is short

    def _next_names(self, grid: "Grid | None") -> "list[str]":
        make_room()
        from ledlife.patterns.shelf import names_after

        evolution = self._evolution
        drawing = DRAWING if evolution.drawing else DRAWING + ".rle"
        is_due = not self._is_browsing and (drawing == DRAWING or drawing != evolution.name)
        first = "" if evolution.is_drawn else drawing
        return names_after(self._folder, self._last_pattern, grid, first, is_due)

    def _grid(self, size: "tuple[int, int] | None" = None, edges: str = "wrap") -> "Grid":
        width, height = self._chosen_size or size or self._view.screen.size
        return width, height, self._settings.get("edges", edges) == "wrap"

    def _announce(self) -> None:
        name = self._evolution.name
        say("pattern " + name if name else f"seed {self.seed}")

    if WITH_EXTRAS:
        _text: "Fill | None" = None

        def offer_text(self, fill: "Fill") -> None:
            """Make this the start that goes by the name `text`."""
            self._text = fill
