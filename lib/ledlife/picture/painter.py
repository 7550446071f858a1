"""Ages, trails and fades, for any display that can set each LED's light.

Each pixel has a shade, which is odd while the pixel is lit:

    0 dark --lit--> 3 newborn --> 5 --> 7 ... --> 1 old
       ^                 any of these, unlit --> 2 --> 4 ... the trail --+
       +-----------------------------------------------------------------+

A fade also has to know where a pixel comes from. So with one, a pixel's state is its last shade,
doubled, plus 1 if it is lit now. Without, its state is just its shade.

All the thinking goes into two small tables: the moves between states, and their colours. A
generation, a fresh start and a stage of a fade are then one pass of a brush, with different tables.
Nothing here allocates after `__init__`, so the brightness may change at any frame.
"""

from array import array

from ledlife.displays import Display
from ledlife.picture.levels import fill_shades, fill_with_levels
from ledlife.system.breath import breathe
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    from ledlife.displays import Colour, Paintable
    from ledlife.system.settings import Settings

    class AnyBrush(Protocol):
        """It may also have a `light()`, if it can add up the levels sooner than the LEDs can.

        Whichever adds them up may have `is_within(light, heaviest)`, a quicker way to say that a
        picture surely has no more `light`, given that no pixel has more than `heaviest`.

        One that has `add_lumas`, as in `lookup_brush.py`, always gets states with a last shade.
        """

        def paint(self, frame: bytearray, moves: bytes, colours: Sequence[int]) -> None: ...


NEEDED_BY = ("trail", "fade", "colour")

_OLD = 1
_JUST_DIED = 2
_NEWBORN = 3
_STAGE_MS = 16  # a fade is painted no more often than this
_SCANNED_STAGE_MS = 25  # where painting leaves the LEDs dark
_MOST_STAGES = 64
# A large panel has no time to spare, so the first stages of its fades keep their colours. The rest
# share the last table.
_LARGE_PANEL = 256
_HUGE_PANEL = 4096  # a larger one has no heap to spare either, and time for few stages
_MOST_TABLES = 13


def paint_in_grey(leds: "Paintable", setup: "Settings") -> "Painter":
    from ledlife.picture.brush import Brush  # here, as a board with a quicker one never needs it

    brush = Brush(leds.width, leds.height, leds.pixels, leds.places, 1)
    return Painter(leds, setup, [(255,)], brush)


