"""Boards, displays and the form."""

from playwright.sync_api import expect

from ledlife_sim.board.boards import BOARDS
from oracle import successor
from rigs import DISPLAYS


def test_every_board_can_be_picked_and_has_its_own_buttons(visitor, boot):
    visitor.follow("seed=7&autorun=0")
    for name, board in BOARDS.items():
        visitor["#change-board"].click()
        visitor[f"#board-list button[value={name}]"].click()
        expect(visitor["#board-title"]).to_have_text(board.title)
        visitor.sees(boot(name, {"seed": 7, "autorun": 0}).look().rows)
        assert visitor[".cap:visible"].count() == len(board.buttons)


def test_every_display_can_be_picked_and_plays_life(visitor, boot):
    for board, rig in DISPLAYS.values():
        visitor.follow(f"board={board}&seed=7").set("display", rig.get("display", ""))
        first = boot(board, rig | {"seed": 7}).look().rows
        visitor.sees(first)
        visitor.press("Step")
        visitor.sees(successor(first))


def test_a_setting_changes_the_game(visitor):
    first = visitor.follow("board=pico&seed=7").rows
    visitor.set("rule", "HighLife")
    visitor.set("edges", "dead")
    expect(visitor["#set-rule"]).to_have_value("B36/S23")
    visitor.press("Step")
    visitor.sees(successor(first, wrap=False, rule="B36/S23"))


def test_a_world_too_large_for_the_board_has_a_warning_until_it_fits(visitor):
    visitor.follow("display=ht16k33-8x8&world=88x88&seed=7")
    expect(visitor["#shortage"]).to_contain_text("88x88 world: the largest that fits is")
    visitor.set("world", "64x48")
    expect(visitor["#shortage"]).to_be_empty()


def test_a_bad_value_is_named_beside_its_field_and_changes_nothing(visitor):
    first = visitor.rows
    visitor.set("density", "lots")
    field = visitor["#set-density"]
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(visitor[".field:has(#set-density) .error"]).to_contain_text("0 to 100")
    assert visitor.rows == first
    visitor.set("density", "100")
    expect(visitor["#set-density-error"]).to_be_hidden()
    visitor.sees(["#####"] * 5)
