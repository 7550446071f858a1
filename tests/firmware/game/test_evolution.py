"""An evolution by itself, with no board and no screen."""

from itertools import product

import pytest

import oracle
from ledlife.game import evolution as evolution_module
from ledlife.game.evolution import Evolution, heap_bytes
from ledlife.patterns.pattern import Pattern
from ledlife.rule import Rule

UPRIGHT = False, False, False
SIZE = 9, 6
GRID = *SIZE, True
OWN_GRID = 20, 20, False
GLIDER = {(4, 1), (5, 2), (3, 3), (4, 3), (5, 3)}  # in the middle of that size


def cells_on(canvas):
    row, cells = bytearray(canvas.width), set()
    for y in range(canvas.height):
        canvas.read_row(y, row)
        cells |= {(x, y) for x, alive in enumerate(row) if alive}
    return cells


def glider_after(generations):
    return oracle.cells_of(oracle.successor(oracle.rows_of(GLIDER, SIZE), generations))


def start_glider(evolution, grid=GRID):
    evolution.start("glider", Pattern("glider", b"bo$2bo$3o!").fill, Rule("life"), grid)


def with_a_glider(turn=UPRIGHT, watcher=lambda *news: None, spare_bytes=10**6):
    evolution = Evolution(turn, watcher, spare_bytes)
    evolution.open(GRID, True)
    start_glider(evolution)
    return evolution


def step(evolution, count):
    evolution.step(count)
    while evolution.steps_left:
        evolution.advance()


@pytest.mark.parametrize("turn", list(product((False, True), repeat=3)), ids=str)
def test_it_steps_to_and_fro_however_the_world_is_stored(turn):
    evolution = with_a_glider(turn)
    for count, generation in ((0, 0), (1, 1), (24, 25), (-1, 24), (-24, 0)):
        step(evolution, count)
        assert evolution.generation == generation
        assert cells_on(evolution.canvas) == glider_after(generation)


def test_the_watcher_is_told_of_each_change():
    news = []
    evolution = with_a_glider(watcher=lambda canvas, *rest: news.append((cells_on(canvas), *rest)))
    step(evolution, 2)
    evolution.rewind()
    evolution.flip(0, 0)
    assert news == [
        (GLIDER, False, 0),
        (glider_after(1), True, 1),
        (glider_after(2), True, 0),
        (GLIDER, False, 0),
        (GLIDER | {(0, 0)}, False, 0),
    ]


def test_going_back_stops_where_the_rule_was_changed():
    evolution = with_a_glider()
    step(evolution, 3)
    evolution.change_rule(Rule("B2/S"))
    step(evolution, 2)
    step(evolution, -2)
    assert cells_on(evolution.canvas) == glider_after(3)
    with pytest.raises(ValueError, match="no way back from generation 3"):
        evolution.step(-1)


@pytest.mark.parametrize("grid", [GRID, OWN_GRID], ids=str)
def test_a_start_that_fails_half_way_changes_nothing(grid):
    def fill(canvas):
        canvas.light(0, 0)
        raise ValueError("it is cut short")

    evolution = with_a_glider()
    step(evolution, 3)
    with pytest.raises(ValueError, match="cut short"):
        evolution.start("faulty", fill, Rule("B2/S"), grid)
    step(evolution, 1)
    assert (evolution.name, cells_on(evolution.canvas)) == ("glider", glider_after(4))


def test_to_come_back_from_a_grid_of_a_patterns_own_makes_no_new_world(monkeypatch):
    def no_memory(*arguments):
        raise MemoryError

    evolution = with_a_glider()
    start_glider(evolution, OWN_GRID)
    assert (evolution.world.width, evolution.world.height, evolution.world.wrap) == OWN_GRID
    monkeypatch.setattr(evolution_module, "create_canvas", no_memory)
    start_glider(evolution)
    step(evolution, 30)
    assert cells_on(evolution.canvas) == glider_after(30)


def test_such_a_grid_gets_only_the_memory_that_the_usual_world_leaves():
    both = heap_bytes(GRID, UPRIGHT) + heap_bytes(OWN_GRID, UPRIGHT)
    start_glider(with_a_glider(spare_bytes=both), OWN_GRID)
    with pytest.raises(ValueError, match="20x20 is too large for the memory"):
        start_glider(with_a_glider(spare_bytes=both - 1), OWN_GRID)


@pytest.mark.parametrize("grid", [GRID, (9, 9, False)])
def test_a_start_that_cannot_be_shown_leaves_the_old_world(grid):
    troubles = []

    def watcher(*news):
        if troubles:
            raise troubles.pop()

    evolution = with_a_glider(watcher=watcher)
    step(evolution, 3)
    troubles.append(MemoryError())
    with pytest.raises(MemoryError):
        evolution.start("blinker", Pattern("blinker", b"3o!").fill, Rule("B36/S23"), grid)
    assert (evolution.name, cells_on(evolution.canvas)) == ("glider", glider_after(3))
    evolution.rewind()
    assert cells_on(evolution.canvas) == GLIDER
