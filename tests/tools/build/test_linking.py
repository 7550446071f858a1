"""The micro:bit's game is joined into a few files, and minified. It must still be the game."""

import pytest

from flash_helpers import fill
from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS, displays_for
from ledlife_sim.script import Look, parse_script, run_script
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.manifest import PUBLIC
from rigs import printed

LOOKS = {"palette": "fire", "trail": "2", "fade": "50"}
SCRIPT = (
    "look; A; look; B; look; A+B; look; send load mine; A; look; send rule 23/36; send step 9;"
    "send back; look; send rle; send test; look; send brightness 40; send draw 3o!; send flip 0 0;"
    "hold A+B 2100; A; B; A+B; look; send status; hold A 700; wait 3000; hold B 5000; look"
)
FILES = {"patterns/mine.rle": b"x = 3, y = 3\nbo$2bo$3o!"}
PROGRAM = b"""
from ledlife.engine import create_world
from ledlife.kit import Kit
from ledlife.main import play
from ledlife.rule import Rule

kit = Kit()
world = create_world(width=kit.width, height=kit.height, rule="B3/S23", wrap=False)
world[1, 1] = 1
world.rule = Rule("B1/S")
world.step()
print(world.population(), world.rule.name, world.wrap, world.is_dead(), world.width)
world.clear()
for each in kit.blank(rule="23/3"), kit.soup(seed=7), kit.load(name="glider"):
    kit.show(world=each, follows=True)
    kit.breathe()
print(kit.seed, kit.wait(ms=1))
"""


def events(settings, **options):
    with Machine("microbit", settings, files=FILES, **options) as machine:
        if machine.can_unplug:
            machine.unplug()
            machine.wait(600)
            machine.plug()
            machine.wait(600)
        steps = run_script(machine, parse_script(SCRIPT))
        return [step.picture if isinstance(step, Look) else step.text for step in steps]


@pytest.mark.slow
@pytest.mark.parametrize("display", displays_for(BOARDS["microbit"]))
def test_every_display_plays_as_the_source_does(tmp_path, display):
    settings = {"display": display, "seed": "7"} | {k: LOOKS[k] for k in DISPLAYS[display].looks}
    linked = fill(tmp_path, bundle("microbit_v2", settings))
    assert not (linked / "lib/ledlife/game").exists()
    assert events(settings, drive=linked) == events(settings)


@pytest.mark.slow
def test_a_program_may_use_every_public_name(boot, tmp_path):
    files = bundle("microbit_v2", imports=PUBLIC) | {"code.py": PROGRAM}
    assert "lib/ledlife/game/player.py" not in files
    machine = boot("microbit", drive=fill(tmp_path, files))
    machine.wait(100)
    assert printed(machine) == ["8 B1/S False False 5", "7 None"]
