"""A+B, LIFE_PATTERN, LIFE_WORLD, `load` and `rle`."""

from dataclasses import replace

import pytest

from ledlife.patterns.gallery import GALLERY
from ledlife.system.memory import WORKING_BYTES
from ledlife_sim.board.boards import BOARDS
from linked import linked_files
from oracle import cells_of, rows_of, step, successor
from probes import announcing
from rigs import answer, every_display, printed, status

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDER_FILES = {
    "g.rle": "#N Glider\r\nx=3,y=3\r\nbo$2bo$3o!\r\n",
    "g.cells": "\ufeff!Name: Glider\n.O.\n..O\nOOO\n",
    "g_105.lif": "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n",
    "g_106.lif": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
}


def shelf(files):
    return {"patterns/" + name: content for name, content in files.items()}


def chords(machine, count):
    machine.read_serial()
    for _ in range(count):
        machine.tap("A+B")
    return printed(machine)


@pytest.mark.parametrize("name", GLIDER_FILES)
@pytest.mark.parametrize(
    ("board", "corner"), [("microbit", (1, 1)), ("pico", (2, 2)), ("picoed", (7, 2))]
)
def test_all_four_formats_give_one_centred_picture(boot, name, board, corner):
    machine = boot(board, {"pattern": name}, files=shelf(GLIDER_FILES))
    assert cells_of(machine.look().rows) == {(x + corner[0], y + corner[1]) for x, y in GLIDER}
    assert printed(machine) == ["pattern " + name]


def test_the_chord_goes_round_the_gallery_that_fits_and_then_the_users_files(boot):
    files = {"b.rle": "2o$2o!", "a.rle": "3o!", "._a.rle": b"\0\5\x16\7", ".DS_Store": b"\0\0"}
    machine = boot("microbit", files=shelf(files))
    expected = "block beehive boat blinker toad glider a.rle b.rle block"
    assert chords(machine, 9) == ["pattern " + name for name in expected.split()]


@pytest.mark.not_linked
def test_the_chord_passes_over_a_bad_file_and_says_why(boot):
    files = {"a.rle": "9o!", "b.rle": "<html>", "c/d.rle": "o!", "e.rle": "3o!"}
    machine = boot("microbit", {"pattern": "glider"}, files=shelf(files))
    too_wide, web_page, folder, loaded = chords(machine, 1)
    assert all(part in too_wide for part in ("a.rle", "9x1", "5x5", "LIFE_WORLD"))
    assert "web page" in web_page and "folder" in folder and loaded == "pattern e.rle"


@pytest.mark.slow
def test_a_microbit_with_only_the_plain_reader_passes_over_other_files(boot, tmp_path):
    files = linked_files({}) | shelf({"a.cells": GLIDER_FILES["g.cells"], "b.rle": "x=3,y=1\n3o!"})
    machine = boot("microbit", {"pattern": "glider"}, drive=tmp_path, files=files)
    refusal, loaded = chords(machine, 1)
    assert "a.cells" in refusal and "ledlife flash" in refusal and loaded == "pattern b.rle"


def test_the_gallery_is_not_offered_under_another_rule(boot):
    (line,) = chords(boot("pico", {"rule": "B2/S"}), 1)
    assert "the gallery is only for the rule B3/S23" in line


@pytest.mark.parametrize("spelling", ["life", "23/3", "b3s32"])
def test_any_spelling_of_life_keeps_the_gallery(boot, spelling):
    machine = boot("pico")
    machine.send("rule " + spelling)
    assert chords(machine, 1) == ["pattern block"]


def test_every_pattern_comes_round_whatever_the_files_are_called(boot):
    files = {"block": "3o!", "Glider": "2o!", "a.b": "o!", "a.b.rle": "4o!", "toad.rle": "5o!"}
    machine = boot("microbit", files=shelf(files))
    gallery = ["block", "beehive", "boat", "blinker", "toad", "glider"]
    own = ["patterns/Glider", "a.b", "a.b.rle", "patterns/block", "toad.rle"]
    assert chords(machine, 12) == ["pattern " + name for name in [*gallery, *own, "block"]]
    for name, population in (("block", 4), ("patterns/BLOCK", 3), ("toad", 6), ("A.B", 1)):
        machine.send("load " + name)
        assert status(machine)["population"] == population


def test_a_files_grid_is_held_to_the_limit_on_worlds(boot):
    machine = boot("bpi-bit", files=shelf({"w.rle": "x = 3, y = 1, rule = B3/S23:T600,8\n3o!"}))
    assert answer(machine, "load w") == ["cannot load w: 600x8 is over the limit of 512 a side"]


@pytest.mark.slow
@every_display
def test_no_pattern_on_any_panel_is_cropped_or_crashes_the_boot(boot, board, rig):
    for name, rle, *_ in GALLERY:
        machine = boot(board, rig | {"pattern": name})
        first, *rest = printed(machine)
        if first == "pattern " + name:
            whole = boot("matrixportal", {"pattern": "x"}, files=shelf({"x.rle": rle}))
            assert str(machine.look()).count("#") == str(whole.look()).count("#")
        else:
            assert "LIFE_WORLD" in first and rest[0].startswith("seed ")


def test_a_missing_file_is_named_and_a_soup_is_shown(boot):
    machine = boot("microbit", {"pattern": "gone.rle", "seed": 7})
    assert "gone.rle" in printed(machine)[0]
    assert machine.look().rows == boot("microbit", {"seed": 7}).look().rows


