"""One reader says what settings.toml means, and an edit changes nothing but our own keys."""

import io
import json
import tomllib

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from ledlife.system.settings import PARSERS, read_texts
from ledlife_sim.board.settings_file import EditError, read_values, with_values
from ledlife_tools.errors import UserError
from ledlife_tools.settings.kinds import kind_of
from ledlife_tools.settings.options import parse_settings
from ledlife_tools.settings.rules import NAMED_RULES, spell_rule

DECOY = "\nLIFE_SPEED = 3\n"
texts = st.lists(st.sampled_from([DECOY, "\n[a]\n", "x" * 120, *"\"'\\#[]{}= é"]), max_size=6).map(
    "".join
)


def spellings(text):
    """Every way in which TOML can write this string."""
    found = [json.dumps(text), tomlkit.string(text, multiline=True).as_string()]
    return st.sampled_from(found + [f"'''\n{text}'''"] * ("'''" not in text))


values = st.recursive(
    texts.flatmap(spellings)
    | st.sampled_from(["1", "nan", "true", "1979-05-27", "{LIFE_SPEED=3}"]),
    lambda inner: st.lists(inner, max_size=3).map(lambda v: "[ # it's [\n" + ",\n".join(v) + "\n]"),
    max_leaves=4,
)
keys = st.sampled_from(["A", "b.c", '"d]"', "'e\"'", "LIFE_SPEED_", '"LIFE_SPEED = 3"', "LIFE"])
others = st.dictionaries(keys, values, max_size=3).map(
    lambda table: "".join(f"{key} = {value}\n" for key, value in table.items())
)
ours = st.sampled_from(["", "LIFE_SPEED = 7\n", " 'life_speed'='7' # [\n"])


@pytest.mark.slow
@given(others, ours, st.sampled_from(["", "[t]\n", "[[t]]\n"]), others, st.booleans())
def test_any_valid_toml_keeps_its_other_keys(top, our_line, table, below, is_crlf):
    text = top + our_line + (table + below + "LIFE_SPEED = 4\n" if table else "")
    text = text.replace("\n", "\r\n") if is_crlf else text
    before = tomllib.loads(text, parse_float=str)
    assert read_values(text.encode()).get("speed") == ("7" if our_line else "4" if table else None)

    edited = with_values(text.encode(), {"speed": 9})
    before.pop("life_speed", None)
    assert tomllib.loads(edited.decode(), parse_float=str) == before | {"LIFE_SPEED": 9}
    assert read_values(edited)["speed"] == "9"
    changed = [line for line in edited.decode().splitlines() if line not in text.splitlines()]
    assert len(changed) == 1 and edited.count(b"\n") == text.count("\n") + (not our_line)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", b"LIFE_SEED = 2\n"),
        (b"\xef\xbb\xbf# mine\r\nA = 1", b"\xef\xbb\xbfLIFE_SEED = 2\r\n# mine\r\nA = 1"),
        (b"  life_seed=1  # lucky\r\nA = 1\r\n", b"  LIFE_SEED=2  # lucky\r\nA = 1\r\n"),
        (b"[t]\nLIFE_SEED = 1\n", b"LIFE_SEED = 2\n[t]\nLIFE_SEED = 1\n"),
        (b"A = [\n[1],\n]\nLIFE_SEED = 1", b"A = [\n[1],\n]\nLIFE_SEED = 2"),
        (b"LIFE_SEED = [\n 1, # a\n]\nA = 1\n", b"LIFE_SEED = 2\nA = 1\n"),
        (b'LIFE_SEED = "1";\nA = caf\xe9\n', b"LIFE_SEED = 2\nA = caf\xe9\n"),
        (b"LIFE_SEED = one # Bob's\rA = 1\r", b"LIFE_SEED = 2 # Bob's\rA = 1\r"),
        (b"LIFE_SEED = 1 # caf\xe9\n", b"LIFE_SEED = 2 # caf\xe9\n"),
        (b"LIFE_SEED\n", b"LIFE_SEED = 2\n"),
        (b"LIFE_SEED = 1\nlife_seed = 3\n", b"LIFE_SEED = 2\nlife_seed = 2\n"),
        (b'A = """\nLIFE_SEED = 1\n', b'LIFE_SEED = 2\nA = """\nLIFE_SEED = 1\n'),
    ],
)
def test_an_edit_keeps_all_else_byte_for_byte(before, after):
    assert with_values(before, {"seed": 2}) == after


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[LIFE_SEED]\nA = 1\n", "by hand"),
        (b"LIFE_SEED.A = 1\n", "by hand"),
        ("A = 1".encode("utf-16"), "UTF-16"),
    ],
)
def test_an_edit_that_would_do_harm_is_refused(content, cause):
    with pytest.raises(EditError, match=cause):
        with_values(content, {"seed": 2})


@given(st.text(min_size=1).filter(lambda text: not text.isdigit()))
def test_a_value_stays_text(text):
    assert tomllib.loads(with_values(b"", {"pattern": text}).decode()) == {"LIFE_PATTERN": text}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"LIFE_SEED = x\n[t]\nLIFE_SEED = 4", "LIFE_SEED is ignored: use a whole number"),
        ("LIFE_EDGES = “dead”".encode(), "line 1 is ignored: retype it"),
        ("\nLIFE_SEED = \u0667".encode(), "line 2 is ignored: retype it"),
        (b'LIFE_PATTERN = "caf\xe9"', "line 1 is ignored: save it as UTF-8"),
    ],
)
def test_what_is_ignored_is_named(content, complaint):
    complaints = []
    assert read_texts(io.BytesIO(content), complaints.append) == {}
    assert len(complaints) == 1 and complaint in complaints[0]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("HighLife", "B36/S23"),
        ("seeds", "B2/S"),
        ("Day & Night", "B3678/S34678"),
        ("day-and-night", "B3678/S34678"),
        ("Conway's Life", "B3/S23"),
        ("23/36", "B36/S23"),
        ("B3/S23/C2", "B3/S23"),
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
    ],
)
def test_a_rule_is_written_to_the_board_as_b_and_s(text, rule):
    assert parse_settings([f"rule={text}"]) == {"rule": rule}


def test_each_named_rule_is_another_and_in_its_one_spelling():
    assert len({spell_rule(rule) for rule in NAMED_RULES.values()}) == len(NAMED_RULES)
    assert all(spell_rule(rule) == rule for rule in NAMED_RULES.values())


@pytest.mark.parametrize("pair", ["rule=wireworld", "seed=\u0667", "pattern=" + "a" * 200])
def test_a_value_that_a_board_would_not_read_is_refused(pair):
    with pytest.raises(UserError, match="bad value"):
        parse_settings([pair])


@pytest.mark.parametrize("name", PARSERS)
def test_each_kind_is_what_the_parser_takes(name):
    kind, parse = kind_of(name), PARSERS[name]
    spell = "{0}x{0}".format if kind.name == "size" else str
    for text in (*kind.choices, *map(spell, kind.range or ())):
        parse(text)
    if kind.name in ("pin", "text"):
        assert not (kind.choices or kind.range)
    else:
        with pytest.raises(ValueError):
            parse(spell(kind.range[1] + 1) if kind.range else "other")
