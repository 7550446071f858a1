"""The viper source itself, compiled by a desktop MicroPython, beside the minified firmware."""

import ast
import json
import random
from itertools import product
from pathlib import Path

import pytest

import oracle
from ledlife_sim.board.firmware import firmware_source
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.manifest import machine_code_paths

SOURCES = {path: firmware_source()[path] for path in machine_code_paths()}
LIFE = "B3/S23"

pytestmark = pytest.mark.slow  # minifying the firmware alone takes seconds


@pytest.fixture
def trials(native, tmp_path):
    """Call a function of `native_trials.py` with each of some arguments, and return the results."""
    files = bundle("raspberry_pi_pico", {"display": "hub75"}) | SOURCES
    files["lib/native_trials.py"] = Path(__file__).with_name("native_trials.py").read_bytes()
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)

    def run(function, cases):
        (tmp_path / "cases.json").write_text(json.dumps(cases))
        program = (
            "import json, sys; sys.path.insert(0, 'lib'); import native_trials\n"
            "for case in json.load(open('cases.json')):\n"
            f" print(json.dumps(native_trials.{function}(*case)))"
        )
        return [json.loads(line) for line in native(program, heap_kb=8192)]

    return run


def soup(size, chance):
    return ["".join(chance.choices("#.", (2, 3), k=size[0])) for _ in range(size[1])]


def any_rule(chance):
    return "B{}/S{}".format(
        *("".join(chance.sample("012345678", chance.randrange(10))) for _ in "BS")
    )


def check_evolution(trials, cases):
    for (rows, wrap, rules), result in zip(cases, trials("evolve", cases), strict=True):
        for rule in rules:
            rows = oracle.successor(rows, wrap=wrap, rule=rule)
        assert result == rows, (wrap, rules)


def test_every_width_of_a_last_band_with_either_edges(trials):
    chance = random.Random(1)
    sizes = [*product(range(1, 99), (1, 4)), (64, 32), (128, 64), (512, 3), (3, 512)]
    rules = [[LIFE, LIFE], ["B0258/S1468", LIFE]]
    cases = [(soup(size, chance), *rest) for size, *rest in product(sizes, (True, False), rules)]
    check_evolution(trials, cases)


def test_any_rule_and_a_change_of_rule(trials):
    chance = random.Random(2)
    rows = [*soup((37, 5), chance), *["#" * 30 + "." * 7] * 3, "#.##" * 9 + "#", "#" * 37]
    rules = ["B/S", "B8/S", "B/S8", "B0/S", "B/S0", *(any_rule(chance) for _ in range(60))]
    cases = [(rows, chance.random() < 0.5, [rule]) for rule in rules]
    check_evolution(trials, [*cases, (rows, True, ["B36/S23", LIFE, "B2/S"])])


def test_a_change_of_edges(trials):
    chance = random.Random(4)
    cases = [(soup((width, 5), chance), wrap) for width in (7, 32, 70) for wrap in (True, False)]
    wanted = [oracle.successor(rows, wrap=wrap) for rows, wrap in cases]
    assert trials("step_with_other_edges", cases) == wanted


def test_a_repeat_is_noticed_and_only_a_repeat(trials):
    blinker, glider = {(30, 3), (31, 3), (32, 3)}, oracle.cells_of([".#.", "..#", "###"])
    cases = [[oracle.rows_of(cells, (40, 8))] for cells in (set(), blinker, glider)]
    dead, blinking, gliding = trials("steps_until_ended", cases)
    assert dead == 1
    assert 2 <= blinking <= 6
    assert 160 <= gliding <= 3 * 160  # it is back after 40 moves of 4 generations


def test_a_panel_shows_the_middle_of_a_world_of_any_size(trials):
    chance = random.Random(3)
    panels, margins = [(64, 32), (17, 7), (5, 5)], [0, 2, 6, 14, 38, -2]
    cases = [
        (soup((width + margin, height + margin), chance), (width, height))
        for (width, height), margin in product(panels, margins)
    ]
    for (rows, size), result in zip(cases, trials("shown", cases), strict=True):
        inset = (len(rows) - size[1]) // 2
        cells = {(x - inset, y - inset) for x, y in oracle.cells_of(rows)}
        assert result == oracle.rows_of(cells, size)


