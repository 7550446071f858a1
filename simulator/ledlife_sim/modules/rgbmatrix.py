"""`rgbmatrix`, which scans a buffer of RGB565 values into a HUB75 panel."""

import random
from collections.abc import Sequence
from typing import Any, Self

from ledlife_sim.board.pins import HardwareError, Pin
from ledlife_sim.chips.hub75 import Hub75
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules.bitmaps import Buffer


def matrix_names(circuit: Circuit) -> dict[str, object]:
    """Return the groups of pins that a MatrixPortal's `board` has."""
    if "MTX_CLK" not in circuit.pins:
        return {}
    pins = tuple(circuit.pins[name] for name in circuit.board.hub75_wires.split())
    controls = zip(("clock_pin", "latch_pin", "output_enable_pin"), pins[11:], strict=True)
    return {"MTX_ADDRESS": pins[6:11], "MTX_COMMON": {"rgb_pins": pins[:6], **dict(controls)}}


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
        height: int = 0,
    ) -> None:
        if not 1 <= bit_depth <= 6:
            raise ValueError("bit_depth must be 1-6")
        self.width, self.height = width, 2 << len(addr_pins)
        if height not in (0, self.height):
            raise ValueError(f"{len(addr_pins)} address pins do not indicate a height of {height}")
        if not isinstance(circuit.panel, Hub75):
            raise HardwareError("no HUB75 panel is wired to those pins")
        self.panel = circuit.panel
        pins = *rgb_pins, *addr_pins, clock_pin, latch_pin, output_enable_pin
        self.panel.connect((width, self.height), pins, bit_depth, buffers=2 if doublebuffer else 1)
        self._is_paused = False
        self.frombytes(random.Random(0).randbytes(2 * width * self.height))
        self.panel.scan(self.tobytes())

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
            raise ValueError("Object has been deinitialized and can no longer be used")
        if not self._is_paused:
            self.panel.frames_sent += 1
            self.panel.scan(self.tobytes())

    def deinit(self) -> None:
        self.panel.disconnect()
