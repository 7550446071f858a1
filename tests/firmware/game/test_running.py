"""A display left to run by itself."""

import math
from itertools import pairwise

import pytest

from oracle import cells_of, step, successor
from rigs import answer, pictures_since, printed, slow_firmware, status

HOUR_MS = 60 * 60 * 1000


def lifetime(rows, limit):
    """Count the different generations before a picture dies or repeats."""
    size, cells, seen = (len(rows[0]), len(rows)), frozenset(cells_of(rows)), set()
    while cells and cells not in seen and len(seen) < limit:
        seen.add(cells)
        cells = frozenset(step(cells, size))
    return len(seen)


def first_repeat(rows):
    """Return the first generation that is dead or has been seen before."""
    return lifetime(rows, math.inf)


@pytest.mark.slow
@pytest.mark.parametrize("board", ["microbit", "feather", "picoed", "raspberry-pi"])
@pytest.mark.parametrize("speed", [1, 5, 7, 24, 60])
def test_it_runs_at_the_speed_that_is_set(boot, board, speed):
    machine = boot(board, {"pattern": "glider", "world": "40x40", "autorun": 1, "speed": speed})
    machine.wait(2500)
    assert status(machine)["generation"] == pytest.approx(2.5 * speed, abs=1.1)


def test_after_a_delay_it_catches_up_by_one_generation_at_most(boot):
    machine = boot("pico", {"pattern": "glider", "autorun": 1, "speed": 1, "then": "stay"})
    glider = machine.look().rows
    machine.wait(100)
    machine.skip(8000)
    machine.wait(500)
    assert machine.look().rows == successor(glider, 2)


def test_no_generation_passes_while_paused(boot):
    machine = boot("pico", {"seed": 7, "speed": 60})
    machine.wait(10_000)
    assert status(machine)["generation"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "rle", "period"),
    [
        ("pico", "bo$2bo$3o!", 32),
        ("picoed", "bo$2bo$3o!", 476),
        ("matrixportal", "bo$2bo$3o!", 256),
        ("pico", "3$o$bo5bo2$obo$bo!", 48),
        ("pico", "b3o$ob2o$2o!", 132),
    ],
)
def test_long_cycles_end_in_a_reseed_but_only_after_they_have_repeated(boot, board, rle, period):
    settings = {"pattern": "loop", "then": "soup", "autorun": 1, "speed": 10}
    machine = boot(board, settings, files={"patterns/loop.rle": rle})
    repeats_at = first_repeat(machine.look().rows)
    assert repeats_at >= period
    machine.wait(3 * repeats_at * 100 + 2000)
    reseed = machine.read_serial()[1]
    assert reseed.text.startswith("seed ")
    assert reseed.ms > repeats_at * 100


def test_the_ending_stays_on_show_for_a_moment(boot):
    machine = boot("pico", {"pattern": "block", "then": "soup", "autorun": 1, "speed": 60})
    block = machine.look().rows
    machine.wait(1000)
    assert machine.look().rows == block
    machine.wait(1000)
    assert machine.look().rows != block


@pytest.mark.slow
@pytest.mark.parametrize("board", ["microbit", "pico", "matrixportal"])
def test_an_hour_never_stalls_and_never_cuts_a_soup_short(boot, board):
    machine = boot(board, {"seed": 1, "autorun": 1})
    machine.wait(HOUR_MS)
    soups = machine.read_serial()
    witness = boot(board)

    def repeats_after_ms(line):
        witness.send(line.text)  # what is printed is the command that brings it back
        return first_repeat(witness.look().rows) * 200

    assert len(soups) > 5
    for soup, following in pairwise(soups):
        repeats_ms = repeats_after_ms(soup)
        assert repeats_ms + 1000 < following.ms - soup.ms < 3 * repeats_ms + 2000
    assert HOUR_MS - soups[-1].ms < 3 * repeats_after_ms(soups[-1]) + 2000


@pytest.mark.slow
@pytest.mark.parametrize(("board", "least"), [("microbit", 12), ("pico", 30)])
def test_every_soup_that_the_board_picks_is_lively_and_shows_at_once(boot, board, least):
    machine = boot(board, {"seed": 7})
    for _ in range(40):
        machine.down("B")
        machine.wait(80)
        machine.up("B")
        machine.wait(100)
        assert lifetime(machine.glance().rows, least) == least
    assert lifetime(boot(board).look().rows, least) == least


def test_a_seed_that_was_asked_for_is_shown_even_if_it_is_dull(boot):
    machines = [boot("microbit", {"seed": seed}) for seed in range(20)]
    assert [printed(machine) for machine in machines] == [[f"seed {seed}"] for seed in range(20)]
    assert min(lifetime(machine.look().rows, 12) for machine in machines) < 5


def test_a_rule_with_no_lively_soups_still_answers_and_still_repeats(boot):
    machines = [boot(board, {"seed": 7, "rule": "B/S"}) for board in ("microbit", "bpi-bit")]
    for machine in machines:
        machine.hold("B", 80)
    first, second = (printed(machine) for machine in machines)
    assert first == second and len(set(first)) == 2
    assert machines[0].look().rows == machines[1].look().rows


def test_the_printed_number_brings_a_soup_back(boot):
    machine = boot("pico")
    machine.tap("B")
    seed = printed(machine)[-1].removeprefix("seed ")
    assert boot("clue", {"seed": seed}).look().rows == machine.look().rows


@pytest.mark.slow
def test_300_boots_give_300_soups(boot):
    assert len({str(boot("feather").look()) for _ in range(300)}) == 300


def test_b_reseeds_without_stopping_the_run(boot):
    machine = boot("feather", {"seed": 7, "autorun": 1})
    machine.wait(500)
    (line,) = answer(machine, "seed")
    reseeded_at = machine.ms - 200
    machine.wait(700)
    soup = boot("feather", {"seed": line.split()[1]}).look().rows
    assert pictures_since(machine, reseeded_at) == [successor(soup, count) for count in range(5)]


@pytest.mark.slow
def test_a_soup_that_was_slow_to_sow_is_still_shown_for_a_whole_generation(boot):
    machine = boot("pico", {"seed": 7, "autorun": 1, "world": "64x48"}, files=slow_firmware(50))
    soup = machine.look().rows
    machine.wait(150)
    assert machine.look().rows == soup