def test_both_brushes_paint_the_same_bytes(trials):
    looks = [
        {},
        {"palette": "ffffff", "trail": 1},
        {"palette": "fire", "trail": 2},
        {"palette": "rainbow", "trail": 4, "fade": 100},
    ]
    shapes = [((32, 4), ""), ((8, 8), "GRB"), ((13, 3), "RGB"), ((5, 5), "GRBW")]
    cases = [(look | {"panel": size}, order) for look, (size, order) in product(looks, shapes)]
    assert min(trials("paint_both_ways", cases)) >= 40


def test_play_allocates_nothing(trials):
    cases = [(LIFE, ""), ("B36/S23", "GRB")]
    assert trials("play_with_the_heap_locked", cases) == [True, True]


def test_no_misuse_reaches_past_a_buffer(trials):
    def render(byte=0, rows="range(4)", stride=2, mask=0xFF):
        block = f"(0, 8, 0, {mask}, {byte}, {rows})"
        return f"world_of(['#' * 16] * 4).render([{block}], fenced_bytes(8), {stride})"

    def paint(pixels=48, places="range(0, 48, 3)", size=3, frame=2, moves="[0, 1]"):
        brush = f"NativeBrush(8, 2, fenced_bytes({pixels}), {places}, {size})"
        return f"{brush}.paint(fenced_bytes([255] * {frame}), bytes({moves}), bytes(range(6)))"

    expected = {
        render(byte=1): "accepted",
        render(byte=2): "IndexError",
        render(mask=0xFFFF): "accepted",
        render(byte=1, mask=0xFFFF): "IndexError",
        render(byte=-1): "IndexError",
        render(stride=-2): "IndexError",
        render(rows="range(1, 5)"): "IndexError",
        render(rows="range(-1, 3)"): "IndexError",
        paint(): "accepted",
        paint(moves="[255] * 600"): "accepted",  # states that have no colour are black
        paint(pixels=47): "IndexError",
        paint(frame=1): "IndexError",
        paint(size=4): "IndexError",
        paint(size=2): "ValueError",
        paint(places="range(15)"): "ValueError",
        paint(places="range(-1, 15)"): "IndexError",
        paint(pixels=16, places=None, size=1): "ValueError",  # its items are not of 16 bits
        "NativeBrush(5, 2, fenced_array('H', [0] * 10), None, 1)": "ValueError",  # padded rows
    }
    outcomes = trials("outcome", [[case] for case in expected])
    assert dict(zip(expected, outcomes, strict=True)) == expected


@pytest.mark.parametrize(
    ("has_source", "python", "switch", "engine"),
    [
        (True, "micropython", 1, "native"),
        (True, "micropython", 0, "bytecode"),
        (True, "circuitpython", 1, "bytecode"),  # as when lib/ is copied by hand
        (False, "micropython", 1, "bytecode"),  # which refuses the RP2040's file
    ],
)
def test_the_game_plays_on_the_engine_that_it_can_have(
    drive, native, has_source, python, switch, engine
):
    pico = drive("raspberry_pi_pico", display="hub75", native=switch)
    if has_source:
        pico.write(SOURCES)
    lines = native(
        pico.wire_up("send draw b2o$2o$bo!;send step 20;wait 500;send status")
        + f"import sys; sys.implementation = fake_board.Module(name={python!r})\n"
        + "fake_board.boot('.')"
    )
    expected = oracle.successor(
        oracle.rows_of(oracle.cells_of([".##", "##.", ".#."]), (64, 32)), generations=20
    )
    assert lines[-1].startswith(f"generation=20 population={len(oracle.cells_of(expected))} ")
    assert lines[-1].endswith(f"engine={engine}")
    assert not [line for line in lines if "error" in line.lower()]


def test_no_index_lives_in_a_register():
    """The module says why. A desktop's compiler has no such fault, so no other test sees it."""
    nodes = [node for source in SOURCES.values() for node in ast.parse(source).body]
    vipers = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.decorator_list]
    assert vipers
    for function in vipers:
        types = [ast.unparse(parameter.annotation)[:3] for parameter in function.args.args[:2]]
        assert types == ["ptr", "ptr"], function.name
