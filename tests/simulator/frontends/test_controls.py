"""What every front end does through the serial console: draw, watch, save and load."""

from itertools import count
from types import SimpleNamespace

import pytest

import oracle
from ledlife_sim.frontends import controls as controls_module
from ledlife_sim.frontends.controls import GESTURES, Controls
from ledlife_sim.frontends.keyboard import Keyboard
from rigs import edited, slow_firmware

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.fixture(autouse=True)
def real_time(monkeypatch):
    """It moves 10 ms each time that it is read."""
    ticks = count()
    monkeypatch.setattr(
        controls_module, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 100)
    )


def run(controls, machine, ms):
    end = machine.ms + ms
    while machine.ms < end:
        controls.advance()


def lit(machine):
    return oracle.cells_of(machine.look().rows)


def drag(controls, first, *others):
    controls.begin_stroke(*first)
    for cell in others:
        controls.continue_stroke(*cell)
    controls.end_stroke()


def keyboard_of(machine):
    keyboard = Keyboard(machine)
    run(keyboard.controls, machine, 100)
    return keyboard


def strike(keyboard, *keys):
    for key in keys:
        keyboard.press(key)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("more", [{}, {"mirror": 1, "world": "21x19"}])
def test_a_stroke_lights_the_leds_under_it(boot, rotation, more):
    machine = boot("feather", {"seed": 7, "rotation": rotation, "autorun": 1, **more})
    controls = Controls(machine)
    controls.ask("clear")
    drag(controls, (1, 1), (4, 4), (13, 4))
    assert lit(machine) == {(1, 1), (2, 2), (3, 3), *((x, 4) for x in range(4, 14))}
    assert (controls.status.origin, controls.status.population) == ("drawing", 13)


@pytest.mark.slow
@pytest.mark.parametrize("display", ["scanned", "ht16k33-16x8"])
def test_an_instant_scribble_loses_no_cell_on_a_slow_microbit(boot, display):
    machine = boot("microbit", {"density": 0, "display": display}, files=slow_firmware(20))
    controls, (width, height) = Controls(machine), machine.panel.size
    drag(controls, *((x, y) for y in range(height) for x in (0, width - 1)))
    assert len(lit(machine)) == width * height
    assert not [line for line in controls.log if not line.startswith("seed")]


def test_the_first_cell_decides_between_drawing_and_erasing(boot):
    machine = boot("pico", {"density": 0})
    controls = Controls(machine)
    drag(controls, (2, 0), (2, 3))
    drag(controls, (0, 1), (4, 1), (0, 1))  # across the first, and back over itself
    assert lit(machine) == {(2, y) for y in range(4)} | {(x, 1) for x in range(5)}
    drag(controls, (2, 0), (2, 7))
    assert lit(machine) == {(0, 1), (1, 1), (3, 1), (4, 1)}


def test_a_stroke_may_leave_the_panel_but_not_begin_off_it(boot):
    machine = boot("pico", {"density": 0})
    controls = Controls(machine)
    drag(controls, (-1, 0), (5, 0))
    drag(controls, (6, 2), (40, 2))
    assert lit(machine) == {(6, 2), (7, 2)}
    assert len(controls.log) == 1


def test_a_stroke_draws_over_a_trail(boot):
    machine = boot("pico", {"display": "neopixel", "pattern": "blinker", "trail": 3})
    controls, row = Controls(machine), sorted(lit(machine))
    controls.ask("step")
    assert lit(machine) > set(row)
    drag(controls, row[0], row[2])
    assert controls.status.population == 5


def test_the_status_is_kept_up_and_only_a_persons_commands_are_logged(boot):
    machine = boot("microbit", {"pattern": "glider"})
    controls = Controls(machine)
    controls.perform(GESTURES["a"])
    run(controls, machine, 600)
    status = controls.status
    assert (status.generation, status.population, status.rule) == (1, 5, "B3/S23")
    assert (status.origin, status.running) == ("glider", False)
    assert controls.ask("flip 9 9") == []
    controls.send("status")
    run(controls, machine, 600)
    assert [line[:8] for line in controls.log] == ["pattern ", "error: u", "> status", "generati"]


