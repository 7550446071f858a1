"""`Ring` itself: its clock, its picture and its boards' power. The firmware's ring is not used."""

import pytest

from ledlife_sim import FirmwareError, Ring

# Each board lights as many LEDs of its top row as its place along the leads. A claims number 1.
MARKED = """
import microcontroller
from ledlife.kit import Kit
kit = Kit()
world = kit.blank()
for x in range(microcontroller.cpu.uid[0]):
    world[x, 0] = 1
kit.show(world)
while True:
    if pressed := kit.wait(1000):
        print("ring: number 1 of 4" if pressed == "A" else "ring: alone")
"""
TICKING = "import time\nprint('start')\nwhile True:\n    time.sleep(0.1)\n    print('tick')"


def test_boards_stand_in_a_row_from_the_one_that_was_last_number_one():
    with Ring(4, code=MARKED) as ring:
        assert ring.look().rows[0] == "#....##...###..####."
        ring.tap("A", board=3)
        assert ring.look().rows[0] == "###..####.#....##..."
        assert [board.number for board in ring.boards] == [None, None, 1, None]
        ring.board(3).tap("B")
        assert ring.board(3).number is None
        assert ring.look().rows[0] == "###..####.#....##..."
        assert [line.text for line in ring.board(3).read_serial()][-1] == "ring: alone"


def test_boards_are_placed_and_turned_as_their_tiles():
    with Ring(3, {"tiles": "1 2> / - 3v"}, code=MARKED) as ring:
        assert ring.look().rows == [
            "#........#",
            ".........#",
            *[".........."] * 7,
            ".......###",
        ]


def test_tiles_for_another_number_of_boards_leave_a_row():
    with Ring(3, {"tiles": "2x2"}, code=TICKING) as ring:
        assert ring.wall.size == (15, 5)


def test_one_boards_wait_moves_all_and_watchers_see_one_time():
    with Ring(3, code=TICKING) as ring:
        seen = []
        ring.board(2).watch(lambda _: seen.append([board.ms for board in ring.boards]), 100)
        ring.board(3).wait(250)
        assert seen == [[100] * 3, [200] * 3]
        assert ring.ms == 250
        assert [len(board.read_serial()) for board in ring.boards] == [3, 3, 3]


def test_a_reset_takes_three_seconds_and_leaves_the_others_running():
    with Ring(2, code=MARKED) as ring:
        ring.reset(2)
        ring.wait(2800)
        assert ring.look().rows[0] == "#........."
        ring.wait(400)
        assert ring.look().rows[0] == "#....##..."


def test_a_board_stays_off_until_it_is_switched_on():
    with Ring(2, code=TICKING) as ring:
        ring.wait(50)
        ring.switch_off(1)
        ring.reset(1)
        ring.wait(5000)
        ring.switch_on(1)
        ring.wait(3050)
        lines = ring.board(1).read_serial()
        assert [(line.ms // 10, line.text) for line in lines] == [(0, "start"), (805, "start")]


def test_each_board_has_its_own_uid_and_random_numbers_which_a_seed_repeats():
    code = """
import microcontroller, os, random
print(*map(hash, (tuple(microcontroller.cpu.uid), random.getrandbits(30), os.urandom(4))))
"""

    def words(seed):
        with Ring(3, code=code, seed=seed) as ring:
            ring.wait(20)
            return [word for board in ring.boards for word in board.read_serial()[0].text.split()]

    assert len(set(words(None))) == 9
    assert words(1) == words(1) != words(2)
    assert words(None) != words(None)


def test_one_boards_error_is_raised_and_the_others_run_on():
    code = "import microcontroller\nassert microcontroller.cpu.uid[0] != 2\n" + TICKING
    with Ring(3, code=code) as ring:
        with pytest.raises(FirmwareError, match="AssertionError"):
            ring.wait(50)
        ring.wait(200)
        assert [board.running for board in ring.boards] == [True, False, True]


@pytest.mark.parametrize("count", [0, 17])
def test_a_ring_has_up_to_sixteen_boards(count):
    with pytest.raises(ValueError, match="1 to 16"):
        Ring(count)


@pytest.mark.parametrize("number", [0, 3])
def test_a_board_that_is_not_there_is_refused(number):
    with Ring(2, code=TICKING) as ring, pytest.raises(ValueError, match="boards 1 to 2"):
        ring.cut(number)
