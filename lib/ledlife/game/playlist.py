"""The mode that goes round LIFE_PLAYLIST, such as "soup 300, gosper-gun 60, text".

An entry with seconds lasts that long, and one without lasts until its world ends. Time counts only
while the game runs. A start that the user makes takes the present entry's place, for a whole turn.
"""

import os

from ledlife.game.evolution import DRAWING, TEXT
from ledlife.inputs import CHORD
from ledlife.system.breath import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.game.modes import Game
    from ledlife.inputs import Event

NEEDED_BY = ("playlist",)

SOUP = "soup"
_MOST_SECONDS = 86_400
_MOST_LATE_MS = 1000  # up to this is taken off the next entry, so that a round keeps its length


def split_playlist(text: str) -> "list[str]":
    return [entry.strip() for entry in text.split(",") if entry.strip()]


def parse_entry(entry: str) -> "tuple[str, int]":
    """Return an entry's name, and its milliseconds or 0."""
    words = entry.split()
    name, seconds = entry, 0
    last = words[-1].lower()
    if len(words) > 1 and last[0] in "0123456789+-" and not last.strip("0123456789.+-:smhin"):
        name, digits = entry[: -len(last)].strip(), last.rstrip("s")
        if not (digits.isdigit() and len(digits) < 9 and 0 < int(digits) <= _MOST_SECONDS):
            raise ValueError(f"use whole seconds, from 1 to {_MOST_SECONDS}")
        seconds = int(digits)
    return name.lower() if name.lower() in (SOUP, TEXT) else name, 1000 * seconds


class Playlist:
    def __init__(
        self, game: "Game", text: str, seed: "int | None", stir: "Callable[[], None] | None"
    ) -> None:
        """Show the first entry. `seed` is for the first soup, and `stir` for a world that ends."""
        self._game, self._first_seed, self._stir = game, seed, stir
        self._sign = game.sign
        self._entries = []
        for entry in split_playlist(text):
            try:
                self._entries.append(parse_entry(entry))
            except ValueError as error:
                say(f"LIFE_PLAYLIST: {entry} is passed over: {error}")
        self._place = -1
        self._limit_ms = self._played_ms = self._beginnings_seen = 0
        self._is_drawing_due = True  # at the next A+B
        game.player.at_each_ending(self._deal_with_ending)
        self._move_on()
        self._beginnings_seen = 0  # so that the time of starting up is not taken from this entry

    def react(self, event: "Event") -> bool:
        if not isinstance(event, int) or event != CHORD:
            return False
        self._game.player.reset_idle_timer()
        self._played_ms = 0
        if self._is_drawing_due and self._load_drawing():
            self._beginnings_seen = self._game.evolution.beginnings
            self._is_drawing_due = False
        else:
            self._move_on()
            self._is_drawing_due = self._place == len(self._entries) - 1  # once in each round
        return True

    def tick(self, elapsed_ms: int) -> bool:
        game = self._game
        if self._beginnings_seen != game.evolution.beginnings:
            self._beginnings_seen = game.evolution.beginnings
            self._played_ms, self._is_drawing_due = 0, True
        elif self._limit_ms and game.player.is_running:
            self._played_ms += elapsed_ms
            if self._played_ms >= self._limit_ms:
                late_ms = self._played_ms - self._limit_ms
                self._move_on()
                self._played_ms = late_ms if late_ms < _MOST_LATE_MS else 0
        return False

    def _deal_with_ending(self) -> None:
        evolution, starts = self._game.evolution, self._game.starts
        if not self._limit_ms:
            self._move_on()
        elif self._stir:
            self._stir()
        elif not evolution.name:
            starts.soup()
        elif evolution.name == TEXT:
            starts.again()
        self._beginnings_seen = evolution.beginnings

    def _move_on(self) -> None:
        """Show the next entry. One that fails has said why, and is not tried again."""
        self._played_ms, self._is_drawing_due = 0, True
        self._place += 1
        while True:
            self._entries = self._entries or [(SOUP, 0)]
            self._place %= len(self._entries)
            name, self._limit_ms = self._entries[self._place]
            if self._start(name):
                break
            del self._entries[self._place]
        self._beginnings_seen = self._game.evolution.beginnings

    def _start(self, name: str) -> bool:
        starts = self._game.starts
        if name == SOUP:
            starts.soup(self._first_seed)
            self._first_seed = None
            return True
        if name == TEXT:
            if not self._sign:
                say("cannot load text: set LIFE_TEXT")
                return False
            self._sign.take_over()  # from any words that were typed on the console
        return starts.load(name)

    def _load_drawing(self) -> bool:
        """Show the drawing in memory, or else the one that was flashed, unless it is on show."""
        game = self._game
        name = DRAWING if game.evolution.drawing else DRAWING + ".rle"
        if game.evolution.is_drawn or game.evolution.name == DRAWING + ".rle" == name:
            return False
        if name != DRAWING:
            try:
                os.stat(f"{game.folder}/patterns/{name}")
            except OSError:
                return False
        return game.starts.load(name)
