"""What a pattern file says about itself, apart from its cells. All text is in lower case."""

from ledlife.rule import LIFE, spell

# The formats, in rising order of how sure their marks are.
PAIRS = 3  # Life 1.06
PICTURE = 4  # plaintext or Life 1.05
RLE = 5

# Forums and chats add the first four. Then come DOS's end of file and two invisible spaces.
_PASTED = b"[code] [/code] ` > \x1a \xe2\x80\x8b \xef\xbb\xbf".split()


def tidy(text: bytes) -> bytes:
    text = text.lower()
    for mark in _PASTED:
        text = text.replace(mark, b"")
    return text


def quote(text: bytes) -> str:
    """Return text from a file in a form that is safe to print."""
    return repr(text[:30])[1:]


def parse_pair(text: bytes) -> "tuple[int, int]":
    try:
        x, y = text.replace(b",", b" ").split()
        return int(x), int(y)
    except ValueError:
        raise ValueError("two whole numbers were expected, not " + quote(text))


class Header:
    def __init__(self) -> None:
        self.format = 0
        self.first = self.last = 0  # the numbers of the lines that hold the cells
        self.alive, self.dead = "oaxyz*", "b."  # the marks of cells, here RLE's
        self.rule = LIFE
        self.grid: tuple[int, int, bool] | None = None  # width, height, wrap
        self.corner: tuple[int, int] | None = None  # of the RLE's box, from the grid's middle
        self.size = 0, 0  # as an RLE declares it, or of a whole picture
        self.label = b""  # such as "#life1.05"

    def read_size(self, line: bytes) -> bool:
        """Take in an RLE's "x=3,y=3", wherever it is in a line. Return False if it is not there."""
        sides = line.split(b"x=")[-1].split(b"y=")
        try:
            self.size = int(sides[0].strip(b",")), int(sides[1].split(b",")[0].split(b"r")[0])
        except (ValueError, IndexError):
            return False
        self.format = RLE
        return True

    def read_rule(self, text: bytes) -> None:
        """Take in a rule and any grid, such as b3/s23:t40,30."""
        rule, grid = (text + b":").split(b":")[:2]
        rule = rule.split(b",")[0]
        plain = rule.replace(b"history", b"").replace(b"super", b"")
        if plain != rule:  # Golly marks cells with more states, of which the odd are alive
            self.alive, self.dead = "acegikmoqsuw*", "bdfhjlnrtvx."
        try:
            self.rule = spell(str(plain, "utf-8"))
        except ValueError:
            raise ValueError(f"its rule {quote(rule)} is not a two-state B/S rule, such as B3/S23")
        if grid.strip(b"tp0,"):  # else it has no sides, and is the plane
            width, height = (grid[1:] + b",").split(b",")[:2]
            sides = [int(side) if side.isdigit() else 0 for side in (width, height or width)]
            if 0 in sides or grid[:1] not in b"tp":
                raise ValueError(f"its grid {quote(grid)} is not :Tw,h or :Pw,h, from 1 up")
            self.grid = sides[0], sides[1], grid[:1] == b"t"
