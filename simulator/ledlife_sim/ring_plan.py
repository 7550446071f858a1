"""What LIFE_RING asks of a board, and how the boards of a ring stand."""

from collections.abc import Mapping
from dataclasses import replace

from ledlife_sim.chips.model import Setup
from ledlife_sim.picture import spell_size
from ledlife_sim.tiles import Wall, grid_of, read_wall

MOST_BOARDS = 16
OUT_PAD, IN_PAD = "P1", "P2"
RING_BOARD = "microbit"

_LARGEST_TILE = 16, 8


def wall_of_ring(setup: Setup, count: int) -> Wall:
    """So many boards stand as LIFE_TILES says, if it is for so many, and otherwise in a row."""
    if setup.ring and len(setup.ring.tiles) == count:
        return setup.ring
    return grid_of(count, 1, setup.size)


def in_ring(alone: Setup, tiles: str, faults: dict[str, str]) -> Setup:
    """Return the setup of a board in a ring. The settings that cannot work go into `faults`."""
    if problem := _problem_with(alone):
        faults["ring"] = problem
        return alone
    if tiles:
        try:
            return replace(alone, ring=_read_ring(tiles, alone), has_ring_tiles=True)
        except ValueError as error:
            faults["tiles"] = f"the tiles {tiles!r} make no ring, since {error}"
    return replace(alone, ring=grid_of(MOST_BOARDS, 1, alone.size))


def _read_ring(tiles: str, alone: Setup) -> Wall:
    wall = read_wall(tiles, alone.size)
    if len(wall.tiles) > MOST_BOARDS:
        raise ValueError(f"they are {len(wall.tiles)}: use up to {MOST_BOARDS} boards")
    return wall


def _problem_with(setup: Setup) -> str:
    board = setup.board
    if board.name != RING_BOARD:
        return f"only micro:bits make a ring, and this is the {board.title}"
    for pad in (OUT_PAD, IN_PAD):
        for pin, (part, advice) in _users_of_pins(setup).items():
            if board.find_pin(pin) == board.find_pin(pad):
                return f"a ring's leads need pads 1 and 2, and {part} has {pad}: {advice}"
    if any(side > most for side, most in zip(setup.size, _LARGEST_TILE, strict=True)):
        return (
            f"each board of a ring shows at most {spell_size(_LARGEST_TILE)} LEDs, "
            f"and this display has {spell_size(setup.size)}: use a smaller one"
        )
    return ""


def _users_of_pins(setup: Setup) -> Mapping[str, tuple[str, str]]:
    """Return, for each pin in use, the part that has it and how to move that."""
    users = {
        pin: (f"the {setup.model.name} display", f"use another display, or set {key} to a free pin")
        for key, pin in zip(setup.model.pin_keys, setup.pins, strict=False)
    }
    for name, pin in setup.buttons.items():
        users[pin] = f"button {name}", f"set button_{name.lower()} to a free pin"
    if setup.speaker:
        users[setup.speaker] = "the speaker", "set speaker to a free pin"
    return users
