"""The visitor's own code.py."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

_ALL = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))
EXAMPLES = [path for path in _ALL if path.name != "clock.py"]  # the page has no clock chip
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
        ("x = 0\nwhile True: x += 1", 2, "never waits: call kit.wait in it"),
        ("a, b = 0, 1\nwhile True: a, b = b, a + b", 2, "never waits"),
        (CORNER + "while True: pass", 9, "never waits"),
    ],
    ids=["syntax", "at once", "in the library", "recursion", "endless", "huge", "endless later"],
)
def test_an_error_shows_its_line(anywhere, code, line, message):
    run(anywhere, code)
    anywhere.press("B")
    expect(anywhere["#fault"]).to_contain_text(f"line {line}: ")
    expect(anywhere["#fault"]).to_contain_text(message)
    expect(anywhere[".cm-line.faulty"]).to_have_text(code.splitlines()[line - 1])
    run(anywhere, CORNER)
    anywhere.sees(CORNER_LIT)
    expect(anywhere["#fault"]).to_be_empty()


@pytest.mark.parametrize("code", ["sum(range(10**15))", "a = b = 1\nwhile 1: a, b = b, a + b"])
def test_back_to_the_game_works_while_code_is_stuck(anywhere, code):
    first = anywhere.rows
    run(anywhere, CORNER)
    anywhere.type_code(code)
    anywhere.button("Run my code").click()
    anywhere.button("Back to the game").click()
    if code.startswith("sum"):  # which cannot be interrupted
        expect(anywhere["#notice"]).to_contain_text("stuck")
    anywhere.sees(first)
    anywhere.wait_until_ready().press("Step")
    anywhere.press("Back")
    anywhere.sees(first)


def test_output_and_errors_show_once_and_only_while_they_apply(anywhere):
    page = anywhere
    run(page, CORNER)
    run(page, "print('seed 5')\nprint('a\\tb', end='')\n1 / 0")
    expect(page["#fault"]).to_contain_text("line 3")
    assert page["#output"].text_content() == "seed 5\na       b"
    page.type_code("print('Hello,', input('Name? '))")
    expect(page["#fault"]).to_be_empty()
    page.press("Run my code")
    expect(page["#output"]).to_have_text("Name?")
    expect(page["#log > div"].last).to_have_text("Name?")
    page["#answer"].fill("Ada")
    page.press("Answer")
    expect(page["#output"]).to_have_text("Name? Ada Hello, Ada")
    run(page, "print('mine')\n1 / 0")
    page["#examples"].focus()
    for number in 1, 2, 3:
        page.page.keyboard.press("ArrowDown")
        first_line = EXAMPLES[number - 1].read_text().splitlines()[0]
        expect(page[".cm-line"].first).to_have_text(first_line)
    expect(page["#fault"]).to_be_empty()
    expect(page["#output"]).to_be_hidden()
    expect(page["#hint"]).not_to_contain_text("mistake")
    page.press("Bring it back")
    expect(page[".cm-content"]).to_contain_text("print('mine')")


def test_code_is_saved_and_opened_and_no_file_destroys_it(anywhere):
    def open_file(content):
        file = {"name": "theirs.py", "mimeType": "text/plain", "buffer": content}
        anywhere["#code-file"].set_input_files(file)

    anywhere.type_code("# mine, ünchanged")
    for content, cause in (b"\xff\xfe#\0", "not UTF-8"), (b"#" * 300_000, "256 KB"):
        open_file(content)
        expect(anywhere["#notice"]).to_contain_text(cause)
    anywhere.press("Dismiss")
    assert anywhere.download("Save code as a file").decode() == "# mine, ünchanged"
    open_file(b"\xef\xbb\xbfa = 1\r\nb = 2\r\n")
    expect(anywhere[".cm-line"].first).to_have_text("a = 1")
    assert anywhere.download("Save code as a file") == b"a = 1\nb = 2\n"
    anywhere.press("Bring it back")
    expect(anywhere[".cm-content"]).to_have_text("# mine, ünchanged")


def test_a_slow_start_a_failed_editor_and_a_link_after_code(newcomer, screen):
    visitor, held = newcomer(viewport=screen, service_workers="block"), []
    visitor.context.route("**/python.tar.gz", lambda route: held.append(route))
    visitor.context.route("**/*lang-python*", lambda route: route.abort())
    visitor.page.clock.install()
    visitor.page.goto(visitor.address)
    visitor.open_tab("Code")
    visitor["#editor textarea"].fill(CORNER)
    visitor.context.unroute("**/*lang-python*")
    visitor["#retry-editor"].click()
    expect(visitor[".cm-content"]).to_contain_text("kit.blank()")
    visitor[".cm-content"].press("ControlOrMeta+Enter")
    visitor.page.clock.fast_forward(15_000)
    held.pop().continue_()
    visitor.context.unroute("**/python.tar.gz")
    visitor.sees(CORNER_LIT)
    expect(visitor["#notice"]).not_to_contain_text("stuck")

    visitor.page.goto("about:blank")
    visitor.arrive("pattern=glider")
    expect(visitor["#population"]).to_have_text("5")
    expect(visitor["#stop-code"]).to_be_hidden()
