"""What `--board` and `--set` take, and what is said of a stored settings.toml."""

import pytest

from ledlife_sim.board.settings_file import read_values
from ledlife_tools.errors import UserError
from ledlife_tools.settings.options import (
    choose_board,
    edit_settings,
    parse_settings,
    stored_settings,
)
from ledlife_tools.settings.patterns import check_pattern_name


@pytest.mark.parametrize(
    ("named", "board_id", "chosen"),
    [
        (None, None, ("microbit", "microbit_v2")),
        ("Other", None, ("other", "other")),
        (None, "feather_m4_express", ("feather-m4", "feather_m4_express")),
        (None, "circuitplayground_bluefruit", ("other", "circuitplayground_bluefruit")),
        ("other", "some_new_board", ("other", "some_new_board")),
        ("pico", "some_new_board", ("pico", "raspberry_pi_pico")),
    ],
)
def test_the_board_is_the_named_one_or_else_the_folders(tmp_path, named, board_id, chosen):
    if board_id:
        (tmp_path / "boot_out.txt").write_text(f"Adafruit CircuitPython\r\nBoard ID:{board_id}\r\n")
    board = choose_board(named, tmp_path)
    assert (board.name, board.board_id) == chosen


@pytest.mark.parametrize("key", ["colour", "LIFE_COLOUR"])
def test_a_key_that_is_no_setting_can_be_removed(key):
    toml = b'LIFE_COLOUR = "red"\nCOLOUR = 1\nLIFE_SEED = 7\n'
    assert edit_settings(toml, parse_settings([key + "="])) == b"COLOUR = 1\nLIFE_SEED = 7\n"


def test_a_misspelt_removal_is_refused():
    with pytest.raises(UserError, match="did you mean rule"):
        edit_settings(b'LIFE_RULE = "B2/S"\n', parse_settings(["rulle="]))


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ('RULE = "B2/S"\n  "speed"=3\nLIFEEDGES = "dead"', ["RULE", "speed", "LIFEEDGES"]),
        ('\ufeffDISPLAY = "hub75"\nthis is no TOML', ["DISPLAY"]),
        ('# RULE = 1\nWIFI_DATA = 1\nNOTE = """\nspeed = 2\n"""\n[clock]\npins = 3', []),
        ('TEXT = "theirs"\nLIFE_TEXT = "ours"', []),
    ],
)
def test_a_key_that_lacks_only_its_prefix_is_named(capsys, toml, named):
    stored_settings(toml.encode(), lambda complaint: None)
    assert [line.split()[2] for line in capsys.readouterr().err.splitlines()] == named


@pytest.mark.parametrize("text", ['say "hi" # now', "a\\n\\", "café, 5 €", "007", "é" * 100, "'"])
@pytest.mark.parametrize("before", [b"", b"LIFE_TEXT = 'x' # ours\n", b'LIFE_TEXT = "\\"#\\q"\n'])
def test_text_reaches_the_board_as_it_was_typed(text, before):
    toml = edit_settings(before, parse_settings(["text=" + text]))
    assert read_values(toml) == {"text": text}


def test_text_that_a_board_could_not_read_back_is_refused():
    with pytest.raises(UserError, match="too long"):
        parse_settings(["text=" + "€" * 100])


def test_a_pattern_must_be_in_the_gallery_or_on_the_board():
    for name in "", "Glider", "mine", "mine.rle":
        check_pattern_name({"pattern": name}, ["mine.rle"])
    with pytest.raises(UserError, match="did you mean glider"):
        check_pattern_name({"pattern": "glidder"}, ["mine.rle"])
