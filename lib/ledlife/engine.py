"""Life with one bit a cell, where one `&`, `|` or `^` works on a whole row of cells at once.

A board keeps an integer of up to 30 bits in a machine word. Anything larger is built on the heap,
and collecting that garbage makes the LEDs flicker. So no value here, even for a moment, passes 30
bits. In both layouts the leftmost cell is the highest bit: a word in binary reads like its picture.

`WordWorld` holds a small world, such as 5x5, in a single word, top row first:

    . # .
    . . #     ->    0b010_001_111
    # # #

`StripWorld` cuts any other into upright strips of at most 28 columns, with a word for each row:

     columns 0..27    columns 28..55   56..63
    +--------------+ +--------------+ +-----+
    | strips[0][0] | | strips[1][0] | | ... |    row 0
    | strips[0][1] | | strips[1][1] | | ... |    row 1

A narrow strip is folded into lanes, with a gap of one bit between them. The rows above and below
are then still the word before and the word after. This is 8x8:

    strips[0][0] = row 4, gap, row 0
    strips[0][1] = row 5, gap, row 1    and so on

Neighbours are counted as a circuit would count them. Shifting a word by one bit lines each cell up
with its west or east neighbour. Adding west, self and east gives a row sum of two binary digits: a
word of `ones` and a word of `twos`. `Rule.apply` adds the sums above, beside and below for any
rule. B3/S23 has a shorter way, because

    neighbours = ones + 2 * (above_twos + beside_twos + below_twos + carry)

is 2 or 3 when exactly one of the four terms in brackets is set. Then the cell is alive next if
`ones` makes it 3, or if it is alive now. Both layouts spell that out, since a call costs as much.
"""

from ledlife.rule import LIFE, Rule
from ledlife.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.world import Strips

    Words = list[int]
    Plan = tuple[list[tuple[Words, Words, Words, Words, int, int, int, int]], Strips]

_WORD_BITS = 30
_STRIP_COLUMNS = 28


def create_world(width: int, height: int, rule: str = LIFE, wrap: bool = True) -> World:
    """Return an empty world, whose edges either wrap around or are dead."""
    if width < 1 or height < 1:
        raise ValueError("a world is at least 1x1")
    fits_a_word = width * (height + 1) <= _WORD_BITS  # stepping shifts it up by a row
    return (WordWorld if fits_a_word else StripWorld)(width, height, Rule(rule), wrap)


def storage_bytes(width: int, height: int, copies: int) -> int:
    """Return about how much of a board's heap a world and its snapshots take."""
    strips = (width - 1) // _STRIP_COLUMNS + 1
    return (strips * copies + 3) * (4 * height + 48)  # 3 more lists serve all strips


def _ones(count: int) -> int:
    return (1 << count) - 1


class WordWorld(World):
    """All cells in one word."""

    def _lay_out(self) -> "Strips":
        width = self.width
        word = [0]
        everywhere = _ones(width * self.height)
        east_column = everywhere // _ones(width)
        self._geometry = (
            word,
            everywhere,
            everywhere ^ east_column << width - 1,  # all but the west column
            east_column if self.wrap else 0,  # the cells that cross the east edge
            _ones(width) if self.wrap else 0,  # the cells that cross the bottom edge
            width - 1,  # shift from the east column to the west
            width,  # shift from one row to the next
            width * (self.height - self.wrap),  # shift from the top row to the bottom, or off it
        )
        return [word]

    def locate(self, x: int, y: int) -> "tuple[int, int, int]":
        return 0, 0, (self.height - y) * self.width - x - 1

    def step(self) -> None:
        word, everywhere, not_west, east_edge, bottom_edge, across, row, down = self._geometry
        cells = word[0]
        west = cells >> 1 & not_west | (cells & east_edge) << across
        east = (cells & not_west) << 1 | cells >> across & east_edge
        beside_ones = west ^ east
        beside_twos = west & east
        ones = beside_ones ^ cells
        twos = beside_ones & cells | beside_twos
        above_ones = ones >> row | (ones & bottom_edge) << down
        above_twos = twos >> row | (twos & bottom_edge) << down
        below_ones = ones << row | ones >> down
        below_twos = twos << row | twos >> down
        if self.rule.is_life:
            odd = above_ones ^ below_ones
            carry = above_ones & below_ones | odd & beside_ones
            word[0] = (
                (above_twos ^ below_twos ^ beside_twos ^ carry)  # one or three of the four terms,
                & ((above_twos | below_twos) ^ (beside_twos | carry))  # but not three
                & (odd ^ beside_ones | cells)
                & everywhere
            )
        else:
            word[0] = self.rule.apply(
                cells, above_ones, above_twos, beside_ones, beside_twos, below_ones, below_twos,
                everywhere,
            )  # fmt: skip


