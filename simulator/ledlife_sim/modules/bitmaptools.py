"""`bitmaptools`, a pixel at a time. What the game's painter asks goes to `bitmaps`, for speed."""

from contextlib import suppress
from itertools import product
from types import ModuleType
from typing import Any

from ledlife_sim.modules import bitmaps, module
from ledlife_sim.modules.bitmap import Bitmap
from ledlife_sim.modules.checks import in_range, not_simulated

_WHOLE = 0, 0, None, None, None  # the source's corners, and no value to leave in place
_LACKING = """
    BlendMode DitherAlgorithm alphablend boundary_fill dither draw_circle draw_line draw_polygon
    readinto rotozoom
"""


def bitmaptools_module() -> ModuleType:
    return module(
        "bitmaptools",
        arrayblit=arrayblit,
        blit=blit,
        fill_region=fill_region,
        replace_color=replace_color,
        **not_simulated("bitmaptools", *_LACKING.split()),
    )


def fill_region(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    columns = range(max(0, min(x1, x2)), min(dest_bitmap.width, max(x1, x2)))
    rows = range(max(0, min(y1, y2)), min(dest_bitmap.height, max(y1, y2)))
    for place in product(columns, rows):
        dest_bitmap.put(place, value)


def replace_color(dest_bitmap: Bitmap, old_color: int, new_color: int) -> None:
    if dest_bitmap.is_plain:
        with suppress(NotImplementedError):
            return bitmaps.replace_color(dest_bitmap, old_color, new_color)
    for index in range(dest_bitmap.width * dest_bitmap.height):
        if dest_bitmap.value_at(index) == old_color:
            dest_bitmap.put(index, new_color)
    return None


def blit(
    dest_bitmap: Bitmap,
    source_bitmap: Bitmap,
    x: int,
    y: int,
    *,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    skip_source_index: int | None = None,
    skip_dest_index: int | None = None,
) -> None:
    dest, source = dest_bitmap, source_bitmap
    if dest.is_plain and source.is_plain and (x1, y1, x2, y2, skip_dest_index) == _WHOLE:
        with suppress(NotImplementedError):
            return bitmaps.blit(dest, source, x, y, skip_source_index=skip_source_index)
    in_range("x", x, 0, dest.width)
    in_range("y", y, 0, dest.height)
    if dest.bits_per_value < source.bits_per_value:
        raise ValueError("source palette too large")
    columns, rows = _rectangle(source, x1, y1, x2, y2)
    copied = {
        (x + right, y + below): source.value_at((column, row))
        for right, column in enumerate(columns[: dest.width - x])
        for below, row in enumerate(rows[: dest.height - y])
    }
    for place, value in copied.items():
        if value != skip_source_index and dest.value_at(place) != skip_dest_index:
            dest.put(place, value)
    return None


def arrayblit(
    bitmap: Bitmap,
    data: Any,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    skip_index: int | None = None,
) -> None:
    columns, rows = _rectangle(bitmap, x1, y1, x2, y2)
    if bitmap.is_plain:
        with suppress(NotImplementedError):
            return bitmaps.arrayblit(bitmap, data, x1, y1, columns.stop, rows.stop, skip_index)
    values, limit = memoryview(data), 1 << bitmap.bits_per_value
    if len(values) < len(columns) * len(rows):
        raise IndexError("index out of range")
    for (y, x), value in zip(product(rows, columns), values, strict=False):
        if value != skip_index:
            bitmap.put((x, y), value % limit)
    return None


def _rectangle(
    bitmap: Bitmap, x1: int, y1: int, x2: int | None, y2: int | None
) -> tuple[range, range]:
    x2 = bitmap.width if x2 is None else in_range("x2", x2, 0, bitmap.width)
    y2 = bitmap.height if y2 is None else in_range("y2", y2, 0, bitmap.height)
    return range(in_range("x1", x1, 0, x2), x2), range(in_range("y1", y1, 0, y2), y2)
