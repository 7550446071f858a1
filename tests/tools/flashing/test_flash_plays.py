"""The very files that `flash` writes play Life on every board."""

import json
from collections import defaultdict
from dataclasses import replace

import pytest

import oracle
from flash_helpers import circuitpy, files_in
from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.firmware import firmware_source
from rigs import BACKPACKS

pytestmark = pytest.mark.slow


@pytest.fixture
def flash_and_play(ledlife, tmp_path):
    def run(board, *flags):
        assert ledlife("flash", "--board", board, "--drive", tmp_path, *flags).status == 0
        has_a_button = BOARDS[board].buttons
        script = (
            "look; A; look; A; look" if has_a_button else "send pause" + "; send step; look" * 3
        )
        result = ledlife("sim", "--board", board, "--drive", tmp_path, "--script", script, "--json")
        assert (result.status, result.err) == (0, "")
        events = [json.loads(line) for line in result.out.splitlines()]
        first, second, third = [event["leds"] for event in events if "leds" in event]
        assert oracle.cells_of(first)
        assert [second, third] == [oracle.successor(first), oracle.successor(first, 2)]
        return first

    return run


@pytest.mark.parametrize("board", BOARDS)
def test_each_board_plays_exact_life(flash_and_play, board):
    flash_and_play(board)


def test_one_seed_gives_one_picture_on_all_displays_of_a_size(flash_and_play):
    pictures = defaultdict(list)
    rigs = [("microbit", "scanned"), ("bpi-bit", "neopixel"), ("raspberry-pi", "ht16k33-8x8")]
    rigs += [("matrixportal", "hub75"), ("matrixportal-s3", "hub75")]
    rigs += [("picoed", "is31fl3731"), ("picoed-v1", "is31fl3731")]
    rigs += [(board, display) for board in ("microbit", "pico") for display in BACKPACKS]
    for board, display in rigs:  # all in one folder, so each flash also follows another board's
        rows = flash_and_play(board, "--set", "seed=7", "--set", f"display={display}")
        pictures[len(rows[0]), len(rows)].append(tuple(rows))
    assert set(pictures) == {(5, 5), (8, 8), (16, 8), (17, 7), (64, 32)}
    assert all(len(same) > 1 and len(set(same)) == 1 for same in pictures.values())


def test_a_display_in_the_boards_settings_gets_its_driver(flash_and_play, tmp_path):
    (tmp_path / "settings.toml").write_bytes(b'\xef\xbb\xbfLIFE_DISPLAY = "HT16K33-Wing"\r\n')
    assert len(flash_and_play("microbit")[0]) == 16


@pytest.mark.parametrize(
    ("board", "settings", "is_shipped"),
    [
        ("pico", ["display=hub75"], True),
        ("pico", ["display=neopixel", "panel=16x16"], True),
        ("pico", ["display=hub75", "native=0"], False),
        ("pico", [], False),
        ("matrixportal", [], True),
        ("matrixportal-s3", [], False),
    ],
)
def test_machine_code_goes_to_large_panels_on_arm_boards(
    flash_and_play, tmp_path, board, settings, is_shipped
):
    flash_and_play("pico", "--set=display=hub75")
    (tmp_path / "settings.toml").unlink()
    flash_and_play(board, *(f"--set={setting}" for setting in settings))
    native = {path: text[:3] for path, text in files_in(tmp_path).items() if "/native." in path}
    for_armv6m = b"C\x06" + bytes([4 << 2 | 3])  # the processor, and the format's minor number
    paths = [f"lib/ledlife/{folder}/native.mpy" for folder in ("life", "picture")]
    assert native == (dict.fromkeys(paths, for_armv6m) if is_shipped else {})


def test_source_that_was_copied_by_hand_is_replaced_without_backups(ledlife, tmp_path):
    by_hand, fresh = circuitpy(tmp_path / "a", firmware_source()), circuitpy(tmp_path / "b")
    for drive in (by_hand, fresh):
        assert ledlife("flash", "--drive", drive).status == 0
    assert files_in(by_hand) == files_in(fresh)


def test_an_unknown_board_plays_once_its_pins_are_named(ledlife, tmp_path):
    circuitpy(tmp_path, board_id="some_new_board")
    assert "--set button_a=PIN" in ledlife("flash", "--drive", tmp_path).out
    pins = ["--set=button_a=GP14", "--set=button_b=GP15", "--set=scl=GP5", "--set=sda=GP4"]
    assert "=PIN" not in ledlife("flash", "--drive", tmp_path, *pins).out
    with Machine(replace(BOARDS["pico"], board_id="some_new_board"), drive=tmp_path) as board:
        first = list(board.look().rows)
        board.tap("A")
        assert list(board.look().rows) == oracle.successor(first) != first
