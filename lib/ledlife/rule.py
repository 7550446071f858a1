"""Life-like rules: how they are spelt, and how one is applied to a whole word of cells."""

from ledlife.system.memory import make_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Decide = Callable[[int, int, int, int, int, int], int]

LIFE = "B3/S23"
FOR_PROGRAMS = True  # as in world.py


class Rule:
    """A B/S rule, such as B3/S23: born with 3 neighbours, survives with 2 or 3.

    Also reads "Life", and what Golly does, such as "b3s23", "S23/B3", "B2" and the older "23/3".
    B0 rules are taken at their word: in a finite world every lonely dead cell is born, and what
    lies past a dead edge stays dead.
    """

    def __init__(self, text: str) -> None:
        self.births, self.survivals = _read_counts(text)  # of neighbours, in rising order
        self.name = _name(self.births, self.survivals)
        self.is_life = self.name == LIFE
        self.decide: Decide | None = None  # the engine has B3/S23 written out, which is quicker
        if not self.is_life:
            try:
                source = self._wire()
                make_room()
                self.decide = eval(source, {})
            except MemoryError:  # the compiler needs a long stretch, which a full heap may lack
                self.decide = self._decide_slowly

    def _wire(self) -> str:
        from ledlife.life.gates import wire

        return wire(self.births, self.survivals)

    def _decide_slowly(
        self, cells: int, ones: int, twos: int, fours: int, eights: int, full: int
    ) -> int:
        alive = 0
        for count in range(9):
            found = ~cells if count in self.births else 0  # the cells that this count would light
            if count in self.survivals:
                found |= cells
            if found:
                found &= (ones if count & 1 else ~ones) & (twos if count & 2 else ~twos)
                found &= (fours if count & 4 else ~fours) & (eights if count & 8 else ~eights)
                alive |= found
        return alive & full

    if FOR_PROGRAMS:

        def __str__(self) -> str:
            return self.name

        def __repr__(self) -> str:
            return f"Rule({self.name!r})"

        def __eq__(self, other: object) -> bool:
            """A rule also equals its name, as in `world.rule == "B3/S23"`."""
            return self.name == (other.name if isinstance(other, Rule) else other)

        def __hash__(self) -> int:
            return hash(self.name)

        def __reduce__(self) -> "tuple[object, ...]":  # a desktop cannot pickle `decide`
            return Rule, (self.name,)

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
        more_fours = twos & carry
        twos ^= carry
        if self.decide:
            return self.decide(
                cells, ones, twos, fours ^ more_fours, fours & more_fours, everywhere
            )
        return twos & (ones | cells) & (fours ^ everywhere) & everywhere


def as_rule(rule: "Rule | str") -> Rule:
    return rule if isinstance(rule, Rule) else Rule(rule)


def spell(text: str) -> str:
    """Return the one name of a rule, however people write it. This is quicker than a `Rule`."""
    return _name(*_read_counts(text))


def _name(births: "tuple[int, ...]", survivals: "tuple[int, ...]") -> str:
    return "B{}/S{}".format("".join(map(str, births)), "".join(map(str, survivals)))


def _read_counts(text: str) -> "list[tuple[int, ...]]":
    """Return the counts of neighbours for a birth, and then those for survival."""
    spelling = "".join(str(text).lower().split()).replace("_", "/")
    if spelling == "life":
        spelling = "b3/s23"
    cut = max(spelling.find("b"), spelling.find("s"))
    if "/" not in spelling and (spelling[:1] == "s" or "b" in spelling):
        # A later letter starts the second half, or else it is empty.
        cut = cut or len(spelling)
        spelling = spelling[:cut] + "/" + spelling[cut:]
    halves = spelling.split("/")
    if len(halves) == 2 and len(spelling) > 1:
        survival, birth = halves  # with no letters, survival comes first
        if survival[:1] == "b" or birth[:1] == "s":
            birth, survival = halves
        birth = birth[1:] if birth[:1] == "b" else birth
        survival = survival[1:] if survival[:1] == "s" else survival
        if not (birth + survival).strip("012345678"):
            return [tuple(sorted(map(int, set(digits)))) for digits in (birth, survival)]
    raise ValueError("not a two-state B/S rule with digits 0 to 8, such as B3/S23")
