"""The mode for text. It stands for three seconds, and then lives as ordinary cells.

Text that is too wide for the panel first scrolls once round, back to its beginning. The world holds
that beginning all the while, and the scrolling only covers it.
"""

from ledlife.game.evolution import TEXT
from ledlife.system.memory import make_room
from ledlife.text.scroller import Scroller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game
    from ledlife.inputs import Event
    from ledlife.life.canvas import Canvas
    from ledlife.text.lettering import Lettering

NEEDED_BY = ("text",)

_STAND_MS = 3000
_BEFORE_SCROLL_MS = 700  # to read the first letters


def offer_text(game: "Game", words: str) -> None:
    """Make these words what `load text` starts from, or raise ValueError with the cause."""
    make_room()
    from ledlife.text.typesetting import set_words

    Sign(game, set_words(words, game.view.screen.size, game.has_room)).take_over()


def show_text(game: "Game", words: str) -> None:
    offer_text(game, words)
    game.starts.load(TEXT)
    game.player.reset_idle_timer()


class Sign:
    def __init__(self, game: "Game", lettering: "Lettering") -> None:
        self._game, self._lettering = game, lettering
        self._width, self._height = game.view.screen.size
        self._scroller = Scroller(game.view, lettering, 0) if self._is_too_wide() else None
        self._beginnings_seen = game.evolution.beginnings
        self._columns_left = 0  # to scroll
        self._wait_ms = 0  # until the next column, or after the last until it lives

    def take_over(self) -> None:
        """Become the game's text, in place of any other."""
        game = self._game
        if game.sign is not self:
            if game.sign:
                game.modes.remove(game.sign)
            game.sign = self
            game.modes.insert(game.modes.index(game.editor), self)  # the player must come after it
            game.starts.offer_text(self.fill)

    def _is_too_wide(self) -> bool:
        return self._lettering.width > self._width

    def fill(self, canvas: "Canvas") -> None:
        left, top = (canvas.width - self._width) // 2, (canvas.height - self._height) // 2
        if min(left, top) < 0:
            raise ValueError("it was written for a larger world")
        self._lettering.draw(lambda x, y: canvas.light(left + x, top + y), 0, self._width)

    def stop(self) -> None:
        """Leave the LEDs to others."""
        self._beginnings_seen = self._game.evolution.beginnings
        self._columns_left = self._wait_ms = 0

    def react(self, event: "Event") -> bool:
        return False

    def tick(self, elapsed_ms: int) -> bool:
        game, scroller = self._game, self._scroller
        evolution = game.evolution
        if self._beginnings_seen != evolution.beginnings:
            self._beginnings_seen = evolution.beginnings
            self._wait_ms, elapsed_ms = _STAND_MS, 0
            is_text = evolution.name == TEXT and not evolution.generation
            if scroller and is_text and game.view.screen.size == (self._width, self._height):
                scroller.go_to(0)
                self._columns_left = self._lettering.width + self._width
                self._wait_ms = _BEFORE_SCROLL_MS
        if evolution.name != TEXT or evolution.generation or game.editor.is_open:
            self.stop()
        if self._wait_ms > 0:
            game.player.hold()
            self._wait_ms -= elapsed_ms
        if scroller and self._columns_left and self._wait_ms <= 0:
            self._scroll(scroller)
        return False

    def _scroll(self, scroller: Scroller) -> None:
        if scroller.column == self._lettering.width:  # it has gone by, and comes in again
            scroller.go_to(-self._width)
        self._columns_left -= 1
        if self._columns_left:
            scroller.move_on()
            self._wait_ms = max(self._wait_ms + scroller.column_ms, 1)
        else:
            self._game.view.show_world()
            self._wait_ms = _STAND_MS
