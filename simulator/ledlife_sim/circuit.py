"""A board with its buttons and its display wired up as the settings describe."""

import random
from collections.abc import Mapping

from ledlife_sim.board.boards import Board
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.pins import Button
from ledlife_sim.board.screen import Screen
from ledlife_sim.board.wires import Wires
from ledlife_sim.setups import set_up


class _InnerChip:
    """A chip on the board that has a backpack's address and lights nothing."""

    is_powered = True

    def write(self, data: bytes) -> None:
        pass

    def read(self, count: int) -> bytes:
        return bytes(count)


class Circuit(Wires):
    def __init__(
        self, board: Board, clock: Clock, values: Mapping[str, str], bounce_ms: float
    ) -> None:
        super().__init__(board, clock)
        for address in board.inner_chips:
            self.bus(self.pins["SCL"], self.pins["SDA"]).chips[address] = _InnerChip()
        self.screen = Screen(clock, [self.pins[name] for name in board.screen_wires.split()])
        self.setup = set_up(board, values)
        self.display_name = self.setup.model.name
        self.panel = self.setup.model.build(self.setup, self)
        chance = random.Random(0)  # so that a run repeats
        self.buttons = {name: Button(clock, bounce_ms, chance) for name in "AB"}
        for name, pin in self.setup.buttons.items():
            self.pin(pin).button = self.buttons[name]

    @property
    def display_heap(self) -> int:
        """The bytes of `Board.free_heap` that the display has taken by now."""
        return self.setup.model.driver_bytes(self.setup) + self.panel.heap_held

    def release_pins(self) -> None:
        """What CircuitPython does when a program ends."""
        for pin in self.processor_pins.values():
            if not pin.outlives_program:
                pin.release()
        self.screen.reset()
