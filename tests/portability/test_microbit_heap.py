"""Whatever `flash` accepts for a micro:bit survives all that can be done to it, in any order."""

import random
from bisect import bisect
from math import prod

import pytest

from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS, displays_for
from ledlife_sim.setups import set_up
from ledlife_tools.flashing.heap import SOURCE_BYTES, load_of, panel_size

pytestmark = pytest.mark.slow

MICROBIT = BOARDS["microbit"]
BACKPACK = {"display": "ht16k33-8x8"}
LIKE_OTHER_BACKPACKS = {"ht16k33-16x8", "ht16k33-bicolor"}
COSTLIEST_LOOKS = {"palette": "rainbow", "trail": "4", "fade": "1000"}
CHEAPER_LOOKS = {"trail": "1", "fade": "100"}
SPARE_WITH_A_BACKPACK = 8000
ORDERS = 4
SOUPS = 200

FILES = {
    "patterns/high.rle": b"x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
    "patterns/small.cells": b"x = 2, y = 2, rule = B3/S23\nbo$2o!\n",  # as `flash` converts it
}
# Each thing to do, and the start or the end of a line that shows that it was done.
ACTIONS = {
    "send status": "generation=",
    "send help": "help, status",
    "send rle;wait 2000": "x = ",
    "send test": "",
    "send brightness 50": "",
    "send rule 23/36;send rle;wait 2000": "x = ",
    "send rule B1357/S02468;send step 3;send back": "",
    "send rule life;A+B;wait 300": "pattern ",
    "send draw 3o!": "",
    "send draw 3o!;B;A+B;wait 300": "pattern drawing",
    "down A;down B;wait 2100;up A;up B;wait 100;B;A;send status;A+B": "mode=draw",
    "down B;wait 700;up B;wait 100": "",
    "down A;wait 700;up A;wait 2000;A": "",
}
COMPLAINTS = "error", "cannot", "LIFE_", "no pattern", "display missing"