def test_a_refused_pattern_leaves_the_game_as_it_was(boot):
    files = {"late.rle": "3o$3q!", "big.rle": "x=1,y=1,rule=B3/S23:T500,500\no!"}
    machine = boot("microbit", {"seed": 7}, files=shelf(files))
    soup = machine.look().rows
    for generation, name in enumerate(["pulsar", *files], 1):
        assert answer(machine, "load " + name)[0].startswith("cannot load")
        machine.tap("A")
        assert machine.look().rows == successor(soup, generation)


def test_a_files_rule_and_grid_beat_the_defaults_until_the_next_soup(boot):
    files = shelf({"High Life.RLE": "x = 3, y = 3, rule = B36/S23:P12,10\nbo$2bo$3o!"})
    machine = boot("pico", files=files)
    assert answer(machine, "LOAD high life") == ["pattern High Life.RLE"]
    assert status(machine).items() >= {"rule": "B36/S23", "world": "12x10", "edges": "dead"}.items()
    machine.tap("B")
    assert status(machine).items() >= {"rule": "B3/S23", "world": "8x8", "edges": "wrap"}.items()


@pytest.mark.parametrize("way", [lambda m: m.tap("B"), lambda m: m.wait(2000)], ids=["B", "ending"])
def test_a_soup_follows_a_pattern_whose_own_grid_took_the_last_of_the_heap(boot, way):
    board = replace(BOARDS["microbit"], free_heap=WORKING_BYTES + 3000)  # for just one grid
    files = shelf({f"{side}.rle": f"x=1,y=1,rule=B3/S23:T{side},{side}\no!" for side in (16, 17)})
    machine = boot(board, {"seed": 7, "pattern": "16", "autorun": 1, "then": "soup"}, files=files)
    assert answer(machine, "load 17") == ["cannot load 17: 17x17 is too large for the memory"]
    assert status(machine)["world"] == "16x16"
    way(machine)
    assert [line.split()[0] for line in printed(machine)] == ["seed"]
    assert status(machine)["world"] == "5x5"
    assert answer(machine, "load 17") == ["pattern 17.rle"]


def test_settings_beat_a_files_rule_and_grid(boot):
    chosen = {"rule": "B3/S23", "world": "9x9", "edges": "wrap"}
    files = shelf({"h.rle": "x = 3, y = 3, rule = B36/S23:P12,10\nbo$2bo$3o!"})
    assert status(boot("pico", chosen | {"pattern": "h"}, files=files)).items() >= chosen.items()


def test_a_grid_smaller_than_the_panel_sits_in_its_middle(boot):
    files = shelf({"t.rle": "x = 3, y = 3, rule = B3/S23:T6,6\nbo$2bo$3o!"})
    machine = boot("pico", {"pattern": "t"}, files=files)
    small = [row[1:7] for row in machine.look().rows[1:7]]
    machine.send("step 14")
    later = {(x + 1, y + 1) for x, y in cells_of(successor(small, 14))}
    assert machine.look().rows == rows_of(later, (8, 8))


def test_holding_b_brings_the_pattern_back(boot):
    machine = boot("pico", {"pattern": "glider"})
    glider = machine.look()
    machine.send("step 9")
    machine.hold("B", 700)
    assert machine.look() == glider


@pytest.mark.parametrize(("board", "left", "top"), [("microbit", 29, 13), ("feather", 24, 12)])
def test_the_panel_shows_the_middle_of_a_larger_world(boot, board, left, top):
    whole = boot("matrixportal", {"seed": 7})
    machine = boot(board, {"seed": 7, "world": "64x32"})
    for _ in range(3):
        seen = machine.look()
        rows = whole.look().rows[top : top + seen.height]
        assert seen.rows == [row[left : left + seen.width] for row in rows]
        whole.tap("A")
        machine.tap("A")


@pytest.mark.parametrize("rig", [{}, {"edges": "dead", "rotation": 90, "rule": "B36/S23"}])
def test_rle_brings_back_the_same_world_in_the_same_place(boot, rig):
    machine = boot("matrixportal", rig | {"seed": 7, "density": 3})
    lines = answer(machine, "rle")
    assert max(map(len, lines)) <= 70
    mounting = {"rotation": rig.get("rotation", 0), "pattern": "saved"}
    copy = boot("matrixportal", mounting, files=shelf({"saved.rle": "\n".join(lines)}))
    for _ in range(2):
        assert copy.look().rows == machine.look().rows
        copy.tap("A")
        machine.tap("A")


def test_the_gun_fires_gliders(boot):
    machine = boot("matrixportal", {"edges": "dead", "pattern": "gosper-gun"})
    gun = cells_of(machine.look().rows)
    machine.send("step 30")
    glider = cells_of(machine.look().rows) - gun
    flown = glider
    for _ in range(4):
        flown = step(flown)
    assert len(glider) == 5 and flown == {(x + 1, y + 1) for x, y in glider}


@pytest.mark.parametrize("module", ["reader", "header", "survey", "marks"])
def test_the_gallery_never_needs_the_tolerant_reader_and_files_load_it_once(boot, module):
    files = shelf(GLIDER_FILES) | announcing(f"lib/ledlife/patterns/{module}.py")
    machine = boot("pico", {"pattern": "glider"}, files=files)
    assert printed(machine) == ["pattern glider"]
    assert [line for _ in "ab" for line in answer(machine, "load g.cells")].count("loaded") == 1
