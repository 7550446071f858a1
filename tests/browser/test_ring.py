"""A ring's boards, in the browser."""

from playwright.sync_api import expect

from oracle import successor


def test_each_board_has_its_own_buttons_and_lead(anywhere):
    visitor = anywhere.follow("ring=1&boards=3&seed=7")
    roles = visitor["#ring .role"]
    expect(roles).to_have_text([f"Board {n}: number {n}" for n in (1, 2, 3)])
    visitor.page.wait_for_timeout(500)  # for the first picture to go round
    soup = visitor.rows
    assert len(soup[0]) == 15
    visitor.press("Board 2: A")
    visitor.sees(successor(soup))
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    visitor.press("Board 2: lead to the next board")
    expect(visitor["#hint"]).to_contain_text("The lead from board 2 is off", timeout=30_000)
    expect(visitor.button("Board 2: lead to the next board")).to_have_attribute(
        "aria-pressed", "false"
    )
    visitor.follow("seed=7")
    expect(visitor["#ring"]).to_be_hidden()
