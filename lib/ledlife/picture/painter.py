"""Ages, trails and fades, for any display that can set each LED's light.

Each pixel has a shade, which is odd while the pixel is lit:

    0 dark --lit--> 3 newborn --> 5 --> 7 ... --> 1 old
       ^                 any of these, unlit --> 2 --> 4 ... the trail --+
       +-----------------------------------------------------------------+

A fade also has to know where a pixel comes from. So with one, a pixel's state is its last shade,
doubled, plus 1 if it is lit now. Without, its state is just its shade.

All the thinking is done beforehand, into tables of moves between states and of their colours. A
generation, a fresh start and a stage of a fade are then one pass of a brush, with different tables.
"""

from array import array

from ledlife.displays import Display
from ledlife.picture.brush import Brush
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from ledlife.displays import Colour, Paintable
    from ledlife.system.settings import Settings

    class AnyBrush(Protocol):
        def paint(self, frame: bytearray, moves: bytes, colours: Sequence[int]) -> None: ...


NEEDED_BY = ("trail", "fade", "colour")

_OLD = 1
_JUST_DIED = 2
_NEWBORN = 3
_STAGE_MS = 25  # a fade is painted no more often than this
_MOST_STAGES = 24


def _shade_moves(ages: int, trail: int) -> "list[int]":
    """Return each shade's next: first if its pixel is unlit, then if it is lit."""
    moves = []
    for shade in range(max(2 * ages, 2 * trail + 1)):
        if shade & 1:
            moves += [_JUST_DIED if trail else 0, shade + 2 if 1 < shade < 2 * ages - 1 else _OLD]
        else:
            moves += [shade + 2 if 0 < shade < 2 * trail else 0, _NEWBORN if ages > 1 else _OLD]
    return moves


