"""Loose wires, bugs and Ctrl-C."""

import pytest

from ledlife_sim import FirmwareError, Machine
from oracle import successor
from rigs import answer, edited, every_board, printed, status

I2C_RIGS = pytest.mark.parametrize(
    ("board", "rig"),
    [
        ("pico", {}),
        ("pico", {"display": "ht16k33-16x8", "address": "0x70,0x71"}),
        ("microbit", {"display": "ht16k33-8x8"}),
        ("raspberry-pi", {}),
        ("picoed", {}),
        ("picoed-v1", {}),
    ],
)
BUG = edited("lib/ledlife/game/evolution.py", "self.generation += 1", "self.generation += None")


@pytest.mark.slow
@I2C_RIGS
def test_a_display_that_is_missing_at_boot_is_reported_once_and_found_later(boot, board, rig):
    soup = boot(board, rig | {"seed": 7}).look().rows
    machine = boot(board, rig | {"seed": 7}, plugged=False)
    machine.tap("A")
    machine.wait(10_000)
    assert sum("display missing" in line for line in printed(machine)) == 1
    machine.plug()
    machine.wait(1000)
    assert machine.look().rows == successor(soup)
    assert printed(machine) == ["display found"]


@pytest.mark.slow
@I2C_RIGS
@pytest.mark.parametrize("away_ms", [0, 100, 5000])
def test_a_display_that_loses_power_comes_back_as_it_was(boot, board, rig, away_ms):
    machine = boot(board, rig | {"seed": 7, "brightness": 60})
    before = machine.look()
    for _ in range(2):
        machine.read_serial()
        machine.unplug()
        machine.wait(away_ms)
        assert "#" not in str(machine.look())
        machine.plug()
        machine.wait(1000)
        assert machine.look() == before
        assert sum("display missing" in line for line in printed(machine)) <= 1


@pytest.mark.slow
@I2C_RIGS
def test_the_game_runs_on_while_the_display_is_away(boot, board, rig):
    witness, machine = (boot(board, rig | {"seed": 7, "autorun": 1}) for _ in range(2))
    machine.unplug()
    machine.wait(3000)
    machine.plug()
    machine.wait(1200)
    witness.wait(4200)
    assert machine.look() == witness.look()


@pytest.mark.not_linked
@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_after_a_bug_the_error_is_printed_once_and_the_game_comes_back(boot, board):
    machine = boot(board, {"seed": 7}, files=BUG)
    soup = machine.look().rows
    machine.tap("A")
    machine.wait(1000)
    with pytest.raises(FirmwareError, match=r"TypeError at lib/ledlife/game/evolution.py:\d+"):
        machine.wait(5000)
    lines = printed(machine)
    assert sum("TypeError" in line for line in lines) == 1
    assert lines[-1] == "seed 7" and machine.look().rows == soup
    machine.tap("B")
    assert machine.look().rows != soup


def test_a_lasting_fault_does_not_flood_the_port(boot):
    machine = boot("pico", {"seed": 7, "autorun": 1}, files=BUG)
    with pytest.raises(FirmwareError):
        machine.wait(60_000)
    assert 4 <= sum("TypeError" in line for line in printed(machine)) <= 7
    with pytest.raises(FirmwareError):
        machine.close()


@pytest.mark.not_linked
@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_ctrl_c_stops_a_board_that_is_about_to_restart(boot, board):
    machine = boot(board, {"seed": 7}, files=BUG)
    machine.tap("A")
    machine.type("\x03")
    with pytest.raises(FirmwareError, match="TypeError"):
        machine.wait(200)
    assert not machine.running


def test_on_a_computer_a_bug_escapes(boot):
    machine = boot("raspberry-pi", {"seed": 7}, files=BUG)
    with pytest.raises(FirmwareError, match="TypeError"):
        machine.tap("A")
    assert not machine.running


def test_a_program_that_exits_only_ends(boot):
    assert not boot("pico", files={"code.py": "raise SystemExit(3)"}).settle().running


