"""How boards that are alone find that their ring is closed, and agree on a number 1.

Each greets the next with a *depth*: one more than it has heard, or 0 if it hears nothing. Along an
open chain that stays low, and round a closed ring it climbs to the top.

To be number 1, a board sends a JOIN round with a random *claim*. Of two, the higher goes on and the
lower is dropped, so just one comes home. A board that a JOIN has passed stands still, and waits.
"""

import random

from ledlife.game.ring.messages import (
    ALONE_AFTER_MS,
    COUNT,
    DRAWN,
    FIRST_TILE,
    HELLO,
    JOIN,
    MOST_BOARDS,
    NAMED,
    REPEAT_MS,
    SHOWS,
    pack,
)
from ledlife.inputs import HOLD_A, HOLD_CHORD, TAP_A
from ledlife.inputs.link import SYMBOL_BITS, SYMBOL_MASK
from ledlife.system.breath import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game
    from ledlife.game.ring.member import Member

NEEDED_BY = ("ring",)
UNLOAD_AFTER_USE = True

_OPEN_AFTER_MS = 700  # with no HELLO
_CLAIM_SYMBOLS = 4


class Joiner:
    """A `member` has one only until it is joined, so that its code then takes no heap."""

    def __init__(self, member: "Member", game: "Game") -> None:
        self._member, self._game = member, game
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.number = 0  # from 1 up, once a JOIN has passed
        self.was_drawing = False
        self.press: int | None = None  # which made this board claim
        self._claim = self._depth = self._silent_ms = 0
        self._unsent_ms = REPEAT_MS

    def react(self, gesture: int) -> bool:
        game = self._game
        is_playing = not (game.editor.is_open or game.standby)
        if is_playing and gesture in (TAP_A, HOLD_A) and self._depth == MOST_BOARDS:
            self._make_claim(gesture)
        return self.number > 0

    def tick(self, elapsed_ms: int) -> None:
        member = self._member
        self._silent_ms = min(self._silent_ms + elapsed_ms, ALONE_AFTER_MS)
        self._unsent_ms = min(self._unsent_ms + elapsed_ms, REPEAT_MS)
        if self.number:
            if self._silent_ms == ALONE_AFTER_MS:
                self._give_up()
            elif self.number == 1 and self._unsent_ms == REPEAT_MS:
                self._send_claim()
            return
        if self._silent_ms >= _OPEN_AFTER_MS:
            self._set_depth(0)
        is_running = self._game.player.is_running and not self._game.standby
        if self._depth == MOST_BOARDS and member.joins_itself and is_running:
            self._make_claim(None)
        elif self._unsent_ms == REPEAT_MS:
            self._unsent_ms = 0
            member.outgoing[0], member.outgoing[1] = HELLO, self._depth
            member.link.send(member.outgoing, 2)

    def read(self, message: bytearray, length: int) -> bool:
        """Return True if this is the board's own JOIN, which has come home."""
        if message[0] == HELLO:
            depth = min(message[1] + 1, MOST_BOARDS)
            # Number 1 is still greeted until its JOIN has got that far.
            if self.number and not (self.number == 1 and depth == MOST_BOARDS):
                self._give_up()
            if not self.number:
                self._silent_ms = 0
                self._set_depth(depth)
        elif (
            message[0] == JOIN and length == FIRST_TILE + message[COUNT] * self._member.tile_length
        ):
            claim = 0
            for place in range(_CLAIM_SYMBOLS):
                claim |= message[1 + place] << SYMBOL_BITS * place
            if self.number == 1 and claim == self._claim:
                return True
            if message[COUNT] == MOST_BOARDS:
                say(f"ring: the limit is {MOST_BOARDS} boards")
            elif claim >= self._claim:
                self._stand_still(message[COUNT] + 1, claim)
                self._add_own_tile(message, length)
        return False

    def _set_depth(self, depth: int) -> None:
        if depth != self._depth:
            self._depth, self._unsent_ms = depth, REPEAT_MS

    def _make_claim(self, press: "int | None") -> None:
        self._stand_still(1, random.getrandbits(_CLAIM_SYMBOLS * SYMBOL_BITS))
        self.press = press
        self._send_claim()

    def _send_claim(self) -> None:
        message = self._member.outgoing
        for place in range(_CLAIM_SYMBOLS):
            message[1 + place] = self._claim >> SYMBOL_BITS * place & SYMBOL_MASK
        message[0] = JOIN
        message[COUNT] = message[SHOWS] = 0
        self._add_own_tile(message, FIRST_TILE)

    def _stand_still(self, number: int, claim: int) -> None:
        game = self._game
        if not self.number:
            if game.standby:
                game.standby.end()
            if game.sign:
                game.sign.stop()
            self.was_drawing = game.editor.is_open
            game.editor.close()
            game.evolution.cancel_steps()
            self._member.rest_the_game()
        self.number, self._claim = number, claim
        self._silent_ms, self.press = 0, None

    def _add_own_tile(self, message: bytearray, length: int) -> None:
        member, evolution = self._member, self._game.evolution
        message[COUNT] += 1
        if evolution.name:
            message[SHOWS] |= DRAWN if evolution.is_drawn and not evolution.generation else NAMED
        pack(self._game.view.frame, member.part.place, message, length + 1)
        member.link.send(message, length + member.tile_length)
        self._unsent_ms = 0

    def _give_up(self) -> None:
        """Go on alone, and with the press that was meant for the ring."""
        self._member.wake_the_game()
        if self.press:
            self._game.player.react(self.press)
        if self.was_drawing:
            self._game.editor.react(HOLD_CHORD)
        self._start_afresh()
