"""A program puts `@` before a command, and gets the answer between two marks."""

import pytest

from rigs import answer, printed, status


@pytest.fixture(params=["microbit", "pico"])
def board(request):
    return request.param


@pytest.mark.parametrize(
    ("command", "last_mark"),
    [
        ("status", "@ok"),
        ("rle", "@ok"),
        ("step 3", "@ok"),
        ("SEED 9", "@ok"),
        ("rule B36/S23", "@ok"),
        ("load glider", "@ok"),
        ("load nothing", "@failed"),
        ("load gosper-gun", "@failed"),
        ("rule B9", "@failed"),
        ("draw 3q!", "@failed"),
        ("back", "@failed"),
        ("dance", "@failed"),
    ],
)
def test_the_marks_enclose_what_a_person_is_told(boot, board, command, last_mark):
    marked, plain = (boot(board, {"seed": 7}) for _ in range(2))
    assert answer(marked, "@" + command) == ["@begin", *answer(plain, command), last_mark]
    assert marked.look().rows == plain.look().rows


@pytest.mark.parametrize("line", ["@", "@?", "@@status"])
def test_any_marked_line_is_answered_with_marks_even_as_the_first(boot, board, line):
    lines = answer(boot(board), line)
    assert (lines[0], lines[-1]) == ("@begin", "@ok" if line == "@" else "@failed")


@pytest.mark.parametrize(
    ("length", "last_mark"), [(100, "@ok"), (101, "@failed"), (300, "@failed")]
)
def test_the_at_sign_does_not_count_toward_the_longest_line(boot, board, length, last_mark):
    machine = boot(board, {"seed": 7})
    assert answer(machine, "@step " + "1".zfill(length - 5))[-1] == last_mark
    assert status(machine)["generation"] == (1 if last_mark == "@ok" else 0)


def test_lines_sent_together_are_answered_in_turn(boot, board):
    machine = boot(board, {"seed": 7})
    machine.read_serial()
    machine.send("@step 20\r@dance\rseed 8\r@step 2\r@status")
    assert [line.split()[0] for line in printed(machine)] == [
        *("@begin", "@ok"),
        *("@begin", "error:", "@failed"),
        "seed",
        *("@begin", "@ok"),
        *("@begin", "generation=2", "@ok"),
    ]


@pytest.mark.not_linked
def test_a_command_that_runs_out_of_memory_has_failed(boot, board):
    machine = boot(board, files={"lib/ledlife/game/commands.py": "raise MemoryError"})
    assert answer(machine, "@step") == ["@begin", "out of memory", "@failed"]
