"""What the dialog "Put it on a board" says that a board gets is what it gets."""

import io
import re
import zipfile

import pytest

from flash_helpers import circuitpy, files_in
from ledlife_sim import Machine
from ledlife_sim.hookup import hookup
from ledlife_tools.web.app.wording import without_flags

pytestmark = pytest.mark.slow

CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
KIT = "from ledlife.kit import Kit\nkit = Kit()\n"
LOADER = KIT + "kit.show(kit.load('draw' + 'ing.rle'))\nkit.wait()\n"
WIFI = b'CIRCUITPY_WIFI_SSID = "home"\n'


class Drive:
    """Answers as the page's devices.js does, for a folder. It is unplugged after `writes`."""

    def __init__(self, root):
        self.root, self.writes = root, float("inf")

    def __call__(self, job, *values):
        if job == "progress":
            return None
        self.writes -= 1 if job == "write" else 0
        if self.writes < 0:
            raise OSError(5, "The device is gone.")
        path = self.root.joinpath(*values[:2])
        if job == "list":
            return [(p.name, p.stat().st_size if p.is_file() else None) for p in path.iterdir()]
        if job == "make_folder":
            return path.mkdir(parents=True, exist_ok=True)
        if job == "remove":
            return path.rmdir() if path.is_dir() else path.unlink()
        return path.read_bytes() if job == "read" else path.write_bytes(values[2])


@pytest.fixture
def drive(tmp_path):
    return Drive(circuitpy(tmp_path / "drive", {"settings.toml": WIFI}))


@pytest.fixture
def page(visit, drive):
    page = visit("board=pico&seed=7")
    page._app.programs._browser = drive
    return page


def copy(page):
    page.guide(False)
    return page.install("folder", "CIRCUITPY")


def unzip(page, folder, settings_to_keep=b""):
    with zipfile.ZipFile(io.BytesIO(page.download(settings_to_keep)["content"])) as archive:
        archive.extractall(folder)
    return folder


def plays(folder):
    """Return the first picture of a board with these files, and its status."""
    with Machine("pico", drive=folder) as machine:
        rows = str(machine.look()).split()
        machine.send("status")
        return rows, " ".join(line.text for line in machine.read_serial())


def start_again(page):
    page.open("board=pico&seed=7", 800, 600)


def test_a_second_copy_leaves_nothing_of_the_first_playing(page, drive):
    page.change_setting("rule", "B36/S23")
    page.draw(CELLS)
    assert "eject" in copy(page)["text"]
    rows, status = plays(drive.root)
    assert rows == page.rows and "rule=B36/S23" in status
    start_again(page)
    said = copy(page)["text"]
    assert "Rule B36/S23" in said and "30 seconds" in said and "LIFE_" not in said
    rows, status = plays(drive.root)
    assert rows == page.rows and "rule=B3/S23" in status
    assert WIFI in files_in(drive.root)["settings.toml"]


def test_a_second_zip_over_the_first_leaves_nothing_of_it_playing(page, tmp_path):
    page.change_setting("rule", "B36/S23")
    page.draw(CELLS)
    page.guide(False)
    folder = unzip(page, tmp_path / "zips")
    page.open("board=pico", 800, 600)
    page.guide(False)
    status = plays(unzip(page, folder))[1]
    assert "rule=B3/S23" in status and "pattern=none" in status


def test_a_zip_keeps_the_other_keys_of_a_settings_file_that_it_is_given(page, tmp_path):
    theirs = WIFI + b'LIFE_RULE = "B2/S"\n'
    page.guide(False)
    assert not page.take_file("settings.toml", theirs)["isBad"]
    assert page.take_file("photo.png", theirs)["isBad"]
    toml = files_in(unzip(page, tmp_path / "zip", theirs))["settings.toml"]
    assert WIFI in toml and b"LIFE_SEED" in toml and b"RULE" not in toml


@pytest.mark.parametrize("board", ["pico-w", "raspberry-pi"])
def test_there_is_no_zip_without_a_word_on_the_boards_settings_file(visit, board):
    page = visit(f"board={board}")
    (step,) = (step for step in page.guide(False)["steps"] if "download" in step)
    assert "Wi-Fi" in step["text"] and step["download"]["label"].startswith("No:")
    assert step["chooser"]["label"].startswith("Yes:")
    outcome = page.download()
    assert outcome["isBad"] and "content" not in outcome


@pytest.mark.parametrize("start", ["", "&pattern=glider"])
def test_the_dialog_knows_a_soup_that_was_sown_during_a_run(visit, start):
    page = visit(f"board=pico{start}")
    for line in "run", "seed 4321":
        page.command(line)
        page.play(200)
    guide = page.guide(False)
    assert "glider" not in guide["cargo"] and "on show, number 4321" in str(guide["questions"])
    assert page.game["running"]


@pytest.mark.parametrize("writes", [3, 70])
def test_a_copy_that_fails_says_so_and_leaves_a_program(page, drive, writes):
    (drive.root / "code.py").write_text("print('mine')")
    drive.writes = writes
    outcome = copy(page)
    assert outcome["isBad"] and "try again" in outcome["text"]
    assert files_in(drive.root)["code.py"]


