"""Chooses a brush that works in CircuitPython's C code, if the board has that and the heap."""

from ledlife.engine import storage_bytes
from ledlife.system.memory import spare_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Paintable
    from ledlife.picture.painter import AnyBrush
    from ledlife.system.settings import Settings

NEEDED_BY = ("room",)
UNLOAD_AFTER_USE = True

_GAME_BYTES = 12_000  # for the code that comes after the display, and to compile it
_PLAYLIST_BYTES = 8000
_TEXT_BYTES = 20_000
_COMFORT_BYTES = 20_000  # with less than this to spare, a brush is lean
_WORLD_COPIES = 6  # the evolution's, and the view's frames
FEWEST_LEDS = 100  # Python paints fewer than these as soon


def quick_brush(leds: "Paintable", setup: "Settings", ages: int, size: int) -> "AnyBrush | None":
    width, height = leds.width, leds.height
    count = width * height
    if count < FEWEST_LEDS:
        return None
    columns, rows = setup.get("world", (width, height))
    world_bytes = max(
        storage_bytes(columns, rows, _WORLD_COPIES), storage_bytes(rows, columns, _WORLD_COPIES)
    )
    room = spare_bytes() - _GAME_BYTES - world_bytes
    room -= _PLAYLIST_BYTES if "playlist" in setup else 0
    room -= _TEXT_BYTES if "text" in setup else 0
    try:
        import bitmapfilter  # noqa: F401
    except ImportError:
        return _without_bitmapfilter(leds, setup, ages, room)
    room -= lookup_bytes(count, size)
    if room < 0:
        return None
    try:
        if leds.places is None:
            from ledlife.picture.rows_brush import RowsBrush

            return RowsBrush(width, height, leds.pixels, room < _COMFORT_BYTES + count)
        from ledlife.picture.chain_brush import ChainBrush

        return ChainBrush(width, height, leds.pixels, leds.places, size, room < _COMFORT_BYTES)
    except MemoryError:  # there is room, but not in one piece
        return None


def lookup_bytes(count: int, size: int) -> int:
    """Return the heap that a lean `LookupBrush` takes, for so many pixels of so many items each."""
    return 9000 + (count * 17 // 8 if size == 1 else count * (7 + size))


def _without_bitmapfilter(
    leds: "Paintable", setup: "Settings", ages: int, room: int
) -> "AnyBrush | None":
    trail = setup.get("trail", 0)
    if leds.typecode != "H" or setup.get("fade") or room < len(leds.pixels) * (6 if trail else 4):
        return None
    import bitmaptools

    if not hasattr(bitmaptools, "replace_color"):  # before CircuitPython 10.1
        return None
    from ledlife.picture.bitmap_brush import BitmapBrush

    return BitmapBrush(leds.width, leds.height, leds.pixels, ages, trail)
