"""A ring's brief work: joining the boards' pictures, parting them, and drawing on one."""

from ledlife.game.evolution import DRAWING
from ledlife.game.ring.leader import Leader
from ledlife.game.ring.messages import (
    CLEAR,
    COUNT,
    DRAWN,
    FIRST_TILE,
    FLIP,
    IS_HIDDEN,
    IS_RUNNING,
    IS_SOUP,
    SHOWS,
    tile_length,
    unpack,
)
from ledlife.inputs import HOLD_CHORD
from ledlife.life.canvas import turned
from ledlife.picture.screen import Screen
from ledlife.picture.view import View
from ledlife.system.breath import breathe, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledlife.displays import Display
    from ledlife.game.modes import Game
    from ledlife.game.ring.messages import Place
    from ledlife.game.ring.part import Part
    from ledlife.life.canvas import Canvas
    from ledlife.system.settings import Settings

NEEDED_BY = ("ring",)
UNLOAD_AFTER_USE = True

_PART = "ring"  # the name of a start that was joined from parts, or cut from the whole


def join_tiles(game: "Game", settings: "Settings", wall: bytes, join: bytearray) -> Leader:
    """Make one world of the tiles in a JOIN. With no `wall`, they stand in a row.

    A wall has its width and height, and then five bytes for each tile: its left, top and turn.
    """
    own, count = game.display, join[COUNT]
    if wall and len(wall) != 2 + 5 * count:
        say(f"LIFE_TILES is not for {count} boards")
        wall = b""
    width, height = wall[:2] or (own.width * count, own.height)
    length = tile_length(own.width, own.height)
    # On its side, a row of boards is one narrow strip, which takes far less of the heap.
    by_columns = width > height if count > 1 else own.by_columns
    leader = Leader(game, (width, height), by_columns, count, length)
    screen = Screen(leader, settings["rotation"], settings["mirror"])
    frame = screen.blank()
    for index in range(count):
        tile = wall[2 + 5 * index :][:5] or (own.width * index, 0, 0, 0, 0)
        leader.places.append(_place_on(screen, tile, own))
        unpack(join, FIRST_TILE + index * length + 1, frame, leader.places[index])
    name = DRAWING if join[SHOWS] & DRAWN else _PART if join[SHOWS] else ""
    _start_from(game, settings, name, screen, frame)
    if "pattern" in settings and not name:  # it was too large for one board
        game.starts.load(settings["pattern"])
    return leader


def go_alone(game: "Game", settings: "Settings", part: "Part") -> None:
    name = DRAWING if part.is_drawn else "" if part.flags & IS_SOUP else _PART
    _start_from(game, settings, name, part.screen, part.cells)
    game.player.pause()
    if part.flags & IS_RUNNING:
        game.player.run()
    if part.editor.is_open:
        game.editor.react(HOLD_CHORD)
    if part.flags & IS_HIDDEN:
        from ledlife.game.standby import Standby

        Standby(game)
    say("ring: alone")


def draw(game: "Game", place: "Place", request: int) -> None:
    """Flip one cell of a tile, or clear them all."""
    evolution, row = game.evolution, 8 * game.view.screen.stride
    before = evolution.world.snapshot()
    corner, across, down, width, height = place

    def fill(canvas: "Canvas") -> None:
        canvas.world.restore(before)
        for pixel in range(width * height) if request == CLEAR else [request - FLIP]:
            y, x = divmod(corner + pixel % width * across + pixel // width * down, row)
            try:
                x, y = game.view.cell_under(*((y, x) if game.display.by_columns else (x, y)))
            except ValueError:  # a pattern's own world may be smaller than the ring
                continue
            if request == CLEAR:
                canvas.light(x, y)
            canvas.flip(x, y)

    evolution.start(DRAWING, fill, evolution.world.rule, evolution.grid())


def _place_on(screen: Screen, tile: "Sequence[int]", own: "Display") -> "Place":
    """Return where a tile, which is as large as a board's `own` display, lies in a frame."""
    left, top, flips_x, flips_y, is_sideways = tile
    width, height = (own.height, own.width) if is_sideways else (own.width, own.height)
    row = 8 * screen.stride
    across, down = (row, 1) if screen.display.by_columns else (1, row)
    corner = across * (left + width - 1 if flips_x else left)
    corner += down * (top + height - 1 if flips_y else top)
    across, down = -across if flips_x else across, -down if flips_y else down
    if is_sideways:
        across, down = down, across
    return corner, across, down, own.width, own.height


def _start_from(
    game: "Game", settings: "Settings", name: str, screen: Screen, frame: bytearray
) -> None:
    """Move the game to this screen, with a world of its size, and the cells of this frame."""

    def fill(canvas: "Canvas") -> None:
        for y in range(canvas.height):
            for x in range(canvas.width):
                column, row = turned(x, y, screen.size, screen.orientation)
                if frame[row * screen.stride + column // 8] << column % 8 & 0x80:
                    canvas.light(x, y)
            breathe()

    View.__init__(game.view, screen)
    game.evolution.turn(screen.orientation)
    game.display = screen.display
    width, height = screen.size
    grid = width, height, settings.get("edges") != "dead"
    game.evolution.start(name, fill, game.evolution.world.rule, grid)
