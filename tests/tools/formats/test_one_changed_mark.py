"""Change, add or drop one mark in a valid file, and no reader gives other cells or another rule.

The exception is a changed file that is valid itself, which is for the small parsers here to say.
"""

import io
import random
import re

import pytest

from ledlife.patterns.box import PatternError
from ledlife.patterns.pattern import Pattern
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import load_content, read_pattern

MARKS = [*"0123789bBoOsSxyAFprq$!.*#,:;=/-+_<>[]()`\\\"'&|@? \t\n\r\x01\xe9"]
RULES = ["B3/S23", "B36/S23", "B2/S", "23/36", "B3678/S34678:T20,20"]
LIFE = ("3", "23", None)


def rule_of(text):
    """Return the births, the survivals and the grid, or None."""
    name, _, grid = re.sub(r"\s", "", text).removesuffix(",").partition(":")
    forms = r"b(?P<b>\d*)(?:[/_]s?|s|$)(?P<s>\d*)", r"s?(?P<s>\d*)[/_]b?(?P<b>\d*)"
    forms += r"(?P<b>\d*)[/_]s(?P<s>\d*)", r"s(?P<s>\d*)(?:b|$)(?P<b>\d*)"
    found = next(filter(None, (re.fullmatch(form, name) for form in forms)), None)
    sides = re.fullmatch(r"([tp])(\d+)(?:,(\d+))?", grid)
    if not found or (grid and not sides):
        return None
    births, survivals = ("".join(sorted(set(found[half]))) for half in "bs")
    return births, survivals, sides and (int(sides[2]), int(sides[3] or sides[2]), sides[1] == "t")


def valid_rle(text):
    text = re.sub(r"(?m)^[ \t]*#.*\n", "", text)
    header = r"\s*x\s*=( *\d[\d ]*),\s*y\s*=( *\d[\d ]*)(?:,\s*rule\s*=\s*(.*))?\n"
    if not (match := re.match(header + r"((?:\s|(?:[1-9][\d\n]*)?[boxy$])*)(!|\Z)", text)):
        return None
    width, height = (int(side.replace(" ", "")) for side in match.group(1, 2))
    cells, x, y = set(), 0, 0
    for count, mark in re.findall(r"(\d*)(\D)", re.sub(r"\s", "", match[4])):
        for _ in range(int(count or 1)):
            cells |= {(x, y)} if mark in "oxy" else set()
            x, y = (0, y + 1) if mark == "$" else (x + 1, y)
    has_more_cells = re.search(r"[\dbo$]!", text[match.end() :])
    if has_more_cells or any(x >= width or y >= height for x, y in cells):
        return None
    return cells, rule_of(match[3]) if match[3] else LIFE


def valid_picture(text):
    """Plaintext and Life 1.05 and 1.06, each of which starts with its label."""
    cells, rule, left, y = set(), LIFE, 0, 0
    label, *lines = text.split("\n")
    has_dots = any(re.fullmatch(r"[.o*x]*\.[.o*x]*", line.strip()) for line in lines)
    for line in lines:
        if place := re.fullmatch(r"\s*#p\s*([-+]?\d+)[\s,]+([-+]?\d+)\s*", line):
            left, y = int(place[1]), int(place[2])
        elif line.startswith("!rule:"):
            rule = rule_of(line[6:])
        elif line.startswith("#r"):
            rule = rule_of(line[2:])
        elif "1.06" in label and (pair := re.fullmatch(r"\s*([-+]?\d+)[\s,]+([-+]?\d+)\s*", line)):
            cells.add((int(pair[1]), int(pair[2])))
        elif re.fullmatch(r"[.o*x]+\s*" if has_dots else r" *[o*x][ o*x]*", line):
            cells |= {(left + x, y) for x, mark in enumerate(line) if mark in "o*x"}
            y += 1
        elif not line.strip():
            y += 0 if "1.05" in label else 1
        elif not line.startswith(("#", "!")):
            return None
    return cells, rule


def as_rle(rows, rule):
    body = "$".join(row.replace(".", "b").replace("O", "o").rstrip("b") for row in rows) + "!"
    body = re.sub(r"([bo$])\1+", lambda run: f"{len(run[0])}{run[1]}", body)
    body = body.replace("$", "$\n", 1)
    return f"#N Mine\nx = {len(rows[0])}, y = {len(rows)}, rule = {rule}\n{body}\n"


def as_plaintext(rows, rule):
    return "!Name: Mine\n" + "".join(row + "\n" for row in rows)


