"""`ledlife sim` with a script, and `ledlife boards`."""

import errno
import io
import json
import re
import sys

import pytest
from PIL import Image

from ledlife_sim import watchdog
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.frontends import window
from ledlife_sim.frontends.controls import Controls
from oracle import cells_of, successor


@pytest.fixture
def sim(ledlife):
    def run(script, *flags):
        result = ledlife("sim", "--set", "seed=7", "--script", script, "--json", *flags)
        assert (result.status, result.err) == (0, "")
        return [json.loads(line) for line in result.out.splitlines()]

    return run


def looks(events):
    return [event["leds"] for event in events if "leds" in event]


@pytest.mark.parametrize("board", ["microbit", "pico"])
@pytest.mark.parametrize(("bounce", "before"), [(0, ""), (10, ""), (0, "wait 70000;")])
@pytest.mark.slow
def test_a_soup_its_successor_and_a_new_soup(sim, board, bounce, before):
    arguments = before + "look; A; look; B; look", "--board", board, "--bounce", bounce
    events = sim(*arguments)
    soup, following, fresh = looks(events)
    assert following == successor(soup)
    assert fresh not in (soup, following, successor(following))
    assert sim(*arguments) == events


def test_every_step_and_its_time(sim):
    script = """
        # a comment; and not a step
        LOOK; a; look; hold B 700; look
        down A; wait 100; up A; wait 50; look
        send Step 2; look; unplug; look; plug; wait 1000; look; A + B;
    """
    events = sim(script, "--board", "pico")
    soup = looks(events)[0]
    assert [(event["ms"], event["leds"]) for event in events if "leds" in event] == [
        (0, soup),
        (200, successor(soup)),
        (1020, soup),
        (1170, successor(soup)),
        (1370, successor(soup, 3)),
        (1370, ["." * 8] * 8),
        (2370, successor(soup, 3)),
    ]
    assert events[0] == {"ms": 0, "serial": "seed 7"}
    assert events[-1]["serial"] == "pattern block"


@pytest.mark.parametrize("flags", [["--script", "-"], []])
def test_a_script_can_come_from_standard_input(ledlife, monkeypatch, flags):
    monkeypatch.setattr("ledlife_sim.frontends.window.has_screen", lambda: False)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfA\r\nlook\r\n")))
    result = ledlife("--pattern", "blinker", *flags)
    assert result.out == "pattern blinker\n.....\n..#..\n..#..\n..#..\n.....\n\n"


@pytest.mark.slow
def test_a_pattern_file_and_pictures(sim, tmp_path):
    (tmp_path / "my line.rle").write_text("3o!")
    png, gif = tmp_path / "board.png", tmp_path / "leds.gif"
    events = sim("look; A; A", "--pattern", tmp_path / "my line.rle", "--png", png, "--gif", gif)
    assert looks(events) == [[".....", ".....", ".###.", ".....", "....."]]
    with Image.open(png) as still, Image.open(gif) as film:
        assert (still.format, film.n_frames) == ("PNG", 3)


def test_a_drive_is_booted_with_its_own_files_and_settings(ledlife, tmp_path):
    (tmp_path / "code.py").write_text("print(open('/settings.toml').read())")
    (tmp_path / "settings.toml").write_text("LIFE_SPED = 3\n")
    result = ledlife("sim", "--drive", tmp_path, "--set", "edges=dead", "--script", "")
    assert result.out == 'LIFE_EDGES = "dead"\nLIFE_SPED = 3\n\n'
    assert "did you mean LIFE_SPEED?" in result.err
    assert (tmp_path / "settings.toml").read_text() == "LIFE_SPED = 3\n"


BACKPACK = "--set", "display=ht16k33-8x8"


@pytest.mark.slow
def test_a_world_too_large_for_a_microbit_plays_with_the_warning_of_flash(ledlife, tmp_path):
    flags = "--board", "microbit", *BACKPACK, "--set", "world=88x88"
    result = ledlife("sim", *flags, "--script", "send status")
    assert result.status == 0 and "world=88x88" in result.out
    refused = ledlife("flash", *flags, "--drive", tmp_path).err.removeprefix("ledlife: ")
    assert "too little memory" in refused and result.err.endswith(refused)
    largest = re.search(r"world=(\d+)x", result.err)
    for side, fits in (int(largest[1]), True), (int(largest[1]) + 1, False):
        result = ledlife("sim", *BACKPACK, "--set", f"world={side}x{side}", "--script", "")
        assert (result.err == "") == fits


