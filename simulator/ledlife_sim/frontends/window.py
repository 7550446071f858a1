"""Plays a machine in a window: the board above, a legend and the serial console below."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # the first click presses, too

import pygame

from ledlife_sim import Machine
from ledlife_sim.frontends.controls import Controls
from ledlife_sim.frontends.dashboard import HEIGHT, Dashboard
from ledlife_sim.frontends.light import body
from ledlife_sim.frontends.looks import DISPLAYS
from ledlife_sim.frontends.scene import Scene

_SIZE, _SMALLEST = (1040, 660), (720, 420)
_FRAMES_A_SECOND = 60
_NO_SCREEN_DRIVERS = ("offscreen", "dummy", "evdev")  # SDL falls back on these without complaint
_BUTTON_KEYS = {pygame.K_a: "A", pygame.K_b: "B"}
_NAMED_KEYS = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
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


def play(machine: Machine) -> None:
    """Play until the person quits."""
    controls = Controls(machine)
    with controls.catching_signals(), _video():
        window, clock = Window(machine, controls), pygame.time.Clock()
        while not controls.finished:
            for event in pygame.event.get():
                window.handle(event)
            controls.advance()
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
    def __init__(self, machine: Machine, controls: Controls) -> None:
        self._machine, self._controls = machine, controls
        self._shown: object = None
        desktop = pygame.display.get_desktop_sizes()[0]
        size = [min(wanted, room * 9 // 10) for wanted, room in zip(_SIZE, desktop, strict=True)]
        icon = body(DISPLAYS["ht16k33-8x8"].lens, 64, (255, 0, 0))
        pygame.display.set_icon(pygame.image.frombytes(icon.tobytes(), icon.size, "RGBA"))
        pygame.display.set_caption(f"ledlife: {machine.board.title}")
        self._lay_out(pygame.display.set_mode(size, pygame.RESIZABLE))

    def handle(self, event: pygame.Event) -> None:
        controls = self._controls
        if event.type == pygame.QUIT:
            controls.finished = True
        elif event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP and event.key in _BUTTON_KEYS:
            controls.hold(f"key {event.key}")
        elif event.type == pygame.TEXTINPUT and controls.command is not None:
            for character in event.text:
                controls.press_key(character)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._mouse_down(event)
        elif event.type == pygame.MOUSEBUTTONUP:
            controls.hold(f"mouse {event.button}")
        elif event.type == pygame.MOUSEWHEEL:
            controls.scroll(event.y)
        elif event.type == pygame.WINDOWFOCUSLOST:
            controls.release_all()
        elif event.type == pygame.WINDOWEXPOSED:
            pygame.display.flip()
        pygame.key.set_repeat(*((400, 35) if controls.command else ()))  # for Backspace

    def refresh(self) -> None:
        """Draw what has changed."""
        screen = pygame.display.get_surface()
        assert screen
        if screen.get_size() != self._size:
            self._lay_out(screen)
        state = self._machine.glance(), self._controls.held
        if state != self._shown:
            self._shown = state
            image = self._scene.draw(*state)
            stage = pygame.image.frombuffer(image.tobytes(), image.size, "RGB")
            pygame.display.update(screen.blit(stage, (0, 0)))
        if self._dashboard.draw(screen):
            pygame.display.update(self._dashboard.area)

    def _lay_out(self, screen: pygame.Surface) -> None:
        self._size = screen.get_size()
        width, height = map(max, self._size, _SMALLEST)
        self._scene = Scene(self._machine, (width, height - HEIGHT))
        area = pygame.Rect(0, height - HEIGHT, width, HEIGHT)
        self._dashboard = Dashboard(self._machine, self._controls, area)
        self._shown = None

    def _key_down(self, event: pygame.Event) -> None:
        controls = self._controls
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            # Some keyboards report AltGr as Ctrl and Alt.
            if event.key in (pygame.K_c, pygame.K_q) and not event.mod & pygame.KMOD_ALT:
                controls.finished = True
        elif event.key in _NAMED_KEYS:
            controls.press_key(_NAMED_KEYS[event.key])
        elif controls.command is None and event.key in _BUTTON_KEYS:
            controls.hold(f"key {event.key}", _BUTTON_KEYS[event.key])
        elif controls.command is None:
            controls.shortcut(event.unicode.lower())

    def _mouse_down(self, event: pygame.Event) -> None:
        controls = self._controls
        if event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        if self._dashboard.console.collidepoint(event.pos):
            controls.command = controls.command or ""
            return
        controls.command = None
        if button := self._scene.button_at(event.pos):
            both = event.button == pygame.BUTTON_RIGHT
            controls.hold(f"mouse {event.button}", "AB" if both else button)
        else:
            controls.shortcut(self._dashboard.key_at(event.pos))
