"""The part of `speed.py` that runs in the interpreter under test, which may be a board's."""

import gc
import json
import random
import time

from baseline import Baseline
from headless_panel import open_panel

from ledlife.cycles import CycleWatch
from ledlife.engine import create_world
from ledlife.settings import DEFAULTS
from ledlife.view import Screen

try:
    from micropython import heap_lock, heap_unlock
except ImportError:
    heap_lock = None

SIZES = ((5, 5), (8, 8), (16, 8), (17, 7), (64, 32))
PANEL = (64, 32)
GENERATIONS = 16  # then the soup is sown again


def microseconds_for(work, *arguments):
    if hasattr(time, "ticks_us"):
        start = time.ticks_us()
        work(*arguments)
        return time.ticks_diff(time.ticks_us(), start)
    clock = getattr(time, "perf_counter_ns", None) or time.monotonic_ns
    start = clock()
    work(*arguments)
    return (clock() - start) / 1000


def step_all(worlds, generations):
    for _ in range(generations):
        for world in worlds:
            world.step()


def step_all_locked(worlds, generations):
    """Desktop MicroPython borrows each call's frame from the heap. Boards never do, nor this."""
    heap_lock()
    step_all(worlds, generations)
    heap_unlock()


class Frames:
    """Steps as a running game does: a generation, its picture, and the check for a repeat."""

    def __init__(self):
        self.view = Screen(open_panel(), DEFAULTS, 0, lambda: None).open(PANEL, True)
        self.watch = CycleWatch(self.view.world)

    def play(self, worlds, generations):
        (world,) = worlds
        for _ in range(generations):
            world.step()
            self.view.draw(True)
            self.watch.has_ended()


def sow(world, soup):
    for place, alive in enumerate(soup):
        world[place % world.width, place // world.width] = alive
    return world


def cells_of(world):
    return bytes(world[x, y] for y in range(world.height) for x in range(world.width))


def random_soup(size):
    return bytes(random.randrange(100) < 35 for _ in range(size[0] * size[1]))


def live_soup(size):
    """Return a soup that is still changing in its last generation."""
    while True:
        soup = random_soup(size)
        world = sow(create_world(*size), soup)
        step_all([world], GENERATIONS - 1)
        before = world.snapshot()
        world.step()
        if world.strips != before:
            return soup


class Trial:
    def __init__(self, worlds, soups, work=step_all, restart=lambda: None):
        self.worlds = [sow(world, soups[index]) for index, world in enumerate(worlds)]
        self.starts = [(world, world.snapshot()) for world in worlds]
        self.work = work
        self.restart = restart
        self.times = []

    def reseed(self):
        for world, start in self.starts:
            world.copy(start, world.strips)
        self.restart()

    def run(self):
        self.reseed()
        elapsed = microseconds_for(self.work, self.worlds, GENERATIONS)
        self.times.append(elapsed / GENERATIONS / len(self.worlds))

    def bytes_a_generation(self):
        self.reseed()
        work, worlds = self.work, self.worlds
        gc.collect()
        gc.disable()
        before = gc.mem_alloc()
        work(worlds, GENERATIONS)
        allocated = gc.mem_alloc() - before
        gc.enable()
        return allocated / GENERATIONS / len(worlds)


def median(values):
    return sorted(values)[len(values) // 2]


def median_ratio(times, other_times):
    return median([times[turn] / other_times[turn] for turn in range(len(times))])


def measure(size, turns, cells_a_turn):
    """The contenders take short turns of about equal length, so that a busy machine slows all."""
    width, height = size
    soups = [live_soup(size) for _ in range(max(1, cells_a_turn // (width * height)))]
    large = (2 * width, 5 * height)
    large_soups = [random_soup(large) for _ in range(max(1, len(soups) // 10))]
    life = Trial([create_world(*size) for _ in soups], soups)
    trials = {
        "step": life,
        "highlife": Trial([create_world(*size, rule="B36/S23") for _ in soups], soups),
        "tenfold": Trial([create_world(*large) for _ in large_soups], large_soups),
    }
    if heap_lock:
        trials["locked"] = Trial(life.worlds, soups, step_all_locked)
    if size == PANEL:
        frames = Frames()
        trials["frame"] = Trial([frames.view.world], soups, frames.play, frames.watch.restart)

    baseline_times = []
    for turn in range(turns):
        if not turn % GENERATIONS:
            baselines = [Baseline(width, height, soup) for soup in soups]
            gc.collect()
        baseline_times.append(microseconds_for(step_all, baselines, 1) / len(soups))
        for trial in trials.values():
            trial.run()
    step_all(baselines, -turns % GENERATIONS)
    if [cells_of(world) for world in life.worlds] != [bytes(old.cells) for old in baselines]:
        raise AssertionError("the engine and the baseline disagree")

    figures = {name: median_ratio(baseline_times, trial.times) for name, trial in trials.items()}
    figures["tenfold"] = median_ratio(trials["tenfold"].times, life.times)
    figures["baseline_us"] = median(baseline_times)
    figures["step_us"] = median(life.times)
    if hasattr(gc, "mem_alloc"):
        figures["bytes"] = max(trial.bytes_a_generation() for trial in trials.values())
    return figures


def main(turns=320, cells_a_turn=1024):
    """Print the figures for each size, as a line of JSON."""
    random.seed(1)
    for size in SIZES:
        figures = measure(size, turns, cells_a_turn)
        figures["size"] = "{}x{}".format(*size)
        print(json.dumps(figures))
