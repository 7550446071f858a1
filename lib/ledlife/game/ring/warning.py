"""Says that messages keep coming in damaged, and points at the lead that they come by."""

from ledlife.system.breath import say
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game
    from ledlife.game.ring.part import Part
    from ledlife.inputs.link import Link
    from ledlife.picture.view import View

NEEDED_BY = ("ring",)

_EVERY_MS = 3000
_SHOWN_MS = 700
# It points down the middle of a micro:bit, where pad 2 is.
_ARROW = (0b00100, 0b00100, 0b10101, 0b01110, 0b00100)


class LeadWarning:
    def __init__(self, game: "Game", link: "Link") -> None:
        self._display, self._link = game.display, link
        drop_init_after_start_up(LeadWarning)
        self._arrow = game.view.screen.blank()
        for y, row in enumerate(_ARROW):
            for x in range(5):
                if row >> x & 1 and y < game.display.height and x < game.display.width:
                    game.view.screen.light(self._arrow, *game.view.screen.as_mounted(x, y))
        self._waited_ms = 0
        self._is_damaging = False

    def tick(self, elapsed_ms: int, shown: "Part | View", is_off: bool) -> None:
        """The arrow takes the place of what is `shown`, for a moment."""
        was_ms, self._waited_ms = self._waited_ms, self._waited_ms + elapsed_ms
        if self._waited_ms >= _EVERY_MS:
            was_damaging, self._is_damaging = self._is_damaging, self._link.is_damaging()
            self._waited_ms = 0
            if self._is_damaging and not was_damaging:
                say("ring: damaged messages: check the lead on pad 2")
        elif self._is_damaging and was_ms < _SHOWN_MS and not is_off:
            if self._waited_ms < _SHOWN_MS:
                self._display.show(self._arrow, False)
            else:
                shown.show_world()
