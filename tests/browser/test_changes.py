"""Changes of board, settings and pattern, on both screens. tests/tools/web has more cases."""

from playwright.sync_api import expect

from oracle import rows_of

CORNER = {(0, 0), (1, 0), (2, 0), (0, 1)}


def pick(visitor, board):
    visitor["#change-board"].click()
    visitor[f"#board-list button[value={board}]"].click()
    visitor.settle()


def paste(visitor, text):
    visitor.open_tab("Patterns")
    visitor["#pasted"].fill(text)
    visitor.press("Show it")


def test_settings_that_work_are_kept_and_the_rest_are_named(anywhere):
    notice = anywhere["#notice"]
    anywhere.follow("board=pico&display=neopixel&data=GP2&world=20x20&rule=highlife")
    for board in "pico", "pico-w":
        pick(anywhere, board)
        expect(anywhere["#set-data"]).to_have_value("GP2")
    anywhere.set("panel", "32\N{MULTIPLICATION SIGN}8")
    expect(notice).to_contain_text("World size 20x20")
    anywhere.open_tab("Patterns")
    anywhere["#pattern-pulsar"].click()
    expect(notice).to_contain_text("Rule B36/S23")
    anywhere.press("Take it back")
    expect(anywhere["#set-panel"]).to_have_value("32x8")
    anywhere.set("palette", "fier")
    expect(anywhere["#set-palette-error"]).to_contain_text("fire")
    expect(anywhere["#set-palette"]).to_have_value("")
    anywhere.follow("board=pico").set("scl", "GP3")
    anywhere.set("sda", "GP2")
    expect(anywhere["#fields .error:visible"]).to_have_count(0)
    expect(anywhere["#set-scl"]).to_have_value("GP3")


def test_a_drawing_stays_paused_and_in_its_place(anywhere):
    anywhere.follow("board=waveshare-matrix").draw(CORNER)
    anywhere.set("palette", "fire")
    for board in "feather", "xiao":
        pick(anywhere, board)
    paste(anywhere, "...")
    expect(anywhere["#notice"]).to_have_class("bad")
    anywhere.open_tab("Console")
    for line in "seed 9", "rule B36/S23", "load drawing":
        anywhere["#command"].fill(line)
        anywhere["#command"].press("Enter")
    anywhere.sees(rows_of(CORNER, (8, 8)))
    expect(anywhere.button("Play")).to_be_visible()


def test_a_files_own_world_is_shown_and_can_be_left(anywhere):
    anywhere.follow("board=matrixportal")
    paste(anywhere, "x = 5, y = 5, rule = B36/S23:T5,5\n2$b3o!")
    expect(anywhere["#set-world"]).to_have_value("5x5")
    expect(anywhere["#set-rule"]).to_have_value("B36/S23")
    anywhere.press("Fit the world to the panel")
    expect(anywhere["#set-world"]).to_have_value("")


def test_the_hints_and_the_counts_follow_a_run(anywhere):
    hint = anywhere["#hint"]
    anywhere.press("Back")
    expect(hint).to_contain_text("as far back as it goes")
    anywhere.press("Play")
    anywhere.set("speed", "30")
    expect(hint).to_contain_text("sowed a new soup by itself")
    for _ in range(10):
        count, leds = anywhere.page.evaluate("[population.textContent, leds.textContent]")
        assert int(count) == leds.count("#")
        anywhere.settle()
    anywhere.press("Clear")
    anywhere.press("Play")
    expect(hint).to_contain_text("Nothing is alive")
