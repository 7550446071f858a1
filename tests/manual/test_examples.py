"""Each program in examples/ does what its docstring says."""

import re
from pathlib import Path

import pytest

import letters
import oracle
from rigs import every_display, pictures_since, printed

ROOT = Path(__file__).parents[2]
EXAMPLES = {path.stem: path.read_text(encoding="utf-8") for path in ROOT.glob("examples/*.py")}
SMILE = [".....", ".#.#.", ".....", "#...#", ".###."]
MANUAL = (ROOT / "docs/programmer.md").read_text(encoding="utf-8")
LIBRARY = (ROOT / "docs/reference/library.md").read_text(encoding="utf-8")


@pytest.fixture
def run(boot):
    def start(name, board="picoed", settings=None, change=("", "")):
        assert change[0] in EXAMPLES[name]
        files = {"code.py": EXAMPLES[name].replace(*change)}
        return boot(board, {"seed": 7, **(settings or {})}, files=files)

    return start


def watch(machine, ms):
    """Return the picture that is on show, and each that follows within that time."""
    first, start = machine.look().rows, machine.ms
    machine.wait(ms)
    later = pictures_since(machine, start)
    return [first, *later[later[:1] == [first] :]]


def is_life(pictures, rule="B3/S23"):
    expected = [oracle.successor(pictures[0], n, rule=rule) for n in range(len(pictures))]
    return len(pictures) > 2 and pictures == expected


@pytest.mark.slow
@every_display
@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() - {"shake"}))
def test_it_runs_on_every_display(run, name, board, rig):
    machine = run(name, board, rig | {"rotation": 90})
    assert oracle.cells_of(machine.look().rows)
    for buttons in "A", "B", "A+B":
        machine.tap(buttons)
    machine.wait(400)
    assert machine.running


def test_population_prints_the_count_of_each_generation(run):
    machine = run("population")
    pictures = watch(machine, 1100)
    assert is_life(pictures)
    counts = [re.match(r"generation (\d+): (\d+) alive", line) for line in printed(machine)]
    assert [(int(each[1]), int(each[2])) for each in counts] == [
        (generation, len(oracle.cells_of(rows))) for generation, rows in enumerate(pictures)
    ]
    machine.tap("B")
    assert printed(machine)[-1].startswith("generation 0:")


def test_rules_plays_by_the_rule_that_it_names(run):
    machine, rules = run("rules"), []
    for _ in range(6):
        rules.append(printed(machine)[-1].split()[-1])
        machine.tap("B")
        assert is_life(watch(machine, 450), rules[-1])
        before = machine.look().rows
        machine.hold("A", 40)
        assert machine.look().rows in (before, oracle.successor(before, rule=rules[-1]))
    assert len(set(rules)) == 5 and rules[5] == rules[0]


@pytest.mark.parametrize(("born", "rule"), [("== 3", "B3/S23"), ("in (3, 6)", "B36/S23")])
def test_cell_by_cell_is_life_until_a_pupil_changes_it(run, born, rule):
    change = "return neighbours == 3", "return neighbours " + born
    assert is_life(watch(run("cell_by_cell", change=change), 1600), rule)


def test_the_badge_shows_its_picture_then_life_then_its_picture(run):
    machine = run("badge", "bpi-bit")
    *life, again = watch(machine, 9000)
    assert life[0] == again == SMILE
    assert is_life(life)


def test_gliders_come_from_the_side_of_the_button(run):
    machine = run("gliders", "matrixportal")
    for button, drift in ("A", 1), ("B", -1):
        machine.tap("A+B")
        assert not oracle.cells_of(machine.look().rows)
        machine.tap(button)
        first, *_, fifth = map(oracle.cells_of, watch(machine, 800)[:5])
        assert len(first) == 5 and all((x < 32) == (button == "A") for x, _ in first)
        assert fifth == {(x + drift, (y + 1) % 32) for x, y in first}


def test_a_shake_brings_a_new_soup_and_a_beep(run):
    machine = run("shake", "microbit")
    assert is_life(watch(machine, 700)) and not machine.tones()
    machine.shake()
    (start, hz), (end, silence) = machine.tones()
    assert 440 < hz < 1320 and silence == 0 and end - start == pytest.approx(150, abs=5)
    before, after = pictures_since(machine, start - 300)[:2]
    assert after != oracle.successor(before)


def test_the_score_counts_generations_and_scrolls_until_b(run):
    machine = run("score", "microbit")
    assert is_life(watch(machine, 700))
    machine.tap("A")
    assert printed(machine) == ["score 4"]
    assert letters.read_scrolling(watch(machine, 800)) == "4"
    machine.tap("B")
    assert is_life(watch(machine, 700))


def test_the_manuals_program_flies_a_glider(boot):
    (program,) = re.findall("```py\n(.*?)```", MANUAL, re.DOTALL)
    pictures = watch(boot("picoed", files={"code.py": program}), 900)
    assert is_life(pictures) and len(oracle.cells_of(pictures[0])) == 5


def test_the_manual_lists_every_example():
    assert set(re.findall(r"examples/(\w+)\.py\)", LIBRARY)) == set(EXAMPLES)
