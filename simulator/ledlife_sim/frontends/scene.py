"""Draws a machine on its desk, in pixels, and lights the LEDs."""

from collections.abc import Collection
from dataclasses import replace

from PIL import Image, ImageDraw, ImageOps

from ledlife_sim import Machine, Picture
from ledlife_sim.frontends.layout import DESK, Layout, lay_out
from ledlife_sim.frontends.light import CURSOR, strength
from ledlife_sim.frontends.shapes import cap
from ledlife_sim.frontends.sprites import body, halo, with_shapes
from ledlife_sim.picture import DARK

_FAINTEST_HALO = 0.1  # a fainter one would take time to draw, and not be seen


class Scene:
    """Draws a machine in an image of a given size. What never changes is drawn only once."""

    def __init__(
        self, machine: Machine, size: tuple[int, int], layout: Layout | None = None
    ) -> None:
        layout = layout or lay_out(machine, size)
        leds = layout.leds
        # A whole number of pixels from each LED to the next, or the grid would look uneven.
        fit = min(size[axis] / layout.size[axis] for axis in (0, 1))
        self._pitch = max(1, int(fit * leds.pitch))
        scale = self._pitch / leds.pitch
        left = round(size[0] / 2 + (leds.left - layout.size[0] / 2) * scale)
        top = round(size[1] / 2 + (leds.top - layout.size[1] / 2) * scale)
        origin = left - leds.left * scale, top - leds.top * scale
        self._origin, self._scale = origin, scale
        self.leds = replace(leds, left=left, top=top, pitch=self._pitch)  # in pixels
        self._places = [(int(x), int(y)) for x, y in self.leds.corners()]

        desk = ImageOps.colorize(Image.radial_gradient("L"), *DESK).resize(size)
        self._backdrop = with_shapes(desk, layout.shapes, origin, scale)
        unlit = body(leds.lens, self._pitch, DARK)
        for place in self._places:
            if leds.wall.has_led(*self.leds.cell_at(*place)):
                self._backdrop.paste(unlit, place, unlit)

        self._buttons = {
            name: (round(origin[0] + x * scale), round(origin[1] + y * scale))
            for name, (x, y) in layout.buttons.items()
        }
        self._reach = reach = max(1, round(layout.button_size * scale))
        clear = Image.new("RGBA", (reach, reach))
        self._caps = {
            pressed: with_shapes(clear, cap(0.5, 0.5, 1, pressed), (0, 0), reach)
            for pressed in (False, True)
        }

    def button_at(self, point: tuple[int, int]) -> str:
        """Return the name of the button at or near a pixel, or an empty string."""
        for name, (x, y) in self._buttons.items():
            if max(abs(point[0] - x), abs(point[1] - y)) <= self._reach * 0.75:
                return name
        return ""

    def draw(
        self, picture: Picture, held: Collection[str] = (), cursor: tuple[int, int] | None = None
    ) -> Image.Image:
        """Draw a picture as an `Eye` has seen it."""
        image, lens, pitch = self._backdrop.copy(), self.leds.lens, self._pitch
        for name, (x, y) in self._buttons.items():
            top = self._caps[name in held]
            image.paste(top, (x - self._reach // 2, y - self._reach // 2), top)
        lights = (light for row in picture.pixels for light in row)
        lit = [pair for pair in zip(self._places, lights, strict=True) if pair[1] != DARK]
        colours = {light for _, light in lit}
        glowing = {light for light in colours if strength(light) > _FAINTEST_HALO}
        for layer, overhang, drawn in (halo, pitch, glowing), (body, 0, colours):
            sprites = {light: layer(lens, pitch, light) for light in drawn}
            for (x, y), light in lit:
                if sprite := sprites.get(light):
                    image.paste(sprite, (x - overhang, y - overhang), sprite)
        if cursor:
            x, y = self._places[cursor[1] * picture.width + cursor[0]]
            box = x - 1, y - 1, x + pitch, y + pitch
            ImageDraw.Draw(image).rounded_rectangle(box, pitch // 6, None, CURSOR, 2 + pitch // 24)
        return image
