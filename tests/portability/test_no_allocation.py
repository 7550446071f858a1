"""A collection would stall the scan, so play allocates nothing, even with 31-bit integers."""

import ast
import random

import pytest
import python_minifier

import oracle
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS as MODELS
from ledlife_tools.build.bundle import bundle
from rigs import DISPLAYS

pytestmark = pytest.mark.slow

LOOKS = {
    "trail": {"palette": "rainbow", "trail": 4},
    "fade": {"palette": "rainbow", "trail": 4, "fade": 300},
}


def rigs():
    for name, (board, settings) in DISPLAYS.items():
        board_id, model = BOARDS[board].board_id, MODELS[name]
        yield name, (board_id, settings)
        for wiring in model.wirings[1:]:
            yield f"{name} {wiring}", (board_id, settings | {"wiring": wiring})
        for look in LOOKS.keys() & model.looks:
            yield f"{name} {look}", (board_id, settings | LOOKS[look])


RIGS = {
    **dict(sorted(rigs())),
    "hub75 by lookup": ("raspberry_pi_pico", {"display": "hub75", **LOOKS["fade"]}),
    "neopixel by lookup": (
        "raspberry_pi_pico",
        {"display": "neopixel", "panel": "16x9", **LOOKS["fade"]},
    ),
    "two backpacks": ("microbit_v2", {"display": "ht16k33-8x8", "address": "0x70, 0x71"}),
    "larger world": ("microbit_v2", {"world": "61x33", "rotation": 90, "rule": "B36/S23"}),
    "shake": ("microbit_v2", {"shake": 1}),
    "dead edges": ("microbit_v2", {"edges": "dead", "rule": "B1357/S1357"}),
}

# Idle across the clock's wrap, step, run, and pause before an ending could lead to a new soup.
PLAY = "lock;wait 2000;A;A;down A;wait 700;up A;wait 1200;A;unlock"

STEP_WITH_THE_HEAP_LOCKED = """
import micropython, sys
sys.path.append("lib")
from ledlife.engine import create_world

for line in open("cases"):
    rule, edges, *rows = line.split()
    width, height = len(rows[0]), len(rows)
    world = create_world(width=width, height=height, rule=rule, wrap=edges == "wrap")
    for y in range(height):
        for x in range(width):
            world[x, y] = rows[y][x] == "#"
    micropython.heap_lock()
    try:
        world.step()
        world.step()
    finally:
        micropython.heap_unlock()
    print(*["".join(".#"[world[x, y]] for x in range(width)) for y in range(height)])
"""


def generation(status):
    return int(status.split()[0].removeprefix("generation="))


class BuildsTuplesAsABoardDoes(ast.NodeTransformer):
    """CircuitPython allocates for `a, b, c = x, y, z`, which this MicroPython would not."""

    def visit_Assign(self, node):
        match node:
            case ast.Assign([ast.Tuple()], ast.Tuple([_, _, _] as three)):
                node.value = ast.List(three, ast.Load())
        return node


def strict(board):
    for path in board.folder.glob("lib/**/*.py"):
        tree = BuildsTuplesAsABoardDoes().visit(ast.parse(path.read_text()))
        path.write_text(python_minifier.unparse(tree))  # `ast.unparse` adds brackets that allocate
    return board


@pytest.mark.parametrize(("board_id", "settings"), RIGS.values(), ids=RIGS)
def test_idling_stepping_running_and_drawing(wasm, drive, board_id, settings):
    board = strict(drive(board_id, seed=7, speed=60, **settings))
    # A display that gave way to another would be named, and one that gave up would not be written.
    seed, before, after, status = wasm(board.play(f"writes;{PLAY};writes;send status"))
    assert seed == "seed 7"
    assert int(after.split()[1]) - int(before.split()[1]) >= generation(status) > 70


def test_with_the_console_loaded_and_during_a_long_step(wasm, drive):
    script = f"send seed 7;{PLAY};send step 1000000;lock;wait 300;unlock;send status"
    *_, status = wasm(drive(speed=60).play(script))
    assert 1000 < generation(status) < 1000000


def test_a_joined_ring_and_its_presses(wasm, drive):
    board = strict(drive(ring=1, seed=7, speed=60, then="stay"))
    *said, status = wasm(board.play(f"lock;wait 900;unlock;A;wait 300;{PLAY};send status"))
    assert said == ["seed 7", "ring: number 1 of 1"] and generation(status) > 40


def test_scrolling_text_that_then_lives_and_is_stirred(wasm, drive):
    board = strict(drive(text="Hi", playlist="text 60", then="stir", speed=60))
    _, status = wasm(board.play("wait 300;lock;wait 12000;unlock;send status"))
    assert generation(status) > 200


def test_flashing_the_border_of_a_dead_world(wasm, drive):
    *_, during = wasm(drive(seed=7, density=0).play("lock;A;wait 500;A;unlock;look"))
    assert during == "leds ##### #...# #...# #...# #####"


@pytest.mark.parametrize("script", ["lock;A;unlock", "send run;lock;wait 500;unlock"])
@pytest.mark.parametrize("line", ["view.screen.stride << 30", "a, b, c = view, view, view"])
def test_one_large_integer_or_one_tuple_would_be_caught(wasm, drive, script, line):
    board = drive("raspberry_pi_pico", seed=7)
    path = "lib/ledlife/picture/view.py"
    spoiler = f"\ndef spoil(view, canvas, follows, left): {line}\nView.update = spoil"
    board.write({path: (board.folder / path).read_bytes() + spoiler.encode()})
    with pytest.raises(AssertionError, match="MemoryError"):
        wasm(strict(board).play(script))


def test_stepping_at_any_width_by_any_rule(wasm, drive):
    chance = random.Random(1)

    def digits():
        return "".join(digit for digit in "012345678" if chance.random() < 0.5)

    def picture(width, height, marks):
        return ["".join(chance.choices(marks, k=width)) for _ in range(height)]

    cases = [
        (rule, edges, picture(width, height, marks))
        for width in (*range(1, 62), 64, 72, 73, 85, 128)
        for height in ((1, 2, 3, 4, 5, 6, 8, 9, 14, 29, 30) if width < 15 else (1, 4))
        for edges in ("wrap", "dead")
        for rule, marks in (
            ("B3/S23", "#.."),
            (f"B{digits()}/S{digits()}", "#."),
            ("B0/S012345678", "#"),  # every bit set, for the largest numbers
        )
    ]
    lines = [" ".join([rule, edges, *rows]) + "\n" for rule, edges, rows in cases]
    library = bundle("microbit_v2", imports=["ledlife.engine"])
    drive().write(library | {"cases": "".join(lines).encode()})
    for (rule, edges, rows), result in zip(cases, wasm(STEP_WITH_THE_HEAP_LOCKED), strict=True):
        assert result.split() == oracle.successor(rows, 2, edges == "wrap", rule)
