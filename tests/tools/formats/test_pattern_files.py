"""Pattern files as people save them, read on the desktop and then by a board."""

import gzip
import html
import json
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledlife.patterns.box import PatternError
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import load_content, load_for_board, read_pattern
from oracle import cells_of, rows_of

GLIDER = cells_of([".#.", "..#", "###"])
RLE = "x = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n"


def from_top_left(cells):
    left, top = (min(numbers) for numbers in zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


def on_a_board(content):
    pattern = read_pattern(content)
    cells = {(x + i, y) for x, y, length in pattern.runs() for i in range(length)}
    return from_top_left(cells), pattern.header.rule


def on_the_desktop(content):
    """Return the cells and the rule, which a board must also get from the copy made for it."""
    loaded = load_content("a.txt", content if isinstance(content, bytes) else content.encode())
    cells = {(x + i, y) for x, y, length in loaded.runs(0, 0) for i in range(length)}
    found = from_top_left(cells), loaded.pattern.header.rule
    assert on_a_board(loaded.content) == found
    return found


def as_rows(cells, dead=".", alive="O", gap=""):
    cells = from_top_left(cells)
    size = [1 + max(numbers) for numbers in zip(*cells, strict=True)]
    return [gap.join(alive if m == "#" else dead for m in row) for row in rows_of(cells, size)]


def as_rle(cells):
    rows = as_rows(cells, "b", "o")
    body = "$\n".join(row.rstrip("b").replace("bb", "2b").replace("ooo", "3o") for row in rows)
    return f"#N Mine\n#\nx = {len(rows[0])}, y = {len(rows)}, rule = B36/S23\n{body}!\n"


def as_life_105(cells):
    return "#Life 1.05\n#R 23/36\n" + "".join(f"#P {x - 1} {y}\n.*\n" for x, y in cells)


def as_mcell(cells):
    return "#MCell 4.20\n#RULE 23/36\n#L " + "$\n#L ".join(as_rows(cells, ".", "A")) + "\n"


def lines_of(rows):
    return "".join(row + "\n" for row in rows)


FORMATS = {
    "rle": (as_rle, "B36/S23"),
    "life 1.05": (as_life_105, "B36/S23"),
    "mcell": (as_mcell, "B36/S23"),
    "life 1.06": (lambda c: "#Life 1.06\n" + lines_of(f"{x} {y}" for x, y in c), "B3/S23"),
    "plaintext": (lambda c: "!Name: Mine\n" + lines_of(as_rows(c)), "B3/S23"),
    "hashes": (lambda c: lines_of(row + "." for row in as_rows(c, ".", "#")), "B3/S23"),
    "0 and 1": (lambda c: lines_of(row + " 0 0" for row in as_rows(c, "0", "1", " ")), "B3/S23"),
}
PASTINGS = {
    "forum": lambda text: f"Code: Select all\n[code]{text.rstrip()}[/code]\nWhat a find!",
    "quoted post": lambda text: f'[quote="Bob"]{text.rstrip()}[/quote]',
    "chat": lambda text: f"Look at this:\n```rle\n{text}```\n",
    "backticks": lambda text: f"`{text.rstrip()}`",
    "mail": lambda text: "Bob wrote:\n" + lines_of(">> " + line for line in text.splitlines()),
    "indented": lambda text: text.replace("\n", "\n\t"),
    "pre": lambda text: f"<pre><code>{html.escape(text)}</code></pre>",
    "br": lambda text: text.replace(" ", "&nbsp;").replace("\n", "<br />\n"),
    "markdown": lambda text: text.replace("$", "\\$").replace("*", "\\*").replace("#", "\\#"),
    "word processor": lambda text: text.replace("...", "…").replace("-", "\u2013"),
    "odd spaces": lambda text: text.replace(" ", "\u2009").replace("\n", "\u200b\xa0\n\xad"),
    "line breaks": lambda text: text.replace("\n", "\u2028"),
    "old editor": lambda text: "\f" + text.replace("\n", "\r") + "\x1a\0\0",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "title": lambda text: "My new pattern\n\n" + text,
}
SAVINGS = [
    str.encode,
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: gzip.compress(text.encode()),
]
patterns = st.sets(st.tuples(st.integers(0, 11), st.integers(0, 5)), min_size=1, max_size=20)
origins = st.tuples(st.integers(-(10**6), 10**6), st.integers(-(10**6), 10**6))


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("pasting", PASTINGS)
@pytest.mark.slow
@settings(max_examples=10)
@given(patterns, origins, st.sampled_from(SAVINGS))
def test_any_pattern_in_any_format_reads_back_however_it_was_pasted(
    kind, pasting, cells, origin, save
):
    write, rule = FORMATS[kind]
    content = save(PASTINGS[pasting](write({(x + origin[0], y + origin[1]) for x, y in cells})))
    assert on_the_desktop(content) == (from_top_left(cells), rule)
    try:
        by_hand = on_a_board(content)
    except PatternError:
        return
    assert by_hand == (from_top_left(cells), rule)


@pytest.mark.slow
@settings(max_examples=30)
@given(patterns)
def test_an_rle_cut_before_its_last_row_has_begun_is_refused(cells):
    text = as_rle(cells)
    for end in range(text.rindex("\n", 0, -1) + 2):
        with pytest.raises(PatternError):
            read_pattern(text[:end].encode())
        with pytest.raises(UserError):
            load_content("a.rle", text[:end].encode())


@pytest.mark.parametrize(
    "content",
    [
        RLE.replace("\n", " "),
        "#N Glider #O Richard Guy " + RLE.replace("\n", " "),
        json.dumps({"rle": RLE}),
        lines_of(f"[12:0{n}] Bob: {line}" for n, line in enumerate(RLE.splitlines())),
        RLE.replace("rule = ", ""),
        lines_of("// " + line for line in RLE.splitlines()),
        lines_of("# " + line for line in RLE.splitlines()),
        lines_of(f'    "{line}",' for line in RLE.splitlines()),
        lines_of(f"{n}  {line}" for n, line in enumerate(RLE.splitlines(), 9)),
        RLE.replace(", ", ",\n"),
        RLE.replace("= B", "=\nB"),
        RLE.replace("B36/S23", "“B36/S23”"),
        RLE.replace("B36/S23", "B36/S23 (HighLife)"),
        RLE.replace("B36/S23", "HighLife"),
        RLE.replace("B36/S23", "23/36/2"),
        RLE.replace("\n", "\r\r\n"),
        RLE.replace(" ", "\xa0").encode("cp1252"),
        *(f"#C café …\n{RLE}".encode(code) for code in ("utf-16", "utf-32", "cp1252")),
        *(RLE.replace("\n", "\r\n").encode(code) for code in ("utf-16-le", "utf-16-be")),
        "<!DOCTYPE html><html><head><title>Bob</title></head><p>" + RLE.replace("\n", "</p><p>"),
        "{\\rtf1\\ansi{\\fonttbl\\f0 Courier;}\\f0 " + RLE.replace("\n", "\\par\n") + "}",
        "#R High Life\n.O\n..O\nOOO",
        "#R23/36\n.O\n..O\nOOO",
        "Rule: B36/S23\n.O\n..O\nOOO",
        "generation 3, B36/S23, population 5\n.#\n..#\n###\ngeneration 4, B36/S23, population 1\n#",
        '{"generation": 0, "rule": "B36/S23", "cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}',
    ],
)
def test_the_rule_survives(content):
    assert on_the_desktop(content) == (GLIDER, "B36/S23")


@pytest.mark.parametrize(
    "content",
    [
        "010\n001\n111",
        "0,1,0\n0,0,1\n1,1,1\n",
        "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1],\n]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "3 3\n0 1 0\n0 0 1\n1 1 1\n",
        "P1\n# an image\n3 3\n0 1 0\n0 0 1\n1 1 1\n",
        ". O .\n. . O\nO O O\n",
        "-#-\n--#\n###\n",
        "□■□\n□□■\n■■■\n",
        "| _ | X | _ |\n| _ | _ | X |\n| X | X | X |\n",
        "010\n\n001\n\n111\n",
        "# Glider\n.#.\n..#\n###\n",
        "Bob\nbo$2bo$3o!",
        "1970\n.O\n..O\nOOO\n",
        "Глайдер\n=======\n.O\n..O\nOOO\n-----\n",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)\n",
        "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
        "! as dblife writes it\n.O\n2.O\n3O\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A\n",
        "[M2] (golly 3.3)\n#R Life\n.*$..*$***$\n4 0 0 0 1\n",
    ],
)
def test_other_ways_to_write_a_glider(content):
    assert on_the_desktop(content) == (GLIDER, "B3/S23")


