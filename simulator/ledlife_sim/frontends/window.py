"""Plays a machine in a window: the board above, a legend and the serial console below."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # a click that gives focus counts

import pygame

from ledlife_sim import Machine
from ledlife_sim.frontends.dashboard import HEIGHT, Dashboard
from ledlife_sim.frontends.display_looks import ROUND
from ledlife_sim.frontends.keyboard import ARROWS, Keyboard
from ledlife_sim.frontends.link import Describer
from ledlife_sim.frontends.ring_scene import RingScene, scene_for
from ledlife_sim.frontends.signals import ending_by
from ledlife_sim.frontends.speaker import Speaker
from ledlife_sim.frontends.sprites import body

# Returns a pattern file's name and content for a board, and any warnings; or raises ValueError.
PatternReader = Callable[[Path], tuple[str, bytes, list[str]]]

_SIZE, _SMALLEST = (1080, 700), (760, 440)
_REPEAT_MS = 350, 45  # before a held key first repeats, and between repeats
_FRAMES_A_SECOND = 60
_NO_SCREEN_DRIVERS = ("offscreen", "dummy", "evdev")  # SDL falls back on these without complaint
_BUTTON_KEYS = {pygame.K_a: "A", pygame.K_b: "B"}
_NAMED_KEYS = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_PAGEUP: "page up",
    pygame.K_PAGEDOWN: "page down",
}


def has_screen() -> bool:
    if sys.platform == "linux" and not (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        return False  # SDL would try a Raspberry Pi's own monitor, even over ssh
    try:
        with _video():
            return pygame.display.get_driver() not in _NO_SCREEN_DRIVERS
    except pygame.error:
        return False


def play(
    machine: Machine,
    read_pattern: PatternReader,
    notes: Iterable[str] = (),
    describe: Describer = str,
) -> None:
    """Play until the person quits. The `notes` go in the log, as do the machine's mistakes."""
    keyboard, speaker = Keyboard(machine, describe, has_sound=True), Speaker()
    controls = keyboard.controls
    controls.note(*notes)
    with ending_by(keyboard.finish), _video():
        window, clock = Window(machine, keyboard, read_pattern), pygame.time.Clock()
        while not keyboard.finished:
            for event in pygame.event.get():
                window.handle(event)
            controls.advance()
            speaker.follow(controls.new_tones(), controls.is_muted)
            window.refresh()
            clock.tick(_FRAMES_A_SECOND)


@contextmanager
def _video() -> Iterator[None]:
    try:
        pygame.display.init()  # `pygame.init` would open the sound card too
        pygame.font.init()
        yield
    finally:
        pygame.quit()


