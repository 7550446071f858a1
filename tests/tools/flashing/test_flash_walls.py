"""`flash` says how to wire a display, holds it to its supply, and keeps an old board's picture."""

import re

import pytest

from flash_helpers import circuitpy, files_in, fill
from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.settings_file import read_values, with_values
from ledlife_tools.build.bundle import bundle
from ledlife_tools.flashing import install
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.stamps import stamp
from ledlife_tools.flashing.survey import Survey
from ledlife_tools.flashing.upgrade import has_older_release
from onlooker import letters, upright_f

pytestmark = pytest.mark.slow

PANEL = {"display": "neopixel", "panel": "12x8"}


def flashed_by_the_older_release(drive, settings, marker="serial_line.py"):
    files = {f"lib/ledlife/{name}": stamp(b"1") for name in ("main.py", marker)}
    fill(
        drive, files | {"code.py": stamp(b"1"), "settings.toml": with_values(b"# mine\n", settings)}
    )


def wiring_on(drive):
    return read_values((drive / "settings.toml").read_bytes()).get("wiring")


def test_the_wires_are_named_as_on_the_board(flash):
    out = flash("--set=display=neopixel", "--set=panel=16x16", "--set=data=GP2")
    assert "DIN to GP2 (pin 4)" in out and '"zigzag-columns"' in out
    assert "button A between GP14 (pin 19) and GND" in out and "--set autorun=1" in out


def test_setup_is_mentioned_after_each_change_of_display_and_only_then(flash, drive):
    assert f"`ledlife setup --drive {drive}`" in flash()
    assert "ledlife setup" not in flash("--set=seed=1")
    for change in ("display=neopixel", "panel=8x4", "tiles=2x1", "tiles="):
        assert "ledlife setup" in flash("--set", change)


def test_a_board_with_its_own_leds_and_buttons_needs_no_word_of_wiring(flash, drive):
    circuitpy(drive, board_id=BOARDS["picoed"].board_id)
    assert not re.search("wire|ledlife setup", flash(), re.IGNORECASE)


@pytest.mark.parametrize("is_an_upgrade", [False, True])
def test_a_display_that_passes_its_supply_is_refused_until_it_has_one(
    flash, refused, drive, is_an_upgrade
):
    flags = ["--set=display=neopixel", "--set=panel=32x32"]
    if is_an_upgrade:
        flashed_by_the_older_release(drive, PANEL | {"panel": "32x32"})
        flags = []
    (supply,) = re.findall(r"--set (milliamps=\d+)", refused(*flags))
    flash(*flags, "--set", supply)


@pytest.mark.parametrize(
    "marker", ["serial_line.py", "pattern_file.mpy"], ids=["source", "bytecode"]
)
@pytest.mark.parametrize("stored", [{}, {"wiring": "fc16"}], ids=["unset", "ignored"])
def test_a_panel_that_had_the_old_default_wiring_keeps_its_picture(flash, drive, marker, stored):
    flashed_by_the_older_release(drive, PANEL | stored, marker)
    assert 'LIFE_WIRING is now "rows"' in flash()
    with Machine("pico", drive=drive, wired={"wiring": "rows"}) as machine:
        machine.send("test")
        assert letters(machine.look()) == upright_f(12, 8, True)
    assert b"# mine\n" in (drive / "settings.toml").read_bytes()
    flash("--set=wiring=")
    flash()
    assert wiring_on(drive) is None


@pytest.mark.parametrize(
    ("stored", "flags", "wiring"),
    [
        (PANEL | {"wiring": "zigzag-columns"}, [], "zigzag-columns"),
        (PANEL, ["--set=wiring=columns"], "columns"),
        (PANEL, ["--set=wiring="], None),
        (PANEL, ["--set=panel=16x16"], None),
        (PANEL, ["--set=display=max7219", "--set=panel=32x8"], None),
        (PANEL | {"panel": "8x8"}, [], None),
        ({"display": "max7219"}, [], None),
    ],
)
def test_no_other_upgrade_gets_that_wiring(flash, drive, stored, flags, wiring):
    flashed_by_the_older_release(drive, stored)
    flash(*flags)
    assert wiring_on(drive) == wiring


def test_the_wiring_survives_an_upgrade_that_is_cut_off(flash, ledlife, drive, monkeypatch):
    flashed_by_the_older_release(drive, PANEL)
    clear_the_way = install._clear_the_way

    def pull_the_cable(*arguments):
        clear_the_way(*arguments)
        raise OSError("gone")

    with monkeypatch.context() as patch:
        patch.setattr(install, "_clear_the_way", pull_the_cable)
        assert ledlife("flash", "--drive", drive).status == 1
    assert "lib/ledlife/serial_line.py" not in files_in(drive)
    flash()
    assert wiring_on(drive) == "rows"


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("imports", [None, ["ledlife.kit", "ledlife.main"]])
@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_this_release_is_never_taken_for_an_older(tmp_path, board, imports, compiled):
    files = bundle(BOARDS[board].board_id, PANEL, imports=imports, compiled=compiled)
    assert not has_older_release(Survey(Folder(fill(tmp_path, files))))


def test_a_stored_picture_that_only_the_desktop_now_reads_is_converted(flash, drive):
    picture = b".#.\n..#\n###\n"
    fill(drive, {"patterns/g.txt": picture})
    flash("--set=pattern=g.txt")
    assert picture in files_in(drive).values()
    with Machine("pico", drive=drive) as machine:
        assert str(machine.look()).count("#") == 5


def test_a_new_display_loses_the_old_ones_order_and_is_told_what_it_inherits(flash, drive):
    flash("--set=display=neopixel", "--set=order=GRB", "--set=tiles=2x1", "--set=milliamps=4000")
    out = flash("--set=display=hub75")
    assert "--set display=neopixel --set order=GRB brings it back" in out
    assert "--set tiles= removes it" in out and "--set milliamps= removes it" in out
    assert "order" not in read_values((drive / "settings.toml").read_bytes())


def test_a_board_that_runs_by_itself_is_not_told_how_to(flash):
    assert "without buttons" not in flash("--set=autorun=1")
    assert "without buttons" not in flash("--set=autorun=", "--set=playlist=soup")
