"""`test tiles`: each tile shows its place in the chain, under a bar along its own top.

A tile shows the same whatever the settings say of the wall, so one can read LIFE_TILES off it.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ledlife.picture.view import View

NEEDED_BY = ("tiles",)
UNLOAD_AFTER_USE = True

# Each is five rows from the top, and each row is three bits.
_DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717")


def show_tile_numbers(view: "View") -> None:
    screen = view.screen
    display = screen.display
    width, height = display.tile_size or (display.width // display.tile_count, display.height)
    in_a_row = [(left, 0, (False, False, False)) for left in range(0, display.width, width)]
    frame = screen.blank()
    for index, (left, top, (flips_x, flips_y, is_sideways)) in enumerate(display.tiles or in_a_row):
        last_x, last_y = (height - 1, width - 1) if is_sideways else (width - 1, height - 1)
        for place in _marks(index + 1, width, height):
            x, y = (place[1], place[0]) if is_sideways else place
            x, y = left + (last_x - x if flips_x else x), top + (last_y - y if flips_y else y)
            screen.light(frame, *screen.as_mounted(x, y))
    view.cover(frame)


def _marks(number: int, width: int, height: int) -> "Iterator[tuple[int, int]]":
    """Yield the LEDs of an upright tile. One too small for digits has so many dots."""
    for x in range(width):
        yield x, 0
    digits = str(number)
    columns = 4 * len(digits) - 1
    scale = min(width // columns, (height - 2) // 5)
    if not scale:
        for dot in range(min(number, width * (height - 2))):
            yield dot % width, 2 + dot // width
        return
    left, top = (width - scale * columns) // 2, 2 + (height - 2 - 5 * scale) // 2
    for x in range(scale * columns):
        digit, column = divmod(x // scale, 4)
        for y in range(scale * 5):
            if int(_DIGITS[int(digits[digit])][y // scale]) & 4 >> column:
                yield left + x, top + y
