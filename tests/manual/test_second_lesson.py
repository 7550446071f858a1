"""The programs that pupils type in the second lesson do what it says."""

import re
from pathlib import Path

import pytest

import letters
from ledlife_sim import FirmwareError
from oracle import cells_of, successor
from rigs import pictures_since

LESSON = (Path(__file__).parents[2] / "docs/second-lesson.md").read_text(encoding="utf-8")
MOVE, SHAKE, SCORE = re.findall("```py\n(.*?)```", LESSON, re.DOTALL)


def test_it_moves_twice_a_second(boot):
    machine = boot("microbit", {"seed": 7}, code=MOVE)
    soup = machine.look().rows
    machine.wait(1600)
    assert pictures_since(machine, 100) == [successor(soup, count) for count in (1, 2, 3)]


def test_the_mistake_shows_its_line(boot):
    machine = boot("microbit", code=MOVE.replace("step", "stpe"))
    with pytest.raises(FirmwareError, match="line 9"):
        machine.wait(600)
    machine.wait(1900)
    assert letters.read(machine.look().rows) == "9"


def test_a_shake_beeps(boot):
    machine = boot("microbit", code=SHAKE)
    machine.shake()
    assert [hz for _, hz in machine.tones()] == [880, 0]


def test_the_score_is_the_age_at_which_the_world_died(boot):
    machine = boot("microbit", {"seed": 7, "rule": "B/S23"}, code=SCORE)
    soup = machine.look().rows
    age = next(count for count in range(9) if not cells_of(successor(soup, count, rule="B/S23")))
    machine.wait(250 * (age + 1) + 850)
    assert letters.read_scrolling(pictures_since(machine, 250 * age + 100)) == str(age)
