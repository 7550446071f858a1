"""`rgbmatrix`, which scans a buffer of RGB565 values into a chain of HUB75 panels."""

import random
from array import array
from collections.abc import Sequence
from typing import Any, Self

from ledlife_sim.board.pins import HardwareError, Pin
from ledlife_sim.chips.hub75 import LONGEST_CHAIN, Hub75, Scanner
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules.bitmaps import Buffer
from ledlife_sim.modules.checks import DEINITIALISED, at_least, free_pin, in_range

_MOST_COLOUR_PINS, _MOST_ADDRESS_PINS = 30, 10
_ADDRESS_LINES = 5  # any more are counted, but not driven


def matrix_names(circuit: Circuit) -> dict[str, object]:
    """Return the groups of pins that a MatrixPortal's `board` has."""
    if "MTX_CLK" not in circuit.pins:
        return {}
    pins = tuple(circuit.pins[name] for name in circuit.board.hub75_wires.split())
    controls = zip(("clock_pin", "latch_pin", "output_enable_pin"), pins[11:], strict=True)
    return {"MTX_ADDRESS": pins[6:11], "MTX_COMMON": {"rgb_pins": pins[:6], **dict(controls)}}


def _check_free(name: str, pins: Sequence[Pin], most: int) -> None:
    if len(pins) > most:
        raise ValueError(f"{name} length must be <= {most}")
    for pin in pins:
        free_pin("object in " + name, pin)


def _check_port(circuit: Circuit, colours: Sequence[Pin], clock: Pin) -> None:
    processor = circuit.board.processor
    if not colours:
        raise ValueError("The length of rgb_pins must be 6, 12, 18, 24, or 30")
    for index, pin in enumerate(colours if processor.scans_by_port else ()):
        if processor.port_of(pin.name) != processor.port_of(clock.name):
            raise ValueError(f"rgb_pins[{index}] is not on the same port as clock")
        if pin in (clock, *colours[:index]):
            raise ValueError(f"rgb_pins[{index}] duplicates another pin assignment")


def _panel_for(circuit: Circuit, pins: Sequence[Pin], columns: int, address_lines: int) -> Hub75:
    """Fail where a board would raise nothing, and show nothing sound either."""
    if len({*pins}) < len(pins):
        raise HardwareError("two of a HUB75 panel's lines are on one pin")
    if columns > LONGEST_CHAIN or address_lines > _ADDRESS_LINES:
        raise HardwareError(
            f"rgbmatrix drives up to {LONGEST_CHAIN} columns, counting every tile, and "
            f"{_ADDRESS_LINES} address lines"
        )
    if not isinstance(circuit.panel, Hub75):
        raise HardwareError("no HUB75 panel is wired: set LIFE_DISPLAY to hub75, and LIFE_PINS")
    return circuit.panel


class RGBMatrix(Buffer):
    """It starts as leftover memory, which is lit at once."""

    def __new__(cls, circuit: Circuit, **options: Any) -> Self:
        made: Self = super().__new__(cls, "H")
        return made

    def __init__(
        self,
        circuit: Circuit,
        *,
        width: int,
        bit_depth: int,
        rgb_pins: Sequence[Pin],
        addr_pins: Sequence[Pin],
        clock_pin: Pin,
        latch_pin: Pin,
        output_enable_pin: Pin,
        doublebuffer: bool = True,
        framebuffer: None = None,
        height: int = 0,
        tile: int = 1,
        serpentine: bool = True,
    ) -> None:
        controls = (
            free_pin("clock_pin", clock_pin),
            free_pin("latch_pin", latch_pin),
            free_pin("output_enable_pin", output_enable_pin),
        )
        in_range("bit_depth", bit_depth, 1, 6)
        _check_free("rgb_pins", rgb_pins, _MOST_COLOUR_PINS)
        _check_free("addr_pins", addr_pins, _MOST_ADDRESS_PINS)
        if len(rgb_pins) % 6:
            raise ValueError(f"Must use a multiple of 6 rgb pins, not {len(rgb_pins)}")
        at_least("tile", tile, 1)
        self.width, self.height = width, (len(rgb_pins) // 3 << len(addr_pins)) * tile
        if height not in (0, self.height):
            raise ValueError(
                f"{len(addr_pins)} address pins, {len(rgb_pins)} rgb pins and {tile} tiles "
                f"indicate a height of {self.height}, not {height}"
            )
        at_least("width", width, 1)
        _check_port(circuit, rgb_pins, clock_pin)
        if framebuffer is not None:  # 10.2 looks at its own, which is not set yet
            raise TypeError("object with buffer protocol required")
        pins = *rgb_pins, *addr_pins, *controls
        self.panel = _panel_for(circuit, pins, width * tile, len(addr_pins))
        buffers = 2 if doublebuffer else 1
        self.panel.connect(Scanner(rgb_pins, addr_pins, controls, width * tile, bit_depth, buffers))
        self._tile, self._serpentine = tile, serpentine
        self._is_paused = False
        self.frombytes(random.Random(0).randbytes(2 * width * self.height))
        self.panel.scan(self._shifted_out())

    @property
    def brightness(self) -> float:
        """It is only on or off."""
        return 0.0 if self._is_paused else 1.0

    @brightness.setter
    def brightness(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise ValueError("brightness must be 0-1")
        self._is_paused = not value
        if value:
            self.refresh()
        else:
            self.panel.stop()

    def refresh(self) -> None:
        if not self.panel.pins:
            raise ValueError(DEINITIALISED)
        if not self._is_paused:
            self.panel.frames_sent += 1
            self.panel.scan(self._shifted_out())

    def deinit(self) -> None:
        self.panel.disconnect()

    def _shifted_out(self) -> bytes:
        """Return each row as the chain gets it: from the bottom tile up to the top one."""
        frame: bytes = self.tobytes()
        if self._tile == 1:
            return frame
        values, width, rows = array("H", frame), self.width, self.height // self._tile
        sent = array("H")
        for row in range(rows):
            for tile in reversed(range(self._tile)):
                is_turned = self._serpentine and tile % 2 == 1
                y = tile * rows + (rows - 1 - row if is_turned else row)
                sent += values[y * width : (y + 1) * width][:: -1 if is_turned else 1]
        return sent.tobytes()
