"""A rule that there is no room to compile decides just as a compiled one does."""

from hypothesis import given
from hypothesis import strategies as st

from ledlife.rule import Rule

digits = st.sets(st.sampled_from("012345678")).map("".join)
CASES = [(is_alive, count) for is_alive in (0, 1) for count in range(9)]


class Uncompiled(Rule):
    def _wire(self):
        raise MemoryError


def word(bits):
    return sum(bit << place for place, bit in enumerate(bits))


@given(digits, digits)
def test_every_case_is_decided_as_the_rule_says(births, survivals):
    rule = Uncompiled(f"B{births}/S{survivals}")
    cells = word(is_alive for is_alive, _ in CASES)
    counts = [word(count >> digit & 1 for _, count in CASES) for digit in range(4)]
    expected = word(str(count) in (survivals if is_alive else births) for is_alive, count in CASES)
    assert rule.is_life or rule.decide(cells, *counts, word(1 for _ in CASES)) == expected
