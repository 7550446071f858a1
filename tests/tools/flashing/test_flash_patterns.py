"""`flash --pattern` checks first, and what it lets through shows on the board."""

import pytest

import oracle
from flash_helpers import GLIDER, files_in, fill
from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife_sim import Machine

pytestmark = pytest.mark.slow

BAR = b"x = 12, y = 1\n12o!\n"
WITH_RULE = b"x = 3, y = 1, rule = B3/S23\n3o!\n"


@pytest.fixture
def command(tmp_path):
    def make(board, files, *flags):
        fill(tmp_path / "downloads", files)
        patterns = [f"--pattern={tmp_path / 'downloads' / name}" for name in files]
        return "flash", "--board", board, "--drive", tmp_path / "drive", *patterns, *flags

    return make


@pytest.fixture
def shown(ledlife, command, tmp_path):
    """Flash and boot, and return what the board says and how many LEDs are lit."""

    def run(board, files, *flags):
        assert ledlife(*command(board, files, *flags)).err == ""
        with Machine(board, drive=tmp_path / "drive") as machine:
            lit = len(oracle.cells_of(machine.look().rows))
            return machine.read_serial()[-1].text, lit

    return run


@pytest.fixture
def refused(refusal, command, tmp_path):
    def run(board, files, *flags):
        line = refusal(*command(board, files, *flags))
        assert not (tmp_path / "drive").exists()
        return line

    return run


@pytest.mark.parametrize(
    ("board", "block"),
    [("pico", b"OO\r\nOO\r\n"), ("microbit", b"x = 2, y = 2, rule = B3/S23\n2o$2o!\n")],
)
def test_all_are_copied_in_a_form_for_the_board_and_the_first_shows(shown, tmp_path, board, block):
    files = {"Käfer #1's.rle": GLIDER, "a.cells": b"OO\r\nOO\r\n"}
    assert shown(board, files) == ("pattern Käfer #1's.rle", 5)
    assert files_in(tmp_path / "drive" / "patterns") == files | {"a.cells": block}
    assert shown(board, {}, "--set=pattern=a.cells") == ("pattern a.cells", 4)


def test_a_setting_beats_the_first_pattern(shown):
    assert shown("pico", {"a.rle": GLIDER}, "--set=pattern=block") == ("pattern block", 4)


def test_a_gallery_name_copies_nothing(shown, tmp_path):
    assert shown("pico", {}, "--pattern=Blinker") == ("pattern blinker", 3)
    assert not (tmp_path / "drive" / "patterns").exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [("a.rle", "a.rle"), ("A.RLE", "a.rle"), ("É.rle", "é.rle"), ("e\u0301.rle", "é.rle")],
)
def test_a_different_file_of_the_same_name_is_kept(shown, tmp_path, old, new):
    fill(tmp_path / "drive", {f"patterns/{old}": b"3o!"})
    for _ in range(2):
        assert shown("pico", {new: GLIDER}) == (f"pattern {new}", 5)
    kept = {new: GLIDER, old.replace(".", "-backup1."): b"3o!"}
    assert files_in(tmp_path / "drive" / "patterns") == kept


@pytest.mark.parametrize(
    ("board", "flags", "world"),
    [
        ("microbit", [], "5x5"),
        ("feather", ["--set=rotation=90"], "8x16"),
        ("pico", ["--set=world=11x20"], "11x20"),
        ("pico", ["--set=world=20x2"], "8x8"),  # the board ignores a world lower than its panel
    ],
)
def test_a_misfit_is_refused_with_both_sizes_and_advice_that_works(
    refused, shown, board, flags, world
):
    line = refused(board, {"small.rle": GLIDER, "bar.rle": BAR}, *flags)
    assert "bar.rle" in line and "12x1" in line and f"world is {world}" in line
    advice = line.split("--set ")[1].split()[0]
    assert shown(board, {"bar.rle": BAR}, *flags, "--set", advice)[0] == "pattern bar.rle"


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (BAR, ["--set=address=0x70,0x71"]),
        (BAR, ["--set=display=ht16k33-16x8"]),
        (b"x = 12, y = 1, rule = B3/S23:T20,20\n12o!", []),
    ],
)
def test_a_wider_panel_or_its_own_grid_makes_room(shown, content, flags):
    assert shown("pico", {"bar.rle": content}, *flags)[0] == "pattern bar.rle"


def test_a_world_in_the_boards_settings_makes_room(shown, tmp_path):
    fill(tmp_path / "drive", {"settings.toml": b'LIFE_WORLD = "16x16"'})
    assert shown("microbit", {"bar.rle": BAR}) == ("pattern bar.rle", 5)


@pytest.mark.parametrize(("world", "remark"), [("4x9", "smaller than"), ("9x9", "")])
def test_a_world_that_the_board_will_ignore_is_pointed_out(ledlife, command, world, remark):
    result = ledlife(*command("microbit", {}, f"--set=world={world}"))
    assert result.status == 0
    assert (f"LIFE_WORLD {world} is {remark}" in result.out) == bool(remark)


@pytest.mark.parametrize(
    ("board", "files", "cause"),
    [
        ("pico", {"a.rle": b"<html>"}, "web page"),
        ("pico", {"a.rle": b"x = 3, y = 1, rule = B3/S23:T600,8\n3o!"}, "512 a side at most"),
        ("pico", {"a.rle": b"600o!"}, "ledlife run"),
        ("pico", {"a.rle": b"#C .\n" * (MAX_FILE_BYTES // 5) + WITH_RULE}, "at most 262,144"),
        ("microbit", {"a.rle": b"#C .\n" * 6000 + WITH_RULE}, "a micro:bit holds 56,320"),
        ("pico", {".a.rle": GLIDER}, "rename"),
        ("pico", {"a" * 100: GLIDER}, "rename"),
        ("pico", {"GOSPER~1.RLE": GLIDER}, "a longer name"),
        ("pico", {"block": GLIDER}, "would hide"),
        ("pico", {"one/a.rle": GLIDER, "two/A.rle": b"3o!"}, "two different patterns"),
    ],
)
def test_a_file_that_the_board_could_not_use_is_refused(refused, board, files, cause):
    assert cause in refused(board, files)
