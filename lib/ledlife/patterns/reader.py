"""Reads RLE, plaintext, Life 1.05 and Life 1.06, on boards and on the desktop.

A file is read only if every line is explained: as the header, as cells that agree with it, as a
comment, or as prose that could not be cells. Anything else is refused, with its line.
"""

from ledlife.patterns.box import PatternError
from ledlife.patterns.header import Header, find_caption
from ledlife.patterns.marks import (
    PAIR_MARKS,
    ROW_MARKS,
    RUN_MARKS,
    TWO_WAYS,
    is_made_of,
    is_prose,
    marks_of,
    parse_pair,
    puts_rows_first,
    quote,
    squeeze,
)
from ledlife.patterns.pattern import Pattern
from ledlife.patterns.rle import Rle
from ledlife.patterns.rows import Rows
from ledlife.patterns.survey import is_header, is_label, survey, unquoted
from ledlife.rule import spell
from ledlife.system.lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import IO

NEEDED_BY = ("room",)


class TolerantPattern(Pattern):
    """A start from a file in any of these formats."""

    longest = 10**29

    def read_file(self, file: "IO[bytes]") -> None:
        self.begin(spell)
        try:
            self.read_lines(Lines(file))
        except ValueError as error:
            raise PatternError(self.with_line(error) + " (ledlife flash converts other formats)")

    def with_line(self, error: ValueError) -> str:
        return f"line {self.number}: {error}" if self.number else str(error)

    def begin(self, spell_rule: "Callable[[str], str]") -> None:
        self.header = Header(spell_rule)
        self.marks, self._first, self.heading = ROW_MARKS, 0, b""  # as `survey` gives them
        self.number = self.x = self.y = self.count = 0  # `number` is that of the line
        self.ended = self.has_cells = False
        self._numbers: set[int] = set()  # the first few that differ, from the pairs

    def read_lines(self, lines: "Iterable[tuple[bytes, bool]]") -> None:
        """Read up to any second pattern. `lines` is a `Lines`, or a list like it."""
        self.marks, self._first, self.heading = survey(lines)
        self._rle, self._rows = Rle(self), Rows(self)
        for number, text, starts in unquoted(lines, self._first):
            self.number = number
            if starts:
                line = squeeze(text)
                is_whole = self.ended if self.marks == RUN_MARKS else self.has_cells
                if is_whole and (is_label(line) or is_header(line)):
                    break
                read = self._start_line(text, line)
            read(text)
        # After a last line end, `lines` gives one more line, which is empty.
        is_line_ended, self.number = starts and not line, 0
        if self.marks == RUN_MARKS:
            self._rle.check_whole(is_line_ended)
        elif self.marks == ROW_MARKS:
            if not self.has_cells:
                raise ValueError("it is empty, or has no cells in a form that can be read")
            self.number = self._first
            self._rows.check_whole(is_line_ended)
        self.end()

    def end(self) -> None:
        digits = set("".join(map(str, self._numbers)))
        may_be_marks = len(self._numbers) == 1 or len(digits) == 1 or self._numbers == {0, 1}
        self.number = self._first
        if may_be_marks and self.heading[:1] != b"#":  # of a picture that is two cells wide
            raise ValueError(TWO_WAYS)
        self.number = 0
        self.header.settle_rule()
        self.rule, grid = self.header.rule, self.header.grid
        if grid:
            self.world_size, self.edges = grid[:2], "wrap" if grid[2] else "dead"

    def own_place(self, width: int, height: int) -> "tuple[int, int] | None":
        header, size = self.header, self.header.size
        if header.grid and header.grid[:2] == (width, height) and size[1]:  # as Golly places it
            x, y = header.corner or (-(size[0] // 2), -(size[1] // 2))
            return x + width // 2, y + height // 2
        return (0, 0) if size == (width, height) else None

    def _start_line(self, text: bytes, line: bytes) -> "Callable[[bytes], None]":
        """Return what is to read this line, which may come in pieces."""
        is_rle, is_inside = self.marks == RUN_MARKS, self.number >= self._first
        if self.heading and self.number <= self._first:
            if is_inside and (caption := find_caption(line)):
                self.header.read_rule(caption[0])
            return self._rle.read_header if is_inside and is_header(line) else self.read_remark
        if self.marks == ROW_MARKS and is_made_of(line, bytes(self.alive + ".", "utf-8")):
            self._rows.start_row(text)
            return self._rows.read_row
        may_end_rle = is_rle and not self.ended and (self.has_cells or is_header(self.heading))
        if line[:1] == b"#" or (line[:1] == b"!" and not may_end_rle):
            self._check_comment(text, line)
            return self.read_remark
        if line.lstrip(b",")[:5] in (b"rule=", b"rule:") and is_inside and not self.has_cells:
            self.header.read_fields(line)
            return self.read_remark
        if is_rle and is_inside:
            return self._rle.read_line
        if self.marks == PAIR_MARKS == marks_of(text):
            return lambda piece: self.add_pair(*parse_pair(piece))
        if self.marks == ROW_MARKS:
            self._rows.pass_over(text)
        return self.read_prose

    def _check_comment(self, text: bytes, line: bytes) -> None:
        """Its first mark may be a slip for a cell."""
        rest, is_hash = line[1:], line[:1] == b"#"
        if self.marks == RUN_MARKS:
            is_author = text.split()[0] == b"#O" and not (b"$" in rest or b"!" in rest)
            has_marks = is_made_of(rest, RUN_MARKS + b"!") and bool(rest.strip(b"!"))
            may_be_cells = has_marks and not (self.ended or is_author)
        elif self.marks == ROW_MARKS and line[:2] == b"#p" and not rest[1:2].isalpha():
            self._rows.start_block(text.strip()[1:].strip()[1:])
            return
        elif is_made_of(rest, self.marks):
            is_ruler = not rest.strip(b"#-" if is_hash else b"#*-.")
            may_be_cells = not is_ruler or (is_hash and self.has_cells)
            self.ended = self.has_cells  # so it is no row, unless one follows
        else:  # or it may be a #P line
            is_tagged = not is_hash or rest[:1] in b"cdno"
            may_be_cells = not is_tagged and is_made_of(rest[1:], b"p" + PAIR_MARKS)
        if may_be_cells:
            raise ValueError("it may be cells, or a comment")
        self._rows.pass_comment()
        if is_made_of(line, b"#") and self.heading[:1] != b"#":  # a ruler, or a row of live cells
            self._rows.undotted = bytes(set(self._rows.undotted + b"#"))

    def read_remark(self, text: bytes) -> None:
        if text.strip():
            if self.marks == PAIR_MARKS and not self.has_cells and puts_rows_first(text):
                raise ValueError("it gives the row first: write x and then y")
            self.header.read_remark(text, self.number)

    def read_prose(self, text: bytes) -> None:
        may_be_a_place = self.heading == b"#life1.05" and not is_prose(text, PAIR_MARKS)
        if may_be_a_place or not is_prose(text, self.marks):
            raise ValueError(f"{quote(text)} may be cells, but does not fit the other lines")
        self.ended = self.ended or (self.has_cells and bool(text.strip()))
        self.read_remark(text)

    def start_cells(self) -> None:
        if self.ended:
            raise ValueError("it has more cells, after text that is no cells")
        self.has_cells, self._first = True, self._first or self.number

    def add_pair(self, x: int, y: int) -> None:
        self.start_cells()
        if len(self._numbers) < 5:
            self._numbers.update((x, y))
        self.add_run(x, y, 1)
