"""Reads RLE, plaintext, Life 1.05 and Life 1.06, on boards and on the desktop.

A file is read only if every line is explained: as the header, as cells that agree with it, as a
comment, or as prose that could not be cells. Anything else is refused, with its line.
"""

# First, since it needs the most heap to compile, and the others do not yet hold any.
from ledlife.patterns.survey import MARKS, PAIRS, PICTURE, RLE, Survey, is_label, kind_of, unquoted

# isort: split
from ledlife.patterns.box import PatternError
from ledlife.patterns.header import Header, find_caption, find_size
from ledlife.patterns.marks import (
    DIGITS,
    PAIR_MARKS,
    RUN_MARKS,
    is_made_of,
    is_prose,
    is_runs,
    parse_pair,
    puts_rows_first,
    quote,
    squeeze,
)
from ledlife.patterns.pattern import Pattern
from ledlife.patterns.runs import CUT_SHORT
from ledlife.rule import spell
from ledlife.system.lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import IO

NEEDED_BY = ("room",)

# The live marks and the dead ones in RLE. Of Golly's extra states the odd are alive, but the sixth,
# F, kills its neighbours, and so no B/S rule can play it.
_STATES = {
    b"": ("oaxyz*", "b."),
    b"history": ("aceo*", "bd."),
    b"super": ("acegikmoqsuw*", "bdhjlnprtvx."),
}