def test_a_bug_fails_a_run_that_ends_during_the_pause():
    with pytest.raises(FirmwareError), Machine("microbit", {"seed": 7}, files=BUG) as machine:
        machine.tap("A")


@pytest.mark.not_linked
def test_the_game_goes_on_if_there_is_no_memory_for_the_patterns(boot):
    files = {"lib/ledlife/patterns/shelf.py": "raise MemoryError"}
    machine = boot("microbit", {"seed": 7}, files=files)
    soup = machine.look().rows
    machine.tap("A+B")
    machine.tap("A")
    assert printed(machine) == ["seed 7", "out of memory"]
    assert machine.look().rows == successor(soup)


@pytest.mark.not_linked
def test_a_soup_is_shown_if_there_is_no_memory_for_the_first_pattern(boot):
    files = {"lib/ledlife/patterns/reader.py": "raise MemoryError", "patterns/a.rle": "3o!"}
    machine = boot("microbit", {"seed": 7, "pattern": "a"}, files=files)
    assert printed(machine) == ["cannot load a: out of memory", "seed 7"]


@pytest.mark.parametrize(
    "settings", [{}, {"autorun": 1, "speed": 1, "then": "soup"}], ids=["B", "at an ending"]
)
def test_the_old_world_stays_if_a_new_one_runs_out_of_memory_half_way(boot, settings):
    fails = "canvas.add_row(y, row)\n        if y == 5:\n            raise MemoryError"
    files = edited("lib/ledlife/life/soups.py", "canvas.add_row(y, row)", fails)
    machine = boot("matrixportal", settings | {"pattern": "block"}, files=files)
    block = machine.look().rows
    if settings:
        machine.wait(3000)
    else:
        machine.tap("B")
    assert printed(machine) == ["pattern block", "out of memory"]
    machine.tap("A")
    machine.tap("A")
    assert machine.look().rows == block


def test_the_old_world_stays_if_there_is_no_room_for_one_of_another_size(boot):
    old = "        self.cycles = "
    fails = "        if grid[0] == 9:\n            raise MemoryError\n"
    files = edited("lib/ledlife/game/evolution.py", old, fails + old)
    files["patterns/g.rle"] = "x = 3, y = 1, rule = B3/S23:T9,9\n3o!"
    machine = boot("pico", {"pattern": "glider"}, files=files)
    glider = machine.look().rows
    assert answer(machine, "load g") == ["cannot load g: 9x9 is too large for the memory"]
    machine.tap("A")
    assert machine.look().rows == successor(glider)


@pytest.mark.not_linked
def test_code_that_is_not_on_the_board_is_named_and_the_game_comes_back(boot):
    files = {"lib/ledlife/picture/card.py": "import ledlife.missing"}
    machine = boot("microbit", {"seed": 7}, files=files)
    assert "no module named 'ledlife.missing'" in answer(machine, "test")[0]
    with pytest.raises(FirmwareError, match="ImportError"):
        machine.wait(5000)
    machine.wait(1000)
    assert status(machine)["seed"] == 7


def test_a_bug_at_power_up_fails_at_once():
    with pytest.raises(FirmwareError, match="ZeroDivisionError"):
        Machine(files=edited("lib/ledlife/life/soups.py", "// 100", "// 0"))


@pytest.mark.slow
@every_board
@pytest.mark.parametrize("before", ["", "run\r", "step 1000000000\r", "half a li"])
def test_ctrl_c_stops_the_game_and_never_reloads(boot, board, before):
    machine = boot(board)
    machine.type(before)
    machine.wait(5)
    machine.type("\x03")
    machine.wait(150)
    assert not machine.running
    machine.wait(20_000)
    assert not machine.running


@every_board
def test_boot_py_turns_bluetooth_off_on_the_microbit_alone(boot, board):
    assert boot(board).supervisor.ble_workflow == (board != "microbit")
