"""Seed numbers, which users keep."""

import hashlib
from collections import Counter

import pytest

from oracle import cells_of
from rigs import printed


@pytest.mark.parametrize(
    ("board", "following", "digest"),
    [
        ("microbit", "seed 760428193", "208e420124a83a33"),
        ("pico", "seed 603771374", "b72803289fabd2bc"),
        ("feather", "seed 96819250", "333e904636fe89ed"),
        ("picoed", "seed 917085012", "ed48404e38ddfb39"),
        ("matrixportal", "seed 917085012", "332e20205e1474d3"),
    ],
)
def test_a_seed_gives_the_soups_that_it_always_has(boot, board, following, digest):
    """These were recorded from the first release. They are a promise: never update them."""
    machine = boot(board, {"seed": 7})
    pictures = str(machine.look())
    for _ in range(3):
        machine.tap("B")
        pictures += str(machine.look())
    assert printed(machine)[-1] == following
    assert hashlib.sha256(pictures.encode()).hexdigest()[:16] == digest


@pytest.mark.slow
def test_seeds_1_to_1000_give_distinct_soups_evenly_dense_in_every_cell(boot):
    machine = boot("pico")
    soups = set()
    for seed in range(1, 1001):
        machine.type(f"seed {seed}\r")
        machine.wait(10)
        soups.add(frozenset(cells_of(machine.look().rows)))
    counts = Counter(cell for soup in soups for cell in soup)
    assert len(soups) == 1000 and len(counts) == 64
    assert all(290 < count < 410 for count in counts.values())  # 350, give or take 4 deviations


def test_one_seed_gives_one_run_of_soups_however_the_panel_is_mounted(boot):
    machines = [
        boot("pico", {"seed": 7} | rig)
        for rig in ({}, {"rotation": 90}, {"mirror": 1}, {"display": "ht16k33-bicolor"})
    ]
    for machine in machines:
        for _ in range(10):
            machine.tap("B")
    assert len({tuple(printed(machine)) for machine in machines}) == 1