class Painter(Display):
    """Takes frames as any display does, and paints them onto the `leds`."""

    safe_light: int  # which comes with a `guard`

    def __init__(
        self, leds: "Paintable", setup: "Settings", palette: "Sequence[Colour]", brush: "AnyBrush"
    ) -> None:
        """`palette` has a colour for each age, newborn first. Its last is for all older cells."""
        drop_init_after_start_up(Painter)
        self.width, self.height, self.is_scanned = leds.width, leds.height, leds.is_scanned
        self.level_microamps, self.idle_milliamps = leds.level_microamps, leds.idle_milliamps
        self.brightness, self.top_level, self.send = leds.brightness, leds.top_level, leds.send
        self._leds, self._palette, self._brush = leds, palette, brush
        self._meter: Any = brush if hasattr(brush, "light") else leds
        self._is_within = getattr(self._meter, "is_within", None)
        self._encodes = hasattr(brush, "add_lumas")
        ages, channels = len(palette), len(palette[0])
        self._trail = trail = setup.get("trail", 0)
        self._longest_fade_ms: int = setup.get("fade", 0)
        self.memory = max(ages - 1, trail)
        if self._longest_fade_ms:
            from ledlife.picture.fades import blend

            self._blend = blend
            self.memory += 1

        nexts = []  # for each shade: its next if the pixel is unlit, then if it is lit
        for shade in range(max(2 * ages, 2 * trail + 1)):
            if shade & 1:
                nexts += [_JUST_DIED if trail else 0]
                nexts += [shade + 2 if 1 < shade < 2 * ages - 1 else _OLD]
            else:
                nexts += [shade + 2 if 0 < shade < 2 * trail else 0]
                nexts += [_NEWBORN if ages > 1 else _OLD]
        self._shades = [[0] * channels for _ in range(len(nexts) // 2)]
        # Here and in `_moves`, the first table is for a fresh start and the second for a step.
        self._next_shades = self._moves = [bytes([0, _OLD] * len(self._shades)), bytes(nexts)]
        self._has_last_shades = self._longest_fade_ms > 0 or self._encodes
        if self._has_last_shades:
            self._moves = [
                bytes([2 * shade + lit for shade in table for lit in (0, 1)])
                for table in self._next_shades
            ]

        # Where the LEDs want each channel: in which item of a pixel, and multiplied by what.
        self._layout = []
        for channel in range(channels):
            items = list(leds.pack([1 if each == channel else 0 for each in range(channels)]))
            self._layout.append((channel, items.index(max(items)), max(items)))
        self._size, self._levels = len(items), [0] * channels
        pixels = self.width * self.height
        most = 1 if pixels < _LARGE_PANEL else _MOST_TABLES if pixels <= _HUGE_PANEL else 2
        count = min(self._longest_fade_ms // _STAGE_MS or 1, most)
        length = len(self._moves[0]) // 2 * (self._size + 1 if self._encodes else self._size)
        blank = array("I" if self._encodes else leds.typecode, [0] * length)
        self._tables = [blank[:] for _ in range(count)]
        self._filled_for = [0] * count

        self._frame = bytearray()
        self._follows = self._expects_start = self._is_timed = self._is_hidden = False
        self._stage = self._stages = 1
        self._period_ms = self._fade_ms = self._faded_ms = 0
        self.dim(leds.top_level(leds.brightness))
        if count > 1:  # fill the tables now, so that the first fade is as quick as the rest
            period_ms = 1_000_000 // setup["speed"] if setup.get("autorun") else 0
            fade_ms = self._longest_fade_ms
            self._take(self._frame, True, min(fade_ms, period_ms or fade_ms))
            for stage in range(2, min(count, self._stages)):
                self._stage = stage
                self._paint(b"")
            self._take(self._frame, False, 0)

    def set_period(self, period_ms: int) -> None:
        self._period_ms = period_ms

    def set_brightness(self, percent: int) -> None:
        self.dim(self.top_level(percent))
        self._send_guarded()

    def set_hidden(self, is_hidden: bool) -> bool:
        self._is_hidden = is_hidden
        self._paint(b"")
        self._send_guarded()
        return True

    def dim(self, level: int) -> None:
        """Make this the level of a fully lit LED, and paint the picture anew without sending it."""
        self._top = level
        fill_shades(self._shades, self._palette, self._trail, level)
        self._heaviest = 0  # the most light of one pixel
        for levels in self._shades:
            self._heaviest = max(self._heaviest, sum(levels))
        self._paint(b"")

    def light(self) -> int:
        """Return the sum of all levels in the picture, as it was last painted."""
        light: int = self._meter.light()
        return light

    def most_light(self) -> int:
        """Return what no picture's `light` can pass, at the present level."""
        return self._heaviest * self.width * self.height

    def expect_start(self) -> None:
        self._expects_start = True

    def note(self, frame: bytearray, follows: bool) -> None:
        self._take(frame, follows, 0)

    def show(self, frame: bytearray, follows: bool) -> None:
        if follows and self._follows and not self._longest_fade_ms:  # the usual case, made quick
            self._brush.paint(frame, self._moves[1], self._tables[0])
        else:
            fade_ms = self._longest_fade_ms if follows or self._expects_start else 0
            self._take(frame, follows, min(self._period_ms or fade_ms, fade_ms))
        self._send_guarded()

    def tint(self, frame: bytearray, colour: "Colour") -> None:
        fill_with_levels(self._levels, colour, self._top)
        self._leds.tint(frame, self._levels)

    def scan(self) -> None:
        self._leds.scan()

    def tick(self, elapsed_ms: int) -> None:
        self._leds.tick(elapsed_ms)
        if not self._is_timed:
            self._is_timed = True  # don't count the time spent making the new world
        elif self.is_fading:
            self._faded_ms += elapsed_ms
            # A stage is painted as its time begins, so a fade starts at once and ends in time.
            stage = min(self._faded_ms * self._stages // self._fade_ms + 1, self._stages)
            if stage != self._stage:
                self._stage, self.is_fading = stage, stage < self._stages
                self._paint(b"")
                self._send_guarded()

    def _take(self, frame: bytearray, follows: bool, fade_ms: int) -> None:
        # A state with a last shade still has to make the move that the last frame began.
        is_step = self._follows if self._has_last_shades else follows
        self._frame, self._expects_start = frame, False
        self._follows = self._is_timed = follows
        self._fade_ms, self._faded_ms = fade_ms, 0
        self._stage = self._stages = 1
        if fade_ms:
            stage_ms = _SCANNED_STAGE_MS if self.is_scanned else _STAGE_MS
            self._stages = min(fade_ms // stage_ms or 1, _MOST_STAGES)
        self.is_fading = self._stages > 1
        self._paint(self._moves[1 if is_step else 0])

    def _send_guarded(self) -> None:
        is_within = self._is_within
        if self.guard and not (is_within and is_within(self.safe_light, self._heaviest)):
            self.guard()
        self.send()

    def _paint(self, moves: bytes) -> None:
        """With no moves, each pixel keeps its state."""
        index = min(self._stage, len(self._tables)) - 1 if self.is_fading else -1
        table, top = self._tables[index], 0 if self._is_hidden else self._top
        purpose = ((top << 8 | self._stages) << 8 | self._stage) << 1 | (1 if self._follows else 0)
        if self._filled_for[index] != purpose:
            self._filled_for[index] = purpose
            self._fill(table)
        if self._frame:
            self._brush.paint(self._frame, moves, table)

    def _fill(self, table: "array[int]") -> None:
        """Write the colour of every state, at the present stage of a fade."""
        shades, size = self._shades, self._size
        next_shades = self._next_shades[1 if self._follows else 0]
        for place in range(len(table)):
            table[place] = 0
        for state in range(0 if self._is_hidden else len(self._moves[0]) // 2):
            levels: Colour = shades[next_shades[state] if self._has_last_shades else state]
            if self.is_fading:
                last = shades[state // 2]
                levels = self._blend(last, levels, self._stage, self._stages, self._levels)
                breathe()
            for channel, item, factor in self._layout:
                table[size * state + item] += levels[channel] * factor
        if self._encodes:
            self._meter.add_lumas(table)
