"""What a kind of display declares about itself, and how one of them is set up on a board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from ledlife_sim.board.boards import Board, OwnLeds
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import Size
from ledlife_sim.tiles import Corner, Wall

USB_MA, BOARD_MA = 500, 100  # what a USB port gives, and what is left for the board itself
_GAME_BYTES = 8500  # of the free heap, which the game needs to work in
I2C_KEYS, SPI_KEYS = ("scl", "sda"), ("data", "clock", "select")


def _whole(text: str | None) -> int:
    return int(text) if text else 0


@dataclass(frozen=True)
class Setup:
    """The hardware that someone with certain settings would have wired up."""

    board: Board
    model: "Model"
    wall: Wall  # a plain display is one tile, and backpacks side by side are one each
    wiring: str  # of one tile
    order: str
    addresses: tuple[int, ...]  # of the tiles, by their numbers
    pins: tuple[str, ...]  # the display's
    is_built_in: bool
    looks: Mapping[str, str]  # those of the model's that are switched on, with their values
    buttons: Mapping[str, str]  # the pins of "A" and "B", as far as there are any
    faults: Mapping[str, str]  # the settings that cannot work: why not, and what can
    has_tiles: bool = False  # LIFE_TILES is in force
    supply_ma: int | None = None  # LIFE_MILLIAMPS
    speaker: str = ""  # the pin that LIFE_SPEAKER names
    ring: Wall | None = None  # with LIFE_RING: the boards of LIFE_TILES, or else the longest row
    has_ring_tiles: bool = False

    @property
    def size(self) -> Size:
        """The whole wall, with its gaps, before any rotation."""
        return self.wall.size

    @property
    def largest_picture(self) -> Size:
        """The size of the display, or of all that a ring may join it to."""
        return self.ring.size if self.ring else self.size

    @property
    def panel_size(self) -> Size:
        """What LIFE_PANEL describes."""
        return self.wall.tile_size if self.has_tiles else self.size

    @property
    def led_count(self) -> int:
        return self.wall.led_count

    @property
    def allowed_ma(self) -> int:
        """What the display may draw."""
        if self.supply_ma is None:
            return min(USB_MA - BOARD_MA, self.board.supply_ma)
        return max(0, self.supply_ma - BOARD_MA)

    def milliamps(self, light: float) -> float:
        """Return what the display draws while it gives as much light as so many LEDs could."""
        return self.model.lit_ma(self) * light + self.model.idle_ma * self.led_count

    @property
    def table_entries(self) -> int:
        """At most how many colours the firmware works out beforehand, for all stages of a fade."""
        usual_ages = 2 if self.model.is_colour else 1
        ages = 8 if "palette" in self.looks else usual_ages
        shades = max(2 * ages, 2 * _whole(self.looks.get("trail")) + 1)
        fade_ms = _whole(self.looks.get("fade"))
        tables = min(fade_ms // 16, 13) if fade_ms >= 16 and self.led_count >= 256 else 1
        # A table's header is as large as 16 entries, and each shade's own levels are as 12.
        return tables * (2 * shades + 16 if fade_ms else shades) + 12 * shades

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
    wirings: tuple[str, ...] = ()  # the values of LIFE_WIRING
    orders: tuple[str, ...] = ()  # and of LIFE_ORDER, with the default first
    addresses = range(0)  # and of LIFE_ADDRESS
    pin_keys: tuple[str, ...] = ()  # the settings that name its pins
    has_pin_list = False  # LIFE_PINS names them all instead
    chain_start: Corner | None = None  # where tile 1 of a plain grid is; None if it has no tiles
    looks: tuple[str, ...] = ()  # which of palette, trail and fade it can show
    is_colour = False
    colours = 1  # how many LEDs a pixel counts as, unless LIFE_ORDER names more
    advice = ""  # for whoever wires one up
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
            "address": self.addresses, "tiles": self.chain_start, "pins": self.has_pin_list,
        }  # fmt: skip
        return (*(key for key, values in choices.items() if values), *self.pin_keys, *self.looks)

    def fits(self, board: Board) -> bool:
        """Can the board drive it, with no pins named?"""
        return True

    def fits_on_named_pins(self, board: Board) -> bool:
        return self.fits(board)

    def takes_size(self, width: int, height: int) -> bool:
        return False

    def problem_with_wall(self, wall: Wall) -> str:
        """Return why no board could drive so many tiles, or nothing."""
        return ""

    def usual_wiring(self, size: Size) -> str:
        return "".join(self.wirings[:1])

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

    def lit_ma(self, setup: Setup) -> float:
        """Return `led_ma` for this display, if that depends on its size."""
        return self.led_ma
