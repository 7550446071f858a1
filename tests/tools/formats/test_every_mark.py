"""Files that a guessing reader gets wrong: each is read rightly, or refused with its line."""

import json

import pytest

from ledlife.patterns.box import PatternError
from ledlife.patterns.pattern import Pattern
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import load_content, read_pattern
from oracle import cells_of

GLIDER, BEEHIVE = ".#. ..# ###", ".##. #..# .##."
BODY = "\nbo$2bo$3o!\n"
TIMELINE = (
    "[M2] (golly 3.3)\n#R B3/S23\n#G 4\n#FRAMES 2 0 2^1\n"
    "$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n#FRAME 0 3\n..*$*.*$.**$\n4 0 0 0 4\n#FRAME 1 5\n"
)


def drawn(picture, separator, alive, dead=""):
    rows = [[alive if mark == "#" else dead for mark in row] for row in picture.split()]
    return "".join(separator.join(row) + "\n" for row in rows)


def reading(pattern, runs):
    left, top = pattern.left, pattern.top
    cells = {(x + along - left, y - top) for x, y, length in runs for along in range(length)}
    return cells, pattern.header.rule


def on_a_board(content):
    try:
        pattern = read_pattern(content)
    except PatternError:
        return None
    return reading(pattern, pattern.runs())


def on_the_desktop(text):
    """A board must read the same from the copy made for it, and by hand the same or nothing."""
    loaded = load_content("a.txt", text.encode())
    found = reading(loaded.pattern, loaded.runs(0, 0))
    assert on_a_board(loaded.content) == found
    assert on_a_board(text.encode()) in (None, found)
    return found


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ":", ", "])
@pytest.mark.parametrize("alive", ["1", "2", "x", "O", "#", "*", "A", "■", "TRUE", "yes", '"x"'])
@pytest.mark.parametrize("title", ["", "Beehive\n"])
def test_a_spreadsheets_blank_cells_are_dead(separator, alive, title):
    text = title + drawn(BEEHIVE, separator, alive)
    assert on_the_desktop(text) == (cells_of(BEEHIVE.split()), "B3/S23")


@pytest.mark.parametrize("alive", "1O#*x@+█●🟩A&")
def test_a_pictures_spaces_are_dead(alive):
    assert on_the_desktop(drawn(GLIDER, "", alive, " ")) == (cells_of(GLIDER.split()), "B3/S23")


@pytest.mark.parametrize("frame", ['basic.show_leds("""\n{}""")\n', "basic.showLeds(`\n{}`)\n"])
@pytest.mark.parametrize("picture", [".#... ..#.. ###.. ..... .....", "##### " * 5])
def test_makecodes_leds(frame, picture):
    text = frame.format(drawn(picture, " ", "#", ".")).replace("\n", "\n    ")
    assert on_the_desktop(text) == (cells_of(picture.split()), "B3/S23")


