"""How to wire a setup on a real board: each wire as data, to be drawn, and all of it in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ledlife_sim.board.boards import Board
from ledlife_sim.board.pads import (
    FIVE_VOLTS,
    GROUND,
    HUB75_SOCKET,
    THREE_VOLTS,
    Pad,
    pad_for,
    pads_of,
    supply_near,
)
from ledlife_sim.chips.hub75 import lines_for
from ledlife_sim.chips.model import I2C_KEYS, Setup
from ledlife_sim.picture import spell_size

DISPLAY = "display"
_TERMINALS = {"scl": "SCL", "sda": "SDA", "data": "DIN", "clock": "CLK", "select": "CS"}
_OWN_BUTTONS = "BUTTON", "BTN", "BOOT", "SW_A", "USER_SW"  # how their pins' names begin
_USB_C_MA = 3000  # the most that a HUB75 board can pass on from its USB socket
_OWN_SUPPLY = "a {} V supply of its own, whose ground goes to GND too"
_WITHOUT_BUTTONS = (
    "To run without buttons, add --set autorun=1 and control the game with `ledlife console`."
)


@dataclass(frozen=True)
class Wire:
    part: str  # "display", "button A", "button B" or "speaker"
    terminal: str  # as it is marked on the part
    role: Literal["power", "ground", "signal"]
    pad: Pad | None  # None for a supply of the display's own


@dataclass(frozen=True)
class Hookup:
    title: str  # of the display
    wires: tuple[Wire, ...]
    plugs_in: str  # how, if the display needs no loose wires
    assumed: tuple[str, ...]  # what the settings take the display to be
    notes: tuple[str, ...]
    volts: float = 5  # that the display takes
    ring: tuple[tuple[str, list[str]], ...] = ()  # how to join it to other boards, as sections

    @property
    def buttons_to_wire(self) -> tuple[str, ...]:
        return tuple(name for name in "AB" if self.wires_of("button " + name))

    def wires_of(self, part: str) -> list[Wire]:
        return [wire for wire in self.wires if wire.part == part]

    def sections(self) -> list[tuple[str, list[str]]]:
        """Return it in words: sentences, each with the points that follow it."""
        sections: list[tuple[str, list[str]]] = []
        if self.plugs_in:
            sections.append((f"With the power off, {self.plugs_in}", []))
        elif wires := self.wires_of(DISPLAY):
            own_supply = _OWN_SUPPLY.format(self.volts)
            points = [f"{wire.terminal} to {wire.pad or own_supply}" for wire in wires]
            sections.append((f"With the power off, wire the {self.title} to the board:", points))
        if self.assumed:
            sections.append(("The settings assume:", [*self.assumed]))
        sections += [(note, []) for note in self.notes]
        if self.wires_of("speaker"):
            sections.append((f"Wire the piezo {self._between('speaker')}.", []))
        if self.buttons_to_wire:
            points = [self._between("button " + name) for name in self.buttons_to_wire]
            sections.append(("Wire the push buttons, with no resistor:", points))
        return [*sections, *self.ring]

    def lines(self, runs_by_itself: bool = False) -> list[str]:
        """Return it for a terminal."""
        lines = []
        for sentence, points in self.sections():
            lines += [sentence, *("  " + point for point in points)]
        return [*lines, _WITHOUT_BUTTONS] if self.buttons_to_wire and not runs_by_itself else lines

    def _between(self, part: str) -> str:
        signal, ground = self.wires_of(part)
        return f"{part} between {signal.pad} and {ground.pad}"


def hookup(setup: Setup) -> Hookup:
    board = setup.board
    wires = [] if setup.is_built_in else _display_wires(setup)
    for name, pin in setup.buttons.items():
        if not _is_named(board, pin, _OWN_BUTTONS):
            wires += _to_ground(board, "button " + name, pin)
    if setup.speaker and not _is_named(board, setup.speaker, ("SPEAKER", "BUZZER")):
        wires += _to_ground(board, "speaker", setup.speaker)
    if setup.is_built_in:
        return Hookup(setup.model.title, tuple(wires), "", (), (), ring=_ring(setup))
    title = f"{setup.model.title} ({spell_size(setup.size)} LEDs)"
    plugs_in = _plugs_in(setup, title, wires)
    notes = _notes(setup, wires[0])
    return Hookup(
        title, tuple(wires), plugs_in, _assumed(setup), notes, _volts(setup), _ring(setup)
    )


def _ring(setup: Setup) -> tuple[tuple[str, list[str]], ...]:
    if not setup.ring:
        return ()
    count = len(setup.ring.tiles)
    if setup.has_ring_tiles:
        places = f'The {count} boards stand as "{setup.ring.text}", seen from the front.'
    else:
        places = f"Up to {count} boards stand in a row, from left to right along the leads."
    leads = [
        "pad 1 of each board to pad 2 of the next, and the last board's to the first's",
        "all the GND pads to each other",
        "never the 3V pads: each board has its own power",
    ]
    return (
        ("Put the same files on every board. Power every board before joining the leads:", leads),
        (f"{places} Press A on any, which becomes number 1.", []),
    )


def _is_named(board: Board, pin: str, beginnings: tuple[str, ...]) -> bool:
    names = [name for name, other in board.pins.items() if other == board.find_pin(pin)]
    return any(name.startswith(beginnings) for name in (pin, *names))


def _to_ground(board: Board, part: str, pin: str) -> list[Wire]:
    pad = pad_for(board, pin)
    ground = supply_near(board, GROUND, pad)
    return [Wire(part, "one leg", "signal", pad), Wire(part, "other leg", "ground", ground)]


def _display_wires(setup: Setup) -> list[Wire]:
    board, model = setup.board, setup.model
    pads = [pad_for(board, pin) for pin in setup.pins]
    if model.has_pin_list:
        terminals, power = lines_for(setup.wall.tile_size[1]), "the power lead"
        is_from_board = _is_in_socket(pads) and (setup.supply_ma or 0) <= _USB_C_MA
    else:
        terminals = tuple(_TERMINALS.get(key, key.upper()) for key in model.pin_keys)
        power = "5V" if model.is_colour else "VCC"
        is_from_board = setup.allowed_ma <= replace(setup, supply_ma=None).allowed_ma
    supply = supply_near(board, FIVE_VOLTS if _volts(setup) == 5 else THREE_VOLTS, pads[0])
    return [
        Wire(DISPLAY, power, "power", supply if is_from_board else None),
        Wire(DISPLAY, "GND", "ground", supply_near(board, GROUND, pads[0])),
        *(Wire(DISPLAY, name, "signal", pad) for name, pad in zip(terminals, pads, strict=True)),
    ]


def _volts(setup: Setup) -> float:
    """An I2C display's resistors pull the bus up to its supply, which must suit the board."""
    return 3.3 if setup.model.pin_keys == I2C_KEYS else 5


