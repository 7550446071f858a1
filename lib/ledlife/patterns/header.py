"""What a pattern file says about itself, apart from its cells. All text is in lower case."""

from ledlife.rule import LIFE, Rule

MAX_SIDE = 100_000
RLE, PICTURE, PAIRS = 1, 2, 3  # PICTURE is plaintext or Life 1.05; PAIRS is Life 1.06


def quote(text: bytes) -> str:
    """Return text from a file in a form that is safe to print."""
    return repr(text[:30])[1:]


def parse_pair(words: "list[bytes]") -> "tuple[int, int]":
    try:
        x, y = words
        return int(x), int(y)
    except ValueError:
        raise ValueError("two whole numbers were expected, not " + quote(b" ".join(words)))


class Header:
    def __init__(self) -> None:
        self.format = 0
        self.rule = LIFE
        self.grid: tuple[int, int, bool] | None = None  # width, height, wrap
        self.corner: tuple[int, int] | None = None  # of the RLE's box, from the grid's middle
        self.rows = 0  # as the RLE declares
        self.life_105 = self.history = False

    def read_remark(self, words: "list[bytes]") -> None:
        """Take in a line that starts with '#'."""
        if words == [b"#life", b"1.05"]:
            self.life_105 = True
        elif words == [b"#life", b"1.06"]:
            self.format = PAIRS
        elif words[0] == b"#r" and len(words) == 2:
            self._read_rule(words[1])
        elif words[0] == b"#cxrle" and words[1:] and words[1][:4] == b"pos=":
            self.corner = parse_pair(words[1][4:].split(b","))

    def recognise(self, line: bytes) -> bool:
        """Take in a line from before the cells. Return True if it is their first line after all."""
        tight = b"".join(line.split())
        if line[:1] == b"<":
            raise ValueError("this is a web page: save the pattern itself")
        if line[:4] == b"[m2]":
            raise ValueError("this is a macrocell file: save it as RLE in Golly")
        if tight[:2] == b"x=":
            self.format = RLE
            fields = tight.split(b"rule")
            width, self.rows = parse_pair([field[2:] for field in fields[0].split(b",")[:2]])
            self.corner = self.corner or (-(width // 2), -(self.rows // 2))
            if fields[1:]:
                self._read_rule(fields[1][1:])
            return False
        if not tight.strip(b".o*x"):
            self.format = PICTURE
        elif len(line.split()) == 2 and not tight.strip(b"-0123456789"):
            self.format = PAIRS
        elif b"$" in line or not tight.split(b"!")[0].strip(b"0123456789bo"):
            self.format = RLE
            self.rows = 2  # a lone row with no "!" may well be something else, such as a year
        elif sum(chr(byte) in "acdefghijklmnpqrstuvwyz" for byte in line) < 2:
            self.format = PICTURE  # a damaged row, to be refused; with more letters, a title
        return bool(self.format)

    def _read_rule(self, text: bytes) -> None:
        parts = text.split(b":")
        rule = parts[0].split(b",")[0]
        self.history = rule[-7:] == b"history"
        try:
            self.rule = Rule(str(rule[:-7] if self.history else rule, "utf-8")).name
        except ValueError:
            raise ValueError(f"its rule {quote(rule)} is not a two-state B/S rule, such as B3/S23")
        if parts[1:]:
            kind, sizes = parts[1][:1], parts[1][1:].split(b",")
            valid = [n.isdigit() and 0 < int(n) <= MAX_SIDE for n in sizes]
            if kind not in (b"t", b"p") or valid != [True, True]:
                raise ValueError(
                    f"its grid {quote(parts[1])} is not :Tw,h or :Pw,h, from 1 to {MAX_SIDE}"
                )
            self.grid = int(sizes[0]), int(sizes[1]), kind == b"t"
