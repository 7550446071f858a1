"""`framebufferio`, which draws a Group into an `rgbmatrix`. The console is not drawn there."""

from array import array
from typing import NoReturn

from ledlife_sim.board.clock import Clock
from ledlife_sim.modules.checks import integer, not_simulated
from ledlife_sim.modules.layers import Canvas, Group
from ledlife_sim.modules.rgbmatrix import RGBMatrix

TERMINAL = not_simulated("displayio", "CIRCUITPYTHON_TERMINAL")["CIRCUITPYTHON_TERMINAL"]

_FRAME_US = 16_000
_REFRESH_US = 1000  # a guess: a board takes longer, the more has changed


class FramebufferDisplay:
    __slots__ = ("_drawn", "_group", "_matrix", "_refreshed_us", "_rotation", "auto_refresh")

    _clock: Clock

    def __init__(
        self, framebuffer: RGBMatrix, *, rotation: int = 0, auto_refresh: bool = True
    ) -> None:
        if not isinstance(framebuffer, RGBMatrix):
            kind = type(framebuffer).__name__
            raise TypeError(f"'{kind}' object does not support 'protocol_framebuffer'")
        self._matrix, self.auto_refresh = framebuffer, auto_refresh
        self._group: object = TERMINAL
        self._drawn: object = None
        self._refreshed_us = self._clock.us
        self.rotation = rotation
        self._draw()
        self._keep_refreshing()

    framebuffer = property(lambda self: self._matrix)
    fill_row = not_simulated("FramebufferDisplay", "fill_row")["fill_row"]

    @property
    def width(self) -> int:
        return self._matrix.height if self._rotation % 180 else self._matrix.width

    @property
    def height(self) -> int:
        return self._matrix.width if self._rotation % 180 else self._matrix.height

    @property
    def rotation(self) -> int:
        return self._rotation

    @rotation.setter
    def rotation(self, degrees: int) -> None:
        if integer(degrees) % 90:
            raise ValueError("Display rotation must be in 90 degree increments")
        self._rotation = degrees % 360

    @property
    def brightness(self) -> float:
        return self._matrix.brightness

    @brightness.setter
    def brightness(self, brightness: float) -> None:
        self._matrix.brightness = brightness

    @property
    def root_group(self) -> object:
        return self._group

    @root_group.setter
    def root_group(self, group: object) -> None:
        if not (isinstance(group, Group | None) or group is TERMINAL):
            raise ValueError("Must be a Group subclass.")
        if isinstance(group, Group) and group._layer_is_in_group and group is not self._group:
            raise ValueError("Group already used")
        for each, is_in_use in (self._group, False), (group, True):
            if isinstance(each, Group):
                each._layer_is_in_group = is_in_use
        self._group = group

    def show(self, group: Group) -> NoReturn:
        raise AttributeError(".show(x) removed. Use .root_group = x")

    def refresh(
        self, *, target_frames_per_second: int | None = None, minimum_frames_per_second: int = 0
    ) -> bool:
        if target_frames_per_second and not self.auto_refresh:
            since_us = self._clock.us - self._refreshed_us
            self._clock.spend(-since_us % (1000 // target_frames_per_second * 1000 or 1))
        self._refreshed_us = self._clock.us
        self._draw()
        self._clock.poll(_REFRESH_US)
        return True

    def _keep_refreshing(self) -> None:
        if self._matrix.panel.pins:  # until `release_displays`
            self._clock.call_at(self._clock.us + _FRAME_US, self._keep_refreshing)
            if self.auto_refresh:
                self._draw()

    def _draw(self) -> None:
        group = self._group if isinstance(self._group, Group) else Group()
        state = self._rotation, group.layer_state()
        if state == self._drawn:
            return
        self._drawn = state
        canvas: Canvas = {}
        group.draw_layer(canvas, 0, 0, 1)
        right, bottom = self._matrix.width - 1, self._matrix.height - 1
        places = [(x, y) for y in range(bottom + 1) for x in range(right + 1)]
        if self._rotation >= 180:
            places.reverse()
        if self._rotation % 180:
            places = [(y, right - x) for x, y in places]
        memoryview(self._matrix)[:] = array("H", [canvas.get(place, 0) for place in places])
        self._matrix.refresh()
