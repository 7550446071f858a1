"""The names of well-known rules. A board has no room for them, and is given B/S."""

import re

from ledlife.rule import LIFE, Rule, spell

NAMED_RULES = {
    "life": LIFE,
    "highlife": "B36/S23",
    "seeds": "B2/S",
    "daynight": "B3678/S34678",
    "lifewithoutdeath": "B3/S012345678",
    "maze": "B3/S12345",
    "mazectric": "B3/S1234",
    "replicator": "B1357/S1357",
    "fredkin": "B1357/S02468",
    "2x2": "B36/S125",
    "34life": "B34/S34",
    "morley": "B368/S245",
    "diamoeba": "B35678/S5678",
    "amoeba": "B357/S1358",
    "anneal": "B4678/S35678",
    "coral": "B3/S45678",
    "coagulations": "B378/S235678",
    "assimilation": "B345/S4567",
    "gnarl": "B1/S1",
    "longlife": "B345/S5",
    "livefreeordie": "B2/S0",
    "serviettes": "B234/S",
    "stains": "B3678/S235678",
    "walledcities": "B45678/S2345",
    "vote": "B5678/S45678",
    "drylife": "B37/S23",
    "pedestrianlife": "B38/S23",
    "honeylife": "B38/S238",
    "eightlife": "B3/S238",
    "pseudolife": "B357/S238",
    "flock": "B3/S12",
}
_OTHER_NAMES = {
    "conway": "life",
    "conwaylife": "life",
    "conwayslife": "life",
    "gameoflife": "life",
    "conwaysgameoflife": "life",
    "dayandnight": "daynight",
    "move": "morley",
    "flakes": "lifewithoutdeath",
    "majority": "vote",
}
# Golly also takes a Generations rule, or one of Larger than Life, that is really a plain one.
_TWO_GENERATIONS = re.compile(r"([^/]*/[^/]*)/[cg]?2", re.IGNORECASE)
_RANGE_ONE = re.compile(r"r1,c[012],m([01]),s(\d)\.\.(\d),b(\d)\.\.([0-8]),nm", re.IGNORECASE)


def spell_rule(text: str) -> str:
    """Return a rule as B/S, from any spelling or a name, in any case and with any punctuation."""
    name = re.sub(r"[\W_]", "", text.lower())
    if rule := NAMED_RULES.get(_OTHER_NAMES.get(name, name)):
        return rule
    if match := _TWO_GENERATIONS.fullmatch(text):
        text = match[1]
    elif match := _RANGE_ONE.fullmatch(text):
        itself, least, most, fewest_born, most_born = map(int, match.groups())
        birth = range(fewest_born, most_born + 1)
        survival = range(max(least - itself, 0), most - itself + 1)
        text = "B{}/S{}".format(*("".join(map(str, counts)) for counts in (birth, survival)))
    try:
        return spell(text)
    except ValueError as error:
        raise ValueError(f"{error}, nor a name such as highlife, seeds or daynight") from None


def parse_rule(text: str) -> Rule:
    return Rule(spell_rule(text))
