"""The mode for drawing with two buttons. A moves a blinking cursor, and B flips its cell."""

from ledlife.inputs import HOLD_A, HOLD_B, HOLD_CHORD, STUCK, TAP_A, TAP_B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.evolution import Evolution
    from ledlife.game.player import Player
    from ledlife.game.starts import Starts
    from ledlife.inputs import Event
    from ledlife.picture.view import View
    from ledlife.world import World

# The cursor inverts its LED for the short part of each blink. So a live cell under it is mostly
# lit, and a dead one mostly dark.
_BLINK_MS = 500
_INVERTED_MS = 150


class Editor:
    def __init__(
        self, evolution: "Evolution", view: "View", starts: "Starts", player: "Player"
    ) -> None:
        self._evolution = evolution
        self._view = view
        self._starts = starts
        self._player = player
        self.is_open = False
        self._place = self._blink_ms = 0

    def react(self, event: "Event") -> bool:
        is_gesture = isinstance(event, int) and event < STUCK
        if not (is_gesture and (self.is_open or event == HOLD_CHORD)):
            return False
        if not self.is_open:
            self._open()
        elif event == TAP_A:
            self._move_to(self._place + 1)
        elif event == HOLD_A:
            self._move_to(self._place + self._width)
        elif event == TAP_B:
            self._evolution.flip(self._x, self._y)
            self._blink(_INVERTED_MS)
        elif event == HOLD_B:
            self._starts.draw()
            self._blink(_INVERTED_MS)
        else:
            self.close()
        return True

    def tick(self, elapsed_ms: int) -> bool:
        if self.is_open:
            self._player.reset_idle_timer()
            evolution = self._evolution
            blink_ms = (self._blink_ms + elapsed_ms) % _BLINK_MS
            is_moving = self._player.is_running or evolution.steps_left
            if is_moving or evolution.world is not self._world:
                self.close()
            elif (blink_ms < _INVERTED_MS) != (self._blink_ms < _INVERTED_MS):
                self._blink(blink_ms)
            else:
                self._blink_ms = blink_ms
        return False

    def _open(self) -> None:
        self._player.pause()
        self._world: World | None = self._evolution.world
        self._left, self._top, self._width, self._height = self._view.visible_cells()
        self._move_to(0)
        self.is_open = True  # only now, since that may have lacked the memory

    def close(self) -> None:
        self.is_open = False
        self._world = None  # it may be a pattern's own, whose memory is wanted back
        self._view.show_world()

    def _move_to(self, place: int) -> None:
        """`place` counts the visible cells in reading order, round and round."""
        self._place = place % (self._width * self._height)
        self._x = self._left + self._place % self._width
        self._y = self._top + self._place // self._width
        self._blink(0)

    def _blink(self, blink_ms: int) -> None:
        """Show the cursor as it is so far into a blink."""
        self._blink_ms = blink_ms
        if blink_ms < _INVERTED_MS:
            self._view.show_inverted(self._x, self._y)
        else:
            self._view.show_world()
