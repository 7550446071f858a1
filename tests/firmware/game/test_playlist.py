"""The playlist, text, stirring, and `off`."""

from itertools import pairwise

import pytest

import letters
from oracle import cells_of, successor
from rigs import answer, every_display, pictures_since, printed, status

FILES = {"patterns/pair.rle": "x = 2, y = 1\n2o!", "patterns/my block.rle": "x = 2, y = 2\n2o$2o!"}
DRAW_A_BLINKER = "draw 3o!"


def starts(machine):
    """Return the time in seconds and the name of each start that was announced since last asked."""
    lines = [(round(line.ms / 1000, 1), line.text) for line in machine.read_serial()]
    return [(at, "soup" if "seed" in text else text.removeprefix("pattern ")) for at, text in lines]


def names(machine):
    return [name for _, name in starts(machine)]


def test_entries_last_their_seconds_and_go_round(boot):
    settings = {"playlist": "Soup 2, glider 3,my block 1, text 4", "text": "Hi"}
    machine = boot("picoed", settings, files=FILES)
    machine.wait(12_500)
    assert starts(machine) == [
        (0, "soup"), (2, "glider"), (5, "my block.rle"), (6, "text"), (10, "soup"), (12, "glider")
    ]  # fmt: skip


def test_with_no_seconds_an_entry_lasts_until_it_ends(boot):
    machine = boot("picoed", {"playlist": "pair, my block, glider 60"}, files=FILES)
    machine.wait(10_000)
    (_, first), (pair_s, second), (block_s, third) = starts(machine)
    assert (first, second, third) == ("pair.rle", "my block.rle", "glider")
    assert 1.5 < pair_s < 2 and 1.5 < block_s - pair_s < 2


def test_within_its_seconds_a_soup_is_sown_again_and_a_pattern_runs_on(boot):
    machine = boot("microbit", {"playlist": "soup 30, blinker 30", "speed": 30, "seed": 7})
    machine.wait(59_000)
    *soups, blinker = starts(machine)
    assert len(soups) > 3 and {name for _, name in soups} == {"soup"} and blinker == (30, "blinker")
    assert status(machine)["generation"] > 800


def test_it_waits_if_autorun_is_off_and_while_paused(boot):
    machine = boot("picoed", {"playlist": "glider 2, blinker 2", "autorun": 0})
    machine.wait(5000)
    machine.send("run")
    machine.wait(1000)
    machine.tap("A")
    machine.wait(5000)
    assert names(machine) == ["glider"]
    machine.send("run")
    machine.wait(700)
    assert names(machine) == ["blinker"]


def test_a_chord_offers_the_drawing_and_then_goes_through_the_entries(boot):
    machine = boot("picoed", {"playlist": "glider 60, blinker 60, soup 60"})
    machine.tap("A+B")
    machine.send(DRAW_A_BLINKER)
    machine.tap("B")
    assert names(machine) == ["glider", "blinker", "soup"]
    for _ in range(4):
        machine.tap("A+B")
    assert names(machine) == ["drawing", "soup", "drawing", "glider"]


def test_a_start_of_the_users_gets_a_whole_turn(boot):
    machine = boot("picoed", {"playlist": "glider 3, blinker 3"})
    machine.wait(2000)
    machine.send("load toad")
    machine.wait(4000)
    assert starts(machine) == [(0, "glider"), (2, "toad"), (5, "blinker")]


@pytest.mark.parametrize(
    "bad", ["glidr 1", "gosper-gun 1", "text 1", "glider 0", "glider 1.5", "soup 5m"]
)
def test_an_entry_that_cannot_be_shown_is_named_once_and_passed_over(boot, bad):
    machine = boot("picoed", {"playlist": f"toad 1, {bad}, blinker 1"})
    machine.wait(5500)
    lines = printed(machine)
    assert [line[8:] for line in lines if line.startswith("pattern")] == ["toad", "blinker"] * 3
    (complaint,) = [line for line in lines if not line.startswith("pattern")]
    assert bad.split()[0] in complaint


def test_words_from_the_console_last_one_turn(boot):
    machine = boot("picoed", {"playlist": "glider 1, text 2", "text": "Hi"})
    machine.send("text Yo")
    assert letters.read(machine.look().rows) == "Yo"
    machine.wait(1200)
    assert letters.read(machine.look().rows) == "Hi"


def test_with_no_entry_left_there_are_soups(boot):
    machine = boot("picoed", {"playlist": "nothing"})
    assert printed(machine)[-1].startswith("seed") and status(machine)["running"]


@pytest.mark.slow
def test_a_month_keeps_its_order_through_the_wraps_of_the_clock(boot):
    playlist = {"playlist": "glider 3600, text 1800, blinker 5400", "text": "Hi"}
    machine = boot("picoed", playlist)
    machine.wait(20)
    for _ in range(31 * 24 * 6):
        machine.skip(600_000 - 20)
        machine.wait(20)
    seen = starts(machine)
    turns = [(0, "glider"), (3600, "text"), (5400, "blinker")]
    rounds = [(10_800 * n + at, name) for n in range(300) for at, name in turns]
    assert len(seen) >= 31 * 8 * 3
    assert [(pytest.approx(at, abs=1), name) for at, name in rounds[: len(seen)]] == seen