def as_plaintext_with_rule(rows, rule):
    return as_plaintext([f"!Rule: {rule}", *rows], rule)


def as_captioned(rows, rule):
    caption = f"!generation 0, {rule}, population {''.join(rows).count('O')}"
    return "".join(line + "\n" for line in [caption, *rows])


def valid_captioned(text):
    caption = re.match(r"!generation 0,(.*), population (\d+)\n", text)
    picture = caption and valid_picture(text)
    return picture and len(picture[0]) == int(caption[2]) and (picture[0], rule_of(caption[1]))


def as_macrocell(rows, rule):
    block = "".join(row.replace("O", "*").rstrip(".") + "$" for row in rows)
    return f"[M2] (mine)\n#R {rule}\n{block}\n4 0 0 0 1\n"


def valid_macrocell(text):
    form = r"\[m2].*\n#r(.*)\n\s*((?:[.*]{0,8}\$){1,8})\s+4((?:[ \t]+0*[01]){4})\s*"
    if not (match := re.fullmatch(form, text)):
        return None
    rows = match[2].split("$")
    block = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"}
    quarters = [place for place, node in enumerate(match[3].split()) if int(node)]
    cells = {(x + place % 2 * 8, y + place // 2 * 8) for place in quarters for x, y in block}
    return cells, rule_of(match[1])


def as_life_105(rows, rule):
    blocks = [f"#P {y - 2} {3 * y}\n{row.replace('O', '*')}\n" for y, row in enumerate(rows)]
    return "#Life 1.05\n#R 23/36\n" + "".join(blocks)


def as_life_106(rows, rule):
    cells = [(x - 2, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "O"]
    return "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells)


def summary(cells, rule):
    left, top = (min(numbers) for numbers in zip(*cells or [(0, 0)], strict=True))
    return {(x - left, y - top) for x, y in cells}, rule


def found(runs, rule, grid):
    cells = {(x + along, y) for x, y, length in runs for along in range(length)}
    return summary(cells, (*rule[1:].split("/S"), grid))


def on_the_desktop(content):
    try:
        loaded = load_content("a", content)
    except UserError:
        return None
    return found(loaded.runs(0, 0), loaded.pattern.header.rule, loaded.pattern.header.grid)


def on_a_board(content):
    try:
        pattern = read_pattern(content)
    except PatternError:
        return None
    return found(pattern.runs(), pattern.header.rule, pattern.header.grid)


def on_a_microbit(content):
    pattern, runs = Pattern("a", b""), []
    pattern.add_run = lambda *run: runs.append(run)
    try:
        pattern.read_file(io.BytesIO(content))
    except PatternError:
        return None
    grid = pattern.world_size and (*pattern.world_size, pattern.edges == "wrap")
    return found(runs, pattern.rule, grid)


def changes(write, count):
    """Yield (a valid file, that file with one mark changed, added or dropped)."""
    chance = random.Random(count)
    for _ in range(count):
        width, height = chance.randint(3, 6), chance.randint(2, 4)
        rows = ["".join(chance.choices(".O", k=width)) for _ in range(height - 1)]
        text = write([*rows, "O." + "O" * (width - 2)], chance.choice(RULES))
        place, mark = chance.randrange(len(text)), chance.choice(MARKS)
        added, dropped = chance.choice([(mark, 1), (mark, 1), (mark, 0), (mark, 0), ("", 1)])
        yield text, text[:place] + added + text[place + dropped :]


def validly(write, text):
    parsers = {as_rle: valid_rle, as_captioned: valid_captioned, as_macrocell: valid_macrocell}
    result = parsers.get(write, valid_picture)(re.sub("\r\n?", "\n", text.lower()))
    return result and summary(*result)


PICTURES = [as_plaintext, as_plaintext_with_rule, as_captioned, as_life_105]


@pytest.mark.parametrize("write", [as_rle, as_macrocell, as_life_106, *PICTURES])
@pytest.mark.parametrize("count", [100, pytest.param(3000, marks=pytest.mark.slow)])
def test_it_gives_the_same_or_is_refused_unless_it_is_valid(write, count):
    refused = 0
    for text, changed in changes(write, count):
        content = changed.encode()
        desktop = on_the_desktop(content)
        assert on_the_desktop(text.encode()) == validly(write, text)
        assert desktop in (None, validly(write, text), validly(write, changed)), repr(changed)
        assert on_a_board(content) in (None, desktop), repr(changed)
        assert on_a_microbit(content) in (None, desktop), repr(changed)
        refused += desktop is None
    assert count / 10 < refused < count * 9 / 10  # or else the files try only one of the two