def _to_levels(colour: "Colour", top: int) -> "list[int]":
    """Turn a colour as a screen has it into a chip's levels, from 0 to `top`.

    An LED's light is in proportion to its level, but looks about as bright as the square root of
    that, so the colour is squared. Its strongest part is never rounded away.
    """
    strongest, full = max(max(colour), 1), 255 * 255
    levels = [(top * part * part + full // 2) // full for part in colour]
    return [max(level, 1) if part == strongest else level for level, part in zip(levels, colour)]


def _trail(levels: "Colour", length: int) -> "list[Colour]":
    """Return ever dimmer copies of a colour: by a level at least, where there are enough."""
    peak = max(max(levels), 1)
    peaks = [
        max(peak * left * left // (2 * (length + 1) ** 2), min(left, peak // 2), 1)
        for left in range(length, 0, -1)
    ]
    return [[level * dimmed // peak for level in levels] for dimmed in peaks]


def _between(start: int, end: int, stage: int, stages: int) -> int:
    """Return a level part of the way through a fade, by steps that look even."""
    nearness = stage if end > start else stages - stage  # to the brighter of the two
    return min(start, end) + _divide_up(abs(end - start) * nearness * nearness, stages * stages)


def _divide_up(dividend: int, divisor: int) -> int:
    return (dividend + divisor - 1) // divisor


def paint_in_grey(leds: "Paintable", setup: "Settings") -> "Painter":
    brush = Brush(leds.width, leds.height, leds.pixels, leds.places, 1)
    return Painter(leds, setup, [(255,)], brush)


class Painter(Display):
    """Takes frames as any display does, and paints them onto the `leds`."""

    def __init__(
        self, leds: "Paintable", setup: "Settings", palette: "Sequence[Colour]", brush: "AnyBrush"
    ) -> None:
        """`palette` has a colour for each age, newborn first. Its last is for all older cells."""
        drop_init_after_start_up(Painter)
        self.width, self.height, self.is_scanned = leds.width, leds.height, leds.is_scanned
        self._leds, self._palette, self._brush = leds, palette, brush
        self._trail_length: int = setup.get("trail", 0)
        self._longest_fade_ms: int = setup.get("fade", 0)
        self._stages = min(_divide_up(self._longest_fade_ms, _STAGE_MS) or 1, _MOST_STAGES)
        self._shades = moves = _shade_moves(len(palette), self._trail_length)
        self.memory = max(len(palette) - 1, self._trail_length)
        old = _OLD
        if self._stages > 1:
            moves = [2 * shade + lit for shade in moves for lit in (0, 1)]
            old = 2 * _OLD + 1
            self.memory += 1
        self._advance = bytes(moves)
        self._restart = bytes([0, old] * (len(moves) // 2))
        self._stay = bytes([move // 2 for move in range(len(moves))])
        self._frame = bytearray()
        self._stage = self._stages
        self._period_ms = self._fade_ms = self._faded_ms = 0
        # Made side by side. Among the garbage of filling them, they would split the free heap.
        blank = [0] * (len(moves) // 2 * len(leds.pack(palette[0])))
        self._colours = [array(leds.typecode, blank) for _ in range(self._stages)]
        self.set_brightness(leds.brightness)

    def set_period(self, period_ms: int) -> None:
        self._period_ms = period_ms

    def set_brightness(self, percent: int) -> None:
        self._top = self._leds.top_level(percent)
        living = [_to_levels(colour, self._top) for colour in self._palette]
        # A trail is of the dimmest colour that is not black, so that it outshines no live cell.
        dimmest = min(reversed(living), key=lambda levels: (not any(levels), sum(levels)))
        shades: list[Colour] = [[0] * len(dimmest)] * (len(self._shades) // 2)
        shades[_OLD] = living.pop()
        for age, levels in enumerate(living):
            shades[_NEWBORN + 2 * age] = levels
        for since, faint in enumerate(_trail(dimmest, self._trail_length)):
            shades[_JUST_DIED + 2 * since] = faint
        for stage, table in enumerate(self._colours):
            self._fill(table, shades, stage + 1)
        if self._frame:
            self._paint(self._stay)
            self._leds.send()

    def _fill(self, table: "array[int]", shades: "list[Colour]", stage: int) -> None:
        """Write the colour of every state, at one stage of a fade."""
        place = 0
        for state in range(len(self._advance) // 2):
            if self._stages > 1:
                pairs = zip(shades[state // 2], shades[self._shades[state]])
                levels: Colour = [_between(a, b, stage, self._stages) for a, b in pairs]
            else:
                levels = shades[state]
            for item in self._leds.pack(levels):
                table[place] = item
                place += 1

    def note(self, frame: bytearray, follows: bool) -> None:
        self._take(frame, follows, 0)

    def show(self, frame: bytearray, follows: bool) -> None:
        fade_ms = self._longest_fade_ms if follows else 0
        if self._period_ms:  # in whole stages, so that the last of them has time to be seen
            fade_ms = min(fade_ms, self._period_ms // _STAGE_MS * _STAGE_MS)
        self._take(frame, follows, fade_ms)
        self._leds.send()

    def tint(self, frame: bytearray, colour: "Colour") -> None:
        self._leds.tint(frame, _to_levels(colour, self._top))

    def scan(self) -> None:
        self._leds.scan()

    def tick(self, elapsed_ms: int) -> None:
        self._leds.tick(elapsed_ms)
        if self._stage < self._stages:
            self._faded_ms += elapsed_ms
            stage = self._stage_due()
            if stage != self._stage:
                self._stage = stage
                self._paint(self._stay)
                self._leds.send()

    def _take(self, frame: bytearray, follows: bool, fade_ms: int) -> None:
        self._frame = frame
        self._fade_ms, self._faded_ms = fade_ms, 0
        self._stage = self._stage_due()
        self._paint(self._advance if follows else self._restart)

    def _stage_due(self) -> int:
        """Look ahead to the next chance to paint, so a fade starts at once and ends in time."""
        until_ms = (self._faded_ms // _STAGE_MS + 1) * _STAGE_MS
        if until_ms >= self._fade_ms:
            return self._stages
        return self._stages * until_ms // self._fade_ms or 1

    def _paint(self, moves: bytes) -> None:
        self._brush.paint(self._frame, moves, self._colours[self._stage - 1])
