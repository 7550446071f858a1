"""Loose wires, bugs and Ctrl-C."""

import pytest

from ledlife_sim import FirmwareError, Machine
from oracle import successor
from rigs import edited, every_board, printed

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
BUG = edited("lib/ledlife/game.py", "self.generation += 1", "self.generation += None")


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


@I2C_RIGS
def test_the_game_runs_on_while_the_display_is_away(boot, board, rig):
    witness, machine = (boot(board, rig | {"seed": 7, "autorun": 1}) for _ in range(2))
    machine.unplug()
    machine.wait(3000)
    machine.plug()
    machine.wait(1100)
    witness.wait(4100)
    assert machine.look() == witness.look()


def test_a_bug_escapes_after_a_pause_and_asks_for_a_reload(boot):
    machine = boot("pico", {"seed": 7}, files=BUG)
    machine.tap("A")
    machine.wait(1000)
    with pytest.raises(FirmwareError, match=r"TypeError at lib/ledlife/game.py:\d+"):
        machine.wait(5000)
    assert machine.supervisor.reloads_on_error


def test_a_bug_fails_a_run_that_ends_during_the_pause():
    with pytest.raises(FirmwareError), Machine("microbit", {"seed": 7}, files=BUG) as machine:
        machine.tap("A")


def test_the_game_goes_on_if_there_is_no_memory_for_the_patterns(boot):
    files = {"lib/ledlife/patterns/shelf.py": "raise MemoryError"}
    machine = boot("microbit", {"seed": 7}, files=files)
    soup = machine.look().rows
    machine.tap("A+B")
    machine.tap("A")
    assert printed(machine) == ["seed 7", "out of memory"]
    assert machine.look().rows == successor(soup)


def test_a_bug_at_power_up_fails_at_once():
    with pytest.raises(FirmwareError, match="ZeroDivisionError"):
        Machine(files=edited("lib/ledlife/soups.py", "// 100", "// 0"))


@every_board
@pytest.mark.parametrize("before", ["", "run\r", "step 1000000000\r", "half a li"])
def test_ctrl_c_stops_the_game_and_never_reloads(boot, board, before):
    machine = boot(board)
    machine.type(before)
    machine.wait(5)
    machine.type("\x03")
    machine.wait(150)
    assert not machine.running
    assert not machine.supervisor.reloads_on_error


@every_board
def test_boot_py_turns_bluetooth_off_on_the_microbit_alone(boot, board):
    assert boot(board).supervisor.ble_workflow == (board != "microbit")
