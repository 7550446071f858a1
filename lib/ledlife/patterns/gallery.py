"""The built-in patterns. `ledlife patterns` says what each one is, and who found it.

They are plain pictures, so that a micro:bit can show them without loading the reader of files.
"""

from ledlife.rule import LIFE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.canvas import Canvas
    from ledlife.world import Grid

# A name, a picture, then the smallest world in which it behaves as named: width and height with
# wrapped edges, then with dead edges. 0 means that no world will do: a spaceship crashes into a
# dead edge, and on a torus the gun is shot by its own gliders.
GALLERY = (
    ("block", b"OO\nOO", 3, 3, 2, 2),
    ("beehive", b".OO\nO..O\n.OO", 5, 4, 4, 3),
    ("loaf", b".OO\nO..O\n.O.O\n..O", 6, 6, 4, 4),
    ("boat", b"OO\nO.O\n.O", 5, 5, 3, 3),
    ("blinker", b"OOO", 4, 4, 3, 3),
    ("toad", b".OOO\nOOO", 5, 5, 4, 4),
    ("beacon", b"OO\nOO\n..OO\n..OO", 6, 6, 4, 4),
    (
        "pulsar",
        b"..OOO...OOO\n"
        b".\n"
        b"O....O.O....O\n"
        b"O....O.O....O\n"
        b"O....O.O....O\n"
        b"..OOO...OOO\n"
        b".\n"
        b"..OOO...OOO\n"
        b"O....O.O....O\n"
        b"O....O.O....O\n"
        b"O....O.O....O\n"
        b".\n"
        b"..OOO...OOO",
        16, 16, 15, 15,
    ),
    ("pentadecathlon", b"..O....O\nOO.OOOO.OO\n..O....O", 17, 10, 16, 9),
    ("glider", b".O\n..O\nOOO", 5, 5, 0, 0),
    ("lwss", b".O..O\nO\nO...O\nOOOO", 7, 6, 0, 0),
    ("r-pentomino", b".OO\nOO\n.O", 52, 20, 73, 27),
    ("acorn", b".O\n...O\nOO..OOO", 47, 30, 75, 35),
    ("diehard", b"......O\nOO\n.O...OOO", 15, 16, 20, 34),
    (
        "gosper-gun",
        b"........................O\n"
        b"......................O.O\n"
        b"............OO......OO............OO\n"
        b"...........O...O....OO............OO\n"
        b"OO........O.....O...OO\n"
        b"OO........O...O.OO....O.O\n"
        b"..........O.....O.......O\n"
        b"...........O...O\n"
        b"............OO",
        0, 0, 36, 30,
    ),
    (
        "puffer",
        b"...O\n"
        b"....O\n"
        b"O...O\n"
        b".OOOO\n"
        b".\n"
        b".\n"
        b".\n"
        b"O\n"
        b".OO\n"
        b"..O\n"
        b"..O\n"
        b".O\n"
        b".\n"
        b".\n"
        b"...O\n"
        b"....O\n"
        b"O...O\n"
        b".OOOO",
        35, 20, 44, 20,
    ),
)  # fmt: skip


def names_for(width: int, height: int, wrap: bool) -> "list[str]":
    """Return the patterns that behave as named in such a world."""
    names = []
    for entry in GALLERY:
        least_width, least_height = entry[2:4] if wrap else entry[4:]
        if 0 < least_width <= width and least_height <= height:
            names.append(entry[0])
    return names


class BuiltIn:
    """A gallery pattern. As with a `PatternFile`, `place` it and then `fill` a world with it."""

    rule = LIFE
    grid = None

    def __init__(self, name: str, picture: bytes) -> None:
        self.name = name
        self._rows = picture.split()

    def place(self, grid: "Grid") -> None:
        width, height = max(map(len, self._rows)), len(self._rows)
        if width > grid[0] or height > grid[1]:
            raise ValueError(f"it is {width}x{height} and the world is {grid[0]}x{grid[1]}")
        self._corner = (grid[0] - width) // 2, (grid[1] - height) // 2

    def fill(self, canvas: "Canvas") -> None:
        left, y = self._corner
        for row in self._rows:
            for x in range(len(row)):
                if row[x] == ord("O"):
                    canvas.light(left + x, y)
            y += 1
            canvas.world.breathe()
