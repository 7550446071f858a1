"""Life with one bit a cell, where one `&`, `|` or `^` works on a whole row of cells at once.

A board keeps an integer of up to 30 bits in a machine word. Anything larger is built on the heap,
and collecting that garbage makes the LEDs flicker. So no value here, even for a moment, passes 30
bits. In both layouts the leftmost cell is the highest bit: a word in binary reads like its picture.

`WordWorld` holds a small world, such as 5x5, in a single word, top row first:

    . # .
    . . #     ->    0b010_001_111
    # # #

`StripWorld` cuts any other into upright strips of at most 24 columns, with a word for each row.
A row has a guard bit, `g`, at each end. During a step it holds a copy of the cell beyond that end.

    g columns 0..23 g    g columns 24..47 g    g 48..63 g
      strips[0][0]         strips[1][0]          ...         row 0
      strips[0][1]         strips[1][1]          ...         row 1

A narrow world is folded into lanes, so that a word holds several rows. The rows above and below
are then still the word before and the word after. This is 8x8:

    strips[0][0] = g row 4 g g row 0 g
    strips[0][1] = g row 5 g g row 1 g    and so on

Neighbours are counted as a circuit would count them. Every cell is first added to the pair above
and below it. That sum has two binary digits, so it makes a word of `ones` and a word of `twos`.
Shifting those by a bit brings each cell the sums to its west and east:

    west  pair  east
     W     P     E
     W   (cell)  E        neighbours = west + pair + east
     W     P     E

Add the three ones digits, which gives a last digit and a carry. Then

    neighbours = last digit + 2 * (west_twos + pair_twos + east_twos + carry)

is 2 or 3 when exactly one of the four terms in brackets is set. By B3/S23 the cell is then alive
next if the last digit makes it 3, or if it is alive now. Any other rule has the sum finished, and
its own `gates` decide. The steps spell all this out, as a call costs as much as the whole sum.

Nobody passes arguments to a step, yet each has many parameters. They buy speed. A board reaches a
default argument sooner than an attribute, and unlike a closure it takes nothing from the heap. It
reaches a function's first sixteen variables soonest, so the busiest are listed too, and first.
"""

from ledlife.rule import LIFE, Rule
from ledlife.system.breath import breathe
from ledlife.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.world import Strips

_WORD_BITS = 30
_STRIP_COLUMNS = 24  # 27 would fit, but whole bytes are quicker to draw

faster_layout: "type[World] | None" = None  # set by `life.native`, where the board can load that


def create_world(width: int, height: int, rule: "Rule | str" = LIFE, wrap: bool = True) -> World:
    """Return an empty world, whose edges either wrap around or are dead."""
    if width < 1 or height < 1:
        raise ValueError("a world is at least 1x1")
    fits_a_word = width * (height + 1) <= _WORD_BITS  # stepping shifts it up by a row
    layout = faster_layout or (WordWorld if fits_a_word else StripWorld)
    return layout(width, height, rule, wrap)


def storage_bytes(width: int, height: int, copies: int) -> int:
    """Return about how much of a board's heap a world takes, in so many copies of its cells."""
    strips = (width - 1) // _STRIP_COLUMNS + 1
    each_copy = 32 + strips * (4 * height + 32)  # a list of lists
    return copies * each_copy + strips * 192  # and each strip's step function


def _ones(count: int) -> int:
    return (1 << count) - 1


class WordWorld(World):
    """All cells in one word. Here it is cheaper to sum rows first, and shift those up and down."""

    strip_columns = _WORD_BITS

    def lay_out(self) -> "Strips":
        width, height = self.width, self.height
        strip = [0]
        all_cells = _ones(width * height)
        east_column = all_cells // _ones(width)

        def step(
            words: "list[int]" = strip,
            everywhere: int = all_cells,
            not_west: int = all_cells ^ east_column << width - 1,
            east_edge: int = east_column,  # the cells that cross the east edge
            bottom_edge: int = _ones(width),  # the cells that cross the bottom edge
            across: int = width - 1,  # shift from the east column to the west
            row: int = width,  # shift from one row to the next
            down: int = width * (height - 1),  # shift from the top row to the bottom
            world: World = self,
        ) -> None:
            if not world.wrap:
                east_edge = bottom_edge = 0
                down += row  # and off it
            cells = words[0]
            west = cells >> 1 & not_west | (cells & east_edge) << across
            east = (cells & not_west) << 1 | cells >> across & east_edge
            pair_ones = west ^ east
            pair_twos = west & east
            ones = pair_ones ^ cells
            twos = pair_ones & cells | pair_twos
            above_ones = ones >> row | (ones & bottom_edge) << down
            above_twos = twos >> row | (twos & bottom_edge) << down
            below_ones = ones << row | ones >> down
            below_twos = twos << row | twos >> down
            if world._rule.is_life:
                odd = above_ones ^ below_ones
                carry = above_ones & below_ones | odd & pair_ones
                words[0] = (
                    (above_twos ^ below_twos ^ pair_twos ^ carry)  # one or three of the four terms,
                    & ((above_twos | below_twos) ^ (pair_twos | carry))  # but not three
                    & (odd ^ pair_ones | cells)
                    & everywhere
                )
            else:
                words[0] = world._rule.apply(
                    cells, above_ones, above_twos, pair_ones, pair_twos, below_ones, below_twos,
                    everywhere,
                )  # fmt: skip

        self.step = step
        return [strip]

    def locate(self, x: int, y: int) -> "tuple[int, int, int]":
        return 0, 0, (self.height - y) * self.width - x - 1