def test_code_gets_the_drawing_while_a_soup_is_on_show(page, tmp_path):
    page.draw(CELLS)
    drawn = page.rows
    page.command("seed 9")
    page.run_code(LOADER)
    assert "drawing goes too" in page.guide(False, LOADER)["cargo"]
    assert plays(unzip(page, tmp_path / "zip"))[0] == drawn


def test_a_drawing_too_large_for_the_panel_does_not_keep_code_from_the_board(page, tmp_path):
    page.change_setting("world", "20x20")
    page.load_pattern("line", b"12o!")
    page.run_code(KIT + "kit.wait()")
    guide = page.guide(False)
    assert "left out" in guide["cargo"] and not guide["warning"]
    assert "patterns/drawing.rle" not in files_in(unzip(page, tmp_path / "zip"))


def test_the_drawing_the_soup_and_the_editors_code_are_all_offered(page, tmp_path):
    page.draw(CELLS)
    drawn = page.rows
    page.command("seed 9")
    soup = page.rows
    questions = page.guide(False, LOADER)["questions"]
    offered = {each["name"]: [one["value"] for one in each["options"]] for each in questions}
    assert offered == {"program": ["game", "written"], "start": ["soup", "shown", "drawing"]}
    for answers, words, rows in (
        ({"start": "drawing"}, "starting with your drawing", drawn),
        ({"start": "shown"}, "number 9", soup),
        ({"program": "written"}, "your code in the editor", drawn),
    ):
        assert words in page.guide(False, LOADER, answers)["cargo"]
        assert plays(unzip(page, tmp_path / words))[0] == rows


def test_code_that_has_failed_comes_with_a_warning_and_its_line(page):
    late = KIT + "kit.wait()\n1 / 0"
    page.run_code(late)
    page.hold("finger", "B")
    page.hold("finger", "")
    page.command("")
    assert "line 4" in page.guide(False, late)["warning"]
    outcome = page.download(b"")
    assert outcome["content"] and outcome["isBad"] and "line 4" in outcome["text"]
    page.run_code(None)
    assert "line 4" in page.guide(False, late, {"program": "written"})["warning"]
    assert not page.guide(False, late)["warning"]


def test_code_that_was_never_run_is_tried_first(page):
    assert "line 3" in page.guide(False, LOADER, {"program": "written"})["warning"]


def words_of(steps):
    return " ".join(text for step in steps for text in (step["text"], *step.get("points", ())))


@pytest.mark.parametrize(
    ("link", "wanted", "unwanted"),
    [
        (
            "board=pico",
            "backpack.*3V3.*GND.*GP5.*GP4.*A between GP14 .pin 19. and GND.*paused",
            "5V",
        ),
        ("board=pico&display=max7219", "MAX7219.*VBUS.*DIN to GP19.*CLK to GP18.*CS to", "3V3"),
        ("board=pico&display=hub75", "HUB75.*5 V supply.*R1 to GP0.*D to GP9.*CLK to GP11", "GP10"),
        ("board=matrixportal", "HUB75.*5V.*paused", "between"),
        ("display=ht16k33-8x8", "3V.*pad 19.*pad 20", "INTERNAL|between"),
        ("board=xiao", "runs by itself", "paused"),
        ("board=pico&autorun=1", "runs by itself", "paused"),
        ("seed=1", "paused.*hold A", "wire"),
    ],
)
def test_the_steps_name_every_wire_and_how_the_board_starts(visit, link, wanted, unwanted):
    words = words_of(visit(link).guide(True)["steps"])
    assert re.search(wanted, words) and not re.search(unwanted, words), words


def test_the_steps_have_the_wires_that_flash_prints_and_what_was_assumed(visit):
    page = visit("board=pico&display=neopixel&panel=16x16&tiles=1+2/4v+3v&milliamps=4000")
    words = words_of(page.guide(True)["steps"])
    wires = hookup(page._app.player.project.setup).sections()[0][1]
    assert len(wires) == 3 and all(wire in words for wire in wires)
    assert "Tiles: 1 2 / 4v 3v" in words and "Wiring: zigzag-columns" in words
    assert "LIFE_" not in words and "--" not in words


@pytest.mark.parametrize(
    ("advice", "reworded"),
    [
        ("add --set fade=0 --set trail=0", "set Fade to 0 and set Trail to 0"),
        ("the largest that fits is --set world=9x9", "the largest that fits is 9x9"),
        ("or lower LIFE_BRIGHTNESS.", "or lower the setting Brightness."),
        ("LIFE_BUTTON_A cannot work", "The setting Button A pin cannot work"),
        ("or start without it, by --set pattern=", "or start without it"),
        ("a gun needs --set edges=dead to fire", "a gun needs Edges set to dead to fire"),
        ("over 256 a side, so use `ledlife run`", "over 256 a side"),
    ],
)
def test_advice_uses_the_pages_own_words(advice, reworded):
    assert without_flags(advice) == reworded
