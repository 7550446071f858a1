"""Reduces a rule to a few gates, each of which works on a whole word of cells.

A rule is a truth table over a cell and the binary digits of its count of neighbours. Split the
table by one of those, and most often a half is constant, or the same as the other, or its opposite.
So HighLife, B36/S23, comes down to

    ((cells | ones) ^ fours) & twos

The formula is then compiled, as a board takes longer to walk a list of gates than to work them out.
Only the names below go into its text, and nothing that a user typed.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Term = tuple[str, int]  # a formula, and its truth table as bits

UNLOAD_AFTER_USE = True


def wire(births: "Sequence[int]", survivals: "Sequence[int]") -> str:
    """Return the source of a function that decides the next generation of a word of cells.

    It takes the cells, the four digits of their counts, and a word with a 1 for every cell.
    """
    # Splitting by the twos first makes the well-known rules shortest. The counts are in that order.
    order = 0, 1, 4, 5, 2, 3, 6, 7
    terms = [_constant(count in counts) for count in order for counts in (births, survivals)]
    rows = 1
    for name in ("cells", "ones", "fours", "twos"):  # a loop, as a board's stack is shallow
        terms = [_choose(name, rows, terms[i], terms[i + 1]) for i in range(0, len(terms), 2)]
        rows *= 2
    formula = terms[0][0]
    # A count of 8 has the three low digits of 0, so it needs a gate only where the two differ.
    dead, alive = [_constant((0 in counts) != (8 in counts)) for counts in (births, survivals)]
    differs = _choose("eights", 2, _constant(False), _choose("cells", 1, dead, alive))
    if differs[1]:
        formula += "^" + differs[0]
    return f"lambda cells,ones,twos,fours,eights,full:({formula})&full"


def _constant(alive: bool) -> "Term":
    return ("full", 1) if alive else ("0", 0)


def _choose(name: str, rows: int, if_clear: "Term", if_set: "Term") -> "Term":
    """Join two halves of a truth table, each of so many rows, by the input that picks one."""
    clear_bits, set_bits, all_bits = if_clear[1], if_set[1], (1 << rows) - 1
    if clear_bits == set_bits:
        form = "{1}"
    elif not clear_bits:
        form = "{0}" if set_bits == all_bits else "{2}&{0}"
    elif clear_bits ^ set_bits == all_bits:
        form = "({1}^{0})"
    elif set_bits == all_bits:
        form = "({1}|{0})"
    elif not set_bits:
        form = "{1}&({0}^full)"  # on a desktop's huge integers, `~` takes eight times as long
    else:
        form = "({1}&({0}^full)|{2}&{0})"
    return form.format(name, if_clear[0], if_set[0]), set_bits << rows | clear_bits
