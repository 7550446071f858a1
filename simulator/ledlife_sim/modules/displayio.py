"""As much of `displayio`, `bitmaptools` and `struct` as painting a HUB75 panel needs."""

import struct
from types import ModuleType

from ledlife_sim.chips.hub75 import Hub75
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import bitmaps, module


def displayio_modules(circuit: Circuit) -> dict[str, ModuleType]:
    def release_displays() -> None:
        circuit.screen.release()
        if isinstance(circuit.panel, Hub75):
            circuit.panel.disconnect()

    return {
        "struct": module("struct", **vars(struct) | {"pack_into": bitmaps.pack_into}),
        "bitmaptools": module(
            "bitmaptools",
            arrayblit=bitmaps.arrayblit,
            blit=bitmaps.blit,
            replace_color=bitmaps.replace_color,
        ),
        "bitmapfilter": module("bitmapfilter", false_color=bitmaps.false_color),
        "displayio": module(
            "displayio",
            Bitmap=bitmaps.Bitmap,
            Palette=bitmaps.Palette,
            release_displays=release_displays,
        ),
    }