def test_a_folders_own_patterns_are_judged_too(ledlife, tmp_path):
    (tmp_path / "code.py").write_text("from ledlife.main import play")
    (tmp_path / "patterns").mkdir()
    (tmp_path / "patterns/wide.rle").write_text("x = 3, y = 1, rule = B3/S23:T200,200\n3o!")
    warning = ledlife("sim", "--drive", tmp_path, "--script", "").err
    assert "200x200 world that wide.rle asks for" in warning


@pytest.mark.parametrize(
    ("program", "is_warned"),
    [("from ledlife.main import play\nplay()", True), ("from ledlife.kit import Kit", False)],
)
def test_only_a_program_that_plays_needs_room_for_the_world(ledlife, tmp_path, program, is_warned):
    (tmp_path / "mine.py").write_text(program)
    flags = "--code", tmp_path / "mine.py", "--set", "world=200x200", "--script", ""
    assert ("too little memory" in ledlife("sim", *flags).err) == is_warned


def test_a_dropped_world_that_is_too_large_opens_with_a_warning(ledlife, monkeypatch, tmp_path):
    saved = "x = 96, y = 96, rule = B3/S23:T96,96\n40$40b3o!\n"
    (tmp_path / "drawing.rle").write_text(saved)
    seen = []

    def drop(machine, read_pattern, notes, describe):
        name, content, warnings = read_pattern(tmp_path / "drawing.rle")
        controls = Controls(machine)
        controls.load(name, content)
        seen.extend([controls.rle(), *notes, *warnings])

    monkeypatch.setattr(window, "has_screen", lambda: True)
    monkeypatch.setattr(window, "play", drop)
    assert ledlife("sim", *BACKPACK).status == 0
    world, warning = seen
    assert world == saved and "the largest that fits is" in warning


@pytest.mark.parametrize(
    ("board", "stored"), [("microbit", "x = 3, y = 1, rule = B3/S23"), ("pico", "!Name: line")]
)
def test_only_a_microbit_gets_its_file_as_plain_rle(sim, tmp_path, board, stored):
    (tmp_path / "line.cells").write_text("!Name: line\nOOO\n")
    (tmp_path / "mine.py").write_text("print(open('/patterns/line.cells').read())")
    flags = "--board", board, "--pattern", tmp_path / "line.cells", "--code", tmp_path / "mine.py"
    assert sim("", *flags)[0]["serial"] == stored


def test_a_bug_in_the_firmware_fails_the_run(refusal, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/game.py").write_text("\n''.splat()")
    (tmp_path / "code.py").write_text("import game")
    line = refusal("sim", "--drive", tmp_path, "--script", "look")
    assert "AttributeError at lib/game.py:2" in line


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--board", "micro:bit"], "did you mean microbit?"),
        (["--board", "x"], "use one of microbit, pico"),
        (["--set", "sped=3"], "did you mean speed?"),
        (["--set", "speed=99"], "1 to 60"),
        (["--set", "speed"], "speed=VALUE"),
        (["--set", 'pattern=a"\nOTHER="b'], "no double quotes"),
        (["--set", "display=hub75"], "ht16k33-8x8"),
        (["--set", "button_a=GP99"], "no pin"),
        (["--script", "jump"], "hold A MS"),
        (["--script", "wait soon"], "wait MS"),
        (["--script", "wait " + "9" * 5000], "at most"),
        (["--script", "unplug"], "--board pico"),
        (["--bounce", "-1"], "0 to 1000"),
        (["--bounce", "nan"], "0 to 1000"),
        (["--bounce", "some"], "--help"),
        (["--pattern", "glyder"], "did you mean glider?"),
        (["--pattern", "pulsar"], "13x13 and the world is 5x5"),
        (["--pattern", "pulsar"], "add --set world=16x16"),
        (["--pattern", "gosper-gun"], "add --set world=36x30"),
        (["--code", "missing.py"], "cannot read 'missing.py'"),
        (["--code", "."], "cannot read '.'"),
        (["--drive", "no such folder"], "ledlife flash"),
        (["--png", "no such folder/x.png"], "a folder that exists"),
        (["--terminal"], "--help"),
    ],
)
def test_bad_input_gets_one_line_with_advice(refusal, flags, advice):
    assert advice in refusal("sim", "--script", "look", *flags)


