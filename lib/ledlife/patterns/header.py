"""What a pattern file says about itself, apart from its cells."""

from ledlife.patterns.marks import (
    DIGITS,
    PAIR_MARKS,
    RUN_MARKS,
    is_made_of,
    parse_pair,
    quote,
    squeeze,
)
from ledlife.patterns.remarks import LIFE_RULE, OTHER_RULE, rule_spoken_of
from ledlife.rule import LIFE, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_R_LINE = b"#r=:bs/0123456789"  # the marks of the first word, in "#R 23/36" or "#R23/36"
_VIEWER_KEYS = b"h", b"v", b"skip", b"fps"  # in a header: where to scroll, and how fast to play


def find_size(line: bytes) -> "tuple[bytes, tuple[int, int], bytes] | None":
    """Return the "x=3,y=3" in a squeezed line, between what is before it and what is after."""
    sides = line.rsplit(b"x=", 1)
    if len(sides) == 2 and b"y=" in sides[1]:
        width, rest = sides[1].split(b"y=", 1)
        width, after = width.rstrip(b",;"), rest.lstrip(DIGITS)
        if width.isdigit() and after != rest:
            return sides[0], (int(width), int(rest[: len(rest) - len(after)])), after
    return None


def find_caption(line: bytes) -> "tuple[bytes, int] | None":
    """Return the rule and the population in a squeezed line that `ledlife run` puts on top."""
    parts = line.lstrip(b"!").split(b",population")
    if len(parts) == 2 and parts[0][:10] == b"generation" and b"," in parts[0]:
        population = parts[1].split(b",")[0]
        if population.isdigit():
            return parts[0].split(b",", 1)[-1], int(population)
    return None


def _is_damaged_caption(line: bytes) -> bool:
    has_parts = line.lstrip(b"!")[:10] == b"generation" and b"population" in line and b"/" in line
    return has_parts and b"," in line and not find_caption(line)


class Header:
    def __init__(self, spell_rule: "Callable[[str], str]" = spell) -> None:
        """`spell_rule` may know more spellings than a board does."""
        self.rule = LIFE
        self.has_rule = False  # until the file gives one
        self.grid: tuple[int, int, bool] | None = None  # width, height, wrap
        self.corner: tuple[int, int] | None = None  # of the RLE's box, from the grid's middle
        self.size = 0, 0  # as an RLE declares it, or of a whole picture
        self.states = b""  # "history" or "super", if Golly marked the cells with more states
        self._spell_rule = spell_rule
        self._offered: tuple[int, bytes] | None = None  # a line's number, and the rule it names
        self._spoken: dict[int, int] = {}  # for Life and for other rules, a line that speaks of it
        self._prose, self._prose_number = b"", 0  # the latest remark, of which more may come

    def read_fields(self, fields: bytes) -> None:
        """Take in what follows the size in an RLE's squeezed header."""
        kept = []
        for field in fields.replace(b";rule", b",rule").split(b","):
            key, value = (field + b"=").split(b"=")[:2]
            if not (key in _VIEWER_KEYS and is_made_of(value, PAIR_MARKS)):
                kept.append(field)
        rest = b",".join(kept).strip(b",")
        may_be_a_slip = rest[4:5].isdigit() or (rest[4:5] == b"b" and b"s" not in rest)  # for "="
        if rest[:4] == b"rule" and not may_be_a_slip:
            self.read_rule(_after_key(rest))
        elif rest[:2] == b"r=" or (len(rest) > 3 and b"=" not in rest and fields[:1] in b",(b"):
            self.read_rule(rest.split(b"r=")[-1])
        elif _bare_rule(b"-" + rest, spell) != b"-" or rule_spoken_of(rest) == OTHER_RULE:
            raise ValueError(f"its header has {quote(rest)}: write x = 3, y = 3, rule = B3/S23")

    def read_remark(self, text: bytes, number: int) -> None:
        """Take in a line that holds no cells, for what it says of the rule or the place."""
        line = squeeze(text)
        if line[:10] == b"#cxrlepos=":
            self.corner = parse_pair(line[10:].split(b"g")[0])
        elif _is_damaged_caption(line):
            raise ValueError("it is not as ledlife run wrote it: generation, rule, population")
        elif line == b"#n":  # Life 1.05's "normal rules"
            self._offered = self._offered or (number, b"life")
        elif rule := _named_rule(text, line):
            try:
                read = _parse_rule(rule, spell)
            except ValueError:
                read = None
            if read and (line[:2] == b"#r" or line[:1] not in b"#!"):
                self.read_rule(rule)
            else:  # a comment, or words such as "#R pentomino": a header's rule wins over them
                self._offered = number, rule
        else:
            self._read_prose(text, number)

    def _read_prose(self, text: bytes, number: int) -> None:
        """Judge the remark before this one. A long line comes in pieces, cut even within a word."""
        earlier = self._prose
        if number == self._prose_number:
            words = earlier.split(b" ")
            earlier, text = b" ".join(words[:-1]), b" ".join(words[-8:])[-256:] + text
        if earlier and not self.has_rule:
            rule = rule_spoken_of(earlier)
            self._spoken[rule] = self._spoken.get(rule, self._prose_number)
        self._prose, self._prose_number = text, number

    def read_rule(self, text: bytes) -> None:
        """Take in a squeezed rule and any grid, such as b3/s23:t40,30."""
        rule, states, grid = _parse_rule(text, self._spell_rule)
        if self.has_rule and (rule != self.rule or (grid and self.grid and grid != self.grid)):
            raise ValueError(f"its rule {quote(text)} is not the one that it gave before")
        self.rule, self.states, self.grid = rule, states or self.states, grid or self.grid
        self.has_rule = True

    def settle_rule(self) -> None:
        """Call this after the last line. Life is assumed only if no line speaks of another rule."""
        if self.has_rule:
            return
        self._read_prose(b"", -1)
        if self._offered:
            try:
                self.read_rule(self._offered[1])
            except ValueError as error:
                raise ValueError(f"line {self._offered[0]}: {error}")
        elif number := self._spoken.get(OTHER_RULE):
            raise ValueError(
                f"line {number} speaks of a rule: give it a comment of its own, as Rule: B../S.."
            )
        else:
            self.has_rule = LIFE_RULE in self._spoken


