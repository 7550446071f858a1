"""The checks have a parser and a geometry of their own, and must refuse just what a board does."""

import random

import pytest

from ledlife_sim.board.boards import board_named
from rigs import printed

TILED = (
    {"display": "neopixel", "panel": "4x3"},
    {"display": "neopixel", "panel": "3x3"},
    {"display": "max7219", "panel": "16x8"},
    {"display": "hub75", "panel": "32x16"},
    {"display": "ht16k33-8x8", "address": "0x72,0x70,0x71"},
)
SLIPS = "", " ", "/", "-", "1", "0", "v", ">", "^", "x", ",", "V", "+", "."


def some_tiles(chance):
    """Return a layout, which is sound or else has one slip in it."""
    columns, rows = chance.randint(1, 3), chance.randint(1, 2)
    turns = chance.choice((["", "v"], ["<", ">"], ["", "v", "<", ">"]))
    words = [f"{n}{chance.choice(turns)}" for n in range(1, min(3, columns * rows) + 1)]
    words += ["-"] * (columns * rows - len(words))
    chance.shuffle(words)
    text = " / ".join(" ".join(words[row::rows]) for row in range(rows))
    text = chance.choice((text, text, f"{columns}x{rows}"))
    place = chance.randint(0, len(text))
    slipped = text[:place] + chance.choice(SLIPS) + text[place + chance.randint(0, 1) :]
    return chance.choice((text, slipped)).strip() or text


def pins_on_pads(board):
    """A board cannot know which of its pins reach no connector."""
    closed = {*map(board.find_pin, [*board.unreachable, *board.screen_wires.split()])}
    return [name for name, pin in board.pins.items() if pin not in closed]


def assert_agree(machine, key):
    is_ignored = any(f"LIFE_{key.upper()}" in line for line in printed(machine))
    assert is_ignored == (key in machine.setup.faults)
    machine.send("test")
    rows = machine.look().rows
    wall = machine.setup.wall
    assert all(mark == "#" for x, mark in enumerate(rows[0]) if wall.has_led(x, 0))
    assert all(row[0] == "#" for y, row in enumerate(rows) if wall.has_led(0, y))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_a_layout_is_taken_or_refused_by_both(boot, seed):
    chance = random.Random(seed)
    settings = chance.choice(TILED) | {"tiles": some_tiles(chance), "milliamps": 9000}
    assert_agree(boot("pico", settings), "tiles")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_hub75_pins_are_taken_or_refused_by_both(boot, seed):
    chance = random.Random(seed)
    board = chance.choice(("pico", "feather", "feather-m4", "clue", "bpi-bit", "other"))
    names = chance.sample(pins_on_pads(board_named(board)), chance.choice((11, 12, 12, 13, 14, 15)))
    pins = chance.choice((" ".join(names), ",".join(names), "featherwing"))
    settings = {
        "display": "hub75",
        "panel": chance.choice(("32x16", "32x16", "32x64")),
        "pins": pins,
    }
    assert_agree(boot(board, settings), "pins")
