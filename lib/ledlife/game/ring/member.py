"""The mode that joins a ring of boards, and leaves it again. No board is special until then.

    ALONE --A is pressed, or a JOIN passes--> JOINING --a PICTURE comes--> JOINED
      ^-------------------- silence, or a HELLO from the board before -------+

Alone, each board greets the next with a *depth*: one more than it has heard, or 0 if it hears
nothing. Along an open chain that stays low, and round a closed ring it climbs to the top.

To be number 1, a board sends a JOIN round with a random *claim*. Of two, the higher goes on and the
lower is dropped, so just one comes home. A board that leaves says HELLO, and so all the rest leave.
"""

import random

from ledlife.game.ring.leader import Leader
from ledlife.game.ring.messages import (
    COUNT,
    DRAWN,
    FIRST_TILE,
    HELLO,
    JOIN,
    MOST_BOARDS,
    NAMED,
    PICTURE,
    REQUEST,
    SHOWS,
    pack,
    tile_length,
)
from ledlife.game.ring.part import Part, journey_ms
from ledlife.game.ring.warning import LeadWarning
from ledlife.inputs import HOLD_A, STUCK, TAP_A
from ledlife.inputs.link import SYMBOL_BITS, SYMBOL_MASK, Link
from ledlife.system.breath import say
from ledlife.system.memory import drop_init_after_start_up, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game, Mode
    from ledlife.game.ring.changes import Wall
    from ledlife.inputs import Event
    from ledlife.system.loop import Loop

NEEDED_BY = ("ring",)

_REPEAT_MS = 200  # of a HELLO, a JOIN or a request
_OPEN_AFTER_MS = 700  # with no HELLO
_ALONE_AFTER_MS = 1400  # with no picture
_CLAIM_SYMBOLS = 4


