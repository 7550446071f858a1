"""The mode of a board in a ring. No board is special until they join.

    alone, with a `Joiner` --its JOIN comes home, or a PICTURE passes--> joined
      ^---------------- silence, or a HELLO from the board before ---------+

Joined, each board shows its `Part` and passes on what it hears. Number 1 also has the `Leader`.
A board that leaves says HELLO, and so all the rest leave.
"""

from ledlife.game.ring.leader import Leader
from ledlife.game.ring.messages import (
    ALONE_AFTER_MS,
    COUNT,
    FIRST_TILE,
    HELLO,
    IS_HIDDEN,
    MOST_BOARDS,
    PICTURE,
    REPEAT_MS,
    REQUEST,
    tile_length,
)
from ledlife.game.ring.part import Part, journey_ms
from ledlife.game.ring.warning import LeadWarning
from ledlife.inputs import HOLD_CHORD, STUCK
from ledlife.inputs.link import SYMBOL_BITS, SYMBOL_MASK, Link
from ledlife.system.breath import say
from ledlife.system.memory import drop_init_after_start_up, make_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game, Mode
    from ledlife.game.ring.joining import Joiner
    from ledlife.inputs import Event
    from ledlife.picture.tiles import Tile
    from ledlife.system.loop import Loop

    Wall = tuple[int, int, list[Tile]]  # its width, its height, and the boards from number 1 on

NEEDED_BY = ("ring",)


