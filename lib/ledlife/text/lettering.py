"""Words that have been set in lines, and the cells that they light."""

from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Light = Callable[[int, int], None]

NEEDED_BY = ("text",)


class Line:
    """A row of letters, `width` by `height` cells once it is enlarged by `scale`."""

    def __init__(self, columns: bytes, rows: int, scale: int) -> None:
        """`columns` has a byte for each column of the font, whose lowest bit is at the top."""
        self._columns = columns
        self.scale = scale
        self.width, self.height = len(columns) * scale, rows * scale

    def is_lit(self, x: int, y: int) -> bool:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return False
        scale, columns = self.scale, self._columns
        column, bit = x // scale, 1 << y // scale
        if columns[column] & bit:
            return True
        # Enlarged, a slanting stroke would be squares that touch at their corners. So the gap
        # between two such squares gets a wedge.
        for side in range(-1, 2, 2):
            if 0 <= column + side < len(columns) and columns[column + side] & bit:
                from_side = x % scale if side < 0 else scale - 1 - x % scale
                only_here = columns[column] & ~columns[column + side]
                if only_here & bit >> 1 and from_side + y % scale < scale - 1:
                    return True
                if only_here & bit << 1 and from_side < y % scale:
                    return True
        return False


class Lettering:
    """Words in a box of `width` by `height` cells: the panel, or else one line as high as that."""

    def __init__(self, lines: "list[Line]", width: int, height: int) -> None:
        self.lines, self.width, self.height = lines, width, height

    def draw(self, light: "Light", start: int, end: int) -> None:
        """Call `light(x, y)` for each live cell from one column up to another."""
        first = self.lines[0]
        pitch = first.height + first.scale
        top = (self.height - pitch * len(self.lines) + first.scale) // 2
        for line in self.lines:
            left = (self.width - line.width) // 2
            for x in range(start, end):
                for y in range(max(top, 0), min(top + line.height, self.height)):
                    if line.is_lit(x - left, y - top):
                        light(x, y)
                breathe()
            top += pitch
