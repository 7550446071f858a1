"""Commands typed on the serial line."""

import pytest

from oracle import cells_of, successor
from probes import announcing
from rigs import answer, every_board_with_buttons, printed, status

COMMANDS = (
    "help status step back reset seed run pause speed rule load rle flip clear draw text test "
    "brightness off on"
)


@pytest.fixture(params=["microbit", "feather"])
def machine(request, boot):
    return boot(request.param, {"seed": 7, "speed": 1})


@every_board_with_buttons
def test_status_is_one_line_of_pairs(boot, board):
    machine = boot(board, {"seed": 7})
    machine.tap("A")
    population = len(cells_of(machine.look().rows))
    expected = {
        "generation": 1,
        "population": population,
        "seed": 7,
        "rule": "B3/S23",
        "running": 0,
    }
    assert status(machine).items() >= expected.items()


def test_help_names_every_command(machine):
    (line,) = answer(machine, "help")
    assert [entry.split()[0] for entry in line.split(", ")] == COMMANDS.split()


def test_step_back_and_reset_ignore_the_speed(machine):
    soup = machine.look().rows
    for command, generation in [
        ("step", 1), ("step 5", 6), ("back", 5), ("step 0", 5), ("step 500", 505), ("back", 504),
        ("reset", 0),
    ]:  # fmt: skip
        machine.send(command)
        assert machine.look().rows == successor(soup, generation)
        assert status(machine)["generation"] == generation


def test_there_is_nothing_before_generation_0(machine):
    soup = machine.look()
    assert answer(machine, "back") == ["error: there is no way back from generation 0"]
    assert machine.look().rows == soup.rows


def test_a_new_rule_goes_on_from_the_present_picture(machine):
    machine.send("step 2")
    before = machine.look().rows
    machine.send("rule b36s125")
    machine.send("step 3")
    machine.send("back")
    assert machine.look().rows == successor(before, 2, rule="B36/S125")
    assert status(machine)["rule"] == "B36/S125"


def test_run_pause_and_speed(boot):
    machine = boot("matrixportal", {"seed": 7})
    machine.send("speed 20")
    machine.send("run")
    machine.wait(1820)
    machine.send("pause")
    machine.wait(1000)
    assert status(machine).items() >= {"generation": 40, "running": 0, "speed": 20}.items()


def test_seed_with_a_number_shows_that_soup_and_without_one_acts_as_b(boot, machine):
    other = boot(machine.board, {"seed": 99})
    assert answer(machine, "seed 99") == ["seed 99"]
    assert machine.look().rows == other.look().rows
    other.tap("B")
    assert answer(machine, "seed") == printed(other)[1:]


@pytest.mark.slow
@pytest.mark.parametrize("interrupt", [lambda m: m.send("pause"), lambda m: m.tap("A")])
def test_a_long_step_can_be_interrupted(boot, interrupt):
    machine = boot("microbit", {"pattern": "glider"})
    glider = machine.look().rows
    machine.send("step 1000000000")
    interrupt(machine)
    stopped_at = status(machine)["generation"]
    assert stopped_at == status(machine)["generation"] > 100
    assert machine.look().rows == successor(glider, stopped_at % 20)


@pytest.mark.parametrize("ending", ["\r", "\n", "\r\n"])
def test_any_line_ending_letter_case_and_spacing(machine, ending):
    machine.read_serial()
    machine.type(ending.join(["STEP 2", "", "  Step\t3 ", "stel\bp", ""]))
    machine.wait(200)
    assert printed(machine) == []
    assert status(machine)["generation"] == 6


def test_half_a_line_is_echoed_and_blocks_nothing(machine):
    soup = machine.look().rows
    machine.read_serial()
    machine.type("ste")
    machine.tap("A")
    assert machine.look().rows == successor(soup)
    machine.send("p")
    assert printed(machine) == ["ste"]
    assert machine.look().rows == successor(soup, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dance", "unknown command"),
        ("run fast", "unknown command"),
        ("step many", "0 to 1000000000"),
        ("step -1", "0 to 1000000000"),
        ("step 1+1", "0 to 1000000000"),
        ("speed", "1 to 60"),
        ("speed 61", "1 to 60"),
        ("seed 1073741824", "0 to 1073741823"),
        ("rule B9/S", "B3/S23"),
        ("load", "NAME"),
        ("load ../settings.toml", "not in the gallery"),
        ("__import__('os').listdir('/')", "unknown command"),
        ("step " + "0" * 400 + "1", "too long"),
        ("\x1b[A\x00é", "unknown command"),
        ("speed 0.05", "0.1 to 60"),
        ("brightness 101", "0 to 100"),
        ("flip", "flip X Y"),
        ("flip 1", "flip X Y"),
        ("flip 1 2 3", "flip X Y"),
        ("flip 16 0", "X from 0 to"),
        ("flip 0 8", "Y to"),
        ("flip -1 0", "X from 0 to"),
        ("clear all", "unknown command"),
        ("draw", "draw RLE"),
        ("draw 3o$3q!", "not a cell"),
        ("draw 17o!", "17x1"),
        ("draw 99999999999o!", "error: "),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(machine, line, cause):
    before = status(machine), machine.look().rows
    (message,) = answer(machine, line)
    assert cause in message
    assert (status(machine), machine.look().rows) == before


def test_bytes_that_are_not_text_do_no_harm(machine):
    answer(machine, "help")
    machine.type(b"\xff\xc3\r")
    machine.wait(100)
    assert printed(machine)[0].startswith("error: ")
    assert status(machine)["generation"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "key", ["\x1b[A", "\x1b[D", "\x1b[3~", "\x1bOH", "\x1b[1;5C", "\x1b[[A", "\x1b[200~", "\x1b"]
)
def test_a_terminals_special_keys_are_ignored(machine, key):
    machine.read_serial()
    machine.send(f"{key}st{key}ep 3{key}")
    assert printed(machine) == []
    assert status(machine)["generation"] == 3


def test_a_slow_speed_is_kept_exactly(boot):
    machine = boot("pico", {"seed": 7})
    machine.send("speed 0.1")
    machine.send("run")
    machine.wait(29_000)
    assert status(machine).items() >= {"speed": "0.1", "generation": 2}.items()


def test_reset_after_a_new_rule_goes_right_back_and_keeps_the_rule(machine):
    soup = machine.look().rows
    for command in ("step 2", "rule B36/S125", "step", "rule B2/S", "reset", "step"):
        machine.send(command)
    assert machine.look().rows == successor(soup, rule="B2/S")


def test_more_commands_at_once_than_the_buffer_holds_are_all_obeyed(boot):
    machine = boot("feather", {"seed": 7})
    machine.send("step\r" * 100)
    machine.wait(1000)
    assert status(machine)["generation"] == 100


@pytest.mark.not_linked
def test_the_commands_load_on_first_use(boot):
    machine = boot("microbit", {"seed": 7}, files=announcing("lib/ledlife/game/commands.py"))
    machine.tap("A")
    assert printed(machine) == ["seed 7"]
    assert answer(machine, "step") == ["loaded"]
    assert answer(machine, "step") == []