class Member:
    name = "ring"

    def __init__(self, game: "Game", loop: "Loop") -> None:
        """Raises ValueError if a pad is in use."""
        drop_init_after_start_up(Member)
        self._game, self._settings, self._events = game, loop.settings, loop.events
        settings, width, height = loop.settings, game.display.width, game.display.height
        self._tile_length = tile_length(width, height)
        self._link = Link(FIRST_TILE + MOST_BOARDS * self._tile_length)
        self._outgoing = bytearray(FIRST_TILE + self._tile_length)
        self._warning = LeadWarning(game, self._link)
        self._own_part = Part(loop.screen)
        self._wall: Wall | None = None
        is_plain = settings.get("edges") != "dead"  # so that any board may be the first
        if "tiles" in settings:
            try:
                from ledlife.picture.tiles import parse_tiles

                layout = parse_tiles(settings["tiles"], (width, height))
                self._wall = layout.width, layout.height, layout.tiles
                row = parse_tiles(f"{layout.count}x1", (width, height))
                is_plain = is_plain and (layout.width, layout.tiles) == (row.width, row.tiles)
            except (ImportError, ValueError) as error:
                say(f"LIFE_TILES is ignored: {error}")
        self._joins_itself = is_plain and settings.get("autorun")
        self._resting: list[Mode] = []
        loop.add(self._link)
        self._be_alone()

    def _be_alone(self) -> None:
        self._number = 0  # from 1 up, once a JOIN has passed
        self._claim = self._depth = self._silent_ms = 0
        self._unsent_ms = _REPEAT_MS
        self._first_press: int | None = None
        self._part: Part | None = None
        self._leader: Leader | None = None
        self._link.repeat(None, 0)

    def react(self, event: "Event") -> bool:
        game = self._game
        if not isinstance(event, int) or event > STUCK:
            return False
        is_playing = not (game.editor.is_open or game.standby)
        if self._part:
            self._part.press(event)
        elif is_playing and event in (TAP_A, HOLD_A) and self._depth == MOST_BOARDS:
            self._make_claim(event)
        return self._number > 0

    def check(self, command: str) -> None:
        if command not in ("", "help", "status"):
            raise ValueError(f"this is number {self._number} of a ring: use number 1's console")

    def tick(self, elapsed_ms: int) -> bool:
        self._silent_ms = min(self._silent_ms + elapsed_ms, _ALONE_AFTER_MS)
        self._unsent_ms = min(self._unsent_ms + elapsed_ms, _REPEAT_MS)
        self._warning.tick(elapsed_ms, self._part)
        self._listen()
        if not self._number:
            self._greet()
        elif self._silent_ms == _ALONE_AFTER_MS:
            self.end()
        elif self._part:
            self._pass_on_requests(self._part, self._part.tick(elapsed_ms))
            self._send_picture(elapsed_ms)
        elif self._number == 1 and self._unsent_ms == _REPEAT_MS:
            self._send_claim()
        if self._part:  # a turn of the loop takes longer now, so it gets two rows of the scan
            self._own_part.screen.display.scan()
            self._listen()
            self._send_picture(0)
        return False

    def _listen(self) -> None:
        length = self._link.receive()
        if length:
            self._read(self._link.message, length)

    def _send_picture(self, elapsed_ms: int) -> None:
        picture = self._leader and self._leader.picture_due(elapsed_ms)
        if picture:
            self._take_picture(picture, len(picture))

    def _read(self, message: bytearray, length: int) -> None:
        kind = message[0]
        if kind == HELLO:
            self._hear_hello(message[1])
        elif kind == JOIN and length == FIRST_TILE + message[COUNT] * self._tile_length:
            self._hear_join(message, length)
        elif kind == PICTURE and self._number:
            boards_left = (message[COUNT] + 1 - self._number) % message[COUNT]
            if length != FIRST_TILE + boards_left * self._tile_length:
                self.end()  # the leads have been changed
            elif self._number > 1:
                self._take_picture(message, length)
            if self._part:
                self._silent_ms = 0
        elif kind == REQUEST and self._part:
            if not self._leader:
                self._link.send(message, length)
            elif 1 < message[1] <= len(self._leader.places):
                self._obey(
                    self._leader, message[1], message[2], message[3] << SYMBOL_BITS | message[4]
                )

    def _greet(self) -> None:
        if self._silent_ms >= _OPEN_AFTER_MS:
            self._set_depth(0)
        if self._depth == MOST_BOARDS and self._joins_itself and self._game.player.is_running:
            self._make_claim(None)
        elif self._unsent_ms >= _REPEAT_MS:
            self._outgoing[0], self._outgoing[1] = HELLO, self._depth
            self._send(2)

    def _hear_hello(self, depth: int) -> None:
        is_claiming = self._number == 1 and not self._leader  # its JOIN has yet to get that far
        if self._number and not (is_claiming and depth + 1 >= MOST_BOARDS):
            self.end()
        if not self._number:
            self._silent_ms = 0
            self._set_depth(min(depth + 1, MOST_BOARDS))

    def _set_depth(self, depth: int) -> None:
        if depth != self._depth:
            self._depth, self._unsent_ms = depth, _REPEAT_MS

    def _make_claim(self, press: "int | None") -> None:
        self._stand_still(1, random.getrandbits(_CLAIM_SYMBOLS * SYMBOL_BITS))
        self._first_press = press
        self._send_claim()

    def _send_claim(self) -> None:
        message = self._outgoing
        for place in range(_CLAIM_SYMBOLS):
            message[1 + place] = self._claim >> SYMBOL_BITS * place & SYMBOL_MASK
        message[0], message[COUNT] = JOIN, 0
        message[SHOWS] = 0
        self._add_own_tile(message, FIRST_TILE)

    def _hear_join(self, message: bytearray, length: int) -> None:
        claim = 0
        for place in range(_CLAIM_SYMBOLS):
            claim |= message[1 + place] << SYMBOL_BITS * place
        if self._part and claim != self._claim:
            self.end()
        if self._part or claim < self._claim:
            return
        if self._number == 1 and claim == self._claim:
            self._lead(message)
        elif message[COUNT] < MOST_BOARDS:
            self._stand_still(message[COUNT] + 1, claim)
            self._add_own_tile(message, length)
        else:
            say(f"ring: the limit is {MOST_BOARDS} boards")

    def _stand_still(self, number: int, claim: int) -> None:
        """Take the place of the board's own game, which keeps the picture that it has."""
        game = self._game
        if not self._number:
            if game.standby:
                game.standby.end()
            if game.sign:
                game.sign.stop()
            game.editor.close()
            game.evolution.cancel_steps()
            self._resting = game.modes[2:]  # all but this and the console
            game.modes[2:] = []
            game.standby = self
        self._number, self._claim = number, claim
        self._silent_ms, self._first_press = 0, None

    def _add_own_tile(self, message: bytearray, length: int) -> None:
        evolution = self._game.evolution
        message[COUNT] += 1
        if evolution.name:
            message[SHOWS] |= DRAWN if evolution.is_drawn and not evolution.generation else NAMED
        pack(self._game.view.frame, self._own_part.place, message, length + 1)
        self._link.send(message, length + self._tile_length)
        self._unsent_ms = 0

    def _lead(self, join: bytearray) -> None:
        game, press = self._game, self._first_press
        self._begin_part()  # first, so that it can go on alone if the memory fails
        unload()
        from ledlife.game.ring.changes import join_tiles

        try:
            self._leader = join_tiles(game, self._settings, self._wall, join)
        except (MemoryError, ValueError):
            say("ring: too many boards for the memory")
            self.end()
            return
        self._silent_ms, self._first_press = 0, None
        self._wake_the_game()
        if press:
            game.player.pause()
            game.player.react(press)

    def _begin_part(self) -> None:
        self._part = self._own_part
        self._part.begin(self._game.view.frame)
        say(f"ring: number {self._number} of {self._link.message[COUNT]}")

    def _wake_the_game(self) -> None:
        game = self._game
        if game.standby is self:
            game.modes[2:] = self._resting
            game.standby = None
        elif game.standby:
            game.standby.end()

    def _take_picture(self, message: bytearray, length: int) -> None:
        length -= self._tile_length
        self._link.send(message, length)
        if self._leader:
            self._link.repeat(message, length)
        if not self._part:
            self._begin_part()
        delay_ms = journey_ms(message[COUNT] - self._number, self._tile_length)
        self._own_part.take(message, length, delay_ms)

    def _pass_on_requests(self, part: Part, is_new: bool) -> None:
        if part.request is None or not (is_new or self._unsent_ms >= _REPEAT_MS):
            return
        if self._leader:
            self._unsent_ms = 0
            self._obey(self._leader, 1, part.request_serial, part.request)
            return
        message = self._outgoing
        message[0], message[1] = REQUEST, self._number
        message[2] = part.request_serial
        message[3], message[4] = part.request >> SYMBOL_BITS, part.request & SYMBOL_MASK
        self._send(5)

    def _obey(self, leader: Leader, number: int, serial: int, request: int) -> None:
        if leader.obey(number, serial, request):
            from ledlife.game.ring.changes import draw

            draw(self._game, leader.places[number - 1], request)

    def _send(self, length: int) -> None:
        self._link.send(self._outgoing, length)
        self._unsent_ms = 0

    def end(self) -> None:
        """Go on alone, with this board's part of the world if it was ever joined."""
        part, press = self._part, self._first_press
        self._be_alone()
        self._greet()
        self._wake_the_game()
        if press:
            self._events.put(press)
        if part:
            from ledlife.game.ring.changes import go_alone

            go_alone(self._game, self._settings, part)