def _is_in_socket(pads: Sequence[Pad]) -> bool:
    return all(pad.row == HUB75_SOCKET for pad in pads)


def _plugs_in(setup: Setup, title: str, wires: Sequence[Wire]) -> str:
    board, model = setup.board, setup.model
    usual_pins = model.usual_pins(board, setup.wall.tile_size)
    is_usual = [*map(board.find_pin, setup.pins)] == [*map(board.find_pin, usual_pins)]
    if model.name == "scrollbit" and is_usual and any(p.row == "edge" for p in pads_of(board)):
        return f"slot the board into the {title}."
    if model.name == "ht16k33-wing" and is_usual and board.name.startswith("feather"):
        return f"plug the {title} onto the board, whose 3V, GND, SCL and SDA it uses."
    if board.display == model.name == "hub75" and is_usual:
        terminals = "the board's screw terminals: red to 5V, and black to GND"
        return (
            f"plug the board into the input socket of the {title}. "
            f"Join the power lead to {terminals if wires[0].pad else _OWN_SUPPLY.format(5)}."
        )
    wing = board.wing_wires.split()
    if model.has_pin_list and [*setup.pins] == wing[: len(setup.pins) - 3] + wing[-3:]:
        return (
            f"plug the board onto the RGB Matrix FeatherWing, and that into the input socket of "
            f"the {title}. Join the power lead to the wing's terminals, and a 5 V supply to its "
            "jack."
        )
    return ""


def _assumed(setup: Setup) -> tuple[str, ...]:
    model, wall = setup.model, setup.wall
    facts = []
    if setup.has_tiles:
        facts.append(f'LIFE_TILES = "{wall.text}", seen from the front, with 1 nearest the board')
    if model.sizes:
        each = " for each tile" if setup.has_tiles else ""
        facts.append(f'LIFE_PANEL = "{spell_size(wall.tile_size)}"{each}')
    if model.wirings:
        start = "the first LED at the top left" if model.is_colour else "DIN on the right"
        facts.append(f'LIFE_WIRING = "{setup.wiring}", with {start}')
    if model.orders:
        facts.append(f'LIFE_ORDER = "{setup.order}"')
    if setup.addresses:
        facts.append(f'LIFE_ADDRESS = "{", ".join(map(hex, setup.addresses))}"')
    return tuple(facts)


def _notes(setup: Setup, power: Wire) -> tuple[str, ...]:
    model, notes = setup.model, []
    if len(setup.wall.tiles) > 1 and setup.addresses:
        notes.append("All the backpacks share those wires, and each has its own address.")
    elif len(setup.wall.tiles) > 1:
        notes.append(
            "The signals go to tile 1. Join each tile's output to the input of the next, "
            "and give every tile power and ground."
        )
    if power.pad is None and setup.supply_ma is None:
        notes.append("Say what that supply gives, such as --set milliamps=2000 for 2 A.")
    if model.advice:
        notes.append(model.advice)
    if model.has_pin_list and setup.wall.tile_size[1] == 64:
        notes.append("Line E is on pin 8 or pin 16 of a panel's socket: see its maker's guide.")
    if len(setup.buttons) < len(setup.board.buttons):
        notes.append(
            "The display has a button's usual pin: name others in LIFE_BUTTON_A and LIFE_BUTTON_B."
        )
    return tuple(notes)
