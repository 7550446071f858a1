"""A HUB75 panel. It has no memory: it shows what `rgbmatrix` scans into it, and only meanwhile."""

from array import array
from collections.abc import Callable, Sequence

from ledlife_sim.board.boards import Board
from ledlife_sim.board.pins import HardwareError, Pin, claim_for_good
from ledlife_sim.board.processors import RP2
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.model import Model, Setup
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import Colour, Picture, Size

_WIDTHS, _HEIGHTS = (32, 64, 96, 128), (16, 32, 64)
_USUAL_DEPTH = 4


class _Shades(dict[int, Colour]):
    """The light for each RGB565 value: the top `depth` bits of each channel, with no gamma."""

    def __init__(self, depth: int, sources: tuple[int, ...]) -> None:
        self._kept, self._sources = 0xFF00 >> depth & 0xFF, sources

    def __missing__(self, value: int) -> Colour:
        red, green, blue = value >> 11, value >> 5 & 63, value & 31
        sent = red << 3 | red >> 2, green << 2, blue << 3 | blue >> 2
        red, green, blue = (sent[source] & self._kept for source in self._sources)
        self[value] = red, green, blue
        return self[value]


def _scan_bytes(board: Board, led_count: int, depth: int, buffers: int) -> int:
    """Return the size of the frame and of its bit planes, whose entries hold two pixels each."""
    # An entry also holds the clock pin, which on an RP2 lies beyond the colour pins' byte.
    entry_bytes = 2 if board.processor is RP2 else 1
    return 2 * led_count + led_count // 2 * depth * buffers * entry_bytes


class Hub75(Panel):
    def __init__(self, setup: Setup, wires: Wires) -> None:
        super().__init__(wires.clock, setup.size)
        self._setup = setup
        pins = [wires.pin(name) for name in setup.pins]
        self._colours = list(zip(pins[:3], pins[3:6], strict=True))  # of the top and bottom halves
        self._others = pins[6:]
        self.pins: Sequence[Pin] = ()  # those that `rgbmatrix` drives it on; none until then
        self._shades = _Shades(0, ())

    def connect(self, size: Size, pins: Sequence[Pin], depth: int, buffers: int) -> None:
        """Be driven on these pins: the colours, the address lines, then clock, latch and enable."""
        setup, halves = self._setup, list(zip(pins[:3], pins[3:6], strict=True))
        if (size, set(halves), list(pins[6:])) != (self.size, set(self._colours), self._others):
            raise HardwareError("no such HUB75 panel is wired to those pins")
        needed = _scan_bytes(setup.board, setup.led_count, depth, buffers)
        if not setup.has_room_for(needed):
            raise MemoryError("Failed to allocate RGBMatrix buffer")
        claim_for_good(*pins)
        self.pins, self.heap_held = pins, needed
        lit_by = (self._colours[setup.order.index(colour)] for colour in "RGB")
        self._shades = _Shades(depth, tuple(halves.index(pair) for pair in lit_by))

    def disconnect(self) -> None:
        for pin in self.pins:
            pin.release()
        self.pins, self.heap_held = (), 0
        self.stop()

    def scan(self, frame: bytes) -> None:
        """Show a frame of RGB565 values."""
        (width, height), shades = self.size, self._shades

        def picture() -> Picture:
            pixels = tuple(map(shades.__getitem__, array("H", frame)))
            return Picture(tuple(pixels[y * width : (y + 1) * width] for y in range(height)))

        self._replace(frame, picture)

    def stop(self) -> None:
        self._replace(None, self.darkness)

    def _replace(self, frame: bytes | None, picture: Callable[[], Picture]) -> None:
        if frame != self._state and len(self.history) > 1 and self.history[-1][0] == self.clock.us:
            self.history.pop()  # it was replaced before a scan could show it
        self.show(frame, picture)


class Hub75Panel(Model):
    name, title = "hub75", "HUB75 panel"
    size = 64, 32
    sizes = (32, 16), (32, 32), (64, 32), (64, 64), (128, 32), (128, 64)
    size_rule = "a width of 32, 64, 96 or 128 and a height of 16, 32 or 64"
    orders = "RGB", "RBG", "GRB", "GBR", "BRG", "BGR"
    looks = "palette", "trail", "fade"
    is_colour = True
    led_ma = 4000 / 64 / 3  # for a whole column, whose rows take turns: 4 A for a white 64x32

    def build(self, setup: Setup, wires: Wires) -> Hub75:
        return Hub75(setup, wires)

    def fits(self, board: Board) -> bool:
        return bool(board.hub75_wires)

    def takes_size(self, width: int, height: int) -> bool:
        return width in _WIDTHS and height in _HEIGHTS

    def usual_pins(self, board: Board, size: Size) -> tuple[str, ...]:
        names = board.hub75_wires.split()
        address_lines = (size[1] // 4).bit_length()
        return (*names[: 6 + address_lines], *names[-3:])

    def driver_bytes(self, setup: Setup) -> int:
        return 14_000 + setup.led_count * 11 // 10

    def held_bytes(self, setup: Setup) -> int:
        return _scan_bytes(setup.board, setup.led_count, _USUAL_DEPTH, buffers=2)

    def milliamps(self, picture: Picture) -> float:
        return super().milliamps(picture) / picture.height


MODELS = (Hub75Panel(),)
