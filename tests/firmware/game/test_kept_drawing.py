"""What a person drew or asked for is not lost to an ending, a soup or another pattern."""

import pytest

from oracle import cells_of, step, successor
from rigs import answer, printed, status

BLINKER = {(1, 2), (2, 2), (3, 2)}
OWN_GRID = {"patterns/own.rle": "x = 4, y = 3, rule = B36/S23:P4,3\n!\n"}


def lit(machine):
    return cells_of(machine.look().rows)


def press(machine, gestures):
    for gesture in gestures.split(", "):
        verb, buttons = gesture.split()
        hold_ms = 2100 if buttons == "A+B" else 700
        machine.hold(buttons, hold_ms if verb == "hold" else 80)


def offers(machine, count):
    names = []
    for _ in range(count):
        machine.tap("A+B")
        names.append(status(machine)["pattern"])
    return names


def with_a_blinker(boot, settings=None, files=None):
    machine = boot("microbit", {"seed": 7} | (settings or {}), files=files or {})
    machine.send("draw 3o!")
    return machine


def test_the_lesson_draws_a_blinker_runs_it_and_gets_it_back(boot):
    machine = boot("microbit", {"seed": 7})
    press(machine, "hold A+B, hold B, hold A, hold A, tap A, tap B, tap A, tap B, tap A, tap B")
    press(machine, "tap A+B, hold A")
    machine.wait(3000)
    press(machine, "hold B")
    assert lit(machine) == BLINKER
    assert printed(machine) == ["seed 7", "pattern drawing"]


@pytest.mark.parametrize("away", ["seed", "load glider", "load own", "clear"])
@pytest.mark.parametrize("back", [lambda m: m.tap("A+B"), lambda m: m.send("load Drawing")])
def test_a_drawing_comes_back(boot, away, back):
    machine = with_a_blinker(boot, files=OWN_GRID)
    machine.send("step")
    machine.send(away)
    assert status(machine)["drawing"] == "kept"
    back(machine)
    assert lit(machine) == BLINKER
    wanted = {"pattern": "drawing", "generation": 0, "rule": "B3/S23", "edges": "wrap"}
    assert status(machine).items() >= wanted.items()


def test_a_and_b_go_on_from_the_drawing_and_round_to_it_again(boot):
    machine = with_a_blinker(boot)
    assert offers(machine, 2) == ["block", "beehive"]
    press(machine, "tap B")
    assert offers(machine, 7) == [
        "drawing",
        "boat",
        "blinker",
        "toad",
        "glider",
        "drawing",
        "block",
    ]


def test_with_none_in_memory_a_and_b_offer_the_file_called_drawing_first(boot):
    files = {f"patterns/{name}.rle": "x=1,y=1\no!" for name in ("a", "drawing")}
    machine = boot("microbit", {"pattern": "drawing"}, files=files)
    assert offers(machine, 8)[::3] == ["block", "blinker", "a.rle"]
    assert status(machine)["pattern"] == "drawing.rle"
    for command in ("load boat", "seed"):
        machine.send(command)
        assert offers(machine, 2) == ["drawing.rle", "block"]


def test_the_edges_of_a_pattern_do_not_pass_to_a_new_drawing(boot):
    machine = boot("microbit", {"pattern": "beacon"})
    press(machine, "hold A+B, hold B, tap B, tap A+B")
    assert status(machine).items() >= {"edges": "wrap", "population": 1}.items()


def test_a_hold_that_clears_the_editor_leaves_a_way_back(boot):
    machine = with_a_blinker(boot)
    press(machine, "hold A+B, hold B, tap A+B, hold B")
    assert lit(machine) == set()
    press(machine, "tap A+B")
    assert lit(machine) == BLINKER


def test_only_an_edit_makes_a_soup_the_drawing(boot):
    machine = with_a_blinker(boot)
    press(machine, "tap B, hold A+B, tap A, tap A+B, tap A+B")
    assert lit(machine) == BLINKER
    machine.send("seed 9")
    edited = lit(machine) ^ {(0, 0)}
    press(machine, "hold A+B, tap B, tap A+B, tap B, tap A+B")
    assert lit(machine) == edited