def test_a_long_command_reaches_a_microbit_whole(boot):
    machine = boot("microbit", {"display": "ht16k33-16x8", "autorun": 1, "speed": 60})
    controls = Controls(machine)
    controls.send("draw " + "$".join(["obobobobobobobo"] * 5) + "!")
    controls.catch_up()
    assert len(lit(machine)) == 40


@pytest.mark.slow
def test_watching_does_not_keep_a_board_from_waking(boot):
    machine = boot("pico", {"pattern": "glider", "idle": 1})
    controls = Controls(machine)
    run(controls, machine, 1600)
    assert controls.status.running


def test_the_editor_stays_open_while_it_is_watched(boot):
    machine = boot("pico", {"density": 0})
    keyboard = keyboard_of(machine)
    strike(keyboard, "e", "a", "r")
    run(keyboard.controls, machine, 1200)
    assert "move right" in [entry.meaning for entry in keyboard.legend()]
    strike(keyboard, "b", "c")
    run(keyboard.controls, machine, 400)
    assert lit(machine) == {(1, 1)}


def test_a_half_typed_command_is_not_disturbed(boot):
    machine = boot("microbit", {"pattern": "glider"})
    keyboard = keyboard_of(machine)
    for key in "enter", *"step 3", "enter":
        keyboard.press(key)
        run(keyboard.controls, machine, 150)
    assert keyboard.summary()[0] == ("generation", "3")
    assert list(keyboard.controls.log) == ["pattern glider", "> step 3"]


