"""`ledlife sim --ring`, and what `sim` and `flash` refuse of a ring."""

import json

import pytest
from PIL import Image

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.hookup import hookup
from ledlife_sim.setups import set_up
from ledlife_tools.settings.clashes import clashes
from ledlife_tools.settings.hardware import SettingError, check_hardware, hardware_notes
from oracle import successor

MICROBIT = BOARDS["microbit"]
RING = {"ring": "1"}


@pytest.fixture
def sim(ledlife):
    def run(count, script, *flags):
        result = ledlife("sim", "--ring", count, "--script", script, "--json", *flags)
        assert (result.status, result.err) == (0, "")
        return [json.loads(line) for line in result.out.splitlines()]

    return run


def looks(events):
    return [event["leds"] for event in events if "leds" in event]


def announcements(events):
    return [(e["board"], e["serial"]) for e in events if e.get("serial", "").startswith("ring:")]


@pytest.mark.slow
def test_a_press_on_board_two_makes_it_tile_one_of_one_world(sim):
    events = sim(3, "wait 500; look; 2:look; 2:A; wait 200; look; 3:A; wait 200; look")
    apart, second, joined, stepped = looks(events)
    assert second == [row[5:10] for row in apart]
    assert joined == successor([row[5:] + row[:5] for row in apart])
    assert stepped == successor(joined)
    assert sorted(announcements(events)) == [
        (1, "ring: number 3 of 3"),
        (2, "ring: number 1 of 3"),
        (3, "ring: number 2 of 3"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("harm", "cure"), [("cut 2", "join 2"), ("2:off", "2:on"), ("2:reset", "")]
)
def test_a_broken_ring_can_be_joined_again(sim, harm, cure):
    events = sim(2, f"wait 500; A; {harm}; wait 2000; {cure}; wait 4000; 2:A; wait 200")
    said = [text for board, text in announcements(events) if board == 1]
    assert said == ["ring: number 1 of 2", "ring: alone", "ring: number 2 of 2"]


def test_plain_text_names_every_board_but_the_first(ledlife):
    result = ledlife("sim", "--ring", 2, "--set", "seed=7", "--script", "look")
    assert result.out.splitlines()[:2] == ["seed 7", "2: seed 7"]


@pytest.mark.slow
def test_pictures_show_the_whole_ring(sim, tmp_path):
    gif, png = tmp_path / "ring.gif", tmp_path / "ring.png"
    flags = "--set", "tiles=3x2", "--gif", gif, "--png", png
    (picture,) = looks(sim(6, "wait 400; A; A; look", *flags))
    assert (len(picture[0]), len(picture)) == (15, 10)
    with Image.open(gif) as image:
        assert image.width * 2 == image.height * 3 and image.n_frames >= 3
    assert png.stat().st_size


@pytest.mark.parametrize(
    ("flags", "script", "cause"),
    [
        ("--ring 0", "look", "use 1 to 16"),
        ("--ring 17", "look", "use 1 to 16"),
        ("--ring 2 --board pico", "look", "only micro:bits"),
        ("--ring 2 --set ring=0", "look", "leave out"),
        ("--ring 2 --set display=max7219", "look", "pads 1 and 2"),
        ("--ring 2 --set tiles=3x2", "look", "use --ring 6"),
        ("--ring 2", "look; 3:A", "no board 3"),
        ("--ring 2", "look; cut 0", "no board 0"),
        ("--ring 2", "look; 1:cut 2", "two boards"),
        ("", "look; 2:A", "add --ring"),
        ("", "look; cut 1", "add --ring"),
    ],
)
def test_what_cannot_be_done_is_refused_before_anything_is(ledlife, flags, script, cause):
    result = ledlife("sim", *flags.split(), "--script", script)
    assert result.status and not result.out and cause in result.err


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"display": "max7219"}, "display has P1.*set clock"),
        ({"display": "neopixel", "data": "P2"}, "display has P2"),
        ({"button_b": "P1"}, "button B has P1"),
        ({"speaker": "P2"}, "speaker has P2"),
        ({"display": "scrollbit"}, "at most 16x8"),
        ({"display": "ht16k33-16x8", "address": "0x71,0x73"}, "at most 16x8"),
        ({"tiles": "6x3"}, "up to 16 boards"),
        ({"tiles": "1 1"}, "twice"),
    ],
)
def test_settings_that_no_ring_can_have(settings, cause):
    with pytest.raises(SettingError, match=cause):
        check_hardware(MICROBIT, RING | settings)
    with pytest.raises(SettingError, match=cause):
        check_hardware(MICROBIT, settings, stored=RING)


@pytest.mark.parametrize("display", ["scanned", "ht16k33-16x8", "neopixel"])
def test_a_rings_tiles_are_boards_with_a_display_each(display):
    values = RING | {"display": display, "tiles": "4x4"}
    check_hardware(MICROBIT, values)
    setup, (width, height) = set_up(MICROBIT, values), set_up(MICROBIT, {"display": display}).size
    assert (setup.size, setup.ring.size) == ((width, height), (4 * width, 4 * height))
    assert not hardware_notes(MICROBIT, values)


def test_a_rings_tiles_go_with_it():
    assert "tiles" in clashes(MICROBIT, RING | {"tiles": "3x2"}, {"ring": "0"})
    assert not clashes(MICROBIT, RING | {"tiles": "3x2"}, RING)


@pytest.mark.slow
@pytest.mark.parametrize("start", ["--pattern=pulsar", "--set=playlist=soup,pulsar"])
def test_patterns_are_judged_by_the_rings_size(ledlife, start):
    def attempt(*flags):
        return ledlife("sim", "--set=ring=1", start, *flags, "--script", "")

    assert attempt("--set=tiles=3x3").status == 0
    assert "tiles=" in attempt().err
    assert attempt("--set=world=20x20").status
    assert attempt("--set=tiles=4x2").status


def test_the_wiring_warns_of_the_supplies():
    text = "\n".join(hookup(set_up(MICROBIT, RING)).lines())
    for words in ("pad 1 of each board to pad 2", "GND", "never the 3V", "before joining"):
        assert words in text
    assert not hookup(set_up(MICROBIT, {})).lines()