def test_text_stands_for_three_seconds_and_then_lives(boot):
    machine = boot("matrixportal", {"text": 'A"#\\', "autorun": 1})
    words = machine.look().rows
    machine.wait(2900)
    assert machine.look().rows == words and letters.read(words, 3) == "A''#\\"
    machine.wait(750)
    assert pictures_since(machine, 100) == [successor(words, count) for count in (1, 2, 3)]


@pytest.mark.parametrize("world", [{}, {"world": "20x15"}], ids=str)
def test_text_that_is_too_wide_scrolls_round_before_it_stands(boot, world):
    machine = boot("microbit", {"text": "Hi 5", "autorun": 1} | world)
    beginning = machine.look().rows
    machine.wait(5500)
    pictures = [beginning, *pictures_since(machine, 100)]
    assert pictures[-1] == beginning and status(machine)["generation"] == 0
    assert "HI 5" in letters.read_scrolling(
        [[("." * shift + row)[:5] for row in beginning] for shift in range(4, 0, -1)] + pictures
    )
    machine.wait(1500)
    assert status(machine)["generation"] > 0


def test_the_console_shows_text_and_a_reset_brings_it_back(boot):
    machine = boot("picoed", {"rule": "B36/S23"})
    assert answer(machine, "text Hi") == ["pattern text"]
    machine.send("step 3")
    machine.send("rule B3/S23")
    machine.send("reset")
    assert letters.read(machine.look().rows) == "Hi"
    assert answer(machine, "text " + "Ω") == ['error: there is no letter for "Ω"']
    assert letters.read(machine.look().rows) == "Hi"


@pytest.mark.parametrize("interruption", ["test", "step", "seed 7"])
def test_scrolling_gives_way(boot, interruption):
    machine = boot("picoed", {"text": "a long way to go"})
    machine.wait(1000)
    machine.send(interruption)
    since = machine.ms
    machine.wait(1000)
    assert pictures_since(machine, since) == []


def test_text_that_has_died_gives_way_to_a_soup(boot):
    machine = boot("picoed", {"text": ".", "autorun": 1})
    machine.wait(6000)
    assert names(machine) == ["text", "soup"]


@pytest.mark.parametrize("settings", [{"density": 0}, {"rule": "B2/S0123", "seed": 1}], ids=str)
def test_stirring_adds_a_few_cells_and_never_replaces_the_world(boot, settings):
    machine = boot("picoed", {"then": "stir", "autorun": 1, "speed": 20} | settings)
    pictures = [machine.look().rows]
    machine.wait(20_000)
    pictures += pictures_since(machine, 0)
    rule = settings.get("rule", "B3/S23")
    stirs = [(a, b) for a, b in pairwise(pictures) if b != successor(a, rule=rule)]
    assert stirs and names(machine) == ["soup"]
    for before, after in stirs:
        assert cells_of(before) < cells_of(after) and len(cells_of(after) - cells_of(before)) <= 9


def test_a_shake_sows_a_soup_only_if_it_is_set(boot):
    for is_set in (0, 1):
        machine = boot("microbit", {"shake": is_set})
        machine.shake()
        assert names(machine) == ["soup"] * (1 + is_set)


def test_a_board_that_cannot_feel_a_shake_says_so_and_plays(boot):
    complaint, start = printed(boot("pico", {"shake": 1}))
    assert "LIFE_SHAKE is ignored" in complaint and start.startswith("seed")


@every_display
def test_off_lights_nothing_and_on_brings_back_the_very_picture(boot, board, rig):
    machine = boot(board, rig | {"seed": 7, "trail": 2})
    machine.send("step 3")
    before = machine.look()
    assert answer(machine, "off") == answer(machine, "off") == []
    assert not cells_of(machine.look().rows) and status(machine)["mode"] == "off"
    assert answer(machine, "on") == answer(machine, "on") == []
    assert machine.look() == before


@pytest.mark.parametrize("button", ["A", "B", "A+B"])
def test_while_off_the_game_rests_and_a_press_only_wakes_it(boot, button):
    machine = boot("picoed", {"playlist": "glider 3, blinker 3", "idle": 1})
    machine.send("off")
    generation, since = status(machine)["generation"], machine.ms
    machine.send("brightness 50")
    assert answer(machine, "seed 5") == ["error: it is off: type on"]
    machine.wait(10_000)
    assert not any(map(cells_of, pictures_since(machine, since)))
    assert status(machine)["generation"] == generation
    machine.tap(button)
    now = status(machine)
    assert (now["pattern"], now["running"]) == ("glider", 1) and len(cells_of(machine.look().rows))