class Member:
    name = "ring"
    _joiner: "Joiner | None" = None
    _leader: "Leader | None" = None
    _number = 0  # from 1 up, while it is joined
    _unsent_ms: int

    def __init__(self, game: "Game", loop: "Loop", wall: "Wall | None") -> None:
        """With no `wall`, the boards stand in a row. Raises ValueError if a pad is in use."""
        drop_init_after_start_up(Member)
        self._game, self._settings = game, loop.settings
        self.tile_length = tile_length(game.display.width, game.display.height)
        self.link = Link(FIRST_TILE + MOST_BOARDS * self.tile_length)
        self.outgoing = bytearray(FIRST_TILE + self.tile_length)
        self.part = Part(loop.screen)
        self._warning = LeadWarning(game, self.link)
        self._resting: list[Mode] = []
        # In a row whose edges wrap, it does not matter which board is the first.
        self.joins_itself = loop.settings.get("autorun") and loop.settings.get("edges") != "dead"
        self._wall = b""  # as `join_tiles` takes it, which is a tenth of the size
        if wall:
            self._wall = bytes(wall[:2])
            for index, (left, top, turn) in enumerate(wall[2]):
                self._wall += bytes((left, top) + turn)
                if (left, top, any(turn)) != (index * game.display.width, 0, False):
                    self.joins_itself = False
        loop.sources.append(self.link)

    def react(self, event: "Event") -> bool:
        if not isinstance(event, int) or event > STUCK:
            return False
        if self._number:
            self.part.press(event)
            return True
        return bool(self._joiner and self._joiner.react(event))

    def check(self, command: str) -> None:
        if command not in ("", "help", "status"):
            raise ValueError("this board is in a ring: use number 1's console")

    def tick(self, elapsed_ms: int) -> bool:
        if self._number:
            self._warning.tick(elapsed_ms, self.part, self.part.flags & IS_HIDDEN > 0)
        else:
            self._warning.tick(elapsed_ms, self._game.view, bool(self._game.standby))
        if self._number == 1 and not self._leader:
            self._lead()  # a turn after it began, when nothing holds on to the joiner's code
        elif self._number:
            self._play(elapsed_ms)
        else:
            self._seek(elapsed_ms)
        return False

    def _seek(self, elapsed_ms: int) -> None:
        if not self._joiner:
            make_room()
            from ledlife.game.ring.joining import Joiner

            self._joiner = Joiner(self, self._game)
        message, length = self.link.message, self.link.receive()
        if length and message[0] == PICTURE and self._joiner.number > 1:
            self._begin(self._joiner.number)
            self._read(message, length)
        elif length and self._joiner.read(message, length):
            self._first_press = self._joiner.press
            self._begin(1)
        else:
            self._joiner.tick(elapsed_ms)

    def _play(self, elapsed_ms: int) -> None:
        part, link = self.part, self.link
        self._silent_ms += elapsed_ms
        self._unsent_ms = REPEAT_MS if part.tick(elapsed_ms) else self._unsent_ms + elapsed_ms
        if self._unsent_ms >= REPEAT_MS:
            self._unsent_ms = 0
            if part.request is not None:
                message = self.outgoing
                message[0], message[1] = REQUEST, self._number
                message[2] = part.request_serial
                message[3], message[4] = part.request >> SYMBOL_BITS, part.request & SYMBOL_MASK
                self._read(message, 5)
        # A turn of the loop takes longer now, most of all on number 1, so it lights more rows.
        for rows_left in range(3 if self._leader else 1, -1, -1):
            length = self._number and link.receive()
            if length:
                self._read(link.message, length)
            picture = self._leader and self._leader.picture_due(elapsed_ms)
            if picture:
                self._take_picture(picture, len(picture))
                link.repeat(picture, len(picture) - self.tile_length)
            if rows_left and self._number:
                part.screen.display.scan()
            elapsed_ms = 0
        if self._silent_ms >= ALONE_AFTER_MS:
            self.end()

    def _read(self, message: bytearray, length: int) -> None:
        kind, leader = message[0], self._leader
        if kind == HELLO:
            self.end()
        elif kind == PICTURE:
            self._silent_ms = 0
            boards_left = (message[COUNT] + 1 - self._number) % message[COUNT]
            if length != FIRST_TILE + boards_left * self.tile_length:
                self.end()  # the leads have been changed
            elif not leader:
                self._take_picture(message, length)
        elif kind == REQUEST and not leader:
            self.link.send(message, length)
        elif kind == REQUEST and leader and message[1] <= len(leader.places):
            request = message[3] << SYMBOL_BITS | message[4]
            if leader.obey(message[1], message[2], request):
                make_room()
                from ledlife.game.ring.changes import draw

                draw(self._game, leader.places[message[1] - 1], request)

    def _take_picture(self, message: bytearray, length: int) -> None:
        length -= self.tile_length
        self.link.send(message, length)
        delay_ms = journey_ms(message[COUNT] - self._number, self.tile_length)
        self.part.take(message, length, delay_ms)

    def _begin(self, number: int) -> None:
        was_drawing = self._joiner and self._joiner.was_drawing
        self._number, self._joiner = number, None
        self._silent_ms = self._unsent_ms = 0
        self.part.begin(self._game.view.frame)
        if was_drawing:  # or the next flip would be a tap on B, and sow a soup
            self.part.press(HOLD_CHORD)
        say(f"ring: number {number} of {self.link.message[COUNT]}")

    def _lead(self) -> None:
        game, press = self._game, self._first_press
        # This takes a while, and the others wait for as long as its JOIN keeps coming.
        self.link.repeat(self.outgoing, len(self.outgoing))
        make_room()
        try:
            from ledlife.game.ring.changes import join_tiles

            self._leader = join_tiles(game, self._settings, self._wall, self.link.message)
        except (MemoryError, ValueError):
            say("ring: out of memory")
            self.end()
        self.wake_the_game()
        if press:
            game.player.pause()
            game.player.react(press)

    def rest_the_game(self) -> None:
        """Take the place of the board's own game, but for its console."""
        game = self._game
        self._resting = game.modes[2:]
        game.modes[2:] = []
        game.standby = self

    def wake_the_game(self) -> None:
        game = self._game
        if game.standby is self:
            game.modes[2:] = self._resting
            game.standby = None
        elif game.standby:
            game.standby.end()

    def end(self) -> None:
        """Go on alone, with this board's part of the world."""
        if self._number:
            self._number, self._leader = 0, None
            self.link.repeat(None, 0)
            self.outgoing[0], self.outgoing[1] = HELLO, 0
            self.link.send(self.outgoing, 2)
            self.wake_the_game()
            make_room()
            from ledlife.game.ring.changes import go_alone

            go_alone(self._game, self._settings, self.part)
