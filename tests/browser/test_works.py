"""Works outlive links, other tabs and mistakes."""

import copy

from playwright.sync_api import expect

from oracle import rows_of, successor

CELLS = {(0, 0), (1, 0), (2, 0), (0, 1)}
DRAWN = rows_of(CELLS, (8, 8))
# Release df16348 made this link, of a blinker.
OLD_LINK = (
    "board=pico&edges=dead&pattern=drawing.rle&cells=q1CwVbDQUaiEUEWlOalAlpOxfrCRsVWAhY4FV5JxviIXAA"
)
OLD_DRAWN = rows_of({(1, 0), (2, 0), (3, 0)}, (8, 8))


def another_tab(visitor):
    tab = copy.copy(visitor)
    tab.page = visitor.context.new_page()
    tab.page.on("pageerror", tab.errors.append)
    return tab


def stored(visitor):
    return visitor.page.evaluate("import('./script/memory.js').then((m) => m.readWorks())")


def code_of(visitor):
    visitor.open_tab("Code")
    return visitor[".cm-content"]


def test_old_work_outlives_a_link_a_cut_link_and_an_older_tab(newcomer, screen):
    older = newcomer(viewport=screen)
    older.page.goto(older.address + "licences.txt")
    old = {"ledlife.link": OLD_LINK, "ledlife.code": "# old"}
    older.page.evaluate("(old) => Object.assign(localStorage, old)", old)
    older.arrive().sees(OLD_DRAWN)
    expect(code_of(older)).to_have_text("# old")
    before = stored(older)

    older.follow("board=matrixportal&pattern=glider")
    expect(code_of(older)).to_contain_text("import Kit")
    for name in "Step", "New soup":
        older.press(name)
    newer = another_tab(older).arrive("v2&board=microbit&rule=B3/S")
    expect(newer["#notice-text"]).to_contain_text("cut short")
    newer.sees(OLD_DRAWN)
    older.follow("").sees(OLD_DRAWN)
    assert [(w["id"], w["code"]) for w in stored(older)] == [(before[0]["id"], "# old")]

    newer.press("Dismiss")
    newer.draw(CELLS)
    newer.type_code("# newer")
    older.press("Step")
    older.follow("").sees(DRAWN)
    newer.type_code("# newest")
    code_of(older).click()
    older.page.keyboard.type(" ")
    codes = [work["code"] for work in stored(older) if not work.get("isEarlier")]
    assert codes == ["# newer ", "# newest"]

    older.open_tab("Patterns")
    older["#works button:first-child"].nth(1).click()
    expect(code_of(older)).to_have_text("# newest")
    older.open_tab("Patterns")
    older["#works button"].filter(has_text="earlier state").click()
    older.sees(OLD_DRAWN)


def test_undo_by_button_and_by_key(anywhere):
    anywhere.follow("board=pico&edges=dead").draw(CELLS)
    anywhere.press("Clear")
    anywhere.press("Undo")
    anywhere.sees(DRAWN)
    anywhere.page.keyboard.press("ControlOrMeta+Shift+z")
    expect(anywhere["#population"]).to_have_text("0")
    anywhere.page.keyboard.press("ControlOrMeta+z")
    anywhere.sees(DRAWN)
    anywhere.open_tab("Settings")
    anywhere.press("Reset all settings")
    expect(anywhere["#set-edges"]).to_have_value("")
    anywhere.press("Take it back")
    expect(anywhere["#set-edges"]).to_have_value("dead")
    anywhere.set("speed", "9")
    anywhere["#set-speed"].press("ControlOrMeta+z")
    expect(anywhere["#speed-value"]).to_have_text("5")
    anywhere.press("Redo")
    expect(anywhere["#set-speed"]).to_have_value("9")


def test_a_pasted_link_opens_and_a_removed_work_can_be_had_back(anywhere):
    anywhere.open_tab("Patterns")
    anywhere["#pasted"].fill(f"https://example.org/#{OLD_LINK}")
    anywhere.press("Show it")
    anywhere.sees(OLD_DRAWN)
    anywhere.draw(CELLS)
    before = stored(anywhere)
    anywhere["#works button:last-child"].first.click()
    assert stored(anywhere) == before[1:]
    anywhere.press("Take it back")
    assert stored(anywhere) == before


def test_an_error_is_in_view_while_it_applies_and_loses_no_click(anywhere):
    error = anywhere["#set-speed-error"]
    anywhere.set("speed", "fast")
    expect(error).to_be_in_viewport()
    expect(anywhere["#set-speed"]).to_have_value("")
    anywhere["#speed"].press("ArrowRight")
    expect(error).to_be_hidden()

    anywhere["#set-speed"].fill("slow")
    wiring = anywhere["#fields details"].last
    was_open = wiring.evaluate("group => group.open")
    wiring.locator("summary").click(delay=300)
    expect(error).to_be_in_viewport()
    assert wiring.evaluate("group => group.open") != was_open
    anywhere["#change-board"].click()
    anywhere["#board-list button[value=pico]"].click()
    expect(error).to_be_hidden()


def test_a_held_key_does_not_pile_up_presses(anywhere):
    anywhere.follow("board=pico&pattern=glider&generation=1000")
    expect(anywhere["#generation"]).to_have_text("1000")
    first = anywhere.rows
    taken = anywhere.button("Back").evaluate(
        """(button) => Array.from({ length: 60 }).filter((_, index) => {
          const press = { key: "Enter", repeat: index > 0, cancelable: true };
          return button.dispatchEvent(new KeyboardEvent("keydown", press)) && !button.click();
        }).length"""
    )
    assert taken == 1
    expect(anywhere["#generation"]).to_have_text("999")
    assert successor(anywhere.rows) == first


def test_the_rules_tab_follows_the_board(anywhere):
    for words in "The edges join", "0 or 1", "4 or more", "are green", "sows a new soup":
        expect(anywhere["#rules"]).to_contain_text(words)
    expect(anywhere["#gestures"]).to_contain_text("in the editor: clear")
    anywhere.follow("board=xiao&edges=dead")
    expect(anywhere["#edges"]).to_contain_text("do not join")
    expect(anywhere["#buttons-help"]).to_be_hidden()