class TolerantPattern(Pattern):
    """A start from a file in any of these formats."""

    longest = 10**29

    def read_file(self, file: "IO[bytes]") -> None:
        self.read_lines(Lines(file), spell)

    def read_lines(
        self, lines: "Iterable[tuple[bytes, bool]]", spell_rule: "Callable[[str], str]"
    ) -> None:
        """Read up to any second pattern. `lines` is a `Lines`, or a list like it."""
        self.header = Header(spell_rule)
        self.size = 0, 0
        self.x = self.y = self.count = 0
        self.ended = self._has_cells = False
        self._number = self._margin = self._row = self._reach = self._drawn = 0
        self._indent: bytes | None = None
        self._title = b""  # what stands in front of an RLE's header
        self._used = b""  # the marks that an RLE has had so far
        self._last_row = 0  # the number of its line
        self._row_above: tuple[int, int] | None = None  # number and length of a line of no words
        try:
            self._survey = Survey(lines)
            for number, text, starts in unquoted(lines, self._survey.first):
                self._number = number
                if starts:
                    line = squeeze(text)
                    if self._starts_another(line):
                        break
                    read = self._start_line(text, line)
                read(text)
            self._number = 0
            # After a last line end, `lines` gives one more line, which is empty.
            self._check_whole(is_line_ended=starts and not line)
            self.header.settle_rule()
        except ValueError as error:
            raise PatternError(f"line {self._number}: {error}" if self._number else str(error))
        self.rule, grid = self.header.rule, self.header.grid
        if grid:
            self.world_size, self.edges = grid[:2], "wrap" if grid[2] else "dead"

    def own_place(self, width: int, height: int) -> "tuple[int, int] | None":
        header = self.header
        size = header.size
        if header.grid and header.grid[:2] == (width, height) and size[1]:  # as Golly places it
            x, y = header.corner or (-(size[0] // 2), -(size[1] // 2))
            return x + width // 2, y + height // 2
        return (0, 0) if size == (width, height) else None

    def _starts_another(self, line: bytes) -> bool:
        is_rle_open = self._survey.format == RLE and not self.ended
        if is_rle_open or not self._has_cells:
            return False
        return is_label(line) or (line[:1] not in b"#!" and bool(find_size(line)))

    def _start_line(self, text: bytes, line: bytes) -> "Callable[[bytes], None]":
        """Return what is to read this line, which may come in pieces."""
        survey = self._survey
        is_titled = survey.has_header or survey.label
        if self._number == survey.first and is_titled:
            return self._read_heading
        if self._number < survey.first:
            if is_titled:
                return self._read_remark
            is_comment = line[:1] in (b"#", b"!")
            return self._start_comment(text, line) if is_comment else self._read_prose
        if not line:
            if self._has_cells and survey.label != b"#life1.05":
                self._row += 1  # in plaintext it is a dead row
            # It may be only the first piece of a long line.
            return self._read_rle if survey.format == RLE else self._read_prose
        is_hash_row = survey.alive == "#" and is_made_of(line, b"#.")
        is_rle_open = survey.format == RLE and not self.ended
        is_bang = is_rle_open and (survey.has_header or self._has_cells) and line[:1] == b"!"
        if line[:1] in b"#!" and not (is_hash_row or is_bang):
            return self._start_comment(text, line)
        if line.lstrip(b",")[:5] in (b"rule=", b"rule:") and not self._has_cells:
            self.header.read_fields(line)
            return self._read_remark
        if survey.format == RLE:
            self._check_margin(line)
            return self._read_rle
        if is_hash_row or kind_of(text, line) == survey.format:
            if self.ended:
                raise ValueError("it has more cells, after text that is no cells")
            self._has_cells = True
            return self._read_pair if survey.format == PAIRS else self._start_row(text)
        self.ended = self._has_cells
        return self._read_prose

    def _read_heading(self, text: bytes) -> None:
        line = squeeze(text)
        if self._survey.has_header and line:
            self._title, size, fields = find_size(line) or (self._title, self.size, line)
            self.size = self.header.size = size
            self.header.read_fields(fields)
        elif caption := find_caption(line):
            self.header.read_rule(caption[0])
        self._read_remark(text)

    def _start_comment(self, text: bytes, line: bytes) -> "Callable[[bytes], None]":
        kind, rest = self._survey.format, line[1:]
        ruler = b"#-" if line[:1] == b"#" else b"#*-"
        if kind == PICTURE and rest[:1] == b"p" and not rest[1:2].isalpha() and line[:1] == b"#":
            self._margin, self._row = parse_pair(text.strip()[1:].strip()[1:])  # the next block's
        elif kind == RLE:
            is_author = text.split()[0] == b"#O" and not is_runs(rest)
            may_be_runs = is_made_of(rest, RUN_MARKS + b"!") and rest.strip(b"!")
            if may_be_runs and not (self.ended or is_author):
                raise ValueError("it may be cells, or a comment")
        elif is_made_of(rest, MARKS[kind]) and (self._has_cells or rest.strip(ruler)):
            raise ValueError("it may be cells, or a comment")
        elif (
            line[:1] == b"#" and rest[:1] not in b"cdno" and is_made_of(rest[1:], b"p" + PAIR_MARKS)
        ):
            raise ValueError("it may be a #P line, or a comment")
        return self._read_remark

    def _read_remark(self, text: bytes) -> None:
        if text.strip():
            if self._survey.format == PAIRS and not self._has_cells and puts_rows_first(text):
                raise ValueError("it gives the row first: write x and then y")
            self.header.read_remark(text, self._number)

    def _read_prose(self, text: bytes) -> None:
        survey = self._survey
        may_be_a_place = survey.label == b"#life1.05" and not is_prose(text, PAIR_MARKS)
        if may_be_a_place or not is_prose(text, MARKS[survey.format]) or self._is_row_below(text):
            raise ValueError(f"{quote(text)} may be cells, but does not fit the other lines")
        word = text.strip().lower()
        if not self._has_cells and word.isalpha() and not set(word) & set(b"aeiouy"):
            self._row_above = self._number, len(word)
        self._read_remark(text)

    def _is_row_below(self, text: bytes) -> bool:
        """Letters that touch a picture and are as wide as it are a row, unless they are a name."""
        word = text.strip()
        is_name = word[:1].isupper() and word[1:].islower()
        fits = self._number == self._last_row + 1 and len(word) == self._reach
        return fits and word.isalpha() and not is_name

    def _read_pair(self, text: bytes) -> None:
        x, y = parse_pair(text)
        self.add_run(x, y, 1)

    def _start_row(self, text: bytes) -> "Callable[[bytes], None]":
        self.alive, self.dead = self._survey.alive, self._survey.dead
        self.x, self.y = self._margin, self._row
        self._row += 1
        self._last_row = self._number
        # Where spaces are dead cells, only tabs can be an indent.
        indent = text[: len(text) - len(text.lstrip(b" \t" if self.dead == "." else b"\t"))]
        # Text that was copied from its first mark has lost the indent of line 1.
        follows_line_1 = self._number == 2 and self._row == 2
        is_copied = follows_line_1 and not self._indent and indent != b" "  # one may be a cell
        if self._indent not in (None, indent) and not (is_copied and self.dead == "."):
            raise ValueError("its rows are not indented alike: use . for each dead cell")
        self._indent = indent
        return self._read_row

    def _read_row(self, text: bytes) -> None:
        row = text[len(self._indent or b"") if self.x == self._margin else 0 :].rstrip()
        if stray := row.lower().strip(bytes(self.alive + self.dead, "utf-8")):
            raise ValueError(f"{repr(stray[:1])[1:]} is not a cell: use . and O, with no gaps")
        self.read_runs(text)
        self._drawn += len(row) - row.count(bytes(self.dead, "utf-8"))
        self._reach = max(self._reach, self.x)
        self.header.size = self._reach, self._row

    def _read_rle(self, text: bytes) -> None:
        if text.strip() and not self.ended:
            self._has_cells = True
            self.alive, self.dead = _STATES[self.header.states]
            text = text.strip()
            end = text.find(b"!") + 1 or len(text)
            runs, text = text[:end], text[end:]
            self._check_marks(runs)
            for index, row in enumerate(runs.split(b"$")):
                self.read_runs(b"$" + row if index else row)
                self._reach = max(self._reach, self.x)
        if is_runs(squeeze(text).lstrip(b"!")):
            raise ValueError("there are more cells after the '!'")
        self._read_remark(text)

    def _check_margin(self, line: bytes) -> None:
        """Refuse a bullet that the header has too, since it could pass for cells."""
        mark = self._title.strip(DIGITS)
        if mark and not self._has_cells and line.lstrip(DIGITS).startswith(mark):
            raise ValueError(f"it starts with {quote(mark)}, like the header's line")

    def _check_marks(self, runs: bytes) -> None:
        """Refuse an RLE that changes its marks on the way, since one of them is then no cell."""
        used = self._used = bytes(set(self._used + runs.lower()))
        if self.header.states:
            if b"f" in used or b"p" in runs:  # "pA" is one state, and not two
                raise ValueError("it has a state, F or one past X, that no two-state rule can play")
            return
        for marks in ((b"b", b"."), (b"o", b"a", b"*")):
            found = [quote(mark) for mark in marks if mark in used]
            if len(found) > 1:
                raise ValueError(f"it has both {found[0]} and {found[1]}: use b and o")

    def _check_whole(self, is_line_ended: bool) -> None:
        survey = self._survey
        if survey.format == RLE and not self.ended:
            # With no "!", the last row must be there, and some row must reach the declared width.
            width, height = self.size
            rows = max(self.y, self.top + self.height)
            is_short = self._reach < width or rows < (height or max(2, self.y + 1))
            if self.count or is_short or not is_line_ended:
                raise ValueError(CUT_SHORT)
        elif survey.format == PICTURE:
            if not self._has_cells:
                raise ValueError("it is empty, or has only comments or prose")
            if self._row_above == (survey.first - 1, self._reach):
                raise ValueError(f"line {survey.first - 1} may be a row, but has other marks")
            caption = find_caption(survey.label)
            if caption and caption[1] != self._drawn:
                raise ValueError(
                    f"line {survey.first}: its population is {self._drawn}, not {caption[1]}"
                )
            is_one_mark = self._drawn == 1 and self.header.size == (1, 1)
            if is_one_mark and not (is_line_ended or survey.label):
                raise ValueError("it is cut short")  # a lone x or # may be the start of a header


class TolerantReader(TolerantPattern):
    """For the desktop: calls `on_run(x, y, length)` for each live run, and fills no world.

    Afterwards `left`, `top`, `width` and `height` box the live cells, in the coordinates of those
    calls, and `header` has the rule and the grid.
    """

    def __init__(
        self,
        lines: "Iterable[tuple[bytes, bool]]",
        on_run: "Callable[[int, int, int], object]",
        spell_rule: "Callable[[str], str]" = spell,
    ) -> None:
        self.population = 0
        self._on_run = on_run
        self.read_lines(lines, spell_rule)

    def add_run(self, x: int, y: int, length: int) -> None:
        self.include(x, y, length)
        self.population += length
        self._on_run(x, y, length)