KIT = "from ledlife.kit import Kit\nkit = Kit()\n"


@pytest.mark.parametrize("board", ["microbit", "raspberry-pi"])
def test_a_program_runs_as_a_windows_editor_saved_it(sim, tmp_path, board):
    program = KIT + "kit.show(kit.load('line'))  # é\nprint(kit.wait())\n"
    (tmp_path / "my game.py").write_text(program, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "line.rle").write_text("3o!")
    flags = "--code", tmp_path / "my game.py", "--pattern", tmp_path / "line.rle"
    events = sim("look; B", "--board", board, *flags)
    assert len(cells_of(looks(events)[0])) == 3
    assert events[-1]["serial"] == "B"


@pytest.mark.parametrize(
    ("program", "complaint"),
    [
        ("kit.wait(50)\nwrold.step()", "line 4: NameError: name 'wrold'"),
        ("if True\n  pass", "line 3: SyntaxError"),
        ("def start():\n  kit.load('glyder')\nstart()", "line 4: ValueError: cannot load glyder"),
        ("import numpy", "line 3: ImportError"),
        ("while True: pass", "line 3: EndlessLoopError"),
        ("kit.wait(50)\nwhile True: pass", "line 4: EndlessLoopError"),
    ],
)
@pytest.mark.slow
def test_a_mistake_is_shown_at_its_own_line(refusal, tmp_path, monkeypatch, program, complaint):
    if "Endless" in complaint:
        monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.3)
    (tmp_path / "mine.py").write_text(KIT + program)
    line = refusal("sim", "--code", tmp_path / "mine.py", "--script", "wait 200")
    assert f"mine.py, {complaint}" in line


def test_what_a_program_printed_before_its_mistake_is_shown(ledlife, tmp_path):
    (tmp_path / "mine.py").write_text(KIT + "kit.wait(50)\nprint('so far')\n1 / 0")
    assert ledlife("sim", "--code", tmp_path / "mine.py", "--script", "wait 200").out == "so far\n"


@pytest.mark.parametrize("flags", [["--script", "-"], ["--script", "look", "--code", "mine.py"]])
def test_text_that_is_not_utf_8_is_named(refusal, monkeypatch, tmp_path, flags):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("look".encode("utf-16"))))
    (tmp_path / "mine.py").write_text("pass", encoding="utf-16")
    assert "not UTF-8" in refusal("sim", *flags)


@pytest.mark.parametrize("flag", ["--png", "--gif"])
def test_a_full_disk_is_named(refusal, monkeypatch, tmp_path, flag):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr("os.fsync", fail)
    assert refusal("sim", "--script", "", flag, tmp_path / "out").endswith("out': No space left")


def test_an_unknown_command_gets_one_line(refusal):
    assert "flash" in refusal("dance")


def test_boards_lists_every_board(ledlife):
    assert set(BOARDS) < {line.split(" ")[0] for line in ledlife("boards").out.splitlines()}


def test_without_pygame_it_needs_no_window(ledlife, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    monkeypatch.setattr(window, "has_screen", lambda: True)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"look")))
    assert "###" in ledlife("sim", "--pattern", "blinker").out


def test_a_script_sees_the_sad_face_of_a_kit_program_and_then_fails(ledlife, tmp_path):
    (program := tmp_path / "oops.py").write_text("from ledlife.kit import Kit\nKit().shwo()")
    result = ledlife("sim", "--code", program, "--script", "wait 500; look")
    assert result.out.split() == [".#.#.", ".....", ".....", ".###.", "#...#"]
    assert result.status and "line 2" in result.err