class StripWorld(World):
    """Strips of words. Once its guards are set, a strip steps by itself, in place."""

    strip_columns = _STRIP_COLUMNS

    def lay_out(self) -> "Strips":
        width = self.width
        lanes = max(1, (_WORD_BITS - 1) // (width + 2))  # stepping shifts a word up by a bit
        while self.height % lanes:
            lanes -= 1
        self._depth = self.height // lanes
        self._columns = [min(_STRIP_COLUMNS, width - x) for x in range(0, width, _STRIP_COLUMNS)]
        strips = [[0] * self._depth for _ in self._columns]
        self._steps = []
        self._seams = []
        for strip, columns in enumerate(self._columns):
            self._steps.append(self._make_step(strips[strip], columns, lanes))
            east = (strip + 1) % len(strips)
            self._seams.append((
                strips[strip],
                strips[strip - 1],
                strips[east],
                1 << columns,  # the column that crosses the west seam
                2 << self._columns[east],  # where the one that crosses the east seam lands
            ))  # fmt: skip
        self.step = self._step_strips if len(strips) > 1 else self._steps[0]
        return strips

    def locate(self, x: int, y: int) -> "tuple[int, int, int]":
        strip = x // _STRIP_COLUMNS
        columns = self._columns[strip]
        lane = y // self._depth
        return strip, y % self._depth, lane * (columns + 2) + columns - x % _STRIP_COLUMNS

    def _step_strips(self) -> None:
        """Copy the cells beside each seam into the guards across it. Then step every strip."""
        for words, west_words, east_words, west_edge, west_guard in self._seams:
            if not self.wrap and words is self.strips[0]:
                west_edge = 0
            east_edge = 2 if self.wrap or words is not self.strips[-1] else 0
            here = 0
            for cells in words:
                if cells & west_edge:
                    west_words[here] |= 1
                if cells & east_edge:
                    east_words[here] |= west_guard
                here += 1  # noqa: SIM113 (`enumerate` allocates)
            breathe()
        for step in self._steps:
            step()
            breathe()

    def _make_step(self, strip: "list[int]", columns: int, lanes: int) -> "Callable[[], None]":
        pitch = columns + 2
        east_guards = _ones(lanes * pitch) // _ones(pitch)
        own_guards = east_guards if columns == self.width else 0

        def step(
            words: "list[int]" = strip,
            above: int = 0, cells: int = 0, below: int = 0, here: int = 0, ones: int = 0,
            twos: int = 0, pair_ones: int = 0, pair_twos: int = 0, west_ones: int = 0,
            west_twos: int = 0, east_ones: int = 0, east_twos: int = 0, odd: int = 0,
            carry: int = 0,
            guards: int = own_guards,  # the east guards, if the strip wraps onto itself
            east_edge: int = own_guards << 1,  # the cells that cross the east edge then
            across: int = columns,  # shift between a guard and the cell that it copies
            everywhere: int = east_guards * _ones(columns) << 1,
            lane: int = pitch,  # shift from one lane to the next
            span: int = pitch * (lanes - 1),  # shift from the first lane to the last
            upper_lanes: int = _ones(pitch * (lanes - 1)),  # all but the last
            crossing: int = _ones(pitch),  # what crosses the top or bottom edge
            world: World = self,
        ) -> None:  # fmt: skip
            decide = world._rule.decide
            if not world.wrap:
                guards = east_edge = crossing = 0
            # Each lane goes on in the next, and the last in the first.
            above = words[-1]
            above = (above & upper_lanes) << lane | above >> span & crossing
            cells = words.pop(0)  # now each word's place holds the row below it
            words.append(cells >> lane | (cells & crossing) << span)
            above |= (above & east_edge) << across | above >> across & guards
            cells |= (cells & east_edge) << across | cells >> across & guards
            for below in words:
                if guards:
                    below |= (below & east_edge) << across | below >> across & guards
                pair_ones = above ^ below
                pair_twos = above & below
                ones = pair_ones ^ cells
                twos = pair_ones & cells | pair_twos
                west_ones = ones >> 1
                west_twos = twos >> 1
                east_ones = ones << 1
                east_twos = twos << 1
                odd = west_ones ^ east_ones
                carry = west_ones & east_ones | odd & pair_ones
                if decide:
                    ones = odd ^ pair_ones
                    odd = west_twos ^ east_twos
                    twos = odd ^ pair_twos
                    fours = west_twos & east_twos | odd & pair_twos
                    words[here] = decide(
                        cells, ones, twos ^ carry, twos & carry ^ fours, twos & carry & fours,
                        everywhere,
                    )  # fmt: skip
                else:
                    words[here] = (
                        (west_twos ^ east_twos ^ pair_twos ^ carry)
                        & ((west_twos | east_twos) ^ (pair_twos | carry))
                        & (odd ^ pair_ones | cells)
                        & everywhere
                    )
                above = cells
                cells = below
                here += 1

        return step


def forget_word_world() -> None:
    """Free the heap that its code takes. Strips can hold a small world too, only more slowly."""
    global WordWorld
    WordWorld = StripWorld  # type: ignore[assignment, misc]
    Rule.apply = None  # type: ignore[assignment, method-assign]
