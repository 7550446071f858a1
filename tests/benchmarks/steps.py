"""Times a step of each engine against the baseline, by several rules."""

import gc
import random

from baseline import Baseline
from timing import GENERATIONS, bytes_for, microseconds_for, print_table, random_cells, sow

from ledlife.engine import create_world
from ledlife.rule import LIFE, Rule

try:
    from micropython import heap_lock, heap_unlock
except ImportError:
    heap_lock = None

SIZES = ((5, 5), (8, 8), (16, 8), (17, 7), (64, 32))
RULES = ((LIFE, LIFE), ("HighLife", "B36/S23"), ("Day & Night", "B3678/S34678"), ("Seeds", "B2/S"))


def step_all(worlds, generations):
    for _ in range(generations):
        for world in worlds:
            world.step()


def step_all_locked(worlds, generations):
    """Desktop MicroPython borrows each call's frame from the heap. Boards never do, nor this."""
    heap_lock()
    step_all(worlds, generations)
    heap_unlock()


def cells_of(world):
    return bytes(world[x, y] for y in range(world.height) for x in range(world.width))


def live_soup(size):
    """Return a soup that is still changing in its last generation."""
    while True:
        soup = bytes(random_cells(size))
        world = sow(create_world(*size), soup)
        step_all([world], GENERATIONS - 1)
        before = world.snapshot()
        world.step()
        if world.strips != before:
            return soup


class Trial:
    def __init__(self, label, make_world, soups, work=step_all):
        self.label = label
        self.worlds = [sow(make_world(), soup) for soup in soups]
        self.starts = [(world, world.snapshot()) for world in self.worlds]
        self.work = work
        self.times = []

    def run(self):
        for world, start in self.starts:
            world.restore(start)
        elapsed = microseconds_for(self.work, self.worlds, GENERATIONS)
        self.times.append(elapsed / GENERATIONS / len(self.worlds))


def trials_of(engine, make_world, soups):
    return [
        Trial(f"{engine}, {name}", lambda rule=rule: make_world(rule), soups)
        for name, rule in RULES
    ]


def median(values):
    return sorted(values)[len(values) // 2]


def median_ratio(times, other_times):
    return median([times[turn] / other_times[turn] for turn in range(len(times))])


def measure(size, native, turns, cells_a_turn):
    """Return (label, figure) pairs. All take short turns, so that a busy machine slows all."""
    width, height = size
    soups = [live_soup(size) for _ in range(max(1, cells_a_turn // (width * height)))]
    trials = trials_of("Bytecode", lambda rule: create_world(width, height, rule), soups)
    life = trials[0]
    if heap_lock:
        label = "Bytecode, B3/S23, with the heap locked"
        trials.append(Trial(label, lambda: create_world(*size), soups, step_all_locked))
    if native:
        trials += trials_of(
            "Native", lambda rule: native.NativeWorld(width, height, Rule(rule), True), soups
        )
    large = (2 * width, 5 * height)
    large_soups = [bytes(random_cells(large)) for _ in range(max(1, len(soups) // 10))]
    tenfold = Trial("Cost of ten times the area", lambda: create_world(*large), large_soups)

    baseline_times = []
    for turn in range(turns):
        if not turn % GENERATIONS:
            baselines = [Baseline(width, height, soup) for soup in soups]
            gc.collect()
        baseline_times.append(microseconds_for(step_all, baselines, 1) / len(soups))
        for trial in trials:
            trial.run()
        tenfold.run()
    step_all(baselines, -turns % GENERATIONS)
    expected = [bytes(baseline.cells) for baseline in baselines]
    for trial in trials:
        if LIFE in trial.label and [cells_of(world) for world in trial.worlds] != expected:
            raise AssertionError(trial.label + " and the baseline disagree")

    figures = [(trial.label, median_ratio(baseline_times, trial.times)) for trial in trials]
    figures.append((tenfold.label, median_ratio(tenfold.times, life.times)))
    figures.append(("Baseline, microseconds a generation", median(baseline_times)))
    if hasattr(gc, "mem_alloc"):
        allocated = max(bytes_for(step_all, trial.worlds, GENERATIONS) for trial in trials)
        figures.append(("Bytes allocated, at most", allocated))
    return figures


def rounded(figure):
    return f"{figure:.1f}" if 0 < figure < 100 else f"{figure:.0f}"


def main(title, native, turns=160, cells_a_turn=1024):
    random.seed(1)
    columns = [measure(size, native, turns, cells_a_turn) for size in SIZES]
    rows = [
        [label] + [rounded(column[row][1]) for column in columns]
        for row, (label, _) in enumerate(columns[0])
    ]
    print_table([title + ": times faster"] + ["{}x{}".format(*size) for size in SIZES], rows)