def test_nothing_is_typed_at_a_program_without_a_console(boot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    echo = "import sys\nwhile True: print(repr(sys.stdin.read(1)))"
    machine = boot("pico", files={"code.py": echo})
    keyboard = keyboard_of(machine)
    drag(keyboard.controls, (0, 0), (3, 3))
    strike(keyboard, "right", " ", "x", "s", "enter", "k", "enter")
    run(keyboard.controls, machine, 500)
    assert list(keyboard.controls.log) == ["> k", "'k'", "'\\n'"]
    assert not keyboard.summary()
    assert not list(tmp_path.iterdir())


def test_a_program_that_only_sounds_like_the_game_is_not_asked(boot):
    program = """
import supervisor, time
while True:
    print("seed 7")
    print(supervisor.runtime.serial_bytes_available)
    time.sleep(0.3)
"""
    machine = boot("pico", files={"code.py": program})
    controls = Controls(machine)
    run(controls, machine, 100)
    assert controls.rle() == ""
    run(controls, machine, 5000)
    assert set(controls.log) == {"seed 7", "0"}


def test_a_program_that_goes_on_to_play_is_asked_only_then(boot):
    program = "from ledlife.main import play\nprint('hello', input())\nplay()"
    machine = boot("pico", {"seed": 7}, files={"code.py": program})
    controls = Controls(machine)
    run(controls, machine, 500)
    controls.send("Ada")
    run(controls, machine, 500)
    assert list(controls.log) == ["> Ada", "Ada", "hello Ada", "seed 7"]
    assert controls.status.seed == 7


@pytest.mark.not_linked
def test_no_sentence_of_the_board_is_relied_on(boot):
    files = edited("lib/ledlife/game/starts.py", 'f"seed {self.seed}"', '"bonjour"')
    files |= edited("lib/ledlife/game/console.py", 'f"error: ', 'f"non: ')
    controls = Controls(boot("microbit", {"seed": 7}, files=files))
    controls.ask("seed 9")
    controls.ask("flip 9 9")
    assert controls.status.seed == 9
    assert [line.split()[0] for line in controls.log] == ["bonjour", "non:"]


@pytest.mark.parametrize("line", ["x", "", "@ok", "é", "y" * 200, "load nothing", "help"], ids=len)
def test_a_person_sees_no_mark_whatever_they_type_first(boot, line):
    machine = boot("microbit", {"seed": 7})
    controls = Controls(machine)
    controls.send(line)
    controls.ask("step")
    assert controls.status.generation == 1
    _, typed, *answer = controls.log
    assert typed == "> " + line and len(answer) == (1 if line else 0)
    assert not any(each.startswith("@") for each in answer)


@pytest.mark.not_linked
def test_a_game_that_marks_no_answer_is_asked_once_and_still_takes_commands(boot):
    files = edited("lib/ledlife/game/console.py", "event.startswith(FROM_A_PROGRAM)", "False")
    machine = boot("pico", {"seed": 7}, files=files)
    controls, soup = Controls(machine), machine.look().rows
    run(controls, machine, 5000)
    controls.send("step")
    assert machine.look().rows == oracle.successor(soup)
    assert len(controls.log) == 4 and "does not answer" in controls.log[2]


def test_arrows_and_space_draw_and_the_cursor_wraps(boot):
    machine = boot("microbit", {"seed": 7})
    keyboard = keyboard_of(machine)
    strike(keyboard, "x", "up", " ", "left", " ", "left", " ", "down", " ", " ")
    strike(keyboard, *["down"] * 3, "right", "right", " ", "up", "left", " ", "escape")
    assert lit(machine) == GLIDER
    assert keyboard.controls.cursor is None


def test_saving_never_overwrites_and_the_file_brings_the_world_back(boot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seed-7.rle").write_text("mine")
    machine = boot("picoed", {"seed": 7, "rule": "B36/S23", "edges": "dead"})
    keyboard = keyboard_of(machine)
    strike(keyboard, "a", "s")
    assert (tmp_path / "seed-7.rle").read_text() == "mine"
    assert keyboard.controls.log[-1] == f"saved {tmp_path / 'seed-7-2.rle'}"
    other = boot("picoed")
    controls = Controls(other)
    controls.load("my é\r.rle", (tmp_path / "seed-7-2.rle").read_bytes())
    controls.ask("step")
    assert other.look().rows == oracle.successor(machine.look().rows, 1, False, "B36/S23")


def test_a_save_that_fails_is_named_and_the_game_goes_on(boot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keyboard = keyboard_of(boot("pico"))
    tmp_path.rmdir()
    keyboard.press("s")
    assert keyboard.controls.log[-1].startswith("cannot save")
    assert not keyboard.finished


def test_the_log_wraps_and_scrolls_and_stays_text(boot):
    program = "for n in range(9): print(n)\nprint('\\x1b[2J\\0 far too long')"
    keyboard = keyboard_of(boot("pico", files={"code.py": program}))
    assert keyboard.log_rows(10, 3) == ["8", "?[2J? far", "too long"]
    keyboard.scroll(100)
    assert keyboard.log_rows(10, 3) == ["0", "1", "2"]
    keyboard.press("page down")
    assert keyboard.log_rows(10, 3) == ["3", "4", "5"]
    assert keyboard.prompt(80) == ("", "The program has ended.")


@pytest.mark.parametrize("astray", [-0.4, 0.1, 0.4])
def test_a_slow_diagonal_is_no_staircase(boot, astray):
    machine = boot("pico")
    controls = Controls(machine)
    controls.ask("clear")
    drag(controls, (0, 0), *((step / 10 + astray, step / 10) for step in range(71)))
    assert lit(machine) == {(n, n) for n in range(8)}


def test_a_stroke_reaches_the_corner_in_which_it_ends(boot):
    machine = boot("microbit")
    controls = Controls(machine)
    controls.ask("clear")
    drag(controls, (0, 1), (1.4, 1.4), (2.6, 1.4))
    assert lit(machine) == {(0, 1), (1, 1), (2, 1), (3, 1)}


@pytest.mark.slow
def test_a_long_hold_is_not_taken_for_bad_wiring(boot):
    machine = boot("microbit", {"pattern": "glider"})
    controls = Controls(machine)
    controls.hold("finger", "A")
    run(controls, machine, 4500)
    assert controls.status.running and controls.held == {"A"}
    assert not [line for line in controls.log if "stuck" in line]
    controls.hold("finger")
    controls.hold("finger", "A")
    controls.hold("finger")
    controls.catch_up()
    assert not controls.status.running


def test_a_hold_that_is_reported_late_counts_from_its_start(boot):
    controls = Controls(boot("microbit", {"pattern": "glider"}))
    controls.hold("finger", "A", held_ms=650)
    controls.hold("finger")
    controls.catch_up()
    assert controls.status.running