@pytest.mark.parametrize(
    ("text", "picture", "rule"),
    [
        ("#C p<q only\nx = 3, y = 3, rule = B36/S23\n#C a -> b" + BODY, GLIDER, "B36/S23"),
        ("#C a <b\nx = 3, y = 3, rule = HighLife\n#C c> </b>" + BODY, GLIDER, "B36/S23"),
        ("#Life 1.05\n#P\t0\t0\n**\n**\n#P\t5\t0\n**\n**\n", "##...## ##...##", "B3/S23"),
        ("x = 3, y = 3 (B36/S23)" + BODY, GLIDER, "B36/S23"),
        ("x = 3, y = 3, B36/S23" + BODY, GLIDER, "B36/S23"),
        ("#R Day & Night\nx = 3, y = 3" + BODY, GLIDER, "B3678/S34678"),
        ("!Rule: B36/S23\n.O\n..O\nOOO\n", GLIDER, "B36/S23"),
        ("#C The usual rules, B3/S23\nx = 3, y = 3" + BODY, GLIDER, "B3/S23"),
        (
            "!generation 0, B36/S23, population 5, top left at 0,0\n.O.\n..O\nOOO\n",
            GLIDER,
            "B36/S23",
        ),
        ("1 x = 9, y = 9\n2 bo$2bo$3o!", GLIDER, "B3/S23"),
        ("* x = 9, y = 9\n* bo$2bo$3o!", GLIDER, "B3/S23"),
        (".O.\r\r\n..O\r\r\nOOO\r\r\n", GLIDER, "B3/S23"),
        ('G = [\n  ".O.",\n  "..O",\n  "OOO",\n]\n', GLIDER, "B3/S23"),
        (" " * 300 + "O\n" + " " * 299 + "OO\n", ".# ##", "B3/S23"),
        (TIMELINE, GLIDER, "B3/S23"),
        ("x = 3, y = 3, rule = B36/S125 (2x2)" + BODY, GLIDER, "B36/S125"),
        ("x = 3, y = 3, rule = B34/S34:T9,9 # 34 Life" + BODY, GLIDER, "B34/S34"),
        ("x = 3, y = 3, rule = B2 (Seeds)" + BODY, GLIDER, "B2/S"),
        ("!p<q\n!Rule: B36/S23\n!a>b &amp;\n010\n001\n111\n", GLIDER, "B36/S23"),
    ],
)
def test_read_rightly(text, picture, rule):
    assert on_the_desktop(text) == (cells_of(picture.split()), rule)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('GLIDER = [".O.",\n          "..O",\n          "OOO"]\n', "line 1"),
        (".O.\n..O\nOOO and so on\n", "line 3"),
        ("x = 10, y = 3, rule = B3/S23\n2bo4bo$2ob4ob2o$2bo", "cut short"),
        ("x = 3, y = 3, rule = B3/S23\n**bo$2bo$3o!**", "line 2"),
        ("x = 2, y = 3" + BODY, "line 2: its cells pass its header's 2x3"),
        ("x = 3, y = 2" + BODY, "line 2: its cells pass its header's 3x2"),
        ("x = 9, y = 9\n1 bo$\n2 2bo$\n3 3o!", "line 2"),
        ("x = 3, y = 3, rule = B36, S23" + BODY, "line 1: its rule 'b36,s23'"),
        ("x = 3, y = 3, rule = BB6/S23" + BODY, "line 1: its rule 'bb6/s23'"),
        ("x = 3, y = 3, rule = B36; survival as usual" + BODY, "line 1: its rule"),
        ("x = 3, y = 3, rule = B3/S23 (torus 8x8)" + BODY, "line 1: its rule"),
        ("x = 3, y = 3 # Maze" + BODY, "line 1: its header"),
        (".O.\n..O\nOOO\n\nOO\nOO\n", "line 6: it may be a second picture"),
        ("!Glider\n.O\n..O\nOOO\n!Block\nOO\nOO\n", "line 7: it may be a second picture"),
        (".#.\n..#\n###\n\n##\n##\n", "line 4"),
        ("basic.showLeds(`\n. # .\n# # #\n`)\n. # .\n", "line 5 draws more"),
        ("basic.showLeds(`\n. # .\n# # #\n`)\nled.plot(4, 4)\n", "line 5 draws more"),
        ("Glider\n******\n.*.\n..*\n***\n", "line 2: it may be a row, or the title's"),
        ("Glider\n######\n #\n  #\n###\n", "line 2"),
        ("x,X\nX,x\n", "line"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛\n", "line 1: '⬜⬛⬜'"),
        ("basic.showLeds(`\n. # .\n# # #\n`)\nbasic.showLeds(`\n0 1\n1 1\n`)\n", "line 5 draws"),
        ("<table><tr><td colspan=2><td>x<tr><td>x<td>x<td>x</table>", "merged cells"),
        ("x = 3, y = 3, Regel = B36/S23" + BODY, "line 1: its header"),
        ("#C Runs in B36/S23\nx = 3, y = 3" + BODY, "line 1 speaks of a rule"),
        ("A glider in HighLife\n.O\n..O\nOOO\n", "line 1 speaks of a rule"),
        ("!Name: Glider (23/36)\n.O\n..O\nOOO\n", "line 1 speaks of a rule"),
        ("OXO\nOOX\nXXX\n", "line 1"),
        ("#O#\n##O\nOOO\n", "line 1"),
        ("oOo\nooO\nOOO\n", "line 1"),
        ("O O O\nO O O\n", "two ways"),
        (drawn(BEEHIVE, " ", "1"), "two ways"),
        ("x = 6, y = 6, rule = LifeHistory\n.A$2.A$3A3$6F!\n", "line 2: it has a state"),
        ("[M2]\n#R LifeHistory\n1 1 6 0 0\n", "line 3: it has a state"),
        (TIMELINE.removesuffix("#FRAME 1 5\n"), "cut short"),
        ("!generation 0, B3/S23, population 5\n.O.\n..O\n", "population is 2, not 5"),
    ],
)
def test_refused_everywhere(tmp_path, text, cause):
    with pytest.raises(UserError) as refusal:
        load_content("a.txt", text.encode())
    assert cause in str(refusal.value)
    assert on_a_board(text.encode()) is None
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(PatternError):
        Pattern("a.txt", str(tmp_path / "a.txt"))


