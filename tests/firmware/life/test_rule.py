import pickle
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ledlife.rule import Rule, spell

counts = st.sets(st.integers(0, 8))


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("B3/S23", ["B3/S23", "b3/s23", "b3s23", "S23/B3", "s23b3", "23/3", "Life", "LIFE"]),
        ("B3/S23", [" B3 / S23\r\n", "B33/S32", "B3/23", "23/B3", "3/S23", "23B3", "B3_S23"]),
        ("B36/S23", ["B63/S23", "23/36", "S23/B36"]),
        ("B2/S", ["B2/S", "b2s", "/2", "S/B2", "B2"]),
        ("B/S012345678", ["B/S876543210", "012345678/"]),
        ("B/S23", ["S23", "23/"]),
        ("B/S", ["B/S", "bs"]),
        ("B0/S8", ["B0/S8", "8/0"]),
    ],
)
def test_spellings_share_one_name(name, spellings):
    for spelling in spellings:
        rule = Rule(spelling)
        assert rule.name == spell(spelling) == name
        assert rule.is_life == (name == "B3/S23")
        assert (0 in rule.births) == name.startswith("B0")


@pytest.mark.parametrize(
    "text",
    [
        *["", "/", "3", "B3/B23", "S3/S23", "B9/S23", "B3/S2,3", "B-3/S23"],
        *["B2/S/C3", "345/2/4", "B2-a/S12", "B2/S34H", "B2/S013V", "WireWorld", "B³/S23"],
    ],
)
def test_other_texts_are_refused_with_an_example(text):
    with pytest.raises(ValueError, match="digits 0 to 8, such as B3/S23"):
        Rule(text)


def test_a_rule_is_a_value():
    rules = [Rule("B36/S23"), Rule("23/63"), pickle.loads(pickle.dumps(Rule("b36s23")))]
    assert rules[0] == rules[1] == rules[2] != Rule("life")
    assert len({*rules}) == 1
    assert rules[0] == str(rules[0]) == "B36/S23"


@example({3}, {2, 3})
@example({3, 6, 7, 8}, {3, 4, 6, 7, 8})
@example(set(), set())
@example(set(range(9)), set(range(9)))
@given(birth=counts, survival=counts)
def test_apply_decides_every_case_at_once_in_a_word_of_any_length(birth, survival):
    rule = Rule("B{}/S{}".format("".join(map(str, birth)), "".join(map(str, survival))))
    cases = list(product(range(2), range(4), range(3), range(4)))
    words, expected = [0] * 7, 0
    for bit, (alive, above, beside, below) in enumerate(cases):
        digits = [alive, above % 2, above // 2, beside % 2, beside // 2, below % 2, below // 2]
        words = [word | digit << bit for word, digit in zip(words, digits, strict=True)]
        expected |= (above + beside + below in (survival if alive else birth)) << bit
    everywhere = 2 ** len(cases) - 1
    assert rule.apply(*words, everywhere) == expected
    assert rule.apply(*words, everywhere // 3) == expected & everywhere // 3
