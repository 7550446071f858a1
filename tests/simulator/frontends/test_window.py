"""The window on SDL's dummy screen, with a clock that the test moves."""

import os
import signal
import subprocess
import sys
from array import array
from itertools import pairwise
from types import SimpleNamespace

import pygame
import pytest

import oracle
from ledlife_sim import Ring
from ledlife_sim.frontends import controls, window
from ledlife_sim.frontends.dashboard import Dashboard
from ledlife_sim.frontends.ring_scene import RingScene
from ledlife_sim.frontends.scene import Scene
from ledlife_sim.frontends.speaker import square_wave
from ledlife_tools.simulated.drive import SimulatedDrive

pytestmark = pytest.mark.slow

GLIDER = {"pattern": "glider"}
FRAME_MS = 16


@pytest.fixture
def play(monkeypatch):
    """Play with a person: a generator that posts events and yields milliseconds to wait."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(controls, "time", SimpleNamespace(monotonic=lambda: now.seconds))

    def run(machine, person, frame_ms=FRAME_MS):
        frames = (frame for ms in person for frame in range(-(-ms // frame_ms)))

        def tick(_rate):
            now.seconds += frame_ms / 1000
            if next(frames, None) is None:
                post(pygame.QUIT)

        monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=tick))
        window.play(machine, SimulatedDrive(machine.board, None, {}, None).take_dropped)

    return run


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, details))


def down(name, mod=0):
    text = name if len(name) == 1 else ""
    post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod, unicode=text)
    if text:
        post(pygame.TEXTINPUT, text=text)


def up(name):
    post(pygame.KEYUP, key=pygame.key.key_code(name))


def strike(*names):
    for name in names:
        down(name)
        up(name)


def click(point, button=pygame.BUTTON_LEFT):
    post(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
    post(pygame.MOUSEBUTTONUP, pos=point, button=button)


def find_button(machine, name):
    width, height = pygame.display.get_surface().get_size()
    scene = Scene(machine, (width, height - window.HEIGHT))
    points = ((x, y) for y in range(0, height, 20) for x in range(0, width, 20))
    return next(point for point in points if scene.button_at(point) == name)


def screenshot(top=0):
    screen = pygame.display.get_surface()
    area = screen.get_rect(top=top).clip(screen.get_rect())
    return pygame.image.tobytes(screen.subsurface(area), "RGB")


def status(machine):
    machine.wait(100)  # for the answer to the window's own last question
    machine.send("status")
    return dict(pair.split("=") for pair in machine.read_serial()[-1].text.split())


@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_instant_keystrokes_and_clicks_are_one_generation_each(boot, play, board):
    machine = boot(board, GLIDER, bounce_ms=10)
    first = machine.look().rows

    def person():
        before = screenshot()
        strike("a", "a", "a")
        click(find_button(machine, "A"))
        yield 200
        assert screenshot() != before

    play(machine, person())
    assert machine.look().rows == oracle.successor(first, 4)


@pytest.mark.parametrize("way", ["key", "mouse", "shortcut", "legend"])
def test_holding_a_runs(boot, play, way):
    machine = boot("pico", GLIDER)

    def person():
        if way == "key":
            down("a")
            click(find_button(machine, "A"))  # letting the mouse go must not let the key go
        elif way == "mouse":
            post(pygame.MOUSEBUTTONDOWN, pos=find_button(machine, "A"), button=pygame.BUTTON_LEFT)
        elif way == "shortcut":
            strike("r")
        else:
            click((100, pygame.display.get_surface().height - window.HEIGHT + 104))
        yield 1000

    play(machine, person())
    assert status(machine)["running"] == "1"


@pytest.mark.parametrize("way", ["keys", "right click", "shortcut"])
def test_a_chord_loads_a_pattern_and_fires_no_tap(boot, play, way):
    machine, twin = boot("pico", {"seed": 7}), boot("pico", {"seed": 7})
    twin.tap("A+B")

    def person():
        if way == "keys":
            down("a")
            yield 100
            down("b")
            up("a")
            up("b")
        elif way == "right click":
            click(find_button(machine, "B"), pygame.BUTTON_RIGHT)
        else:
            strike("c")
        yield 300

    play(machine, person())
    assert status(machine) == status(twin)
    assert status(machine)["pattern"] != "none"


def test_losing_focus_lets_the_buttons_go(boot, play):
    machine = boot("pico", GLIDER)

    def person():
        down("a")
        yield 100
        post(pygame.WINDOWFOCUSLOST)
        yield 1500

    play(machine, person())
    assert status(machine).items() >= {"running": "0", "generation": "1"}.items()


def test_a_typed_command_presses_no_button_and_can_be_recalled(boot, play):
    machine = boot("pico", GLIDER)
    first = machine.look().rows

    def person():
        top = pygame.display.get_surface().height - window.HEIGHT
        before = screenshot(top)
        strike("return", *"qab", *["backspace"] * 3, *"step 5", "return", "up", "return")
        strike(*"back", "return", "escape", "a")
        yield 200
        assert screenshot(top) != before

    play(machine, person())
    assert machine.look().rows == oracle.successor(first, 5 + 5 - 1 + 1)


def test_u_unplugs_the_display_and_plugs_it_back(boot, play):
    machine = boot("pico", GLIDER)
    first = machine.look()

    def person():
        strike("u")
        yield 500
        assert not oracle.cells_of(machine.glance().rows)
        strike("u")
        yield 2000

    play(machine, person())
    assert machine.look() == first


def test_virtual_time_follows_real_time_and_idling_draws_nothing(boot, play, monkeypatch):
    machine, updates = boot("microbit", GLIDER), []
    monkeypatch.setattr(pygame.display, "update", updates.append)

    def person():
        yield 320
        assert updates
        updates.clear()
        yield 4800

    play(machine, person())
    assert abs(machine.ms - 5120) <= 2 * FRAME_MS
    assert not updates


def test_a_stall_is_not_made_up_for(boot, play):
    machine = boot("pico", GLIDER)
    play(machine, iter([]), frame_ms=3_600_000)
    assert 0 < machine.ms <= 100


@pytest.mark.parametrize("way", ["q", "ctrl-c", "interrupt"])
def test_quitting_closes_the_window_and_leaves_the_firmware_running(boot, play, way):
    machine, handler = boot("pico", GLIDER), signal.getsignal(signal.SIGINT)

    def person():
        if way == "interrupt":
            signal.raise_signal(signal.SIGINT)
        else:
            down(way[-1], pygame.KMOD_LCTRL if way == "ctrl-c" else 0)
        yield 5000

    play(machine, person())
    assert machine.running
    assert machine.ms < 100
    assert not pygame.display.get_init()
    assert signal.getsignal(signal.SIGINT) == handler


def led(machine, x, y):
    """Return the pixel in the middle of an LED."""
    width, height = pygame.display.get_surface().get_size()
    leds = Scene(machine, (width, height - window.HEIGHT)).leds
    return leds.left + x * leds.pitch + leds.pitch // 2, leds.top + y * leds.pitch + leds.pitch // 2


def test_clicks_and_a_drag_draw_and_a_moving_mouse_does_not(boot, play):
    machine = boot("pico", {"seed": 7, "rotation": 90})

    def person():
        yield 100
        first, second, start, end = (led(machine, *at) for at in ((1, 0), (2, 1), (0, 2), (2, 2)))
        strike("x")
        click(first)
        post(pygame.MOUSEMOTION, pos=end)
        click(second)
        post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
        post(pygame.MOUSEMOTION, pos=end)
        post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
        yield 100

    play(machine, person())
    assert oracle.cells_of(machine.look().rows) == {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_a_held_arrow_repeats_and_a_held_space_does_not(boot, play):
    machine = boot("pico", {"density": 0})

    def person():
        yield 100
        before = screenshot()
        for _ in range(3):
            down("left")
        yield 50
        assert screenshot() != before
        for _ in range(2):
            post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, unicode=" ")
        yield 100

    play(machine, person())
    assert oracle.cells_of(machine.look().rows) == {(2, 4)}


@pytest.mark.parametrize("bad", ["missing.rle", "photo.png", "wide.rle"])
def test_a_dropped_file_is_loaded_and_a_bad_one_changes_nothing(boot, play, tmp_path, bad):
    (tmp_path / "My Line.RLE").write_bytes(b"\xef\xbb\xbfx = 3, y = 1\r\n3o!\r\n")
    (tmp_path / "photo.png").write_bytes(bytes(range(256)))
    (tmp_path / "wide.rle").write_text("x = 30, y = 1\n30o!")
    machine = boot("microbit", {"seed": 7})

    def person():
        top = pygame.display.get_surface().height - window.HEIGHT
        for name in "My Line.RLE", bad:
            yield 100
            before = screenshot(top)
            post(pygame.DROPFILE, file=str(tmp_path / name))
            yield 200
            assert screenshot(top) != before

    play(machine, person())
    assert machine.look().rows == [".....", ".....", ".###.", ".....", "....."]


def test_looking_for_a_screen_prints_nothing():
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "SDL_VIDEODRIVER": "dummy"}
    environment.pop("PYGAME_HIDE_SUPPORT_PROMPT")
    program = "from ledlife_sim.frontends.window import has_screen; print(has_screen())"
    result = subprocess.run(
        [sys.executable, "-P", "-c", program], env=environment, capture_output=True, text=True
    )
    assert (result.stdout, result.stderr) == ("False\n", "")


SHAKER = """from ledlife.kit import Kit
kit = Kit(shake=True)
while kit.wait() == "shake":
    kit.tone(440, 5000)
