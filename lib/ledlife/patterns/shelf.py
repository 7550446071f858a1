"""Finds a pattern by name, in the gallery or the user's folder, and puts it in play."""

import os

from ledlife.lines import read_lines
from ledlife.patterns.reader import Pattern
from ledlife.rule import LIFE

# isort: split
from ledlife.patterns import gallery  # last, to leave the reader more room to compile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ledlife.game import Game

MAX_FILE_BYTES = 256 * 1024  # a board takes many seconds to read this much


def find_name(wanted: str, files: "list[str]") -> str:
    """Return the gallery's name or the file that is meant, so that a name cannot be a path."""
    wanted = wanted.lower().split("patterns/")[-1]
    for name in [entry[0] for entry in gallery.GALLERY] + files:
        if wanted in (name.lower(), name.lower().rsplit(".", 1)[0]):
            return name
    raise ValueError("it is not in the gallery or in patterns/")


class Shelf:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._last = ""

    def load(self, wanted: str) -> bool:
        """Load a pattern and return True, or say why not and leave the game as it is."""
        game = self._game
        try:
            name = find_name(wanted, self._files())
            pattern = self._read(name, lambda x, y, length: None)
            header = pattern.header
            try:
                left, top = pattern.place_in(*game.shape_for(header.grid)[0])
            except ValueError as error:
                raise ValueError(f"{error}: set a larger LIFE_WORLD")
            game.prepare(header.rule, header.grid)

            def put_run(x: int, y: int, length: int) -> None:
                for offset in range(length):
                    game.view.put(left + x + offset, top + y)
                game.screen.breathe()

            self._read(name, put_run)
        except (ValueError, OSError) as error:
            game.say(f"cannot load {wanted}: {error}")
            return False
        self._last = name
        game.begin(name)
        game.say("pattern " + name)
        return True

    def load_next(self) -> None:
        game = self._game
        names = self._files()
        if game.settings.get("rule", LIFE) == LIFE:
            size, wrap = game.shape_for(None)
            names = gallery.names_for(size[0], size[1], wrap) + names
        start = names.index(self._last) + 1 if self._last in names else 0
        for name in names[start:] + names[:start]:
            if self.load(name):
                return
        game.say("no pattern fits this world")

    def _files(self) -> "list[str]":
        try:
            names = os.listdir(self._game.folder + "/patterns")
        except OSError:
            return []
        return sorted(name for name in names if name[0] != ".")  # macOS leaves ._name files

    def _read(self, name: str, on_run: "Callable[[int, int, int], None]") -> Pattern:
        for entry in gallery.GALLERY:
            if entry[0] == name:
                return Pattern([(entry[1], True)], on_run)
        path = self._game.folder + "/patterns/" + name
        status = os.stat(path)
        if status[0] & 0x4000 or status[6] > MAX_FILE_BYTES:
            raise ValueError(f"it is a folder, or over {MAX_FILE_BYTES // 1024} KB")
        with open(path, "rb") as file:
            return Pattern(self._breathing(read_lines(file)), on_run)

    def _breathing(self, lines: "Iterator[tuple[bytes, bool]]") -> "Iterator[tuple[bytes, bool]]":
        for line in lines:
            self._game.screen.breathe()
            yield line
