"""A chain of HUB75 panels. They have no memory, and show only what is being scanned into them.

Each colour line feeds a shift register that runs through every panel. Seen from the front, a
panel's input is on its right, so what is shifted in first ends up at the left of the last panel.
R1, G1 and B1 feed a row of the top half, and R2, G2 and B2 the same row of the bottom half. The
address lines say which row that is.
"""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil

from ledlife_sim.board.boards import Board
from ledlife_sim.board.pins import Pin, claim_for_good
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.model import Model, Setup
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import DARK, Colour, Picture, Size
from ledlife_sim.tiles import Wall

COLOUR_LINES = "R1", "G1", "B1", "R2", "G2", "B2"
ADDRESS_LINES = "A", "B", "C", "D", "E"
CONTROL_LINES = "CLK", "LAT", "OE"
LONGEST_CHAIN = 2040  # columns: `rgbmatrix` counts them by eights, in one byte

_WIDTHS, _HEIGHTS = (32, 64, 96, 128), (16, 32, 64)
_USUAL_DEPTH = 4


def lines_for(height: int) -> tuple[str, ...]:
    """Return the signals that a panel of this height needs."""
    return (*COLOUR_LINES, *ADDRESS_LINES[: (height // 4).bit_length()], *CONTROL_LINES)


@dataclass(frozen=True)
class Scanner:
    """How `rgbmatrix` drives its pins."""

    colours: Sequence[Pin]
    addresses: Sequence[Pin]
    controls: Sequence[Pin]
    columns: int  # that it shifts out for each row
    depth: int
    buffers: int


class _Shades(dict[int, Colour]):
    """The light for each RGB565 value: the top `depth` bits of each channel, with no gamma.

    `sources` has the channel that lights the red, the green and the blue LED, if one does.
    `turns` is how long the row is lit, as a multiple of its fair share.
    """

    def __init__(self, depth: int, sources: Sequence[int | None], turns: float) -> None:
        self._kept, self._sources, self._turns = 0xFF00 >> depth & 0xFF, sources, turns
        self.sum_of = cache(lambda value: sum(self[value]))

    def __missing__(self, value: int) -> Colour:
        red, green, blue = value >> 11, value >> 5 & 63, value & 31
        sent = red << 3 | red >> 2, green << 2, blue << 3 | blue >> 2
        red, green, blue = (
            0 if source is None else min(255, int((sent[source] & self._kept) * self._turns))
            for source in self._sources
        )
        self[value] = red, green, blue
        return self[value]


def _add_up(*colours: Colour) -> Colour:
    red, green, blue = (min(255, sum(parts)) for parts in zip(*colours, strict=True))
    return red, green, blue


def _scan_bytes(board: Board, pins: Sequence[str], led_count: int, planes: int) -> int:
    """Return the size of the frame and of its bit planes, whose entries hold two pixels each."""
    colours = [board.find_pin(name) or name for name in pins[:6]]
    entry_bytes = board.processor.port_bytes(colours, board.find_pin(pins[-3]) or pins[-3])
    return 2 * led_count + led_count // 2 * planes * entry_bytes


class Hub75(Panel):
    def __init__(self, setup: Setup, wires: Wires) -> None:
        super().__init__(wires.clock, setup)
        pins = [wires.pin(name) for name in setup.pins]
        self._colours, self._addresses, self._controls = pins[:6], pins[6:-3], pins[-3:]
        width, count = setup.wall.tile_size[0], len(setup.wall.tiles)
        self._columns = columns = width * count
        self._arrange = setup.wall.arranger(
            lambda tile, x, y: y * columns + (count - tile.number) * width + x
        )
        self.pins: Sequence[Pin] = ()  # those that `rgbmatrix` drives it on; none until then
        self._sent_columns = 0
        self._feeds: list[list[tuple[int, _Shades]]] = []

    def connect(self, scanner: Scanner) -> None:
        setup = self.setup
        pins = *scanner.colours, *scanner.addresses, *scanner.controls
        pixels = scanner.columns * len(scanner.colours) // 3 << len(scanner.addresses)
        names = [pin.name for pin in pins]
        needed = _scan_bytes(setup.board, names, pixels, scanner.depth * scanner.buffers)
        if not setup.has_room_for(needed):
            raise MemoryError("Failed to allocate RGBMatrix buffer")
        claim_for_good(*pins)
        self.pins, self.heap_held = pins, needed
        self._sent_columns, self._feeds = scanner.columns, self._trace_wires(scanner)

    def disconnect(self) -> None:
        for pin in self.pins:
            pin.release()
        self.pins, self.heap_held = (), 0
        self.stop()

    def scan(self, sent: bytes) -> None:
        """Show rows of RGB565 values, each in the order in which it is shifted out."""
        feeds, sent_columns, columns = self._feeds, self._sent_columns, self._columns

        def values_in(row: int) -> Sequence[int]:
            values = array("H", sent[2 * row * sent_columns : 2 * (row + 1) * sent_columns])
            # What is too much falls off the end. With too little, earlier data moves on.
            return (values * ceil(columns / sent_columns))[-columns:]

        def picture() -> Picture:
            colours: list[Colour] = []
            for feeding in feeds:
                layers = [map(shades.__getitem__, values_in(row)) for row, shades in feeding]
                colours += (
                    layers[0] if len(layers) == 1 else map(_add_up, [DARK] * columns, *layers)
                )
            return self._arrange(colours)

        def light() -> float:
            every_feed = (feed for feeding in feeds for feed in feeding)
            return sum(sum(map(shades.sum_of, values_in(row))) for row, shades in every_feed) / 255

        self._replace(sent, picture, light)

    def stop(self) -> None:
        self._replace(None, self.darkness, lambda: 0)

    def _trace_wires(self, scanner: Scanner) -> list[list[tuple[int, _Shades]]]:
        """Return, for each row of a panel, the rows that are sent to it and in what colours."""
        rows, sent_rows = 1 << len(self._addresses), 1 << len(scanner.addresses)
        feeds: list[list[tuple[int, _Shades]]] = [[] for _ in range(2 * rows)]
        if [*scanner.controls] != self._controls:
            return feeds
        for half in 0, 1:
            lines = [self._colours[3 * half + self.setup.order.index(colour)] for colour in "RGB"]
            for sent_half in range(len(scanner.colours) // 3):
                pins = scanner.colours[3 * sent_half : 3 * sent_half + 3]
                sources = [pins.index(line) if line in pins else None for line in lines]
                shades = _Shades(scanner.depth, sources, rows / sent_rows)
                for sent_row in range(sent_rows if {*lines} & {*pins} else 0):
                    high = [pin for bit, pin in enumerate(scanner.addresses) if sent_row >> bit & 1]
                    row = sum(1 << bit for bit, pin in enumerate(self._addresses) if pin in high)
                    feeds[half * rows + row].append((sent_half * sent_rows + sent_row, shades))
        return feeds

    def _replace(
        self, state: object, picture: Callable[[], Picture], light: Callable[[], float]
    ) -> None:
        if state != self._state and len(self.history) > 1 and self.history[-1][0] == self.clock.us:
            self.history.pop()  # it was replaced before a scan could show it
        self.show(state, picture, light)


class Hub75Panel(Model):
    name, title = "hub75", "HUB75 panel"
    size = 64, 32
    sizes = (32, 16), (32, 32), (64, 32), (64, 64), (128, 32), (128, 64)
    size_rule = "a width of 32, 64, 96 or 128 and a height of 16, 32 or 64"
    orders = "RGB", "RBG", "GRB", "GBR", "BRG", "BGR"
    chain_start = "top right"
    has_pin_list = True
    looks = "palette", "trail", "fade"
    is_colour = True
    led_ma = 4000 / 64 / 3  # for a whole column, whose rows take turns: 4 A for a white 64x32

    def build(self, setup: Setup, wires: Wires) -> Hub75:
        return Hub75(setup, wires)

    def fits(self, board: Board) -> bool:
        return bool(board.hub75_wires)

    def fits_on_named_pins(self, board: Board) -> bool:
        return "rgbmatrix" in board.modules

    def takes_size(self, width: int, height: int) -> bool:
        return width in _WIDTHS and height in _HEIGHTS

    def problem_with_wall(self, wall: Wall) -> str:
        columns = wall.tile_size[0] * len(wall.tiles)
        if columns <= LONGEST_CHAIN:
            return ""
        return f"its chain is {columns:,} LEDs long, and CircuitPython drives {LONGEST_CHAIN:,}"

    def usual_pins(self, board: Board, size: Size) -> tuple[str, ...]:
        names = board.hub75_wires.split()
        return (*names[: len(lines_for(size[1])) - 3], *names[-3:])

    def driver_bytes(self, setup: Setup) -> int:
        return 8000 + setup.led_count * 11 // 8

    def held_bytes(self, setup: Setup) -> int:
        """With one buffer, which the firmware makes do with where two do not fit."""
        return _scan_bytes(setup.board, setup.pins, setup.led_count, planes=_USUAL_DEPTH)

    def lit_ma(self, setup: Setup) -> float:
        return self.led_ma / setup.wall.tile_size[1]


MODELS = (Hub75Panel(),)
