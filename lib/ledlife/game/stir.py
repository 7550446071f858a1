"""Throws a few cells into a world that has ended, so that it runs on and need not be replaced."""

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.evolution import Evolution
    from ledlife.life.canvas import Canvas
    from ledlife.picture.view import View

NEEDED_BY = ("stir",)

# Each is three rows of three cells. The R-pentomino grows even in an empty world.
_GLIDER = 0b010_001_111
_R_PENTOMINO = 0b011_110_010


class Stirrer:
    def __init__(self, evolution: "Evolution", view: "View") -> None:
        self._evolution, self._view = evolution, view
        self._throw = self._throw_cells  # a bound method is made anew at each mention

    def stir(self) -> None:
        self._evolution.add_cells(self._throw)

    def _throw_cells(self, canvas: "Canvas") -> None:
        """They land in the part of the world that the LEDs show, facing any way."""
        shape = _GLIDER if random.getrandbits(1) else _R_PENTOMINO
        if not canvas.world.rule.is_life:  # those two are nothing special by another rule
            shape = random.getrandbits(9) | random.getrandbits(9)
        width, height = self._view.screen.size
        left, top = _somewhere(canvas.width, width), _somewhere(canvas.height, height)
        flips = random.getrandbits(2)
        for place in range(9):
            if shape >> place & 1:
                x = place % 3 if flips & 1 else 2 - place % 3
                y = place // 3 if flips & 2 else 2 - place // 3
                canvas.light((left + x) % canvas.width, (top + y) % canvas.height)


def _somewhere(cells: int, leds: int) -> int:
    """Return where three cells may start, along one side of a world whose middle is on show."""
    shown = min(cells, leds)
    return (cells - shown) // 2 + random.randrange(max(shown - 2, 1))