@pytest.mark.parametrize("kind", ["text", "cells", "rle", "json", "mc"])
@pytest.mark.parametrize(
    "run",
    [
        "glider --size 6x6 --generations 9",
        "glider --size 300x5 --edges dead --rule highlife --generations 2",
        "blinker --size 3x3 --generations 1",
        "blinker --size 5x4 --rule B/S --generations 1",
        "glider --size 4x7 --rule B0/S8 --generations 1",
    ],
)
def test_what_run_writes_is_the_same_world_when_read_back(ledlife, tmp_path, kind, run):
    (tmp_path / "saved").write_text(ledlife("run", *run.split(), "--format", kind).out)
    again = ledlife("run", tmp_path / "saved", "--generations", 0, "--format", "json").out
    direct = ledlife("run", *run.split(), "--format", "json").out
    assert json.loads(again) == json.loads(direct) | {"generation": 0}
    assert json.loads(again)["grid"][1:] == run.split()[2].replace("x", ",")


@pytest.mark.parametrize(
    "remark",
    [
        *("Game of Life, rule: Maze", "Life-like rule Seeds", "Life, rule 23/3/3", "345/2/4"),
        *("Birth: 36", "Survival: 238", "S = 2"),
        *("B3,6/S2,3", "B=36 S=23", "B 36 / S 23", "In the Foo rule", "Works in B2/S, not B3/S23"),
        *("word " * 74 + "a" * length + " B36/S23" for length in range(2, 14)),
    ],
)
def test_a_remark_that_names_another_rule_is_never_played_as_life(remark):
    with pytest.raises(UserError, match="line 1 speaks of a rule"):
        on_the_desktop(f"#C {remark}\nx = 3, y = 3{BODY}")


