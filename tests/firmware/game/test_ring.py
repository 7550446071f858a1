"""Micro:bits in a ring play one world, and each goes on alone when the ring breaks."""

import random
from contextlib import ExitStack
from itertools import pairwise

import pytest

from ledlife_sim import Ring
from oracle import as_mounted, cells_of, successor
from rigs import answer, pictures_since, printed, slow_firmware, status

pytestmark = pytest.mark.slow

CLOSING_MS = 400  # for the boards to learn that the leads go all round
PARTING_MS = 2000
ARROW = ["..#..", "..#..", "#.#.#", ".###.", "..#.."]


@pytest.fixture
def ring_of():
    with ExitStack() as rings:

        def make(count, settings=None, **options):
            ring = rings.enter_context(Ring(count, settings, **{"seed": 1} | options))
            ring.wait(CLOSING_MS)
            return ring

        yield make


def tap(ring, buttons, board=1):
    ring.tap(buttons, board)
    ring.wait(12 * len(ring.boards))


def joined(ring, board=1):
    tap(ring, "A", board)
    assert ring.board(board).number == 1 and all(each.number for each in ring.boards)
    return ring


def draw(ring, board, cells):
    """Clear a board's part, and draw by its buttons."""
    ring.hold("A+B", 2200, board)
    ring.hold("B", 700, board)
    for place in range(max(5 * y + x for x, y in cells) + 1):
        if (place % 5, place // 5) in cells:
            ring.tap("B", board)
        ring.tap("A", board)
    tap(ring, "A+B", board)


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize(
    "settings", [{}, {"edges": "dead", "rule": "B36/S23"}, {"rule": "B0/S2"}], ids=str
)
def test_the_pictures_join_into_one_world_which_takes_that_step(ring_of, count, settings):
    ring = ring_of(count, settings)
    rows = ring.look().rows
    laws = {"wrap": "edges" not in settings, "rule": settings.get("rule", "B3/S23")}
    for generation, board in enumerate([1, count, 1, (count + 1) // 2], 1):
        tap(ring, "A", board)
        assert ring.look().rows == successor(rows, generation, **laws)


def test_the_board_that_is_pressed_is_tile_1(ring_of):
    ring = ring_of(3)
    parts = [board.look().rows for board in ring.boards]
    joined(ring, 3)
    rows = ["".join(parts[board][y] for board in (2, 0, 1)) for y in range(5)]
    assert [board.number for board in ring.boards] == [2, 3, 1]
    assert ring.look().rows == successor(rows)


@pytest.mark.parametrize(
    "settings",
    [
        {"tiles": "2x2"},
        {"tiles": "2> 1 / 3v 4<"},
        {"tiles": "1 2 / 4 3", "rotation": 90, "mirror": 1},
        {"tiles": "1< 2 3v 4>", "display": "ht16k33-bicolor"},
    ],
    ids=str,
)
def test_boards_stand_as_their_tiles(ring_of, settings):
    ring = ring_of(4, settings)
    rows = ring.look().rows
    assert joined(ring).look().rows == successor(rows)
    ring.send("draw 2o$o!")
    mounting = {key: settings[key] for key in ("rotation", "mirror") if key in settings}
    cells = cells_of(as_mounted(ring.look().rows, **mounting))
    left, top = min(cells)
    assert cells == {(left, top), (left + 1, top), (left, top + 1)}


def test_tiles_for_another_number_of_boards_give_way_to_a_row(ring_of):
    ring = joined(ring_of(3, {"tiles": "2x2"}))
    assert any("not for 3 boards" in line for line in printed(ring.board(1)))
    assert status(ring.board(1))["world"] == "15x5"


def test_with_no_leads_a_board_plays_as_any_other(boot):
    alone, plain = boot("microbit", {"ring": 1, "seed": 7}), boot("microbit", {"seed": 7})
    for machine in alone, plain:
        machine.wait(1000)
        for buttons in "A", "B", "A", "A+B", "A":
            machine.tap(buttons)
    assert pictures_since(alone, 0) and alone.look().rows == plain.look().rows
    assert printed(alone) == printed(plain)


def test_while_one_lead_is_off_each_board_plays_alone(ring_of):
    ring = ring_of(3)
    ring.cut(2)
    ring.wait(1000)
    before = [board.look().rows for board in ring.boards]
    ring.tap("A", 2)
    assert [board.look().rows for board in ring.boards] == [
        before[0], successor(before[1]), before[2],
    ]  # fmt: skip


def test_a_press_just_after_a_cut_is_not_lost(ring_of):
    ring = ring_of(3)
    before = ring.board(1).look().rows
    ring.cut(2)
    ring.tap("A")
    ring.wait(1500)
    assert ring.board(1).look().rows == successor(before)


@pytest.mark.parametrize("seed", range(4))
def test_boards_pressed_at_once_agree_on_one_number_1(ring_of, seed):
    ring = ring_of(4, seed=seed)
    for change in ring.down, ring.up:
        for board in range(1, 3 + seed % 3):
            change("A", board)
        ring.wait(80)
    ring.wait(300)
    assert [board.number for board in ring.as_tiles] == [1, 2, 3, 4]
    assert status(ring.board(ring.first))["generation"] == 1


@pytest.mark.parametrize(
    ("settings", "joins"), [({}, True), ({"edges": "dead"}, False), ({"tiles": "1 / 2"}, False)]
)
def test_with_autorun_only_a_plain_wrapped_row_joins_by_itself(ring_of, settings, joins):
    ring = ring_of(2, {"autorun": 1} | settings)
    assert all(board.number for board in ring.boards) == joins


def test_soups_patterns_files_and_going_back_work_at_its_size(ring_of):
    files = {"patterns/long.rle": "x = 12, y = 1\n12o!"}
    ring = joined(ring_of(3, files=files), 2)
    leader = ring.board(2)
    tap(ring, "B", 3)
    soup = ring.look().rows
    assert all("#" in "".join(board.look().rows) for board in ring.boards)
    leader.send("step 5")
    leader.send("back")
    assert ring.look().rows == successor(soup, 4)
    ring.hold("B", 700, 1)
    assert ring.look().rows == soup
    printed(leader)
    tap(ring, "A+B", 1)
    assert printed(leader) == ["pattern block"] and len(cells_of(ring.look().rows)) == 4
    leader.send("load long")
    assert ring.look().rows[2].strip(".") == "#" * 12


def test_a_pattern_too_large_for_one_board_comes_up_as_they_join(ring_of):
    ring = ring_of(3, {"pattern": "long"}, files={"patterns/long.rle": "x = 12, y = 1\n12o!"})
    assert len(cells_of(joined(ring).look().rows)) == 30


def test_a_soup_that_ends_is_followed_by_another(ring_of):
    ring = ring_of(2, {"density": 1, "speed": 20})
    ring.hold("A", 700, 2)
    ring.wait(2500)
    assert any(line.startswith("seed") for line in printed(ring.board(2))[1:])


def test_the_console_is_number_1s(ring_of):
    ring = joined(ring_of(2))
    rows = ring.look().rows
    assert answer(ring.board(2), "seed 5") == [
        "error: this board is in a ring: use number 1's console"
    ]
    assert status(ring.board(2))["mode"] == "ring"
    ring.send("off")
    assert not cells_of(ring.look().rows)
    tap(ring, "B", 2)
    assert ring.look().rows == rows


@pytest.mark.parametrize("settings", [{}, {"tiles": "1 2v 3<"}, {"rotation": 90}], ids=str)
def test_each_draws_on_its_own_part_as_it_does_alone(ring_of, settings):
    ring, corner = joined(ring_of(3, settings)), {(0, 0), (1, 0), (0, 1)}
    others = [ring.board(number).look().rows for number in (1, 2)]
    draw(ring, 3, corner)
    rotation = settings.get("rotation", 0)
    assert cells_of(as_mounted(ring.board(3).look().rows, rotation)) == corner
    assert [ring.board(number).look().rows for number in (1, 2)] == others


def test_several_draw_at_once_and_that_pauses_the_game(ring_of):
    ring = ring_of(3, {"density": 0, "idle": 1})
    ring.hold("A", 700)
    for buttons, ms in ("A+B", 2200), ("B", 80), ("A", 80), ("B", 80), ("A+B", 80):
        for change, wait_ms in (ring.down, ms), (ring.up, 120):
            for board in 1, 3:
                change(buttons, board)
            ring.wait(wait_ms)
    assert cells_of(ring.look().rows) == {(0, 0), (1, 0), (10, 0), (11, 0)}


MISHAPS = {
    "cut": (Ring.cut, Ring.join),
    "flat battery": (Ring.switch_off, Ring.switch_on),
    "reset": (Ring.reset, lambda ring, board: None),
}


@pytest.mark.parametrize("board", [1, 3])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_after_a_mishap_the_others_keep_their_cells_and_can_join_again(ring_of, mishap, board):
    ring, (harm, mend) = joined(ring_of(3)), MISHAPS[mishap]
    others = [each for number, each in enumerate(ring.boards, 1) if number != board]
    parts = [each.look().rows for each in others]
    harm(ring, board)
    ring.wait(PARTING_MS - 200)
    for each, part in zip(others, parts, strict=True):
        assert each.number is None and each.look().rows == part
        each.tap("A")
        assert each.look().rows == successor(part)
    mend(ring, board)
    ring.wait(3500)
    rows = ring.look().rows
    assert joined(ring).look().rows == successor(rows)


@pytest.mark.parametrize("cover", ["test", "off"])
def test_what_covers_the_world_is_not_kept_as_cells(ring_of, cover):
    ring = joined(ring_of(2))
    rows = ring.look().rows
    ring.send(cover)
    ring.cut(1)
    ring.wait(PARTING_MS)
    if cover == "off":
        assert not cells_of(ring.look().rows)
        ring.send("on", 1)
        ring.send("on", 2)
    assert ring.look().rows == rows


def test_a_drawing_outlives_a_cut_and_a_new_joining(ring_of):
    ring = joined(ring_of(2))
    ring.send("draw bo$2bo$3o!")
    drawing = ring.look().rows
    ring.send("step 9")
    ring.cut(1)
    ring.wait(PARTING_MS)
    ring.join(1)
    ring.wait(CLOSING_MS)
    joined(ring).send("load drawing")
    assert ring.look().rows == drawing


def test_whoever_is_drawing_goes_on_drawing_as_the_boards_join_and_part(ring_of):
    ring = ring_of(2, {"density": 0})
    ring.hold("A+B", 2200, 2)
    joined(ring).tap("B", 2)
    ring.cut(1)
    ring.wait(PARTING_MS)
    for buttons in "A", "B", "A+B":
        ring.tap(buttons, 2)
    assert cells_of(ring.look().rows) == {(5, 0), (6, 0)}


def test_number_1_has_its_own_drawing_again_after_a_cut(ring_of):
    ring = ring_of(2, files={"patterns/own.rle": "x = 3, y = 1, rule = B3/S23:T5,5\n3o!"})
    ring.send("draw bo$2bo$3o!")
    glider = ring.board(1).look().rows
    joined(ring).send("load own")
    assert "###" in ring.look().rows[2]
    ring.cut(1)
    ring.wait(PARTING_MS)
    ring.send("load drawing")
    assert ring.board(1).look().rows == glider


def test_what_a_board_has_just_drawn_is_its_drawing_after_a_cut(ring_of):
    ring = joined(ring_of(2))
    draw(ring, 2, {(0, 0), (1, 0)})
    ring.cut(1)
    ring.wait(PARTING_MS)
    ring.tap("B", 2)
    ring.tap("A+B", 2)
    assert cells_of(ring.board(2).look().rows) == {(0, 0), (1, 0)}


def test_long_work_on_number_1_does_not_break_the_ring(ring_of):
    ring = ring_of(2, {"rule": "B/S"}, files=slow_firmware(30))
    ring.wait(6000)
    ring.tap("A")
    ring.wait(1000)
    printed(ring.board(1))
    pressed = ring.ms
    ring.tap("B", 2)  # no soup is lively, so all 64 are tried
    ring.wait(8000)
    (line,) = ring.board(1).read_serial()
    assert line.ms - pressed > PARTING_MS and ring.board(2).number == 2


@pytest.mark.parametrize("seed", range(6))
def test_bad_leads_show_no_wrong_picture_and_neither_add_nor_lose_a_press(ring_of, seed):
    chance = random.Random(seed)
    ring = ring_of(4, {"rule": "B1357/S1357", "edges": "dead"}, seed=seed)
    rows = joined(ring).look().rows
    since = ring.ms
    ring.disturb(stray=3, lost=0.0005, damaged=0.0005, seed=seed)
    for _ in range(25):
        ring.tap("A", chance.randint(1, 4))
        ring.wait(chance.choice([0, 50, 400]))
    ring.disturb()
    ring.wait(1500)
    worlds = [successor(rows, count, False, "B1357/S1357") for count in range(26)]
    assert ring.look().rows == worlds[-1]
    for index, board in enumerate(ring.boards):
        parts = [[row[5 * index : 5 * index + 5] for row in world] for world in worlds]
        assert all(part in [*parts, ARROW] for part in pictures_since(board, since))


@pytest.mark.parametrize("seed", range(3))
def test_it_recovers_from_any_mishap_at_any_moment(ring_of, seed):
    chance = random.Random(seed)
    ring = ring_of(4, seed=seed)
    for _ in range(3):
        harm, mend = chance.choice([*MISHAPS.values()])
        pressed, victim = chance.randint(1, 4), chance.randint(1, 4)
        ring.down("A", pressed)
        ring.wait(chance.choice([80, 700]))
        ring.up("A", pressed)
        ring.wait(chance.choice([16, 20, 25, 30, 40, 300]))  # so also in the midst of joining
        harm(ring, victim)
        ring.wait(PARTING_MS)
        assert not any(board.number for board in ring.boards if board is not ring.board(victim))
        mend(ring, victim)
        ring.wait(3600)
        rows = joined(ring, pressed).look().rows
        tap(ring, "A", victim)
        assert ring.look().rows == successor(rows)
        ring.cut(1)
        ring.wait(PARTING_MS)
        ring.join(1)
        ring.wait(CLOSING_MS)


def test_noise_on_a_loose_pad_does_nothing(ring_of):
    ring = ring_of(2)
    ring.cut(1)
    ring.disturb(stray=500)
    for board in ring.boards:
        printed(board)
    since = ring.ms
    ring.wait(7000)
    assert not any(printed(board) or pictures_since(board, since) for board in ring.boards)


@pytest.mark.parametrize("cause", ["damage", "clocks"])
def test_only_the_board_after_a_bad_lead_says_so_and_points_at_its_pad(ring_of, cause):
    ring = ring_of(3, clock_errors=(0, 0, 0) if cause == "damage" else (0.12, 0, 0.06))
    if cause == "damage":
        ring.disturb(1, damaged=0.2)
    ring.wait(13_000)
    warned = [sum("lead on pad 2" in line for line in printed(each)) for each in ring.boards]
    assert warned == [0, 1, 0]
    assert [ARROW in pictures_since(each, 0) for each in ring.boards] == [False, True, False]


def test_16_boards_run_5_generations_a_second_and_change_together(ring_of):
    ring = ring_of(16, {"speed": 5, "rule": "B1357/S1357", "edges": "dead"})
    ring.wait(500)
    ring.hold("A", 700, 7)
    ring.wait(600)
    first, since = status(ring.board(7))["generation"], ring.ms
    ring.wait(1800)
    assert status(ring.board(7))["generation"] - first == 10
    for board in ring.boards:
        times = [when for when, _ in board.history() if when > since]
        assert len(times) >= 9 and max(later - when for when, later in pairwise(times)) < 260
