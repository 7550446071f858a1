"""Every mark of a LIFE_ line is explained, or the line is named, alike on a board and a desktop."""

import io

import pytest

from ledlife.system.settings import PARSERS, read_texts
from ledlife_sim.board.settings_file import with_values
from rigs import printed

RICH_TEXT = (
    '{\\rtf1\\ansi\n{\\fonttbl\\f0 Helvetica;}\n\\f0 \\cf0 LIFE_RULE = "B36/S23"\\\nLIFE_SEED = 7}'
)


def read(text):
    complaints = []
    texts = read_texts(io.BytesIO(text.encode()), complaints.append)
    return {name: PARSERS[name](text) for name, text in texts.items()}, complaints


@pytest.mark.parametrize(
    "line",
    [
        'LIFE_ADDRESS = "0x70", "0x71"',
        "LIFE_ADDRESS = [0x70,\n0x71]",
        'LIFE_RULE = "B36" "/S23"',
        'LIFE_RULE = "B36/S2',
        'LIFE_EDGES = "dead"; LIFE_SEED = 7',
        'LIFE_PATTERN = "a\\"b.rle"',
        'LIFE_PALETTE = "ff0000"' + " " * 300 + '"00ff00"',
        "LIFE_PALETTE = ff0000" + " " * 300 + "00ff00",
        "LIFE_SPEED = 50%",
        "LIFE_SEED = -0",
        'LIFE_WORLD = "9%x9"',
        "export LIFE_RULE=B36/S23",
        '- LIFE_RULE = "B36/S23"',
        '<p>LIFE_RULE = "B36/S23"</p>',
        '\u200bLIFE_RULE = "B36/S23"',
        '“LIFE_RULE” = "B36/S23"',
        'life.LIFE_RULE = "B36/S23"',
        "LIFE_RULE: B36/S23",
    ],
)
def test_a_line_with_more_than_is_understood_is_named_and_the_rest_is_read(line):
    values, (complaint,) = read(f"LIFE_DENSITY = 40%\n{line}\nLIFE_TRAIL = 1\n")
    assert values == {"density": 40, "trail": 1}
    assert "line 2 is ignored" in complaint or line.split()[0] in complaint


@pytest.mark.parametrize(
    "line",
    ["WILDLIFE_URL = 1", "HALF_LIFE_DAYS = 8", "A = 'LIFE_RULE'", "[life_x]", "A = 1 # LIFE_RULE"],
)
def test_other_programs_lines_are_passed_over(line):
    assert read(line) == ({}, [])


def test_a_long_comment_does_no_harm():
    assert read(f"LIFE_SEED = 7 # {'x' * 400}\nLIFE_RULE = 'B2' # {'x' * 400}") == (
        {"seed": 7, "rule": "B2/S"},
        [],
    )


def test_only_a_modules_name_is_taken_off_a_pin():
    values, _ = read("LIFE_SCL = board.GP5\nLIFE_SDA = GP2, board.GP4")
    assert values == {"scl": "GP5", "sda": "GP2, GP4"}  # which the board names as no pin


def test_a_doubled_line_end_counts_once_for_the_editor_too():
    before = b"A = 1\r\r\nLIFE_SEED = 1\r\r\nLIFE_TRAIL = 1\r\r\nB = 2"
    assert with_values(before, {"seed": 2, "trail": ""}) == b"A = 1\r\r\nLIFE_SEED = 2\r\r\nB = 2"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("settings.toml", RICH_TEXT, "rich text"),
        ("settings.toml", '{\n"LIFE_SEED": 7\n}', "JSON"),
        ("settings.toml.txt", "LIFE_SEED = 7", "settings.toml.txt is ignored"),
        ("settings.toml.rtf", RICH_TEXT, "settings.toml.rtf is ignored"),
    ],
)
@pytest.mark.parametrize("board", ["pico", "microbit"])
@pytest.mark.slow
def test_flash_and_the_console_name_a_file_that_is_not_read(
    boot, ledlife, tmp_path, board, name, text, cause
):
    (tmp_path / name).write_text(text)
    assert cause in ledlife("flash", "--board", board, "--drive", tmp_path).out
    assert cause in printed(boot(board, drive=tmp_path))[0]
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize(("panel", "width"), [("+16x8", 16), ("1_6 X 8", 16), ("16%x8", 32)])
def test_the_simulator_wires_the_panel_that_the_board_understands(boot, panel, width):
    machine = boot("pico", {"display": "max7219", "panel": panel, "pattern": "blinker"})
    assert machine.look().rows[3].strip(".") == "###" and machine.setup.size == (width, 8)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("LIFE_ADDRESS = 0x70,\n 0x71", 2),
        ("LIFE_RULE = B36\n/S23", 2),
        ('PASSWORD = "secret"LIFE_RULE = "B36/S23"', 1),
        (f'PASSWORD = "{"secret" * 10}" LIFE_RULE = "B36/S23"', 1),
        ('<p class="a">LIFE_RULE = "B36/S23"</p>', 1),
        *((f'LIFE{mark}RULE = "B36/S23"', 1) for mark in "- ."),
    ],
)
def test_a_line_that_may_hold_part_of_a_setting_is_named_by_its_number(text, number):
    _, (complaint,) = read(text)
    assert f"line {number} is ignored" in complaint and "secret" not in complaint.lower()


@pytest.mark.parametrize("ending", [",", " " * 120, " " * 200 + "# a comment"])
def test_what_adds_nothing_to_a_value_does_no_harm(ending):
    assert read(f'#{"-" * 120}\nLIFE_RULE = "B36/S23"{ending}\n') == ({"rule": "B36/S23"}, [])
