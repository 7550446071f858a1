"""On number 1, the ordinary game goes on, with a display that happens to be the whole ring."""

from ledlife.displays import Display
from ledlife.game.ring.messages import (
    CLEAR,
    COUNT,
    FIRST_TILE,
    FLAGS,
    FOLLOWS,
    IS_COVER,
    IS_HIDDEN,
    IS_RUNNING,
    IS_SOUP,
    LIGHT,
    PAUSE,
    PICTURE,
    REPEAT_MS,
    SERIAL,
    STILL_DRAWING,
    pack,
)
from ledlife.game.ring.part import journey_ms
from ledlife.inputs.link import SYMBOL_BITS, SYMBOL_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game
    from ledlife.game.ring.messages import Place

NEEDED_BY = ("ring",)

_LONGEST_GAP_MS = 130


class Leader(Display):
    places: "list[Place]"  # of the boards, from number 1 on

    def __init__(
        self, game: "Game", size: "tuple[int, int]", by_columns: bool, count: int, length: int
    ) -> None:
        """It has `count` tiles, which each take `length` symbols."""
        self._game, self._tile_length = game, length
        self.width, self.height = size
        self.milliamps = game.display.milliamps  # type: ignore[method-assign]
        self.by_columns, self.places = by_columns, []
        self._message = bytearray(FIRST_TILE + count * length)
        self._message[0], self._message[COUNT] = PICTURE, count
        self._gap_ms = min(journey_ms(count, length), _LONGEST_GAP_MS)
        self._since_new_ms = self._since_sent_ms = REPEAT_MS
        self._flags = self._hidden = 0
        self._is_new = False

    def show(self, frame: bytearray, follows: bool) -> None:
        self._frame = frame
        self._flags = FOLLOWS if follows and not self._is_new else 0
        if frame is not self._game.view.frame:
            self._flags = IS_COVER
        self._is_new = True

    def set_hidden(self, is_hidden: bool) -> bool:
        self._hidden = IS_HIDDEN if is_hidden else 0
        self.show(self._frame, False)
        return True

    def set_brightness(self, percent: int) -> None:
        self._message[LIGHT] = percent + 1 >> SYMBOL_BITS
        self._message[LIGHT + 1] = percent + 1 & SYMBOL_MASK

    def picture_due(self, elapsed_ms: int) -> "bytearray | None":
        message, game = self._message, self._game
        self._since_new_ms = min(self._since_new_ms + elapsed_ms, REPEAT_MS)
        self._since_sent_ms += elapsed_ms
        if self._is_new:
            if self._since_new_ms < self._gap_ms:
                game.player.hold()  # it goes no faster than the ring can show
                return None
            self._is_new, self._since_new_ms = False, 0
            message[SERIAL] = message[SERIAL] + 1 & SYMBOL_MASK
            start = len(message)
            for place in self.places:
                start -= self._tile_length
                pack(self._frame, place, message, start + 1)
        elif self._since_sent_ms < REPEAT_MS:
            return None
        self._since_sent_ms = 0
        flags = IS_RUNNING if game.player.is_running or game.evolution.steps_left else 0
        soup = 0 if game.evolution.name else IS_SOUP
        message[FLAGS] = self._flags | self._hidden | flags | soup
        return message

    def obey(self, number: int, serial: int, request: int) -> bool:
        """Act on a request, unless that has been done. Return True if there is a cell to draw."""
        message, game = self._message, self._game
        confirmed = len(message) - number * self._tile_length
        self._since_sent_ms = REPEAT_MS  # either way, it is waiting to hear
        if serial != message[confirmed] + 1 & SYMBOL_MASK:
            return False
        message[confirmed] = serial
        if request < PAUSE:
            for index in range(1, len(game.modes)):  # the ring's own is the first
                if game.modes[index].react(request):
                    break
        elif not game.standby:
            game.player.reset_idle_timer()
            if request != STILL_DRAWING:
                game.player.pause()
            return request >= CLEAR
        return False
