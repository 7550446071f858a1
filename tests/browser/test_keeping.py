"""Works outlive long play, a full store, a refused link and a link that is only partly read."""

import zipfile

from playwright.sync_api import expect

CELLS = [(1, 1), (2, 1), (3, 1), (3, 2), (2, 3), (5, 5), (5, 6), (6, 5)]
FILL_THE_STORE = """() => {
  for (const size of [1e6, 1e5, 1e4, 1e3, 100, 10, 1]) {
    try {
      for (let n = 0; ; n++) localStorage.setItem(`${size}-${n}`, "x".repeat(size));
    } catch {}
  }
}"""


def listed(visitor):
    return visitor.page.evaluate("import('./script/memory.js').then((m) => m.readWorks())")


def in_store(visitor):
    return visitor.page.evaluate(
        "Object.keys(localStorage).filter((key) => key.startsWith('ledlife'))"
        ".map((key) => localStorage[key]).join()"
    )


def test_a_drawing_outlives_long_play_and_code_a_full_store(newcomer):
    visitor = newcomer().arrive("board=pico")
    visitor.draw(CELLS)
    drawn = listed(visitor)[0]["link"]
    visitor.page.evaluate(
        """async () => {
          const { call } = await import("./script/python.js");
          for (let n = 0; n < 15; n++) {
            await call("command", n ? `seed ${n}` : "step 2");
            await call("begin_stroke", 0, 7);
            await call("end_stroke");
          }
        }"""
    )
    cells = next(part for part in drawn.split("&") if part.startswith("cells="))
    assert cells in in_store(visitor)
    assert len([work for work in listed(visitor) if work.get("isPassing")]) == 12

    visitor.page.evaluate(FILL_THE_STORE)
    visitor.type_code("# an hour of code")
    visitor.follow("board=xiao")
    expect(visitor["#unkept"]).to_contain_text("will not keep")
    assert "an hour" not in in_store(visitor)
    questions = []
    visitor.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    visitor.reload()
    assert questions == ["beforeunload"] and listed(visitor)[0]["code"] == "# an hour of code"
    expect(visitor["#unkept"]).to_be_visible()
    visitor.open_tab("Patterns")
    visitor["#works button:last-child"].nth(1).click()
    expect(visitor["#unkept"]).to_be_hidden()
    assert "an hour" in in_store(visitor)


def test_code_outlives_a_cut_link_and_a_work_its_unreadable_part(newcomer):
    visitor = newcomer(service_workers="block")
    visitor.page.goto(visitor.address + "licences.txt")
    odd = {"id": "odd", "link": "v2&board=pico&sparkle=3&end", "time": 1}
    visitor.page.evaluate("(w) => localStorage.setItem('ledlife.work.odd', JSON.stringify(w))", odd)
    held = []
    visitor.page.route("**/worker.js", lambda route: held.append(route))
    visitor.page.goto(visitor.address + "#v2&board=pi")
    visitor.type_code("# typed while waking")
    assert [work["link"] for work in listed(visitor)] == [odd["link"]] * 2
    held[0].continue_()
    visitor.wait_until_ready()
    expect(visitor[".cm-content"]).to_have_text("# typed while waking")
    expect(visitor["#board-title"]).to_contain_text("Pico")

    before = listed(visitor)
    visitor.draw(CELLS[:2])
    assert listed(visitor)[1:] == before and before[1] == odd

    before = [(work["id"], work.get("code")) for work in listed(visitor)]
    for example in 1, 2:
        visitor["#examples"].select_option(index=example)
        visitor.press("Bring it back")
    assert [(work["id"], work.get("code")) for work in listed(visitor)] == before


def test_choosing_the_boards_settings_file_downloads_a_zip_that_keeps_it(visitor):
    wifi = b'CIRCUITPY_WIFI_PASSWORD = "secret"\n'
    visitor.follow("board=pico-w&speed=9").press("Put it on a board")
    file = {"name": "settings.toml", "mimeType": "text/plain", "buffer": wifi}
    with visitor.page.expect_download() as waiting:
        visitor["#steps input[type=file]"].set_input_files(file)
    with zipfile.ZipFile(waiting.value.path()) as archive:
        toml = archive.read("settings.toml")
    assert wifi in toml and b"LIFE_SPEED" in toml
