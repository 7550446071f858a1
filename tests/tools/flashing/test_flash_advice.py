"""`flash` says what the board will do, and its advice works when it is followed."""

import re
import shlex

import pytest

import oracle
from flash_helpers import circuitpy, files_in, fill
from ledlife.patterns.gallery import GALLERY
from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.settings_file import read_values
from ledlife_tools.flashing.flashed_for import other_board_advice
from rigs import status

pytestmark = pytest.mark.slow

GUN = next(entry[1] for entry in GALLERY if entry[0] == "gosper-gun")


@pytest.fixture
def pattern(tmp_path):
    return lambda content: fill(tmp_path, {"mine.rle": content}) / "mine.rle"


def settings_on(drive):
    return read_values((drive / "settings.toml").read_bytes())


def flags_in(advice):
    return ["--set=" + pair for pair in re.findall(r"--set (\w+=[^\s,;]*)", advice)]


def test_a_stored_rule_gives_way_to_a_patterns_own(flash, drive, pattern):
    glider = pattern(b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    flash("--set=rule=highlife", "--set=seed=1")
    out = flash("--pattern", glider)
    assert "LIFE_RULE was B36/S23, but mine.rle is for B3/S23: it is removed" in out
    with Machine("pico", drive=drive) as machine:
        assert status(machine)["rule"] == "B3/S23"
    flash(flags_in(out)[0], "--pattern", glider)
    assert settings_on(drive) == {"rule": "B36/S23", "seed": "1", "pattern": "mine.rle"}


def test_a_stored_rule_that_agrees_stays(flash, drive, pattern):
    fill(drive, {"settings.toml": b'LIFE_RULE = "23/36"'})
    assert "removed" not in flash("--pattern", pattern(b"x = 3, y = 1, rule = B36/S23\n3o!\n"))
    assert settings_on(drive)["rule"] == "23/36"


def test_a_file_that_states_no_rule_takes_the_stored_one_and_the_gallery_does_not(
    flash, drive, pattern
):
    fill(drive, {"settings.toml": b'LIFE_RULE = "B2"'})
    assert "B2, still applies" in flash("--pattern", pattern(b"x = 3, y = 1\n3o!\n"))
    assert settings_on(drive)["rule"] == "B2"
    flash("--pattern=glider")
    assert "rule" not in settings_on(drive)


def test_sim_agrees_on_what_is_removed_and_names_the_board(ledlife, flash, drive):
    flash("--set=rule=highlife", "--set=world=20x20")
    sim = "sim", "--drive", drive, "--script=send status"
    for flag in ("--set=rule=", "--pattern=glider"):
        assert "rule=B3/S23" in ledlife(*sim, "--board=pico", flag).out
    assert "world=8x8" in ledlife(*sim, "--board=pico", "--set=world=").out
    assert "add --board pico" in ledlife(*sim, "--board=microbit").err


def test_a_stored_panel_gives_way_to_a_new_display(flash, drive):
    flash("--set=display=max7219", "--set=panel=16x16")
    flash("--set=display=neopixel")
    assert settings_on(drive)["panel"] == "16x16"
    assert "which will use 8x8" in flash("--set=display=ht16k33-8x8")
    assert settings_on(drive) == {"display": "ht16k33-8x8"}


def test_a_stored_setting_that_cannot_work_is_named_with_what_is_used(flash, drive):
    fill(drive, {"settings.toml": b'LIFE_PANEL = "9x9"\nLIFE_BUTTON_A = "GP99"'})
    out = flash()
    assert "the board will use 8x8" in out and "the board will use GP14" in out


@pytest.mark.parametrize("change", ["world=8x8", "world=5x5", "world="])
def test_a_change_after_which_the_stored_pattern_would_not_fit(flash, refused, pattern, change):
    flash("--set=world=20x20", "--pattern", pattern(b"x = 12, y = 1\n12o!\n"))
    line = refused("--set", change)
    assert "LIFE_PATTERN mine.rle does not fit" in line
    flash("--set", change, flags_in(line)[-1])


def test_a_pattern_that_is_set_by_name_must_fit_and_an_old_misfit_is_named(flash, refused, drive):
    assert "does not fit" in refused("--set=pattern=pulsar")
    fill(drive, {"settings.toml": b'LIFE_PATTERN = "pulsar"'})
    assert "starts with a soup" in flash("--set=seed=1")


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_gun_in_a_file_fires_on_in_the_world_that_is_advised(
    flash, refused, drive, pattern, is_mirrored
):
    rows = GUN.rstrip(b"!").split(b"$")
    gun = pattern(b"x = 36, y = 9\n" + b"$".join(rows[::-1] if is_mirrored else rows) + b"!\n")
    flash("--pattern", gun, *flags_in(refused("--pattern", gun)))
    with Machine("pico", drive=drive) as machine:
        first = machine.look().rows
        machine.send("step 900")
        assert machine.look().rows == first and oracle.cells_of(first)
        machine.send("step 10")
        assert machine.look().rows != first


@pytest.mark.parametrize(
    ("display", "keys"),
    [("max7219", "data clock select"), ("neopixel", "data"), ("ht16k33-8x8", "scl sda")],
)
def test_an_unlisted_board_is_asked_for_its_displays_pins_until_it_has_them(
    flash, drive, display, keys
):
    circuitpy(drive, board_id="some_other_board")
    asked = re.findall(r"--set (\w+)=PIN", flash("--set", f"display={display}"))
    assert asked == ["button_a", "button_b", *keys.split()]
    assert "PIN" not in flash(*(f"--set={key}=D{number}" for number, key in enumerate(asked)))


def test_a_display_that_is_dimmed_is_not_once_it_has_the_supply_that_is_advised(flash):
    out = flash("--set=display=neopixel", "--set=panel=16x8", "--set=brightness=100")
    assert "It is dimmed" in out
    assert "It is dimmed" not in flash(*re.findall(r"(--set) (milliamps=\d+)", out)[0])


def test_with_a_playlist_a_pattern_is_only_copied_and_every_entry_must_be_there(
    flash, refused, drive, pattern
):
    assert "'mine 5'" in refused("--set=playlist=soup, mine 5")
    flash("--set=playlist=soup, mine 5", "--pattern", pattern(b"x = 3, y = 1\n3o!\n"))
    assert "pattern" not in settings_on(drive)
    assert "in place of LIFE_PATTERN" in flash("--set=pattern=glider")


def test_an_unlisted_boards_drive_is_flashed_and_simulated_as_other(ledlife, flash, refused, drive):
    assert "leave out --board" in refused("--board=other")
    circuitpy(drive, board_id="some_other_board")
    flash("--board=other")
    assert "not flashed" not in ledlife("sim", "--drive", drive, "--script=look").err


@pytest.mark.parametrize("module", ["adafruit_ht16k33.ht16k33", "adafruit_bus_device.i2c_device"])
def test_a_driver_that_the_program_imports_stays(ledlife, tmp_path, module):
    flags = "flash", "--board=microbit", "--drive", tmp_path
    ledlife("flash", "--board=pico", "--drive", tmp_path, "--lib-only")  # which brings the drivers
    drivers = {path: text for path, text in files_in(tmp_path).items() if "adafruit_" in path}
    fill(tmp_path, {"code.py": f"import {module}".encode()})
    assert ledlife(*flags, "--lib-only", "--set=display=scanned").status == 0
    assert drivers and drivers.items() <= files_in(tmp_path).items()


@pytest.mark.parametrize("flashed", ["pico", "microbit", "matrixportal", "raspberry-pi"])
def test_a_folder_tells_which_board_it_is_for(ledlife, tmp_path, flashed):
    ledlife("flash", "--board", flashed, "--drive", tmp_path)
    assert other_board_advice(tmp_path, BOARDS[flashed], {}) == ""
    other = BOARDS["pico" if flashed == "microbit" else "microbit"]
    advice = other_board_advice(tmp_path, other, {}).partition("--board")[2]
    assert flashed in shlex.split(advice.replace(",", " "))


@pytest.mark.parametrize(("key", "text"), [("edges", "wrap"), ("world", "12x12")])
def test_stored_edges_or_a_world_that_beat_a_files_grid_are_named(flash, pattern, key, text):
    flash(f"--set={key}={text}")
    said = flash("--pattern", pattern(b"x = 5, y = 5, rule = B3/S23:P5,5\n3o!\n"))
    assert f"{text}, still applies: --set {key}= removes it" in said