def test_two_columns_with_a_row_twice_are_a_grid():
    assert on_the_desktop("1,1\n1,1\n")[0] == cells_of(["##", "##"])


def test_an_mcell_board_is_a_grid():
    loaded = load_content("a.mcl", b"#MCell 4\n#BOARD 8x6\n#WRAP 1\n#L 3A")
    assert loaded.pattern.header.grid == (8, 6, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04\0", "zip archive"),
        (b"\x89PNG\r\n", "PNG"),
        (bytes(100), "binary"),
        (gzip.compress(RLE.encode())[:-12], "cut short"),
        (gzip.compress(b"")[:10] + b"\xff" * 20, "damaged"),
        (b"<!DOCTYPE html><h1>404</h1>", "web page"),
        (b"<html>" + 2 * RLE.encode(), "web page"),
        (b"#MCell 4\n#GAME Generations\n#RULE 345/2/4\n#L A", "MCell's game 'Generations'"),
        (b"{\\rtf1 \\u99999999 }", "RTF"),
        (b"xq4_153\n", "apgcode"),
        (b'{"cells": [[1, 2], [3', "JSON"),
        (b"0 1\n1 1\n", "two ways"),
        (b"NaN,1,0\n0,0,1\n1,1,1\n", "line 1: it is not a whole row"),
        (b"0,1,0\n0,,1\n1,1,1\n", "line 2: it is not a whole row"),
        (b"010\n001\n\n111\n", "line 3: it is not a whole row"),
        (b"x = 1, y = 1, rule = B2/S34 H\no!", "rule 'b2/s34h'"),
        (b"x = 1, y = 1, rule = B3/S23:T8+1,8\no!", "grid 't8+1,8'"),
        ("⬛⬜⬛\n⬜⬛⬜\n".encode(), "line 1"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(UserError) as refusal:
        load_content("a.txt", content)
    assert cause in str(refusal.value)


def test_unclosed_tags_are_parsed_once(monkeypatch):
    """Parsing the rest of the file again from each one takes minutes."""
    starts, parse = [], HTMLParser.parse_starttag
    monkeypatch.setattr(HTMLParser, "parse_starttag", lambda *at: starts.append(at) or parse(*at))
    with pytest.raises(UserError):
        load_content("a.txt", b"</p>" + b"<a " * 100)
    assert len(starts) == 1


@pytest.mark.parametrize("content", [b"", b"\x81?"])
def test_the_decoder_prints_nothing(caplog, content):
    with pytest.raises(UserError):
        load_content("a.txt", content)
    assert not caplog.records


def test_a_gzip_bomb_is_refused():
    with pytest.raises(UserError, match="limit of 4 MB"):
        load_content("a.gz", gzip.compress(b"." * 2**23))


@pytest.mark.parametrize(
    ("line", "count"), [(b"ob" * 5000, 1), (b"#." * 400 + b"\n", 2000)], ids=["rle", "picture"]
)
def test_a_long_file_is_measured_before_its_end_is_read(tmp_path, line, count):
    (tmp_path / "long.rle").write_bytes(line * count + b"?")
    with pytest.raises(UserError, match=r"long\.rle is too large"):
        load_for_board(str(tmp_path / "long.rle"))


@pytest.mark.parametrize(
    ("name", "content", "on_board", "is_unchanged"),
    [
        ("a.rle", b"#C caf\xe9 <b>\r\nx=3,y=1,rule=23/3\r\n3o!", "a.rle", True),
        ("a.cells", b"\xef\xbb\xbf!a\n...\n***\n", "a.cells", True),
        ("a.rle.gz", gzip.compress(b"3o!"), "a.rle", False),
        ("a.mcl", b"#MCell 4\n#L 3A", "a.rle", False),
        ("a.txt", b"111\n", "a.txt", False),
    ],
)
def test_a_board_gets_the_users_own_file_if_it_can_read_it(name, content, on_board, is_unchanged):
    loaded = load_content(name, content)
    assert (loaded.name, loaded.content == content) == (on_board, is_unchanged)


@pytest.mark.parametrize("kind", ["text", "cells", "rle", "json", "mc"])
@pytest.mark.parametrize(("name", "generations"), [("blinker", "1..3"), ("acorn", "40")])
def test_what_run_writes_is_read_back(ledlife, kind, name, generations):
    command = "run", name, "--rule", "highlife", "--generations", generations, "--format"
    first = json.loads(ledlife(*command, "json").out.splitlines()[0])
    assert on_the_desktop(ledlife(*command, kind).out) == (from_top_left(first["cells"]), "B36/S23")


@pytest.mark.slow
def test_so_is_a_pattern_that_has_flown_far_apart(ledlife):
    written = ledlife("run", "r-pentomino", "--generations", "1e15", "--format", "rle").out
    cells, _ = on_the_desktop(written)
    assert len(cells) == 116 and max(cells)[0] > 10**14
