"""The firmware's HUB75 display, on native modules that do nothing. A board runs those in C."""

import sys


class Inert:
    MTX_ADDRESS = ()
    MTX_COMMON = {}  # noqa: RUF012

    def __init__(self, *arguments, **keywords):
        pass

    def ignore(self, *arguments):
        pass

    __setitem__ = append = make_transparent = refresh = ignore


class Pixels(bytearray):
    def dirty(self):
        pass


class NativeModule(Inert):
    RGBMatrix = FramebufferDisplay = Palette = Group = TileGrid = release_displays = Inert

    @staticmethod
    def Bitmap(width, height, colours):  # noqa: N802
        return Pixels(width * height // 8)


def open_panel():
    for name in ("board", "displayio", "framebufferio", "microcontroller", "rgbmatrix"):
        sys.modules[name] = NativeModule
    from ledlife.displays import hub75

    return hub75.create("hub75", {}, {})
