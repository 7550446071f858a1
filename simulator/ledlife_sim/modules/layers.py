"""`displayio`'s TileGrid and Group: what is drawn where."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any

from ledlife_sim.modules.bitmap import Bitmap, ColorConverter, Palette, place_in
from ledlife_sim.modules.checks import at_least, in_range, integer

Canvas = dict[tuple[int, int], int]  # RGB565, by x and y


class Layer:
    """Libraries subclass these and add fields of their own, so ours have unlikely names."""

    def __init__(self, x: int, y: int) -> None:
        self._layer_place = [integer(x), integer(y)]
        self._layer_is_hidden = False
        self._layer_is_in_group = False

    @property
    def x(self) -> int:
        return self._layer_place[0]

    @x.setter
    def x(self, x: int) -> None:
        self._layer_place[0] = integer(x)

    @property
    def y(self) -> int:
        return self._layer_place[1]

    @y.setter
    def y(self, y: int) -> None:
        self._layer_place[1] = integer(y)

    @property
    def hidden(self) -> bool:
        return self._layer_is_hidden

    @hidden.setter
    def hidden(self, is_hidden: bool) -> None:
        self._layer_is_hidden = bool(is_hidden)

    def layer_state(self) -> object:
        """Return something that stays equal for as long as the layer looks the same."""
        raise NotImplementedError

    def draw_layer(self, canvas: Canvas, left: int, top: int, scale: int) -> None:
        """Draw it within a group that has this place and scale."""
        raise NotImplementedError


class TileGrid(Layer):
    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette | ColorConverter,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        Layer.__init__(self, x, y)
        if not isinstance(bitmap, Bitmap):
            raise TypeError("unsupported bitmap type")
        if not isinstance(pixel_shader, Palette | ColorConverter):
            raise TypeError("unsupported pixel_shader type")
        self._tile_size = integer(tile_width) or bitmap.width, integer(tile_height) or bitmap.height
        if bitmap.width % self._tile_size[0]:
            raise ValueError("Tile width must exactly divide bitmap width")
        if bitmap.height % self._tile_size[1]:
            raise ValueError("Tile height must exactly divide bitmap height")
        self.bitmap, self.pixel_shader = bitmap, pixel_shader
        self.flip_x = self.flip_y = self.transpose_xy = False
        self._grid_size = integer(width), integer(height)
        self._grid_tiles = dict.fromkeys(product(range(width), range(height)), default_tile)

    width = property(lambda self: self._grid_size[0])
    height = property(lambda self: self._grid_size[1])
    tile_width = property(lambda self: self._tile_size[0])
    tile_height = property(lambda self: self._tile_size[1])

    def __getitem__(self, index: Any) -> int:
        return self._grid_tiles[self._tile_place(index)]

    def __setitem__(self, index: Any, tile: int) -> None:
        count = self.bitmap.width * self.bitmap.height // (self._tile_size[0] * self._tile_size[1])
        self._grid_tiles[self._tile_place(index)] = in_range("tile", tile, 0, count - 1)

    def contains(self, touch_tuple: tuple[int, ...]) -> bool:
        width, height = self._pixel_size()
        return 0 <= touch_tuple[0] - self.x < width and 0 <= touch_tuple[1] - self.y < height

    def layer_state(self) -> object:
        return (
            (*self._layer_place, self._layer_is_hidden),
            (self.flip_x, self.flip_y, self.transpose_xy),
            (self._grid_size, self._tile_size, *self._grid_tiles.values()),
            (self.bitmap.width, self.bitmap.tobytes(), self.pixel_shader.state()),
        )

    def draw_layer(self, canvas: Canvas, left: int, top: int, scale: int) -> None:
        if self._layer_is_hidden:
            return
        left, top = left + self._layer_place[0] * scale, top + self._layer_place[1] * scale
        (tile_width, tile_height), (width, height) = self._tile_size, self._pixel_size()
        shade, square = cache(self.pixel_shader.shade), list(product(range(scale), repeat=2))
        for x, y in product(range(width), range(height)):
            tile = self._grid_tiles[x // tile_width, y // tile_height]
            row, column = divmod(tile, self.bitmap.width // tile_width)
            source = column * tile_width + x % tile_width, row * tile_height + y % tile_height
            if (colour := shade(self.bitmap.value_at(source))) is None:
                continue
            across = width - 1 - x if self.flip_x else x
            down = height - 1 - y if self.flip_y else y
            if self.transpose_xy:
                across, down = down, across
            for right, below in square:
                canvas[left + across * scale + right, top + down * scale + below] = colour

    def _pixel_size(self) -> tuple[int, int]:
        return self._grid_size[0] * self._tile_size[0], self._grid_size[1] * self._tile_size[1]

    def _tile_place(self, index: Any) -> tuple[int, int]:
        try:
            return place_in(index, *self._grid_size)
        except IndexError:
            raise IndexError("Tile index out of bounds") from None


class Group(Layer):
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        Layer.__init__(self, x, y)
        self._group_scale = in_range("scale", scale, 1, 32_767)
        self._group_layers: list[Layer] = []

    @property
    def scale(self) -> int:
        return self._group_scale

    @scale.setter
    def scale(self, scale: int) -> None:
        self._group_scale = at_least("scale", scale, 1)

    def append(self, layer: Layer) -> None:
        self._group_layers.append(_taken_in(layer))

    def insert(self, index: int, layer: Layer) -> None:
        self._group_layers.insert(index, _taken_in(layer))

    def index(self, layer: Layer) -> int:
        if layer not in self._group_layers:
            raise ValueError("object not in sequence")
        return self._group_layers.index(layer)

    def pop(self, i: int = -1) -> Layer:
        layer = self._group_layers.pop(i)
        layer._layer_is_in_group = False
        return layer

    def remove(self, layer: Layer) -> None:
        self.pop(self.index(layer))

    def sort(self, *, key: Callable[[Layer], Any], reverse: bool = False) -> None:
        self._group_layers.sort(key=key, reverse=reverse)

    def __len__(self) -> int:
        return len(self._group_layers)

    def __iter__(self) -> Iterator[Layer]:
        return iter(self._group_layers)

    def __getitem__(self, index: int) -> Layer:
        if isinstance(index, slice):
            raise NotImplementedError("Slices not supported")
        return self._group_layers[index]

    def __setitem__(self, index: int, layer: Layer) -> None:
        replaced = self[index]
        self._group_layers[index] = _taken_in(layer)
        replaced._layer_is_in_group = False

    def __delitem__(self, index: int) -> None:
        self.pop(index)

    def layer_state(self) -> object:
        inside = [layer.layer_state() for layer in self._group_layers]
        return *self._layer_place, self._layer_is_hidden, self._group_scale, inside

    def draw_layer(self, canvas: Canvas, left: int, top: int, scale: int) -> None:
        x, y = self._layer_place
        for layer in () if self._layer_is_hidden else self._group_layers:
            layer.draw_layer(canvas, left + x * scale, top + y * scale, scale * self._group_scale)


def _taken_in(layer: Layer) -> Layer:
    if not isinstance(layer, Layer):
        raise ValueError("Layer must be a Group or TileGrid subclass")
    if layer._layer_is_in_group:
        raise ValueError("Layer already in a group")
    layer._layer_is_in_group = True
    return layer
