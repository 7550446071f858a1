"""A board with its buttons and its display wired up as the settings describe."""

import random
from collections.abc import Mapping

from ledlife_sim.boards import Board, Wires, attached_display, backpack_addresses, panel_size
from ledlife_sim.chips import Panel
from ledlife_sim.chips.ht16k33 import Backpacks
from ledlife_sim.chips.is31fl3731 import Is31fl3731
from ledlife_sim.chips.neopixel import NeoPixels
from ledlife_sim.chips.scanned import ScannedMatrix
from ledlife_sim.clock import Clock
from ledlife_sim.i2c import Bus, Chip
from ledlife_sim.pins import Button, Pin


class _InterfaceChip:
    """The micro:bit's USB chip, which has a backpack's address and lights nothing."""

    is_powered = True

    def write(self, data: bytes) -> None:
        pass

    def read(self, count: int) -> bytes:
        return bytes(count)


class Circuit:
    def __init__(
        self, board: Board, clock: Clock, values: Mapping[str, str], bounce_ms: float
    ) -> None:
        self.board = board
        self.clock = clock
        self.processor_pins = {
            name: Pin(name, clock) for name in (*board.processor_pins, *board.pins.values())
        }
        self.pins = {name: self.processor_pins[pin] for name, pin in board.pins.items()}
        for name in board.pulled_up:
            self.pins[name].is_pulled_up = True
        self._values = values
        self._buses: dict[tuple[Pin, Pin], Bus] = {}
        self._display_pins: list[Pin] = []
        if board.board_id == "microbit_v2":
            self._attach(("SCL", "SDA"), {0x70: _InterfaceChip(), 0x72: _InterfaceChip()})
        self.display_name = attached_display(board, values)
        self.panel = self._wire_display()
        chance = random.Random(0)  # so that a run repeats
        self.buttons = {name: Button(clock, bounce_ms, chance) for name in "AB"}
        for (name, button), usual in zip(self.buttons.items(), board.buttons, strict=True):
            pin = self._chosen_pin("button_" + name.lower(), usual)
            if pin.button or pin in self._display_pins:
                pin = self.pins[usual]
            pin.button = pin.button or button

    def bus(self, scl: Pin, sda: Pin) -> Bus:
        """Return the wires on two pins, if the processor can make a bus of them."""
        if self.board.i2c_pins == "rp2040":  # pins take turns: SDA0, SCL0, SDA1, SCL1, SDA0...
            clock, data = (int(pin.name.removeprefix("GPIO")) % 4 for pin in (scl, sda))
            is_valid = (data, clock) in ((0, 1), (2, 3))
        elif self.board.i2c_pins == "fixed":
            is_valid = (scl, sda) == (self.pins["SCL"], self.pins["SDA"])
        else:
            is_valid = scl is not sda
        if not is_valid:
            raise ValueError("Invalid pins")
        return self._buses.setdefault((scl, sda), Bus(scl, sda))

    def release_pins(self) -> None:
        for pin in self.processor_pins.values():
            pin.release()

    def _chosen_pin(self, key: str, usual: str) -> Pin:
        name = self._values.get(key, "").upper().split(".")[-1]
        return self.pins.get(name) or self.processor_pins.get(name) or self.pins[usual]

    def _attach(self, wires: Wires, chips: Mapping[int, Chip]) -> None:
        self.bus(self.pins[wires[0]], self.pins[wires[1]]).chips.update(chips)
        self._display_pins += [self.pins[name] for name in wires]

    def _wire_display(self) -> Panel:
        size = panel_size(self.board, self._values)
        if self.display_name == "scanned":
            rows = [self.pins[f"ROW{number}"] for number in range(1, 6)]
            columns = [self.pins[f"COL{number}"] for number in range(1, 6)]
            self._display_pins += rows + columns
            return ScannedMatrix(self.clock, rows, columns)
        if self.display_name == "neopixel":
            self._display_pins.append(self.pins["NEOPIXEL"])
            return NeoPixels(self.clock, size)
        if self.display_name == "hub75":
            self._display_pins += [pin for name, pin in self.pins.items() if name[:4] == "MTX_"]
            return Panel(self.clock, size)  # `displayio` says what it shows
        if self.display_name == "is31fl3731" and self.board.matrix_wires:
            matrix = Is31fl3731(self.clock, size)
            self._attach(self.board.matrix_wires, {0x74: matrix})
            return matrix
        return self._wire_backpacks(size)

    def _wire_backpacks(self, size: tuple[int, int]) -> Backpacks:
        addresses = backpack_addresses(self._values)
        backpacks = Backpacks(self.clock, size, self.display_name, len(addresses))
        scl, sda = self.board.backpack_wires
        try:
            bus = self.bus(self._chosen_pin("scl", scl), self._chosen_pin("sda", sda))
        except ValueError:
            bus = self.bus(self.pins[scl], self.pins[sda])
        bus.chips.update(zip(addresses, backpacks.chips, strict=True))
        self._display_pins += [bus.scl, bus.sda]
        return backpacks
