from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageSequence

import oracle
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.frontends import display_looks, pictures
from ledlife_sim.frontends.light import Eye
from ledlife_sim.frontends.pictures import Recording, save_png
from ledlife_sim.frontends.scene import Scene
from ledlife_sim.picture import DARK, Picture, paint
from rigs import DISPLAYS

EIGHT_ADDRESSES = ",".join(hex(0x70 + n) for n in range(8))
RIGS = [
    *((name, {}) for name in BOARDS),
    *((board, rig) for board, rig in DISPLAYS.values() if rig),
    ("xiao", {"button_a": "A0", "button_b": "A1", "display": "neopixel", "panel": "8x32"}),
    ("waveshare-matrix", {"button_a": "IO3", "display": "max7219", "panel": "32x16"}),
    ("bpi-bit", {"display": "ht16k33-8x8"}),
    ("microbit", {"display": "ht16k33-16x8", "address": EIGHT_ADDRESSES}),
]


def read_leds(image, picture):
    """Read an image that holds nothing but the LEDs, by the middle of each."""
    small = image.convert("RGB").resize((picture.width, picture.height), Image.Resampling.NEAREST)
    return paint(
        small.size, lambda *at: small.getpixel(at) if max(small.getpixel(at)) > 130 else DARK
    )


def read_gif(path, picture):
    with Image.open(path) as gif:
        return [
            (read_leds(frame, picture).rows, frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]


def find_leds(scene, picture):
    """Return the box round the LEDs: lighting the corners shows where their middles are."""
    size = picture.width, picture.height
    dark = scene.draw(paint(size, lambda x, y: DARK))
    middles = []
    for corner in (0, 0), (size[0] - 1, size[1] - 1):
        lit = scene.draw(paint(size, lambda *at, only=corner: (255, 0, 0) if at == only else DARK))
        change = ImageChops.difference(lit, dark).convert("L").point(lambda level: level > 60)
        left, top, right, bottom = change.getbbox()
        middles += [(left + right) / 2, (top + bottom) / 2]
    half = (middles[2] - middles[0]) / (size[0] - 1) / 2
    assert half >= 2.5
    return [round(at + side * half) for at, side in zip(middles, (-1, -1, 1, 1), strict=True)]


def assert_all_is_in_view(machine):
    picture, scene = Eye().see(machine.look(), 0), Scene(machine, (720, 300))
    image = scene.draw(picture)
    assert read_leds(image.crop(find_leds(scene, picture)), picture).rows == picture.rows
    for button in machine.setup.buttons:
        left, top, right, bottom = ImageChops.difference(
            image, scene.draw(picture, button)
        ).getbbox()
        assert scene.button_at(((left + right) // 2, (top + bottom) // 2)) == button
        assert right - left >= 7
    assert scene.button_at((0, 0)) == ""


@pytest.mark.slow
@pytest.mark.parametrize(("board", "settings"), RIGS)
def test_every_led_and_button_is_in_view(boot, board, settings):
    assert_all_is_in_view(boot(board, {"seed": 7, **settings}))


def test_a_board_and_a_display_with_no_sketch_get_a_plain_one(boot, monkeypatch):
    monkeypatch.setattr(display_looks, "_DISPLAYS", {})
    assert_all_is_in_view(boot(replace(BOARDS["picoed"], name="new"), {"seed": 7}))


def see(eye, ms, *reds):
    seen = eye.see(Picture((tuple((red, 0, 0) for red in reds),)), ms)
    return [red for red, _, _ in seen.pixels[0]]


@pytest.mark.parametrize("white", [24, 96, 240])
def test_a_trail_looks_dim_but_lit_at_any_brightness(white):
    alive, trail, faintest, dark = see(Eye(), 0, white, white // 3, 1, 0)
    assert alive > 240 > 160 > trail > faintest > 50 > dark == 0


def test_a_lone_led_is_seen_to_fade_until_the_eye_adapts():
    eye = Eye()
    levels = [see(eye, ms, red)[0] for ms, red in ((0, 200), (50, 100), (100, 30), (5000, 30))]
    assert levels[0] > levels[1] > levels[2] < levels[3] == levels[0]


def test_the_wavering_of_a_scan_is_not_seen():
    eye = Eye()
    assert see(eye, 0, 200, 40) == see(eye, 20, 190, 43) != see(eye, 40, 190, 60)


@pytest.mark.slow
@pytest.mark.parametrize("board", ["microbit", "picoed", "bpi-bit", "matrixportal"])
def test_a_gif_shows_a_trail_between_the_living_and_the_dark(boot, tmp_path, board):
    machine = boot(board, {"pattern": "blinker", "trail": 1})
    first, recording = machine.look(), Recording(machine)
    machine.tap("A")
    recording.save(tmp_path / "life.gif")
    with Image.open(tmp_path / "life.gif") as gif:
        gif.seek(gif.n_frames - 1)
        leds = gif.convert("RGB").resize((first.width, first.height), Image.Resampling.NEAREST)
    (x, y), middle, _ = sorted(oracle.cells_of(first.rows))
    alive, trail, dark = (max(leds.getpixel(at)) for at in (middle, (x, y), (x, y - 1)))
    assert alive - 40 > trail > dark + 20


@pytest.mark.slow
def test_a_png_shows_the_colours_of_the_leds(boot, tmp_path):
    machine = boot("bpi-bit", {"seed": 7})
    machine.tap("A")
    picture = machine.look()
    save_png(machine, tmp_path / "board")
    with Image.open(tmp_path / "board", formats=["PNG"]) as image:
        seen = read_leds(image.crop(find_leds(Scene(machine, image.size), picture)), picture)

    def greens(of):
        return [[green > red for red, green, _ in row] for row in of.pixels]

    assert seen.rows == picture.rows
    assert greens(seen) == greens(picture)
    assert len({light for row in picture.pixels for light in row}) == 3


@pytest.mark.slow
def test_a_scanned_display_is_lit_in_pictures_taken_at_power_up(boot, tmp_path):
    glider = {"pattern": "glider"}
    save_png(boot("microbit", glider), tmp_path / "board.png")
    Recording(boot("microbit", glider)).save(tmp_path / "life.gif")
    machine = boot("microbit", glider)
    picture = machine.look()
    with Image.open(tmp_path / "board.png") as image:
        leds = image.crop(find_leds(Scene(machine, image.size), picture))
    assert read_leds(leds, picture).rows == picture.rows
    assert [rows for rows, _ in read_gif(tmp_path / "life.gif", picture)] == [picture.rows]


@pytest.mark.parametrize("board", ["microbit", "pico", "matrixportal"])
@pytest.mark.slow
def test_a_gif_has_one_frame_a_generation_at_the_true_speed(boot, tmp_path, board):
    machine = boot(board, {"pattern": "glider", "autorun": 1, "speed": 4})
    recording = Recording(machine)
    first = machine.look()
    machine.send("status")  # printing makes a scanned display waver
    machine.wait(1900)
    recording.save(tmp_path / "life.gif")
    frames = read_gif(tmp_path / "life.gif", first)
    assert [rows for rows, _ in frames] == [oracle.successor(first.rows, n) for n in range(9)]
    assert all(abs(duration - 250) <= 30 for _, duration in frames[1:-1])
    assert abs(sum(duration for _, duration in frames) - machine.ms) <= 40
    assert not recording.truncated


@pytest.mark.parametrize("ms", [0, 3_600_000])
def test_a_still_picture_is_one_frame_however_long(boot, tmp_path, ms):
    machine = boot("pico", {"seed": 7})
    recording = Recording(machine)
    machine.skip(ms)
    recording.save(tmp_path / "still.gif")
    ((rows, duration),) = read_gif(tmp_path / "still.gif", machine.look())
    assert rows == machine.look().rows
    assert duration >= 20


@pytest.mark.parametrize(("taps", "truncated"), [(2, False), (3, True), (6, True)])
def test_a_recording_stops_at_its_limit(boot, tmp_path, monkeypatch, taps, truncated):
    monkeypatch.setattr(pictures, "MAX_FRAMES", 3)
    machine = boot("pico", {"pattern": "glider"})
    first, recording = machine.look(), Recording(machine)
    for _ in range(taps):
        machine.tap("A")
    recording.save(tmp_path / "life.gif")
    frames = read_gif(tmp_path / "life.gif", first)
    assert [rows for rows, _ in frames] == [oracle.successor(first.rows, n) for n in range(3)]
    assert max(duration for _, duration in frames) <= 220
    assert recording.truncated == truncated
