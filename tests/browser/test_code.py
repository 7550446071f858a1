"""The visitor's own code.py."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))
CORNER = """\
from ledlife.kit import Kit
kit = Kit()
world = kit.blank()
world[4, 0] = 1
kit.show(world)
print("ready")
while kit.wait(100) != "B":
    pass
"""
CORNER_LIT = ["....#", *["....."] * 4]


def run(visitor, code):
    visitor.type_code(code)
    visitor.press("Run my code")


def test_every_example_runs(visitor):
    visitor.type_code(" ")
    for number, path in enumerate(EXAMPLES, 1):
        visitor["#examples"].select_option(index=number)
        expect(visitor[".cm-line"].first).to_have_text(path.read_text().splitlines()[0])
        visitor.press("Run my code")
        expect(visitor["#hint"]).to_have_text("Your code is running.")
        expect(visitor["#leds"]).to_contain_text("#")
    assert EXAMPLES


def test_an_example_does_not_replace_your_code_unasked(visitor):
    visitor.type_code("# mine")
    visitor["#examples"].select_option(index=1)  # Playwright dismisses the question
    expect(visitor[".cm-content"]).to_have_text("# mine")


def test_edited_code_runs_outlives_a_reload_and_gives_way_to_the_game(visitor):
    first = visitor.rows
    run(visitor, CORNER)
    visitor.sees(CORNER_LIT)
    expect(visitor["#output"]).to_have_text("ready")
    visitor.reload()
    visitor.sees(CORNER_LIT)
    visitor.press("Back to the game")
    visitor.sees(first)


@pytest.mark.parametrize(
    ("code", "line", "message"),
    [
        ("a = 1\nif a\n    pass", 2, "SyntaxError"),
        ("a = 1\nb = 2\nc = a / 0", 3, "ZeroDivisionError"),
        (CORNER + "kit.load('<b>')", 9, "ValueError"),
        ("def f(): f()\nf()", 1, "RecursionError"),
        ("x = 0\nwhile True: x += 1", 2, "never waits"),
        (CORNER + "while True: pass", 9, "never waits"),
    ],
    ids=["syntax", "at once", "later, in the library", "recursion", "endless", "endless later"],
)
def test_an_error_shows_its_line(visitor, code, line, message):
    run(visitor, code)
    visitor.press("B")
    expect(visitor["#fault"]).to_contain_text(f"line {line}: ")
    expect(visitor["#fault"]).to_contain_text(message)
    expect(visitor[".cm-line.faulty"]).to_have_text(code.splitlines()[line - 1])
    run(visitor, CORNER)
    visitor.sees(CORNER_LIT)
    expect(visitor["#fault"]).to_be_empty()


def test_code_that_cannot_be_interrupted_restarts_the_board(visitor):
    first = visitor.rows
    visitor.type_code("sum(range(10**15))")
    visitor.button("Run my code").click()
    expect(visitor["#notice"]).to_contain_text("stuck")
    visitor.wait_until_ready().press("Step")
    visitor.press("Back")
    visitor.sees(first)