@pytest.mark.parametrize(
    ("remark", "gives_rule"),
    [
        ("It is an exception to the rule. Bob found it.", False),
        ("See the rules of the game", False),
        *((remark, False) for remark in ("Born 1937", "Birth: 3", "Survival: 23")),
        ("Found on 12/25, and moves at 1/12 of c", False),
        ("Works in B3/S23 to B38/S238", False),
        ("The rule is B3/S23", True),
        *(("word " * 74 + "a" * length + " B3/S23", True) for length in range(4, 16)),
    ],
)
def test_an_ordinary_remark_leaves_it_life(remark, gives_rule):
    text = f"!{remark}\n.O\n..O\nOOO\n"
    assert on_the_desktop(text) == (cells_of(GLIDER.split()), "B3/S23")
    assert read_pattern(text.encode()).header.has_rule == gives_rule


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        *((drawn("## ##", "\t", alive), "## ##") for alive in ("-1", "255", "10")),
        *((drawn(BEEHIVE, "\t", alive), BEEHIVE) for alive in ("-1", "255", "10", '"1"')),
        (drawn(GLIDER, "\t", '"1"'), GLIDER),
        ("1,1\n\n1,1\n", "## .. ##"),
        (drawn(GLIDER, ",", "1").replace("\n", "\n\n"), GLIDER),
        *((" 1\n1 1\n1 1\n 1\n".replace("1", alive), ".#. #.# #.# .#.") for alive in "1█@O"),
        (f"basic.showLeds(`\n{drawn(GLIDER, ' ', '#', '.')}`, 400)\n", GLIDER),
        ('rows = [\n".#.",\n"..#",\n"###"]\n', GLIDER),
        ("x = 3, y = 3\nbob$2bob$3o$b!", GLIDER),
        ("x = 3, y = 3\n#O Bob" + BODY, GLIDER),
        ("Toad\n.OOO\nOOO.\n", ".### ###."),
        ("." * 500 + "#\n" + "." * 499 + "##\n", ".# ##"),
        ("O O\n O\n", "#.# .#."),
        ("OO\n  OO\n", "##.. ..##"),
        ("██\n██\n  ██\n  ██\n", "##.. ##.. ..## ..##"),
        ("\t O\n\t  O\n\t O\n", "#. .# #."),
        *((text, "###") for text in ("...\n###\n...\n", "###\n...\n", "!Name: a\n###\n...\n")),
        ("#\n#\n#\n", "# # #"),
        ("###\n#\n.#\n", "### # .#"),
        ("# A glider\n.#.\n..#\n###\n", GLIDER),
        ("-O-\n..O\nOOO\n", GLIDER),
        ("#Life 1.05\n\n#P 0 0\n\n.*\n\n..*\n\n***\n\n", GLIDER),
        ("#Life 1.05\n#P 0 0\n.*\n..*\n\n#P 0 2\n***\n", GLIDER),
        ("x = 3, y = 9\nbo$2bo$3o!", GLIDER),
        ("x = 3, y = 3\nbx$2bo$3o!", GLIDER),
        ("<table><tr>\n<td></td>\n<td>x</td>\n</tr>\n<tr><td>x<td></table>", ".# #."),
        ("<table><tr><td><p></p><td><p>x</p><tr><td><p>x</p><td></table>", ".# #."),
        *((text, "## ## .. ## ##") for text in ("OO\nOO\n\nOO\nOO\n", "##\n##\n\n##\n##\n")),
        ("!Name: Two blocks\nOO.\nOO.\n\nOO.\nOO.\n", "## ## .. ## ##"),
        ("O..\n\n..O\n", "#.. ... ..#"),
        ("#P 0 0\nOO.\nOO.\n\n#P 0 3\nOO.\nOO.\n", "## ## .. ## ##"),
        ("basic.showLeds(`\n. # .\n\n. . #\n\n# # #\n`)\n", GLIDER),
        ("basic.showLeds(`\n0 1 0\n0 0 1\n1 1 1\n`)\n", GLIDER),
        *((text, "#. .#") for text in ("x\n,x\n", "x\n\tx\n", "Y,\n,Y\n", "1.0|\n|1.0\n")),
        *((text, "###") for text in ("Y;Y;Y\n", "Blinker\n***\n", "Row\n\n***\n", "   \n###\n")),
        (",x,\n,,X\nx,X,x\n", GLIDER),
        ("x = 3, y = 3" + BODY + "[M2]\n", GLIDER),
        (2 * "#MCell 4.20\n#L .A$..A$3A\n", GLIDER),
    ],
)
def test_cells_as_people_bring_them(text, picture):
    assert on_the_desktop(text) == (cells_of(picture.split()), "B3/S23")


@pytest.mark.parametrize(
    "text",
    [
        *(f"x = 3, y = 3, {more}{BODY}" for more in ("rule = B36, s=23", "b = 36", "states = 3")),
        *("x,x\nx,x\n,yes\n", "Look: 1\n  1\n111\n", "..O\n.OO\nQRS\n", "QRS\n..O\n.OO\n"),
        *(drawn(GLIDER, " ", alive) for alive in "OX*#@"),
        "x,x\n\nx,x\n\nx,x\n",
        "1 1\n1 1\n",
        *("  O\n    O\nO O O\n", "  ██\n    ██\n██████\n", "O\n  .O\n", "###\nOOO\n"),
        "# Glider\n#\n.#.\n..#\n###\n",
        "#Life 1.05\n#P 0 0\n**\n\n**\n",
    ],
)
def test_what_may_be_a_rule_or_cells_is_not_passed_over(text):
    with pytest.raises(UserError, match=r"line \d"):
        load_content("a.txt", text.encode())
    assert on_a_board(text.encode()) is None
