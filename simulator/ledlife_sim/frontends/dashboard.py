"""The lower part of the window: a legend whose lines can be clicked, and the serial console."""

import pygame

from ledlife_sim import Machine
from ledlife_sim.frontends.controls import GESTURES, Controls

HEIGHT = 188

_PAD, _LEGEND_WIDTH, _LEGEND_ROW, _SERIAL_ROW = 14, 330, 23, 18
_BACK, _WELL, _RAISED, _ACCENT = "#171a21", "#0d0f14", "#2c3240", "#5ad1f0"
_BRIGHT, _PLAIN, _FAINT = "#eef1f6", "#b4bccb", "#7b8496"
_SANS = "segoeui,helveticaneue,notosans,dejavusans,liberationsans,arial"
_MONO = "consolas,menlo,dejavusansmono,liberationmono,notosansmono,couriernew"


class Dashboard:
    def __init__(self, machine: Machine, controls: Controls, area: pygame.Rect) -> None:
        self.area = area
        self.console = area.inflate(-2 * _PAD, -2 * _PAD)
        self.console.width -= _LEGEND_WIDTH
        self.console.left += _LEGEND_WIDTH
        self._machine, self._controls = machine, controls
        self._sans = pygame.Font(pygame.font.match_font(_SANS), 13)
        self._mono = pygame.Font(pygame.font.match_font(_MONO), 13)
        self._columns = (self.console.width - 2 * _PAD) // self._mono.size("0")[0]
        self._places = {
            key: pygame.Rect(
                8, self.console.top + row * _LEGEND_ROW, _LEGEND_WIDTH - 4, _LEGEND_ROW
            )
            for row, key in enumerate(self._legend())
        }
        self._shown: object = None

    def key_at(self, point: tuple[int, int]) -> str:
        """Return the key of the legend's line at a pixel, or an empty string."""
        return next((key for key, line in self._places.items() if line.collidepoint(point)), "")

    def draw(self, screen: pygame.Surface) -> bool:
        """Draw if anything has changed, and say whether it had."""
        controls = self._controls
        rows = controls.serial_rows(self._columns, self.console.height // _SERIAL_ROW - 2)
        pointed = self.key_at(pygame.mouse.get_pos()) if pygame.mouse.get_focused() else ""
        state = rows, pointed, controls.command, controls.plugged, self._machine.running
        if state == self._shown:
            return False
        self._shown = state
        screen.fill(_BACK, self.area)
        self._draw_legend(screen, pointed)
        self._draw_console(screen, rows)
        return True

    def _legend(self) -> dict[str, tuple[str, str]]:
        legend = {key: (gesture.name, gesture.meaning) for key, gesture in GESTURES.items()}
        if self._machine.can_unplug:
            legend["u"] = ("unplug" if self._controls.plugged else "plug in", "the display")
        return legend | {"q": ("quit", "")}

    def _draw_legend(self, screen: pygame.Surface, pointed: str) -> None:
        for key, (name, meaning) in self._legend().items():
            line = self._places[key]
            if key == pointed:
                pygame.draw.rect(screen, "#212631", line, border_radius=5)
            keycap = pygame.Rect(line.left + 8, line.top + 2, 22, line.height - 4)
            pygame.draw.rect(screen, _RAISED, keycap, border_radius=4)
            letter = self._mono.render(
                key.upper(), True, _ACCENT if self._controls.command is None else _FAINT
            )
            screen.blit(letter, letter.get_rect(center=keycap.center))
            for words, colour, indent in (name, _BRIGHT, 42), (meaning, _PLAIN, 104):
                text = self._sans.render(words, True, colour)
                screen.blit(text, text.get_rect(left=line.left + indent, centery=line.centery))

    def _draw_console(self, screen: pygame.Surface, rows: list[str]) -> None:
        console, command = self.console, self._controls.command

        def write(words: str, colour: str, top: int) -> pygame.Rect:
            return screen.blit(self._mono.render(words, True, colour), (console.left + _PAD, top))

        pygame.draw.rect(screen, _WELL, console, border_radius=8)
        for index, row in enumerate(rows):
            colour = _ACCENT if row.startswith("> ") else _PLAIN
            write(row, colour, console.top + 10 + index * _SERIAL_ROW)
        top = console.bottom - 25
        pygame.draw.line(screen, _RAISED, (console.left, top - 8), (console.right - 1, top - 8))
        if not self._machine.running:
            write("The firmware has ended.", _FAINT, top)
        elif command is None:
            write("Press Enter to type a command, such as help", _FAINT, top)
        else:
            if not command:
                write("   Enter sends; Esc returns to the buttons", _FAINT, top)
            typed = write("> " + command[3 - self._columns :], _BRIGHT, top)
            screen.fill(_ACCENT, (typed.right + 1, top, 2, typed.height))
        edge = _RAISED if command is None else _ACCENT
        pygame.draw.rect(screen, edge, console, width=1, border_radius=8)
