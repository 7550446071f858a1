"""What the boards of a ring tell each other. A message is a row of symbols, each from 0 to 31.

    HELLO    depth                                      while alone, to the next board only
    JOIN     claim (4), count, shows, tiles             goes round, and each board adds its tile
    PICTURE  flags, serial, light (2), count, 0, tiles  goes round, and each takes the last tile off
    REQUEST  number, serial, request (2)                goes on to number 1

A tile is the serial of that board's last request to be obeyed, and then its pixels in reading
order, five to a symbol. So a request is repeated until a picture confirms it, and obeyed once.
"""

from ledlife.inputs.link import SYMBOL_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Which bit of a frame is a tile's top left pixel, how far on are those beside and below it,
    # and its width and height.
    Place = tuple[int, int, int, int, int]

NEEDED_BY = ("ring",)

MOST_BOARDS = 16
REPEAT_MS = 200  # each kind of message is sent again so often, in case it was lost
ALONE_AFTER_MS = 1400  # with no picture

HELLO = 1
JOIN = 2
PICTURE = 3
REQUEST = 4

# Where things stand in a JOIN or a PICTURE.
FLAGS = 1
SERIAL = 2
LIGHT = 3  # the brightness plus 1, or 0 if it has not been changed
COUNT = 5
SHOWS = 6  # in a JOIN: what some board shows, that is no mere soup
FIRST_TILE = 7

# Of `SHOWS`.
NAMED = 1
DRAWN = 2  # and not yet stepped

# A picture's flags.
FOLLOWS = 1  # from the last by one generation
IS_COVER = 2  # it is not the world, but such as the test card
IS_RUNNING = 4
IS_SOUP = 8
IS_HIDDEN = 16

# A request is a gesture, or one of these.
PAUSE = 16
STILL_DRAWING = 17
CLEAR = 18
FLIP = 19  # plus the pixel's number in its tile


def tile_length(width: int, height: int) -> int:
    return 1 + (width * height + SYMBOL_BITS - 1) // SYMBOL_BITS


def pack(frame: bytearray, place: "Place", message: bytearray, start: int) -> None:
    """Write a tile's pixels into a message, from this symbol on."""
    row, across, down, width, height = place
    symbol, bit = 0, 1
    for _ in range(height):
        at = row
        for _ in range(width):
            if frame[at >> 3] << (at & 7) & 0x80:
                symbol |= bit
            at += across
            bit <<= 1
            if bit >> SYMBOL_BITS:
                message[start] = symbol
                start += 1
                symbol, bit = 0, 1
        row += down
    if bit > 1:
        message[start] = symbol


def unpack(message: bytearray, start: int, frame: bytearray, place: "Place") -> None:
    """Light a tile's pixels in a frame that is dark there."""
    row, across, down, width, height = place
    count = 0
    for _ in range(height):
        for x in range(width):
            if message[start + count // SYMBOL_BITS] >> count % SYMBOL_BITS & 1:
                at = row + x * across
                frame[at >> 3] |= 0x80 >> (at & 7)
            count += 1
        row += down
