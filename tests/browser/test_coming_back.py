"""Links, reloads, and a visit with no network."""

import pytest
from playwright.sync_api import expect

from oracle import rows_of, successor
from visitor import serving

CELLS = {(1, 1), (2, 2), (0, 3), (1, 3), (2, 3)}
DRAWN = rows_of(CELLS, (8, 8))


def test_a_link_brings_back_the_board_the_settings_and_the_drawing(visitor, newcomer):
    visitor.follow("board=pico&edges=dead").draw(CELLS)
    visitor.type_code("secret = 1")
    visitor.press("Copy link")
    expect(visitor["#notice"]).to_contain_text("Link copied")
    address, fragment = visitor.page.evaluate("navigator.clipboard.readText()").split("#")
    friend = newcomer(address).arrive(fragment)
    friend.sees(DRAWN)
    expect(friend["#board-title"]).to_have_text("Raspberry Pi Pico")
    expect(friend["#set-edges"]).to_have_value("dead")
    friend.open_tab("Code")
    expect(friend[".cm-content"]).to_contain_text("import Kit")
    assert "secret" not in friend[".cm-content"].text_content() + fragment


def test_a_reload_loses_nothing_even_with_no_network(newcomer, site):
    with serving(site) as address:
        visitor = newcomer(address).arrive("board=pico&speed=8")
        expect(visitor["#offline"]).to_contain_text("works offline")
    visitor.draw(CELLS)
    visitor.type_code("# mine")
    visitor.press("Step")
    visitor.press("Step")
    visitor.reload()
    visitor.sees(successor(DRAWN, 2))
    expect(visitor["#speed-value"]).to_have_text("8")
    visitor.press("Restart")
    visitor.sees(DRAWN)
    visitor.open_tab("Code")
    expect(visitor[".cm-content"]).to_have_text("# mine")
    visitor.press("Put it on a board")
    assert visitor.download("No: download ledlife.zip").startswith(b"PK")


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("cells=q1BQ", "damaged"),
        ("board=<img src=x onerror=alert(1)>", "<img src=x"),
        ("code=print(1)", "never carries code"),
        ("cells=" + "A" * 200_000, "over the limit"),
    ],
    ids=["damaged", "markup", "code", "oversized"],
)
def test_a_bad_link_gets_a_message_and_a_working_page(visitor, fragment, message):
    visitor.follow(fragment)
    expect(visitor["#notice-text"]).to_contain_text(message)
    assert visitor["#notice-text *"].count() == 0
    first = visitor.rows
    visitor.press("Step")
    visitor.sees(successor(first))
