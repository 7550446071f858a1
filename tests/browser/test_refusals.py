"""What the page refuses or leaves out, on both screens. tests/tools/web has more cases."""

import io
import zipfile

from playwright.sync_api import expect

from oracle import rows_of


def downloaded(visitor):
    """Return the zip's files, and leave the dialog closed."""
    visitor.press("Put it on a board")
    with zipfile.ZipFile(io.BytesIO(visitor.download("No: download ledlife.zip"))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    visitor.page.keyboard.press("Escape")
    return files


def open_file(visitor, content):
    visitor.open_tab("Patterns")
    file = {"name": "mine.rle", "mimeType": "text/plain", "buffer": content}
    visitor["#pattern-file"].set_input_files(file)


def test_a_bad_pin_and_a_file_past_the_limit_change_nothing(anywhere):
    before = anywhere.follow("board=pico&display=neopixel&seed=7").rows
    anywhere.set("data", "GP25")
    expect(anywhere["#set-data-error"]).to_contain_text("GP25")
    expect(anywhere["#set-data"]).to_have_value("")
    open_file(anywhere, b"#C padding\n" * 28_000 + b"x = 3, y = 1\n3o!\n")
    expect(anywhere["#notice.bad"]).to_contain_text("256 KB")
    assert anywhere.rows == before


def test_three_in_the_top_row_light_the_bottom_row_as_the_rules_tab_says(anywhere):
    expect(anywhere["#rules"]).to_contain_text("The edges join")
    anywhere.draw({(1, 0), (2, 0), (3, 0)})
    anywhere.press("Step")
    anywhere.sees(rows_of({(2, 4), (2, 0), (2, 1)}, (5, 5)))


def test_a_second_zip_replaces_the_first_ones_settings(anywhere):
    first = downloaded(anywhere.follow("board=pico&rule=B2/S&pattern=block"))
    second = downloaded(anywhere.follow("board=pico"))
    assert b"LIFE_RULE" in first["settings.toml"] and b"LIFE_" not in second["settings.toml"]


def test_a_drawing_too_large_for_the_panel_does_not_keep_code_from_the_board(anywhere):
    code = "from ledlife.kit import Kit\nKit().wait()"
    open_file(anywhere.follow("board=pico&world=20x20"), b"x = 12, y = 1\n12o!\n")
    anywhere.sees(rows_of({(x, 3) for x in range(8)}, (8, 8)))
    anywhere.type_code(code)
    anywhere.press("Run my code")
    files = downloaded(anywhere)
    assert files["code.py"] == code.encode() and "patterns/drawing.rle" not in files
