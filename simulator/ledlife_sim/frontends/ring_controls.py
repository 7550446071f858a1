"""Works a ring for a person: each board's buttons and lead, and one console at a time."""

from dataclasses import dataclass

from ledlife_sim.frontends.controls import Controls
from ledlife_sim.frontends.link import Describer
from ledlife_sim.machine import Machine
from ledlife_sim.picture import Picture
from ledlife_sim.ring import Ring
from ledlife_sim.ring_board import RingBoard, ring_of

_JOURNEY_MS = 200  # by then a new picture has gone round the longest ring


@dataclass(frozen=True)
class BoardState:
    board: int  # counted along the leads
    role: str  # such as "number 2", "alone" or "off"
    is_on: bool
    is_joined: bool  # the lead that leaves it
    is_chosen: bool


class RingControls(Controls):
    """A button is named as in a script, such as "2:A". A plain "A" is the chosen board's.

    The console is number 1's while the ring is joined, and otherwise the chosen board's.
    """

    def __init__(self, ring: Ring, slice_ms: int = 20, describe: Describer = str) -> None:
        self.ring = ring
        self.chosen = 1
        super().__init__(ring.board(1), slice_ms, describe)
        self.wall = ring.wall

    @property
    def is_one_world(self) -> bool:
        return all(board.number for board in self.ring.boards)

    def states(self) -> list[BoardState]:
        return states_of(self.ring, self.chosen)

    def choose(self, board: int) -> None:
        """Give a board the keys. After the last comes the first."""
        self._settle()
        self.chosen = (board - 1) % len(self.ring.boards) + 1
        self.read()

    def toggle_lead(self, board: int) -> None:
        self._settle()
        (self.ring.cut if self.ring.is_joined(board) else self.ring.join)(board)

    def toggle_power(self, board: int) -> None:
        self._settle()
        (self.ring.switch_off if self.ring.board(board).is_on else self.ring.switch_on)(board)

    def reset(self, board: int) -> None:
        self._settle()
        self.ring.reset(board)

    def toggle_plug(self) -> None:
        for board in self.ring.boards:
            (board.unplug if self.plugged else board.plug)()
        self.plugged = not self.plugged

    def shake(self) -> None:
        self.ring.board(self.chosen).begin_shake()

    def write_file(self, path: str, content: bytes) -> None:
        for board in self.ring.boards:
            board.write_file(path, content)

    def read(self) -> None:
        boards = self.ring.boards
        for number, board in enumerate(boards, 1):
            if board is not self._machine:
                self.note(*(f"{number}: {line.text}" for line in board.read_serial()))
        super().read()
        console = self._leader() or self.ring.board(self.chosen)
        if console is not self._machine and not self._unanswered:
            self._machine, self._next_poll_ms = console, console.ms

    def _leader(self) -> RingBoard | None:
        return next((board for board in self.ring.boards if board.number == 1), None)

    def _glance(self) -> Picture:
        return self.ring.glance()

    def _look(self) -> Picture:
        if self._leader():
            self.ring.wait(_JOURNEY_MS)
        return self.ring.look()

    def _flip(self, x: int, y: int) -> None:
        if self._leader():
            super()._flip(x, y)
        elif led := self.wall.led_at(x, y):
            tile, *place = led
            self.choose(self.ring.first + tile.number - 1)
            super()._flip(*place)

    def _names_of(self, buttons: str) -> frozenset[str]:
        board, _, letters = buttons.rpartition(":")
        return frozenset(f"{board or self.chosen}:{letter}" for letter in letters)

    def _set_button(self, name: str, is_down: bool) -> None:
        board, _, letter = name.partition(":")
        (self.ring.down if is_down else self.ring.up)(letter, int(board))


def controls_for(machine: Machine, slice_ms: int = 20, describe: Describer = str) -> Controls:
    ring = ring_of(machine)
    return RingControls(ring, slice_ms, describe) if ring else Controls(machine, slice_ms, describe)


def states_of(ring: Ring, chosen: int = 0) -> list[BoardState]:
    return [
        BoardState(number, _role(board), board.is_on, ring.is_joined(number), number == chosen)
        for number, board in enumerate(ring.boards, 1)
    ]


def _role(board: RingBoard) -> str:
    return "off" if not board.is_on else f"number {board.number}" if board.number else "alone"