class Window:
    def __init__(self, machine: Machine, keyboard: Keyboard, read_pattern: PatternReader) -> None:
        self._machine, self._keyboard, self._controls = machine, keyboard, keyboard.controls
        self._read_pattern = read_pattern
        self._keys_down: set[int] = set()
        self._shown: object = None
        desktop = pygame.display.get_desktop_sizes()[0]
        size = [min(wanted, room * 9 // 10) for wanted, room in zip(_SIZE, desktop, strict=True)]
        icon = body(ROUND, 64, (255, 0, 0))
        pygame.display.set_icon(pygame.image.frombytes(icon.tobytes(), icon.size, "RGBA"))
        pygame.display.set_caption(f"ledlife: {machine.board.title}")
        self._lay_out(pygame.display.set_mode(size, pygame.RESIZABLE))
        pygame.key.set_repeat(*_REPEAT_MS)

    def handle(self, event: pygame.Event) -> None:
        keyboard, controls = self._keyboard, self._controls
        if event.type == pygame.QUIT:
            keyboard.finish()
        elif event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
            controls.hold(f"key {event.key}")
        elif event.type == pygame.TEXTINPUT and keyboard.command is not None:
            for character in event.text:
                keyboard.press(character)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._mouse_down(event)
        elif event.type == pygame.MOUSEMOTION:
            controls.continue_stroke(*self._scene.leds.place_of(*event.pos))
        elif event.type == pygame.MOUSEBUTTONUP:
            controls.continue_stroke(*self._scene.leds.place_of(*event.pos))
            controls.end_stroke()
            controls.hold(f"mouse {event.button}")
        elif event.type == pygame.MOUSEWHEEL:
            keyboard.scroll(event.y)
        elif event.type == pygame.DROPFILE:
            self._load(Path(event.file))
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys_down.clear()
            controls.release_all()
        elif event.type == pygame.WINDOWEXPOSED:
            pygame.display.flip()

    def refresh(self) -> None:
        """Draw what has changed."""
        screen = pygame.display.get_surface()
        assert screen
        if screen.get_size() != self._size:
            self._lay_out(screen)
        state = self._controls.picture(), self._controls.held, self._controls.cursor
        boards = self._keyboard.ring.states() if self._keyboard.ring else []
        if (state, boards) != self._shown:
            self._shown = state, boards
            if isinstance(self._scene, RingScene):
                self._scene.show_states(boards)
            image = self._scene.draw(*state)
            stage = pygame.image.frombuffer(image.tobytes(), image.size, "RGB")
            pygame.display.update(screen.blit(stage, (0, 0)))
        if self._dashboard.draw(screen):
            pygame.display.update(self._dashboard.area)

    def _lay_out(self, screen: pygame.Surface) -> None:
        self._size = screen.get_size()
        width, height = map(max, self._size, _SMALLEST)
        self._scene = scene_for(self._machine, (width, height - HEIGHT))
        area = pygame.Rect(0, height - HEIGHT, width, HEIGHT)
        self._dashboard = Dashboard(self._keyboard, area)
        self._shown = None

    def _key_down(self, event: pygame.Event) -> None:
        keyboard, name = self._keyboard, _NAMED_KEYS.get(event.key, "")
        is_repeat = event.key in self._keys_down
        self._keys_down.add(event.key)
        if is_repeat and name not in (*ARROWS, "backspace", "page up", "page down"):
            return
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            # Some keyboards report AltGr as Ctrl and Alt.
            if event.key in (pygame.K_c, pygame.K_q) and not event.mod & pygame.KMOD_ALT:
                keyboard.finish()
        elif name:
            keyboard.press(name)
        elif keyboard.command is None and event.key in _BUTTON_KEYS:
            self._controls.hold(f"key {event.key}", _BUTTON_KEYS[event.key])
        elif keyboard.command is None:
            keyboard.press(event.unicode)

    def _mouse_down(self, event: pygame.Event) -> None:
        keyboard, controls = self._keyboard, self._controls
        if event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        if self._dashboard.console.collidepoint(event.pos):
            keyboard.command = keyboard.command or ""
            return
        keyboard.command = None
        if button := self._scene.button_at(event.pos):
            both = event.button == pygame.BUTTON_RIGHT
            controls.hold(f"mouse {event.button}", button[:-1] + "AB" if both else button)
        elif key := self._dashboard.key_at(event.pos):
            keyboard.press("right" if key == "arrows" else key)
        else:
            controls.begin_stroke(*self._scene.leds.cell_at(*event.pos))
            self._click_on_ring(event.pos)

    def _click_on_ring(self, point: tuple[int, int]) -> None:
        if (ring := self._keyboard.ring) and isinstance(self._scene, RingScene):
            part, board = self._scene.part_at(point)
            if part == "lead":
                ring.toggle_lead(board)
            elif part == "board":
                ring.choose(board)

    def _load(self, path: Path) -> None:
        try:
            if not self._controls.has_console:
                raise ValueError("this program has no console to load a pattern with")
            name, content, warnings = self._read_pattern(path)
            self._controls.note(*warnings)
            self._controls.load(name, content)
        except ValueError as error:
            self._controls.note(str(error))
