"""The lower part of the window: the world's summary, a legend to click, and the serial console."""

from itertools import groupby

import pygame

from ledlife_sim.frontends.keyboard import Entry, Keyboard
from ledlife_sim.frontends.light import CURSOR

HEIGHT = 208

_PAD, _SUMMARY_HEIGHT, _SUMMARY_SLOT, _SERIAL_ROW = 14, 42, 170, 18
_LEGEND_ROW = 25
_LEGEND_COLUMNS = (8, 232), (240, 160)  # left and width: the gestures, then the other keys
_LEGEND_WIDTH = sum(_LEGEND_COLUMNS[1])
_BACK, _WELL, _RAISED, _POINTED = "#171a21", "#0d0f14", "#2c3240", "#212631"
_BRIGHT, _PLAIN, _FAINT, _ALARM = "#eef1f6", "#b4bccb", "#8891a3", "#ffa0ae"
_SANS = "segoeui,helveticaneue,notosans,dejavusans,liberationsans,arial"
_MONO = "consolas,menlo,dejavusansmono,liberationmono,notosansmono,couriernew"
_INVITATION = "Drag on the LEDs to draw, or drop a pattern file here"


class Dashboard:
    def __init__(self, keyboard: Keyboard, area: pygame.Rect) -> None:
        self.area = area
        width, height = area.width - _LEGEND_WIDTH - _PAD, area.height - _SUMMARY_HEIGHT - _PAD
        self.console = pygame.Rect(_LEGEND_WIDTH, area.top + _SUMMARY_HEIGHT, width, height)
        self._keyboard = keyboard
        self._sans = pygame.Font(pygame.font.match_font(_SANS), 13)
        self._mono = pygame.Font(pygame.font.match_font(_MONO), 13)
        self._columns = (self.console.width - 2 * _PAD) // self._mono.size("0")[0]
        self._shown: object = None

    def key_at(self, point: tuple[int, int]) -> str:
        """Return the key of the legend's line at a pixel, or an empty string."""
        return next((entry.key for entry, line in self._lines() if line.collidepoint(point)), "")

    def draw(self, screen: pygame.Surface) -> bool:
        """Draw if anything has changed, and say whether it had."""
        keyboard = self._keyboard
        rows = keyboard.log_rows(self._columns, self.console.height // _SERIAL_ROW - 2)
        pointed = self.key_at(pygame.mouse.get_pos()) if pygame.mouse.get_focused() else ""
        summary, prompt = keyboard.summary(), keyboard.prompt(self._columns)
        state = summary, keyboard.legend(), pointed, rows, prompt
        if state == self._shown:
            return False
        self._shown = state
        screen.fill(_BACK, self.area)
        self._draw_summary(screen, summary)
        self._draw_legend(screen, pointed)
        self._draw_console(screen, rows, *prompt)
        return True

    def _lines(self) -> list[tuple[Entry, pygame.Rect]]:
        groups = groupby(self._keyboard.legend(), lambda entry: bool(entry.name))
        columns = [list(entries) for _, entries in groups]
        height = min(
            _LEGEND_ROW, (self.area.bottom - self.console.top - 4) // max(map(len, columns))
        )
        return [
            (entry, pygame.Rect(left, self.console.top + row * height, width - 4, height))
            for (left, width), entries in zip(_LEGEND_COLUMNS, columns, strict=False)
            for row, entry in enumerate(entries)
        ]

    def _write(
        self, screen: pygame.Surface, words: str, colour: str, left: int, middle: int
    ) -> pygame.Rect:
        text = self._sans.render(words, True, colour)
        return screen.blit(text, text.get_rect(left=left, centery=middle))

    def _draw_summary(self, screen: pygame.Surface, summary: list[tuple[str, str]]) -> None:
        left, middle = _PAD + 2, self.area.top + _SUMMARY_HEIGHT // 2
        is_game = self._keyboard.controls.status is not None
        for label, value in summary:
            end = self._write(screen, label, _FAINT, left, middle).right
            end = self._write(screen, value, _BRIGHT if is_game else _ALARM, end + 7, middle).right
            left = max(left + _SUMMARY_SLOT, end + _PAD)  # so that a changing number moves no other
        start = self.console.right - self._sans.size(_INVITATION)[0]
        if is_game and start > end + _PAD:
            self._write(screen, _INVITATION, _FAINT, start, middle)

    def _draw_legend(self, screen: pygame.Surface, pointed: str) -> None:
        ink = CURSOR if self._keyboard.command is None else _FAINT
        for entry, line in self._lines():
            if entry.key == pointed:
                pygame.draw.rect(screen, _POINTED, line, border_radius=5)
            letters = self._mono.render(entry.keycap, True, ink)
            keycap = pygame.Rect(line.left + 8, line.top + 2, letters.width + 14, line.height - 4)
            pygame.draw.rect(screen, _RAISED, keycap, border_radius=4)
            screen.blit(letters, letters.get_rect(center=keycap.center))
            self._write(screen, entry.name, _BRIGHT, keycap.right + 10, line.centery)
            indent = 80 if entry.name else 10
            self._write(screen, entry.meaning, _PLAIN, keycap.right + indent, line.centery)

    def _draw_console(self, screen: pygame.Surface, rows: list[str], typed: str, hint: str) -> None:
        console = self.console

        def write(words: str, colour: pygame.typing.ColorLike, top: int) -> pygame.Rect:
            return screen.blit(self._mono.render(words, True, colour), (console.left + _PAD, top))

        pygame.draw.rect(screen, _WELL, console, border_radius=8)
        for index, row in enumerate(rows):
            colour = CURSOR if row.startswith("> ") else _PLAIN
            write(row, colour, console.top + 8 + index * _SERIAL_ROW)
        top = console.bottom - 25
        pygame.draw.line(screen, _RAISED, (console.left, top - 8), (console.right - 1, top - 8))
        write(" " * len(typed) + hint, _FAINT, top)
        if typed:
            line = write(typed, _BRIGHT, top)
            screen.fill(CURSOR, (line.right + 1, top, 2, line.height))
        pygame.draw.rect(screen, CURSOR if typed else _RAISED, console, width=1, border_radius=8)
