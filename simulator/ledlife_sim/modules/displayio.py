"""The modules that put a picture on a HUB75 panel."""

from functools import partial
from types import ModuleType

from ledlife_sim.chips.hub75 import Hub75
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import bitmaps, module
from ledlife_sim.modules.bitmap import Bitmap, ColorConverter, Colorspace, Palette
from ledlife_sim.modules.bitmaptools import bitmaptools_module
from ledlife_sim.modules.checks import bound, not_simulated
from ledlife_sim.modules.framebufferio import TERMINAL, FramebufferDisplay
from ledlife_sim.modules.layers import Group, TileGrid
from ledlife_sim.modules.rgbmatrix import RGBMatrix

_OTHER_FILTERS = """
    ChannelMixer ChannelMixerOffset ChannelScale ChannelScaleOffset blend blend_precompute lookup
    mix morph solarize
"""


def display_modules(circuit: Circuit) -> list[ModuleType]:
    def release_displays() -> None:
        circuit.screen.release()
        if isinstance(circuit.panel, Hub75):
            circuit.panel.disconnect()

    return [
        bitmaptools_module(),
        module("bitops", bit_transpose=bitmaps.bit_transpose),
        module(
            "bitmapfilter",
            false_color=bitmaps.false_color,
            **not_simulated("bitmapfilter", *_OTHER_FILTERS.split()),
        ),
        module(
            "displayio",
            Bitmap=bound(Bitmap, clock=circuit.clock),
            ColorConverter=ColorConverter,
            Colorspace=Colorspace,
            Group=Group,
            Palette=Palette,
            TileGrid=TileGrid,
            CIRCUITPYTHON_TERMINAL=TERMINAL,
            release_displays=release_displays,
            **not_simulated("displayio", "OnDiskBitmap"),
        ),
        module("framebufferio", FramebufferDisplay=bound(FramebufferDisplay, clock=circuit.clock)),
        module("rgbmatrix", RGBMatrix=partial(RGBMatrix, circuit)),
    ]