class StripWorld(World):
    """Strips of words, in two copies: a step reads one and writes the other."""

    def _lay_out(self) -> "Strips":
        width = self.width
        lanes = max(1, _WORD_BITS // (width + 1))
        while self.height % lanes:
            lanes -= 1
        self._lanes = lanes
        self._depth = depth = self.height // lanes
        self._columns = [min(_STRIP_COLUMNS, width - x) for x in range(0, width, _STRIP_COLUMNS)]
        span = (width + 1) * (lanes - 1)  # shift from the first lane to the last
        self._fold = span and (width + 1, span, _ones(span), _ones(width) if self.wrap else 0)
        # Two spare words end each strip. They are the dead rows past the edges or, while a folded
        # strip is stepped, the rows above and below its lanes.
        above, below = (depth - 1, 0) if self.wrap and lanes == 1 else (-1, -2)
        self._visits = [above] + list(range(depth)) + [below]
        strips = [[0] * (depth + 2) for _ in self._columns]
        twins = [list(words) for words in strips]
        self._plan = self._plan_step(strips, twins)
        self._plan_back = self._plan_step(twins, strips)
        return strips

    def _plan_step(self, source: "Strips", target: "Strips") -> "Plan":
        """Work out, once, all that a step from `source` to `target` needs for each strip."""
        nothing = [0] * len(source[0])
        jobs = []
        for strip, columns in enumerate(self._columns):
            east = (strip + 1) % len(source)
            east_column = _ones(self._lanes * (columns + 1)) // _ones(columns + 1)
            jobs.append((
                source[strip],
                source[strip - 1] if self.wrap or strip else nothing,
                source[east] if self.wrap or east else nothing,
                target[strip],
                east_column * _ones(columns),  # every cell
                east_column,
                columns - 1,  # shift from the east column to the west
                self._columns[east] - 1,  # the same, for the strip to the east
            ))  # fmt: skip
        return jobs, target

    def locate(self, x: int, y: int) -> "tuple[int, int, int]":
        strip = x // _STRIP_COLUMNS
        columns = self._columns[strip]
        lane = y // self._depth
        return strip, y % self._depth, lane * (columns + 1) + columns - 1 - x % _STRIP_COLUMNS

    def step(self) -> None:
        # The busiest variables come first, as the VM reaches its first sixteen soonest.
        above_ones = above_twos = beside_ones = beside_twos = below_ones = below_twos = 0
        below = west = east = pair_ones = pair_twos = odd = carry = index = 0
        row_ones = row_twos = cells = here = 0
        jobs, target = plan = self._plan
        fold = self._fold
        for words, west_words, east_words, output, everywhere, edge, across, east_across in jobs:
            if fold:  # each lane goes on in the next, and the last in the first
                lane, span, not_last_lane, crossing = fold
                words[-1] = (words[-3] & not_last_lane) << lane | words[-3] >> span & crossing
                words[-2] = words[0] >> lane | (words[0] & crossing) << span
            # A window of three rows slides down the strip, so that each row is summed once.
            started = full = life = False
            for index in self._visits:
                below = words[index]
                west = below >> 1 | (west_words[index] & edge) << across
                east = below << 1 | east_words[index] >> east_across & edge
                pair_ones = west ^ east
                pair_twos = west & east
                below_ones = pair_ones ^ below
                below_twos = pair_ones & below | pair_twos
                if life:
                    odd = above_ones ^ below_ones
                    carry = above_ones & below_ones | odd & beside_ones
                    output[here] = (
                        (above_twos ^ below_twos ^ beside_twos ^ carry)
                        & ((above_twos | below_twos) ^ (beside_twos | carry))
                        & (odd ^ beside_ones | cells)
                        & everywhere
                    )
                elif full:
                    output[here] = self.rule.apply(
                        cells, above_ones, above_twos, beside_ones, beside_twos, below_ones,
                        below_twos, everywhere,
                    )  # fmt: skip
                elif started:  # the next row fills the window
                    full = True
                    life = self.rule.is_life
                else:
                    started = True
                above_ones = row_ones
                above_twos = row_twos
                row_ones = below_ones
                row_twos = below_twos
                beside_ones = pair_ones
                beside_twos = pair_twos
                cells = below
                here = index
            if fold:
                words[-1] = words[-2] = 0
            elif east_words is not words:
                self.breathe()
        self.strips = target
        self._plan = self._plan_back
        self._plan_back = plan