def _named_rule(text: bytes, line: bytes) -> bytes:
    """Return the rule in "#R 23/36", "Rule: B36/S23" or "#C rule = B36/S23", or else nothing."""
    words = text.lower().split()
    if line[:2] == b"#r" and line[:5] != b"#rule":
        is_place = len(words) == 3 and is_made_of(line[2:], PAIR_MARKS)  # XLife's "#R -3 -1"
        rule = line[3:] if words[0][2:3] in (b"=", b":") else line[2:]
        return rule if not is_place and is_made_of(words[0], _R_LINE) else b""
    line = (line[2:] if words[:1] in ([b"#c"], [b"#d"]) else line).lstrip(b"!,")
    is_named = line[:5] in (b"#rule", b"rule=", b"rule:")
    return _after_key(line.lstrip(b"#")) if is_named else b""


def _after_key(field: bytes) -> bytes:
    """Return what follows "rule=", "rules:" or the like."""
    rest = field[5:] if field[4:6] in (b"s=", b"s:") else field[4:]
    return rest[1:] if rest[:1] in b"=:" else rest


def _bare_rule(text: bytes, spell_rule: "Callable[[str], str]") -> bytes:
    """Take off quotes, and a remark that is the rule's name or else can be no part of the rule."""
    for opener in (b"(", b"#", b";", b"//"):
        rule, remark = (text.split(opener, 1) + [b""])[:2]
        is_words = remark[:2].isalpha() and len(remark.strip(RUN_MARKS + b"!")) > 1
        is_half = rule[:1] in b"bs" and rule[1:].isdigit()
        is_apart = is_words and not is_half and not set(remark) & set(DIGITS)
        is_its_name = len(rule) > 1 and _is_same_rule(rule, remark.rstrip(b")"), spell_rule)
        if rule and (is_apart or is_its_name):
            text = rule
    while len(text) > 2 and text[:1] + text[-1:] in (b'""', b"''", b"**", b"()"):
        text = text[1:-1]
    # After any other rule, a stop may stand for a digit.
    return text[:-1] if text in (b"b3/s23.", b"b3/s23;") else text.rstrip(b",")


def _is_same_rule(rule: bytes, name: bytes, spell_rule: "Callable[[str], str]") -> bool:
    try:
        return spell_rule(str(name, "utf-8")) == spell_rule(str(rule.split(b":")[0], "utf-8"))
    except ValueError:
        return False


def _parse_rule(
    text: bytes, spell_rule: "Callable[[str], str]"
) -> "tuple[str, bytes, tuple[int, int, bool] | None]":
    name, grid = (_bare_rule(text, spell_rule).split(b":", 1) + [b""])[:2]
    states = b"".join(ending for ending in (b"history", b"super") if name.endswith(ending))
    try:
        rule = spell_rule(str(name[: len(name) - len(states)], "utf-8"))
    except ValueError:
        raise ValueError(f"its rule {quote(name)} is not a two-state B/S rule, such as B3/S23")
    if grid[:1] in b"tp" and not grid[1:].strip(b"0,"):  # with no sides, it is the plane
        return rule, states, None
    sides = [int(side) if side.isdigit() else 0 for side in grid[1:].split(b",")]
    if 0 in sides or len(sides) > 2 or grid[:1] not in b"tp":
        raise ValueError(f"its grid {quote(grid)} is not :Tw,h or :Pw,h, from 1 up")
    return rule, states, (sides[0], sides[-1], grid[:1] == b"t")
