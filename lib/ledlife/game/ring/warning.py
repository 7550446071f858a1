"""Says that messages keep coming in damaged, and points at the lead that they come by."""

from ledlife.game.ring.messages import IS_HIDDEN
from ledlife.system.breath import say
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game
    from ledlife.game.ring.part import Part
    from ledlife.inputs.link import Link

NEEDED_BY = ("ring",)

_EVERY_MS = 3000
_SHOWN_MS = 700
# It points down the middle of a micro:bit, where pad 2 is.
_ARROW = (0b00100, 0b00100, 0b10101, 0b01110, 0b00100)


class LeadWarning:
    def __init__(self, game: "Game", link: "Link") -> None:
        self._game, self._link = game, link
        drop_init_after_start_up(LeadWarning)
        self._arrow = game.view.screen.blank()
        for y, row in enumerate(_ARROW):
            for x in range(5):
                if row >> x & 1 and y < game.display.height and x < game.display.width:
                    game.view.screen.light(self._arrow, *game.view.screen.as_mounted(x, y))
        self._waited_ms = 0
        self._is_shown = self._was_said = False

    def tick(self, elapsed_ms: int, part: "Part | None") -> None:
        """While the ring is joined, the LEDs belong to the `part`."""
        self._waited_ms += elapsed_ms
        if self._waited_ms >= _EVERY_MS:
            self._waited_ms = 0
            self._is_shown = self._link.is_damaging()
            if self._is_shown and not self._was_said:
                say("ring: messages come in damaged: check the lead on pad 2, and the ground")
            self._was_said = self._is_shown
            if (part and part.flags & IS_HIDDEN) or (not part and self._game.standby):
                self._is_shown = False  # the LEDs are off
            if self._is_shown:
                (part or self._game.view).cover(self._arrow)
        elif self._is_shown and self._waited_ms >= _SHOWN_MS:
            self._is_shown = False
            if part:
                part.cover(None)
            elif not self._game.standby:
                self._game.view.show_world()
        elif self._is_shown and not part:
            self._game.player.hold()
