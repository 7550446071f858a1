"""Copies part of a program's upright world to one that is stored as the display wants it."""

from ledlife.life.blocks import add_cells, blocks, plan_moves
from ledlife.system.breath import breathe
from ledlife.world import require_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.life.canvas import Canvas
    from ledlife.world import World


class Window:
    """The part of a `world` that has its top left corner `at` a cell, and the panel's size."""

    def __init__(
        self, world: "World", at: "tuple[int, int]", panel: "Canvas", is_turned: bool
    ) -> None:
        self.world, self.at, self._panel = world, at, panel
        self._left, self._top = left, top = at
        require_whole(left, top)
        self._moves = [] if is_turned else plan_moves(panel.world, world, -left, -top)
        self._blocks = (
            [] if self._moves else list(blocks(world, left, top, panel.width, panel.height))
        )

    def copy(self) -> None:
        """This allocates nothing. Words move whole, unless the panel is turned or mirrored."""
        panel = self._panel
        panel.world.clear()
        add_cells(self._moves)
        for xs, ys, words, index, bit in self._blocks:
            mask, last_x = (1 << len(xs)) - 1, xs[-1] - self._left
            for y in ys:
                cells, x = words[index + y - ys[0]] >> bit & mask, last_x
                while cells:
                    if cells & 1:
                        panel.light(x, y - self._top)
                    cells >>= 1
                    x -= 1
                breathe()