def survive(microbit, board, files, order, ballast, first):
    """Do everything twice, in a seeded order. Only order 0 has all the soups, which are slow."""
    board.write(files)
    names = [path.removeprefix("patterns/").split(".")[0] for path in files]
    proofs = ACTIONS | {f"send load {name};wait 300": f"pattern {name}" for name in names}
    # A drawing on a file's own world outlives it, and after a change of rule `reset` reads it anew.
    for name in names:
        proofs[f"send load {name};wait 300;send flip 2 2;B;send load drawing;wait 300"] = ""
        proofs[f"send load {name};wait 300;A;send rule 23/36;send reset;wait 300"] = ""
    soups = SOUPS if order == 0 else 10
    steps = [*proofs] * 2 + [";".join(["B"] * (soups // 10))] * 10
    random.Random(order).shuffle(steps)
    lines = microbit(board, ";".join([first, *steps, "B;send status"]), ballast)
    assert not [line for line in lines if line.startswith(COMPLAINTS)]
    for proof in proofs.values():
        assert any(line.startswith(proof) or line.endswith(proof) for line in lines), proof
    assert sum(line.startswith("seed ") for line in lines) > soups
    return lines


@pytest.fixture
def check_survives(microbit, drive):
    def check(settings, files=FILES, compiled=True, ballast=0, first="look"):
        board = drive(compiled=compiled, seed=7, **settings)
        world = settings.get("world") or "{}x{}".format(*panel_size(MICROBIT, settings))
        for order in range(ORDERS):
            *_, status = survive(microbit, board, files, order, ballast, first)
            assert f" world={world} " in status

    return check


def accepts(settings, files=FILES, other_bytes=0):
    named = [(path.removeprefix("patterns/"), content) for path, content in files.items()]
    load = load_of(MICROBIT, settings, named, other_bytes)
    return not set_up(MICROBIT, settings).faults and load.fits()


def largest_side(is_accepted):
    side = bisect(range(1, MAX_WORLD_SIDE + 1), False, key=lambda side: not is_accepted(side))
    assert side, "not even the smallest is accepted"
    return side


def with_largest_world(settings, shape, other_bytes=0):
    """Add the largest world that is accepted, of those that `shape` makes of the panel."""
    panel = panel_size(MICROBIT, settings)

    def choice(side):
        return settings | {"world": "{}x{}".format(*shape(side, *panel))}

    return choice(largest_side(lambda side: accepts(choice(side), other_bytes=other_bytes)))


SHAPES = {
    "square": lambda side, width, height: (max(side, width), max(side, height)),
    "wide": lambda side, width, height: (max(side, width), height),
    "tall": lambda side, width, height: (width, max(side, height)),
}


def panels_of(model):
    """Return the settings for each size of a display, the largest first."""
    if model.addresses:
        counts = range(len(model.addresses), 0, -1)
        return [{"address": ",".join(map(hex, model.addresses[:count]))} for count in counts]
    sizes = [(w, h) for w in range(5, 129) for h in range(5, 65) if model.takes_size(w, h)]
    return [{"panel": f"{w}x{h}"} for w, h in sorted(sizes, key=prod, reverse=True)] or [{}]


def rigs():
    """Yield each display with no looks, some and all: at its usual size, and its largest."""
    for name in sorted({*displays_for(MICROBIT)} - LIKE_OTHER_BACKPACKS):
        model = DISPLAYS[name]
        for label, looks in {"plain": {}, "looks": CHEAPER_LOOKS, "all": COSTLIEST_LOOKS}.items():
            usual = {"display": name} | {key: looks[key] for key in model.looks if key in looks}
            if model.looks or not looks:
                if accepts(usual):
                    yield f"{name} {label}", usual
                choices = (usual | panel for panel in panels_of(model))
                if (largest := next(filter(accepts, choices), usual)) != usual:
                    yield f"{name} {label} largest", largest


RIGS = dict(rigs())
every_rig = pytest.mark.parametrize("rig", RIGS.values(), ids=RIGS)


def test_every_display_is_accepted_at_its_usual_size():
    assert all(accepts({"display": name}) for name in displays_for(MICROBIT))


@pytest.mark.parametrize(
    "settings",
    [
        {"trail": "3"},
        {
            "trail": "3", "fade": "100", "then": "pattern", "speed": "60", "autorun": "1",
            "rule": "B3/S2",
        },
        BACKPACK | {"world": "64x48"},
        {"shake": "1", "then": "stir", "button_a": "BTN_A"},
    ],
    ids=["a trail", "a fast show", "a large world", "extras"],
)  # fmt: skip
def test_these_are_accepted_and_survive(check_survives, settings):
    assert accepts(settings)
    check_survives(settings)


def test_a_playlist_with_the_longest_text_is_accepted_and_survives(microbit, drive):
    settings = {"playlist": "text 1, high 1, soup 1, glider 1", "text": "W" * 100}
    assert accepts(settings)
    board = drive(compiled=True, **settings)
    board.write(FILES)
    steps = [*ACTIONS, "send text " + "Hello, Sam" + ";wait 300", "send run;wait 5000"] * 2
    random.Random(0).shuffle(steps)
    lines = microbit(board, ";".join(steps))
    assert not [line for line in lines if line.startswith(COMPLAINTS)]
    assert {"pattern text", "pattern high.rle", "pattern glider"} <= {*lines}


RING_FILES = {"patterns/high.rle": FILES["patterns/high.rle"]}


@pytest.mark.parametrize(("tiles", "world"), [({}, "30x5"), ({"tiles": "3x2"}, "15x10")], ids=str)
def test_number_1_of_a_ring_of_six_survives(microbit, drive, tiles, world):
    assert accepts({"ring": "1"} | tiles, RING_FILES)
    board = drive(compiled=True, seed=7, ring=1, **tiles)
    board.write(RING_FILES)
    steps = [*ACTIONS, "send load high;wait 300", "B;B;B", "cut;wait 2000;join;wait 900;A"] * 2
    random.Random(0).shuffle(steps)
    lines = microbit(board, ";".join(["others 5;wait 900;A;wait 300", *steps, "B;send status"]))
    assert not [line for line in lines if line.startswith(COMPLAINTS)]
    assert lines.count("ring: number 1 of 6") == 3 and f" world={world} " in lines[-1]


@pytest.mark.parametrize(("tiles", "world"), [({}, "80x5"), ({"tiles": "4x4"}, "20x20")], ids=str)
def test_number_1_of_16_has_room_for_soups_patterns_and_going_back(microbit, drive, tiles, world):
    board = drive(compiled=True, seed=7, ring=1, **tiles)
    board.write(RING_FILES)
    work = "B;A+B;wait 300;send load high;wait 300;A;send back;B;send status"
    *said, status = microbit(board, "others 15;wait 900;A;wait 300;" + work)
    assert {"pattern block", "pattern high.rle"} <= {*said} and f" world={world} " in status


def test_the_gun_needs_no_second_world(microbit, drive):
    board = drive(compiled=True, pattern="gosper-gun", world="64x48", **BACKPACK)
    _, with_gun, _, with_soup = microbit(board, "wait 500;send status;B;wait 500;send status")
    assert "edges=dead" in with_gun and "edges=wrap" in with_soup


def test_a_backpack_with_88x88_is_refused_and_its_own_leds_with_96x96_survive(check_survives):
    assert not accepts(BACKPACK | {"world": "88x88"})
    check_survives({"world": "96x96"})


@every_rig
def test_the_largest_square_world_that_is_accepted_survives(check_survives, rig):
    check_survives(with_largest_world(rig, SHAPES["square"]))


@pytest.mark.parametrize("shape", ["wide", "tall"])
@pytest.mark.parametrize("name", ["scanned plain", "scanned all", "ht16k33-wing plain"])
def test_the_longest_world_that_is_accepted_survives(check_survives, name, shape):
    check_survives(with_largest_world(RIGS[name], SHAPES[shape]))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_largest_world_that_is_accepted_as_source_survives(check_survives, shape):
    check_survives(with_largest_world({}, SHAPES[shape], SOURCE_BYTES), compiled=False)


@pytest.mark.parametrize("rig", [{}, BACKPACK, {"trail": "3"}], ids=str)
def test_the_largest_patterns_with_worlds_of_their_own_survive(check_survives, rig):
    def files(side):
        text = "x = {0}, y = {0}, rule = B36/S23:{1}{0},{0}\n3o!\n"
        return {f"patterns/{kind}.rle": text.format(side, kind).encode() for kind in "TP"}

    check_survives(rig, files(largest_side(lambda side: side < 8 or accepts(rig, files(side)))))


def test_a_backpack_leaves_room_to_spare(check_survives):
    check_survives(BACKPACK, ballast=SPARE_WITH_A_BACKPACK)


def test_with_too_much_ballast_the_game_starts_and_then_runs_out(microbit, drive, check_survives):
    ballast = SPARE_WITH_A_BACKPACK + 1500
    assert microbit(drive(compiled=True, seed=7, **BACKPACK), "A", ballast) == ["seed 7"]
    with pytest.raises(AssertionError, match="MemoryError"):
        check_survives(BACKPACK, ballast=ballast)


def test_a_heap_in_short_stretches_runs_out_though_most_of_it_is_free(check_survives):
    with pytest.raises(AssertionError, match="MemoryError"):
        check_survives(BACKPACK, first="fragment")


@every_rig
def test_flash_judges_by_the_heap_that_is_really_free(microbit, drive, rig):
    """If this fails, correct the board's `free_heap` or the display's `driver_bytes`."""
    setup = set_up(MICROBIT, rig)
    believed = MICROBIT.free_heap - setup.model.driver_bytes(setup) - setup.model.held_bytes(setup)
    *_, line = microbit(drive(compiled=True, **rig), "free")
    free = int(line.split()[1])
    print(f"\n{rig}: {free:,} bytes are free, and `flash` counts on {believed:,}")
    assert believed <= free
