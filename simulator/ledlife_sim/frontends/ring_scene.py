"""Draws a ring on its desk, in pixels."""

from collections.abc import Collection

from PIL import Image

from ledlife_sim import Machine, Picture, Ring
from ledlife_sim.frontends.ring_controls import BoardState, states_of
from ledlife_sim.frontends.ring_layout import lay_out_ring, leads_and_names
from ledlife_sim.frontends.scene import Scene
from ledlife_sim.frontends.sprites import body, with_shapes
from ledlife_sim.ring_board import ring_of


class RingScene(Scene):
    """Each board's own LEDs repeat its part of the joined picture."""

    def __init__(self, ring: Ring, size: tuple[int, int]) -> None:
        self._ring, self._layout = ring, lay_out_ring(ring, size)
        super().__init__(ring.board(1), size, self._layout)
        self._bare = self._backdrop
        self._states: list[BoardState] = []
        self.show_states(states_of(ring))

    def show_states(self, states: list[BoardState]) -> None:
        if states != self._states:
            self._states = states
            shapes = leads_and_names(self._ring, self._layout, states)
            self._backdrop = with_shapes(self._bare, shapes, self._origin, self._scale)

    def part_at(self, point: tuple[int, int]) -> tuple[str, int]:
        x, y = ((point[axis] - self._origin[axis]) / self._scale for axis in (0, 1))
        return self._layout.part_at((x, y))

    def draw(
        self, picture: Picture, held: Collection[str] = (), cursor: tuple[int, int] | None = None
    ) -> Image.Image:
        image, ring = super().draw(picture, held, cursor), self._ring
        for place, face in enumerate(self._layout.faces):
            tile = ring.wall.tiles[(place + 1 - ring.first) % len(ring.boards)]
            pitch = max(1, round(face.pitch * self._scale))
            for index, corner in enumerate(face.corners()):
                x, y = ring.wall.place(tile, index % face.columns, index // face.columns)
                left, top = (round(self._origin[n] + corner[n] * self._scale) for n in (0, 1))
                led = body(face.lens, pitch, picture.pixels[y][x])
                image.paste(led, (left, top), led)
        return image


def scene_for(machine: Machine, size: tuple[int, int]) -> Scene:
    ring = ring_of(machine)
    return RingScene(ring, size) if ring else Scene(machine, size)
