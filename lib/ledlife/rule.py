"""Life-like rules: how they are spelt, and how one is applied to a whole word of cells."""

LIFE = "B3/S23"


class Rule:
    """A B/S rule, such as B3/S23: born with 3 neighbours, survives with 2 or 3.

    Also reads "b3s23", "S23/B3", the older "23/3" and "Life". B0 rules are taken at their word:
    in a finite world every lonely dead cell is born, and what lies past a dead edge stays dead.
    """

    def __init__(self, text: str) -> None:
        birth, survival = _split(text)
        self.born_from_nothing = "0" in birth
        # One entry for each neighbour count that gives life: (count, to the dead, to the living).
        self._cases = []
        births = survivals = ""
        for count in range(9):
            digit = str(count)
            if digit in birth:
                births += digit
            if digit in survival:
                survivals += digit
            if digit in birth + survival:
                self._cases.append((count, digit in birth, digit in survival))
        self.name = "B" + births + "/S" + survivals
        self.is_life = self.name == LIFE

    def apply(
        self,
        cells: int,
        above_ones: int,
        above_twos: int,
        beside_ones: int,
        beside_twos: int,
        below_ones: int,
        below_twos: int,
        everywhere: int,
    ) -> int:
        """Return the next generation of `cells`, one bit a cell, for all of them at once.

        Each pair of arguments is a count of neighbours, as two binary digits: the three above, the
        two beside and the three below, or the same on its side. `everywhere` has a 1 for each bit
        that is a cell.
        """
        odd = above_ones ^ below_ones
        ones = odd ^ beside_ones
        carry = above_ones & below_ones | odd & beside_ones
        odd = above_twos ^ below_twos
        twos = odd ^ beside_twos
        fours = above_twos & below_twos | odd & beside_twos
        twos, carry = twos ^ carry, twos & carry
        fours, eights = fours ^ carry, fours & carry

        result = 0
        for count, born, survives in self._cases:
            matches = ones if count & 1 else ones ^ everywhere
            matches &= twos if count & 2 else twos ^ everywhere
            matches &= fours if count & 4 else fours ^ everywhere
            if not count & 7:  # only 0 and 8 share their three low digits
                matches &= eights if count else eights ^ everywhere
            if born != survives:
                matches &= cells if survives else cells ^ everywhere
            result |= matches
        return result & everywhere


def _split(text: str) -> "tuple[str, str]":
    """Return the birth digits and the survival digits of a rule as people write it."""
    spelling = "".join(text.lower().split())
    if spelling == "life":
        return "3", "23"
    for letter in "bs":
        if "/" not in spelling and spelling.find(letter) > 0:
            spelling = spelling.replace(letter, "/" + letter)
    halves = spelling.split("/")
    if len(halves) == 2:
        first, second = halves
        if first[:1] + second[:1] in ("bs", "sb"):
            second, first = sorted(halves)
            first, second = first[1:], second[1:]
        if not (first + second).strip("012345678") and spelling != "/":
            return second, first
    raise ValueError("not a two-state B/S rule with digits 0 to 8, such as B3/S23")
