"""`ledlife sim` with a script, and `ledlife boards`."""

import io
import json

import pytest
from PIL import Image

from ledlife_sim.boards import BOARDS
from oracle import successor
from rigs import edited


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


def test_a_bug_in_the_firmware_fails_the_run(ledlife, refusal, tmp_path):
    ledlife("flash", "--board", "microbit", "--drive", tmp_path)
    for path, source in edited("lib/ledlife/boards/__init__.py", "split()", "splat()").items():
        (tmp_path / path).write_text(source)
    line = refusal("sim", "--drive", tmp_path, "--script", "look")
    assert "AttributeError at lib/ledlife/boards/__init__.py" in line


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        (["--board", "micro:bit"], "did you mean microbit?"),
        (["--board", "x"], "use one of microbit, pico"),
        (["--set", "sped=3"], "did you mean speed?"),
        (["--set", "speed=99"], "1 to 60"),
        (["--set", "speed"], "speed=VALUE"),
        (["--set", 'pattern=a"\nOTHER="b'], "leave out"),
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
        (["--pattern", "gosper-gun"], "add --set edges=dead --set world=36x30"),
        (["--drive", "no such folder"], "ledlife flash"),
        (["--png", "no such folder/x.png"], "a folder that exists"),
        (["--terminal"], "--help"),
    ],
)
def test_bad_input_gets_one_line_with_the_cure(refusal, flags, cure):
    assert cure in refusal("sim", "--script", "look", *flags)


def test_an_unknown_command_gets_one_line(refusal):
    assert "flash" in refusal("dance")


def test_boards_lists_every_board(ledlife):
    assert set(BOARDS) < {line.split(" ")[0] for line in ledlife("boards").out.splitlines()}
