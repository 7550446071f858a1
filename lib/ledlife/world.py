"""What every world offers, whichever way `engine` packs its cells."""

from ledlife.rule import Rule, as_rule
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Strips = list[list[int]]
    Grid = tuple[int, int, bool]  # width, height, and whether the edges wrap
    # How one column of bytes in a frame gets its pixels: from which strip, shifted how far right
    # and then left, into which bits, from which byte of the frame on, and from which words.
    # With 16 or 24 bits, it is the two or three columns that a whole strip fills.
    Copy = tuple[int, int, int, int, int, range]

MAX_WORLD_SIDE = 512  # on a display; `create_world` has no limit
MAX_SEED = 0x3FFFFFFF  # of a soup
FOR_PROGRAMS = True  # what stands under this is left off a micro:bit that only plays the game


class World:
    """A rectangle of cells. `world[x, y]` is 0 or 1, counted from the top left.

    Its `rule` and `wrap` may change between steps.
    """

    engine = "bytecode"
    strip_columns: int  # each layout cuts a world into upright strips of at most this width

    def __init__(self, width: int, height: int, rule: "Rule | str", wrap: bool) -> None:
        self.width = width
        self.height = height
        self.rule = rule
        self.wrap = bool(wrap)
        # The whole state, as lists of words: equal strips mean equal pictures.
        self.strips = self.lay_out()

    if TYPE_CHECKING:  # each layout has its own
        step: Callable[[], None]  # advances one generation, and allocates nothing

        def lay_out(self) -> Strips:
            """Make `step`, and return the strips of an empty world."""

        def locate(self, x: int, y: int) -> tuple[int, int, int]:
            """Return the strip, the word in it and the bit in that, of a cell inside the world."""

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    @property
    def rule(self) -> Rule:
        return self._rule  # a step reads this itself, which saves it a call

    @rule.setter
    def rule(self, rule: "Rule | str") -> None:
        self._rule = as_rule(rule)

    def snapshot(self) -> "Strips":
        """Return a new copy of the state."""
        return [words[:] for words in self.strips]  # on a board, `list(words)` takes up to double

    def save(self, snapshot: "Strips") -> None:
        """Bring a snapshot up to date, without allocating."""
        self.copy_strips(self.strips, snapshot)

    def restore(self, snapshot: "Strips") -> None:
        self.copy_strips(snapshot, self.strips)

    def copy_strips(self, source: "Strips", target: "Strips") -> None:
        for strip in range(len(source)):
            old, new = source[strip], target[strip]
            for index in range(len(old)):
                new[index] = old[index]
            if strip:
                breathe()

    def render(self, copies: "list[Copy]", frame: bytearray, stride: int) -> None:
        """Copy cells into a frame whose rows are `stride` bytes apart, a column at a time."""
        for strip, right, left, mask, byte, indices in copies:
            words = self.strips[strip]
            if FOR_PROGRAMS and mask > 0xFF:
                _render_strip(words, mask, frame, byte, stride)
            elif mask == 0xFF and not left:
                for index in indices:
                    frame[byte] = words[index] >> right & 0xFF
                    byte += stride
            else:
                others, wanted = ~mask, mask >> left
                for index in indices:
                    frame[byte] = frame[byte] & others | (words[index] >> right & wanted) << left
                    byte += stride

    def clear(self) -> None:
        for words in self.strips:
            for index in range(len(words)):
                words[index] = 0
            breathe()

    def is_dead(self) -> bool:
        """Is it empty, and bound to stay so?"""
        for words in self.strips:
            if any(words):
                return False
        return 0 not in self.rule.births

    def population(self) -> int:
        count = 0
        for words in self.strips:
            for word in words:
                if word:
                    breathe()
                while word:
                    word &= word - 1  # drops the lowest set bit
                    count += 1
        return count

    if FOR_PROGRAMS:

        def whole_strips(self) -> "list[Copy]":
            """Return copies for the first strips that fill whole bytes in a frame of this size.

            Only a large panel needs their speed.
            """
            copies: list[Copy] = []
            for x in range(0, self.width, self.strip_columns):
                columns = min(self.strip_columns, self.width - x)
                if columns in (16, 24):
                    copies.append(
                        (len(copies), 0, 0, (1 << columns) - 1, x // 8, range(self.height))
                    )
            return copies

        def _find(self, cell: "tuple[int, int]") -> "tuple[int, int, int]":
            if not isinstance(cell, (tuple, list)):
                raise TypeError("write world[x, y]")
            x, y = cell
            require_whole(x, y)
            if not self.contains(x, y):
                raise IndexError(f"x is 0 to {self.width - 1}, y is 0 to {self.height - 1}")
            return self.locate(x, y)

        def __getitem__(self, cell: "tuple[int, int]") -> int:
            strip, index, bit = self._find(cell)
            return self.strips[strip][index] >> bit & 1

        def __setitem__(self, cell: "tuple[int, int]", alive: int) -> None:
            strip, index, bit = self._find(cell)
            words = self.strips[strip]
            words[index] = words[index] | 1 << bit if alive else words[index] & ~(1 << bit)

        def __iter__(self) -> "Iterator[tuple[int, int]]":
            return iter(self.cells())

        def cells(self) -> "list[tuple[int, int]]":
            """Return each live cell as `(x, y)`, in reading order."""
            from ledlife.life.blocks import live_cells

            return live_cells(self)

        def copy(self) -> "World":
            twin = type(self)(self.width, self.height, self.rule, self.wrap)
            twin.restore(self.strips)
            return twin

        def place(self, other: "World", x: int, y: int) -> None:
            """Add another world's live cells, with its top left corner at `x`, `y`.

            What passes an edge comes in on the far side if the edges wrap, and is left out if not.
            """
            from ledlife.life.blocks import place

            if not isinstance(other, World):
                raise TypeError("place takes a world, such as kit.load() returns")
            place(self, self.copy() if other is self else other, x, y)

        # For a desktop's `copy` and `pickle`, which would otherwise share this world's `step`.
        def __reduce__(self) -> "tuple[object, ...]":
            return type(self), (self.width, self.height, self.rule, self.wrap), self.snapshot()

        def __setstate__(self, strips: "Strips") -> None:
            self.restore(strips)


if FOR_PROGRAMS:
    import struct

    def _render_strip(
        words: "list[int]", mask: int, frame: bytearray, byte: int, stride: int
    ) -> None:
        """The cells of a word lie between two guard bits."""
        pack_into = struct.pack_into
        if mask == 0xFFFF:
            for word in words:
                pack_into(">H", frame, byte, word >> 1)
                byte += stride
        else:
            for word in words:
                pack_into(">BH", frame, byte, word >> 17, word >> 1 & 0xFFFF)
                byte += stride

    def require_whole(x: object, y: object) -> None:
        if not (isinstance(x, int) and isinstance(y, int)):
            raise TypeError("x and y are whole numbers: divide with //")