oops
"""


@pytest.mark.parametrize("audio", ["dummy", "no such driver"])
def test_k_shakes_and_m_mutes_with_or_without_a_sound_card(boot, play, monkeypatch, audio):
    monkeypatch.setenv("SDL_AUDIODRIVER", audio)
    machine, heard = boot("microbit", code=SHAKER), []

    def person():
        for key in "x", "k", "m", "m":
            strike(key)
            yield 600 if key == "k" else 50
            heard.append(bool(pygame.mixer.get_init() and pygame.mixer.get_busy()))

    play(machine, person())
    assert machine.tones()[0][1] == 440
    assert heard == ([False, True, False, True] if audio == "dummy" else [False] * 4)


@pytest.mark.parametrize("hz", [20, 440, 4186])
def test_a_tone_is_a_square_wave_of_its_pitch(hz):
    samples = array("h", square_wave(hz))
    rises = sum(before < after for before, after in pairwise([samples[-1], *samples]))
    assert len(set(samples)) == 2 and rises / len(samples) * 44_100 == pytest.approx(hz, rel=0.001)


def test_after_a_mistake_it_stays_open_on_the_sad_face_and_names_it(boot, play, monkeypatch):
    machine, written = boot("microbit", code=SHAKER, keep_mistakes=True), []
    write = Dashboard._write

    def spy(dashboard, screen, words, *how):
        written.append(words)
        return write(dashboard, screen, words, *how)

    def person():
        strike("a")
        yield 800

    monkeypatch.setattr(Dashboard, "_write", spy)
    play(machine, person())
    assert machine.look().rows == [".#.#.", ".....", ".....", ".###.", "#...#"]
    assert any("code.py:5" in words and "oops" in words for words in written)


def test_each_board_of_a_ring_has_buttons_and_a_lead_to_click(play):
    def person():
        yield 300
        width, height = pygame.display.get_surface().get_size()
        scene = RingScene(ring, (width, height - window.HEIGHT))
        points = [(x, y) for y in range(0, height, 10) for x in range(0, width, 10)]
        click(next(point for point in points if scene.button_at(point) == "2:A"))
        yield 300
        assert [board.number for board in ring.boards] == [3, 1, 2]
        before = screenshot()
        click(next(point for point in points if scene.part_at(point) == ("lead", 2)))
        yield 50
        assert screenshot() != before

    with Ring(3) as ring:
        play(ring.board(1), person())
        assert [*map(ring.is_joined, (1, 2, 3))] == [True, False, True]