def test_a_drawing_comes_back_under_the_rule_that_was_chosen_since(boot):
    machine = with_a_blinker(boot)
    for command in ("step", "rule B2/S", "seed 9", "step", "rule B2/S3"):
        machine.send(command)
    press(machine, "tap A+B")
    assert (lit(machine), status(machine)["rule"]) == (BLINKER, "B2/S3")


@pytest.mark.parametrize("start", ["seed 9", "load glider", "load own", "draw 2o$o!", "clear"])
def test_reset_finds_generation_0_after_a_change_of_rule(boot, start):
    machine = with_a_blinker(boot, files={"patterns/own.rle": "x=4,y=3,rule=B3/S23:P4,3\n3o!\n"})
    machine.send(start)
    first, before = lit(machine), status(machine)
    for command in ("step 3", "rule B2/S", "step", "reset"):
        machine.send(command)
    assert (lit(machine), status(machine)) == (first, before | {"rule": "B2/S"})


def test_a_drawing_keeps_the_grid_and_the_rule_that_it_was_made_on(boot):
    machine = with_a_blinker(boot, files=OWN_GRID)
    for command in ("load own", "flip 1 1", "flip 2 2"):
        machine.send(command)
    drawn = answer(machine, "rle")
    for command in ("seed", "load own", "load glider", "load drawing"):
        machine.send(command)
    assert answer(machine, "rle") == drawn == ["x = 4, y = 3, rule = B36/S23:P4,3", "o$bo!"]


@pytest.mark.parametrize("name", ["drawing.rle", "drawing"])
def test_a_file_called_drawing_is_loaded_until_there_is_one_in_memory(boot, name):
    machine = boot("microbit", {"pattern": "drawing"}, files={"patterns/" + name: "x=1,y=1\no!"})
    assert lit(machine) == {(2, 2)} and "drawing" not in status(machine)
    for command in ("draw 3o!", "load patterns/" + name):
        machine.send(command)
    assert lit(machine) == {(2, 2)}
    machine.send("load drawing")
    assert lit(machine) == BLINKER


@pytest.mark.parametrize(("then", "following"), [("soup", "none"), ("pattern", "block")])
def test_a_drawing_gives_way_if_then_says_so_and_is_still_kept(boot, then, following):
    machine = with_a_blinker(boot, {"then": then})
    machine.send("run")
    machine.wait(2500)
    assert status(machine)["pattern"] == following
    machine.send("load drawing")
    machine.send("reset")
    assert lit(machine) == BLINKER


def test_the_editor_waits_however_short_the_idle_time(boot):
    machine = with_a_blinker(boot, {"idle": 3})
    press(machine, "hold A+B")
    machine.wait(4000)
    machine.skip(60_000)
    machine.wait(100)
    assert status(machine).items() >= {"mode": "draw", "running": 0, "generation": 0}.items()
    press(machine, "tap A+B")
    assert status(machine)["running"] == 0
    machine.wait(3000)
    assert status(machine)["running"] == 1


def test_a_pattern_that_was_asked_for_stays_on_a_board_with_no_buttons(boot):
    machine = boot("xiao", {"pattern": "beacon"})
    beacon = machine.look().rows
    machine.wait(10_000)
    machine.send("pause")
    generation = status(machine)["generation"]
    assert generation >= 49 and machine.look().rows == successor(beacon, generation)


@pytest.mark.slow
def test_the_gun_gets_dead_edges_and_fires_for_ever(boot):
    machine = boot("matrixportal", {"pattern": "gosper-gun"})
    gun = cells = lit(machine)
    for _ in range(900):
        cells = step(cells, (64, 32), wrap=False)
    machine.send("step 900")
    machine.wait(2000)
    assert lit(machine) == cells > gun


@pytest.mark.parametrize(
    ("board", "settings", "edges"),
    [
        ("matrixportal", {"pattern": "gosper-gun", "edges": "wrap"}, "wrap"),
        ("microbit", {"pattern": "gosper-gun", "world": "64x48"}, "dead"),
        ("microbit", {"pattern": "beacon"}, "dead"),
        ("pico", {"pattern": "beacon"}, "wrap"),
    ],
)
def test_the_gallery_gives_the_edges_unless_the_user_has(boot, board, settings, edges):
    machine = boot(board, settings)
    assert status(machine)["edges"] == edges
    machine.tap("B")
    assert status(machine)["edges"] == "wrap"
