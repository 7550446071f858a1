"""What a kind of display declares about itself, and how one of them is set up on a board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from ledlife.system.numbers import parse_number
from ledlife_sim.board.boards import Board, OwnLeds
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import Picture, Size

_GAME_BYTES = 8500  # of the free heap, which the game needs to work in
I2C_KEYS, SPI_KEYS = ("scl", "sda"), ("data", "clock", "select")


def _whole(text: str | None) -> int:
    return parse_number(text, 0, 1000) if text else 0


@dataclass(frozen=True)
class Setup:
    """The hardware that someone with certain settings would have wired up."""

    board: Board
    model: "Model"
    size: Size  # upright, all modules together
    wiring: str
    order: str
    addresses: tuple[int, ...]  # from left to right
    pins: tuple[str, ...]  # the display's
    is_built_in: bool
    looks: Mapping[str, str]  # those of the model's that are switched on, with their values
    buttons: Mapping[str, str]  # the pins of "A" and "B", as far as there are any
    faults: Mapping[str, str]  # the settings that cannot work: why not, and what can

    @property
    def led_count(self) -> int:
        return self.size[0] * self.size[1]

    @property
    def table_entries(self) -> int:
        """At most how many colours the firmware works out beforehand, for all stages of a fade."""
        usual_ages = 2 if self.model.is_colour else 1
        ages = 8 if "palette" in self.looks else usual_ages
        shades = max(2 * ages, 2 * _whole(self.looks.get("trail")) + 1)
        stages = min(ceil(_whole(self.looks.get("fade")) / 25), 24)
        return stages * (2 * shades + 16) if stages > 1 else shades  # a table's header is 16

    def has_room_for(self, held_bytes: int) -> bool:
        """Can CircuitPython take so much heap for the display, and leave enough for the game?"""
        board = self.board
        spare = board.free_heap - _GAME_BYTES - self.model.driver_bytes(self)
        return not board.free_heap or held_bytes <= (board.largest_block or spare)


class Model(ABC):
    """One value of LIFE_DISPLAY."""

    name: str
    title: str
    size: Size  # unless LIFE_PANEL or the board says otherwise
    sizes: tuple[Size, ...] = ()  # common values of LIFE_PANEL; none if its size is fixed
    size_rule = ""  # `takes_size`, in words
    wirings: tuple[str, ...] = ()  # the values of LIFE_WIRING, with the default first
    orders: tuple[str, ...] = ()  # and of LIFE_ORDER
    addresses = range(0)  # and of LIFE_ADDRESS
    pin_keys: tuple[str, ...] = ()  # the settings that name its pins
    looks: tuple[str, ...] = ()  # which of palette, trail and fade it can show
    is_colour = False
    led_ma: float  # what an LED of one colour draws at full power, averaged over its scan
    idle_ma = 0.0  # what each pixel draws when it is dark

    @abstractmethod
    def build(self, setup: Setup, wires: Wires) -> Panel:
        """Wire one up."""

    @property
    def settings(self) -> tuple[str, ...]:
        """The settings that it uses, of those that are not common to all displays."""
        choices = {
            "panel": self.sizes, "wiring": self.wirings, "order": self.orders,
            "address": self.addresses,
        }  # fmt: skip
        return (*(key for key, values in choices.items() if values), *self.pin_keys, *self.looks)

    def fits(self, board: Board) -> bool:
        return True

    def takes_size(self, width: int, height: int) -> bool:
        return False

    def own_leds(self, board: Board) -> OwnLeds | None:
        """Return the board's own LEDs, if they are of this kind."""
        return board.leds if board.display == self.name else None

    def usual_pins(self, board: Board, size: Size) -> tuple[str, ...]:
        """Return where one is plugged in, with the pins of `pin_keys` first."""
        names = (*board.backpack_wires, *board.spi_wires)
        usual = dict(zip(I2C_KEYS + SPI_KEYS, names, strict=True))
        return tuple(usual[key] for key in self.pin_keys)

    def driver_bytes(self, setup: Setup) -> int:
        """Return the heap that its driver keeps, over that for a micro:bit's plain LEDs."""
        return 0

    def held_bytes(self, setup: Setup) -> int:
        """Return the heap that CircuitPython itself needs to drive it."""
        return 0

    def milliamps(self, picture: Picture) -> float:
        return self.led_ma * picture.light + self.idle_ma * picture.width * picture.height
