"""Displays show frames, and know nothing of Life.

A frame is a bytearray with one bit a pixel. Each row starts on a new byte, with its leftmost pixel
in the top bit.

A driver is a file here, named as LIFE_DISPLAY is up to any "-". It declares:

    SIZES                     each of its names, with the usual width and height
    PINS                      the settings that name its pins
    problem_with(key, value)  if it has a choice of panel, wiring or order: what to use in place of
                              this value, or "" if it will do
    create(setup)             its Display; `setup` is the settings, filled out with the board's own

If its panels can be chained, it drives `setup["tile_count"]` of them as one upright row, and
`picture.wall` makes any other layout of that. It then also declares:

    CHAIN_START                       the corner where a chain usually starts, such as "top left"
    problem_with_tiles(count, setup)  why it cannot drive so many, or ""

A Display that draws current says how much, in `level_microamps`, and is `Dimmable` or `Paintable`.
Hardware is imported inside functions, so that a desktop can read a driver too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, MutableSequence, Sequence

    from ledlife.picture.tiles import Tile

    Colour = Sequence[int]  # red, green and blue, or one grey


def reverse_bits(byte: int) -> int:
    byte = byte >> 4 | (byte & 15) << 4
    byte = byte >> 2 & 0x33 | (byte & 0x33) << 2
    return byte >> 1 & 0x55 | (byte & 0x55) << 1


class Display:
    """By itself, a display that shows nothing: the game can go on when there is no other."""

    width = height = 8
    by_columns = False  # True asks for frames whose rows are the panel's columns, top pixel first
    is_scanned = False  # True if it is lit only during `scan`
    is_colour = False  # True if it has colours: a driver is then `Paintable`, and needs a painter
    has_greys = False  # True if it has `with_greys()`, which returns it in a `Paintable` form
    is_fading = False  # True while it is on its way from one picture to the next
    memory = 0  # how many past generations the picture depends on
    tile_count = 1  # in the row that a driver drives
    tiles: "Sequence[Tile]" = ()  # if it is a wall
    tile_size: "tuple[int, int] | None" = None  # upright, if it is a wall
    level_microamps = 0  # what an LED of one colour draws for each level of its light
    idle_milliamps = 0  # what the whole display draws when it is dark
    guard: "Callable[[], object] | None" = None  # see `Dimmable`

    def light(self) -> int:
        """Return the sum of the levels of all the LEDs, in the picture that was last made."""
        return 0

    def milliamps(self) -> int:
        """Return the most that the present picture can draw."""
        return self.idle_milliamps + (self.light() * self.level_microamps + 999) // 1000

    def show(self, frame: bytearray, follows: bool) -> None:
        """Show a frame, which `follows` if it is the generation after the last one."""

    def note(self, frame: bytearray, follows: bool) -> None:
        """Take a generation into the past, without showing it."""

    def expect_start(self) -> None:
        """Learn that the next frame is a new start, which a fade may lead into."""

    def set_hidden(self, is_hidden: bool) -> bool:
        """Go dark, or come back in the same colours. Return False to leave that to the caller."""
        return False

    def expect_tints(self, leds: int) -> None:
        """Learn that tints are about to light so many LEDs of one colour fully, and no others."""

    def tint(self, frame: bytearray, colour: "Colour") -> None:
        """Give these lit pixels a colour until the next frame, if there are colours."""

    def set_brightness(self, percent: int) -> None:
        """Take effect at once. At 0 the picture is dim, but not dark."""

    def set_period(self, period_ms: int) -> None:
        """Learn how long a generation lasts, so that a fade can end in time. 0 means paused."""

    def scan(self) -> None:
        """Light the next row for a moment."""

    def tick(self, elapsed_ms: int) -> None:
        """Let time pass."""

    def deinit(self) -> None:
        """Free the pins, if the panel may prove too large and be opened again at another size."""


if TYPE_CHECKING:

    class Dimmable(Display):
        """What `picture.current` needs, to hold a display's current. Nothing here may allocate.

        Between making a picture and sending it, a display calls its `guard`, which may `dim` it.
        """

        brightness: int  # percent, to start with
        safe_light: int  # the guard need not see a picture that has no more light than this

        def top_level(self, percent: int) -> int:
            """Return the level of a fully lit LED at this brightness."""

        def dim(self, level: int) -> None:
            """Make the picture again with this as its top level, and do not send it."""

        def most_light(self) -> int:
            """Return the `light` of the brightest picture that there could be at this level."""

        def send(self) -> None:
            """Light the picture, by steps that give no more light than it or the last one."""

    class Paintable(Display):
        """LEDs whose light can be set one by one, which is what `picture.painter` does."""

        pixels: MutableSequence[int]  # the chip's buffer
        typecode: str  # of its items, as for an `array`
        places: Sequence[int] | None  # each pixel's first item, unless they are in reading order
        brightness: int  # percent, to start with

        def top_level(self, percent: int) -> int:
            """Return the level of a fully lit LED at this brightness."""

        def pack(self, levels: Colour) -> Colour:
            """Return a pixel's levels as the buffer holds them."""

        def send(self) -> None:
            """Light what is in the buffer."""
