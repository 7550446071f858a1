"""Picture files of a machine. They need no screen."""

import zlib
from collections.abc import Iterator
from itertools import chain
from os import PathLike

from PIL import GifImagePlugin, Image, ImageChops

from ledlife_sim import Machine, Picture
from ledlife_sim.frontends.layout import lay_out
from ledlife_sim.frontends.light import Eye
from ledlife_sim.frontends.ring_scene import scene_for
from ledlife_sim.frontends.sprites import body, halo
from ledlife_sim.picture import DARK
from ledlife_sim.ring_board import ring_of
from ledlife_sim.saving import saving

MAX_FRAMES = 10_000

_PNG_SIZE = (1000, 560)
_SAMPLE_MS = 20  # browsers play a shorter frame slowly
_FIRST_SCAN_MS = 40  # a scanned display looks dark until it has been scanned once
_LONGEST_FRAME_MS = 655_350  # the most that the format can say
_GIF_WIDTH, _GIF_PITCHES = 640, (8, 48)
_BEHIND_LEDS = "#0b0c0f"
_UNCHANGED = 255  # the transparent colour


def save_png(machine: Machine, path: str | PathLike[str]) -> None:
    """Save the board as the window shows it."""
    light = (ring_of(machine) or machine).look()
    image = scene_for(machine, _PNG_SIZE).draw(Eye().see(light, machine.ms))
    with saving(path) as file:
        image.save(file, "PNG")


class Recording:
    """Records the LEDs in virtual time, from now until `save`.

    A picture that stays is one frame. After MAX_FRAMES the recording stops and `truncated` is set.
    """

    def __init__(self, machine: Machine) -> None:
        self.truncated = False
        self._machine, ring = machine, ring_of(machine)
        self._lit = ring or machine
        self._wall = ring.wall if ring else machine.setup.wall
        self._eye = Eye()
        self._latest: Picture | None = None
        self._frames: list[tuple[float, bytes]] = []  # when each began, and its compressed pixels
        self._lights = {DARK}
        self._ended_ms = machine.ms
        self._sample(machine)
        machine.watch(self._sample, _SAMPLE_MS)

    def save(self, path: str | PathLike[str]) -> None:
        """Write an animated GIF that repeats."""
        self._lit.look()
        self._sample(self._machine)
        # Pillow's `save` would hold every frame in memory at its full size.
        with saving(path) as file:
            file.writelines(self._encode())

    def _sample(self, machine: Machine) -> None:
        if self.truncated:
            return
        self._ended_ms = machine.ms
        picture = self._eye.see(self._lit.glance(), machine.ms)
        if picture is self._latest:
            return
        self._latest, was_dark = picture, self._lights == {DARK}
        pixels = bytes(chain.from_iterable(chain(*picture.pixels)))
        packed = zlib.compress(pixels, 1)
        if self._frames and packed == self._frames[-1][1]:
            return
        if len(self._frames) == MAX_FRAMES:
            self.truncated = True
            return
        is_first_scan = len(self._frames) == 1 and machine.ms - self._frames[0][0] <= _FIRST_SCAN_MS
        if was_dark and is_first_scan:
            self._frames.clear()  # a dark first frame would be the file's thumbnail
        self._frames.append((machine.ms, packed))
        self._lights.update(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True))

    def _encode(self) -> Iterator[bytes]:
        picture = self._lit.glance()
        pitch = min(max(_GIF_WIDTH // picture.width, _GIF_PITCHES[0]), _GIF_PITCHES[1])
        tiles = self._draw_tiles(pitch)
        gap = tiles[bytes(DARK)].crop((0, 0, 1, 1)).resize((pitch, pitch))  # what is behind an LED
        image = gap.resize((picture.width * pitch, picture.height * pitch))
        yield from GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0]
        shown, wall = b"", self._wall
        for duration_ms, packed in self._timed_frames():
            pixels = zlib.decompress(packed)
            image.paste(_UNCHANGED, (0, 0, *image.size))
            for start in range(0, len(pixels), 3):
                if (light := pixels[start : start + 3]) != shown[start : start + 3]:
                    y, x = divmod(start // 3, picture.width)
                    tile = tiles[light] if wall.has_led(x, y) else gap
                    image.paste(tile, (x * pitch, y * pitch))
            shown = pixels
            yield from GifImagePlugin.getdata(
                image, duration=duration_ms, transparency=_UNCHANGED, disposal=1
            )
        yield b";"

    def _timed_frames(self) -> Iterator[tuple[int, bytes]]:
        # The format counts hundredths of a second. Rounding the moments stops errors adding up.
        moments = [round(ms / 10) * 10 for ms in (*(ms for ms, _ in self._frames), self._ended_ms)]
        for (_, packed), start, end in zip(self._frames, moments, moments[1:], strict=False):
            yield min(max(end - start, _SAMPLE_MS), _LONGEST_FRAME_MS), packed

    def _draw_tiles(self, pitch: int) -> dict[bytes, Image.Image]:
        """Draw an LED for each light, all in one palette. Cropped halos keep files small."""
        lens = lay_out(self._machine, _PNG_SIZE).leds.lens
        lights = sorted(self._lights)
        strip = Image.new("RGB", (pitch, pitch * len(lights)), _BEHIND_LEDS)
        squares = [(0, row * pitch, pitch, (row + 1) * pitch) for row in range(len(lights))]
        for light, square in zip(lights, squares, strict=True):
            if light != DARK:
                glow = halo(lens, pitch, light).crop((pitch, pitch, 2 * pitch, 2 * pitch))
                alpha = glow.getchannel("A")
                edge = Image.new("L", alpha.size, alpha.getpixel((0, pitch // 2)))
                strip.paste(glow, square, ImageChops.subtract(alpha, edge))
            strip.paste(body(lens, pitch, light), square, body(lens, pitch, light))
        strip = strip.quantize(_UNCHANGED)
        strip.putpalette(bytes(strip.getpalette() or ()).ljust(3 * 256, b"\0"))
        return {
            bytes(light): strip.crop(square) for light, square in zip(lights, squares, strict=True)
        }
