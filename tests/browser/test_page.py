"""The page as a whole: the same simulator, for everyone, on any screen, for a long time."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ledlife_sim.board.boards import BOARDS
from rigs import DISPLAYS

_FOLLOW_SCRIPT = """
import json
from ledlife_sim import Machine
from ledlife_sim.script import parse_script, run_script

def follow(board, settings):
    script = "look; send step 3; look; send load glider; send run; wait 700; look; send status"
    with Machine(board, settings | {"seed": 7}) as machine:
        if len(machine.setup.buttons) == 2:
            script += "; A; A; look; B; look; hold A 700; wait 300; look; hold B 700; A+B; look"
        return [repr(event) for event in run_script(machine, parse_script(script))]
"""

# A control that is hidden inside its label, as a file chooser is, is hit through the label.
_SMALL_CONTROLS = """() => [...document.querySelectorAll(
  "button, a[href], summary, select, textarea, input, [role=button], [role=tab]"
)].filter((control) => control.checkVisibility()).flatMap((control) => {
  const { offsetWidth, offsetHeight } = control.closest("label") ?? control;
  const name = control.id || control.textContent;
  return Math.min(offsetWidth, offsetHeight) < 44 ? [[name, offsetWidth, offsetHeight]] : [];
})"""


def test_scripts_give_the_desktops_pictures(newcomer):
    looks = ("matrixportal", {"palette": "fire", "trail": 2, "fade": 100})
    rigs = [*((name, {}) for name in BOARDS), *(rig for rig in DISPLAYS.values() if rig[1]), looks]
    desktop = {}
    exec(_FOLLOW_SCRIPT, desktop)
    visitor = newcomer()
    visitor.run_python(_FOLLOW_SCRIPT)
    for rig in rigs:
        in_browser = json.loads(visitor.run_python(f"json.dumps(follow(*{rig!r}))"))
        assert in_browser == desktop["follow"](*rig), rig


def states(visitor):
    """Put the page in each of its states in turn."""
    visitor["#rules summary"].evaluate("summary => summary.parentElement.open = true")
    yield "rules"
    visitor.follow("world=200x200")
    yield "too little memory"
    visitor.follow("board=matrixportal&speed=fast").open_tab("Patterns")
    yield "patterns, and a notice"
    visitor.press("Dismiss")
    visitor.set("trail", "9")
    visitor["#fields details"].evaluate_all("groups => groups.forEach(each => each.open = true)")
    yield "settings"
    visitor["#change-board"].click()
    yield "boards"
    visitor.page.keyboard.press("Escape")
    visitor.type_code('# A comment\ndef f(): return "text", 1\nif True: oops')
    visitor.press("Run my code")
    yield "code"
    visitor.follow("seed=7").open_tab("Console")
    yield "console"
    visitor.press("Put it on a board")
    expect(visitor["#flash"]).to_be_visible()
    yield "flash"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 1366), ("light", 320)])
def test_every_state_is_accessible_and_fits_the_screen(visitor, scheme, width):
    modules = (
        os.environ.get("LEDLIFE_NODE_MODULES") or Path(__file__).parents[2] / "web/node_modules"
    )
    visitor.page.evaluate(Path(modules, "axe-core/axe.min.js").read_text(encoding="utf-8") + ";0")
    visitor.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    visitor.resize({"width": width, "height": 768})
    faults = []
    for state in states(visitor):
        for found in visitor.page.evaluate("async () => (await axe.run()).violations"):
            faults += [(state, found["id"], node["target"]) for node in found["nodes"]]
        if visitor.page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((state, "scrolls sideways"))
        if width < 400:
            faults += [
                (state, "under 44 px", each) for each in visitor.page.evaluate(_SMALL_CONTROLS)
            ]
    assert not faults, faults


def test_an_old_browser_is_told_before_it_downloads_python(newcomer):
    visitor = newcomer()
    visitor.page.add_init_script("delete WebAssembly.Suspending")
    visitor.page.goto(visitor.address + "#board=pico")
    expect(visitor["#hint"]).to_contain_text("too old")
    expect(visitor["#board-picture"]).to_have_attribute("src", "boards/pico.svg")
    assert not [url for url in visitor.requests if "pyodide" in url]


def test_it_plays_on_through_a_thousand_ticks_and_many_restarts(newcomer):
    visitor = newcomer().arrive("pattern=glider&then=stay&autorun=1&speed=30")
    visitor.hurry()
    visitor.tick(1000)
    assert int(visitor["#generation"].text_content()) > 700
    for seed in range(15):
        visitor.follow(f"seed={seed}")
    visitor.press("Step")
    expect(visitor["#generation"]).to_have_text("1")
