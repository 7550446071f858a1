"""Chooses the pins of a display and of the buttons, and says why a named pin cannot work."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations

from ledlife_sim.board.boards import Board
from ledlife_sim.board.settings_file import parsed
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.chips.hub75 import ADDRESS_LINES, COLOUR_LINES, CONTROL_LINES, lines_for
from ledlife_sim.chips.model import I2C_KEYS, SPI_KEYS, Model
from ledlife_sim.picture import Size

WING = "FEATHERWING"
_PAD_NAME = re.compile(r"(GP|P|D|A|IO)\d+|S(CL|DA)1?|SCK|MOSI|MISO|RX|TX")  # but not SPEAKER, say
_MOST_LINES = len(COLOUR_LINES + ADDRESS_LINES + CONTROL_LINES)


def ask_for_pins(board: Board, size: Size) -> str:
    wing = "pins=featherwing for the RGB Matrix FeatherWing, or " if board.wing_wires else ""
    return (
        f"the {board.title} has no usual pins for hub75: set {wing}"
        "pins to those for " + " ".join(lines_for(size[1]))
    )


def problem_without_pin_list(board: Board, values: Mapping[str, str]) -> dict[str, str]:
    """Return the faults, if any, of a HUB75 panel on a board that has no usual pins for one."""
    model, faults = DISPLAYS["hub75"], dict[str, str]()
    size = parsed(values, "panel") or model.size
    size = size if model.takes_size(*size) else model.size
    PinPlan(board, model, values, faults).for_hub75(size)
    if "pins" not in values:
        faults["display"] = ask_for_pins(board, size)
    elif faults:
        faults["display"] = faults["pins"]
    return faults


class PinPlan:
    def __init__(
        self, board: Board, model: Model, values: Mapping[str, str], faults: dict[str, str]
    ) -> None:
        """The settings that cannot work are added to `faults`."""
        self._board, self._model, self._values, self._faults = board, model, values, faults

    def for_display(self, usual: Sequence[str]) -> tuple[str, ...]:
        """Return the pins that the settings name one by one, if they all work together."""
        keys = self._model.pin_keys
        chosen: dict[str, str] = {}
        for key, name in zip(keys, usual, strict=False):
            chosen[key] = self.named(key, list(chosen.values())) or name
        named = [key for key in keys if key in self._values]
        if named and not self._faults.keys() & keys and (fault := self._bus_fault(chosen)):
            self._faults |= dict.fromkeys(named, fault)
        if not named or self._faults.keys() & keys:
            return tuple(usual)
        return tuple(chosen.values())

    def for_hub75(self, size: Size) -> tuple[str, ...]:
        """Return the pins of LIFE_PINS that a panel of this size uses, or else the board's."""
        self._faults.pop("pins", None)  # of another size
        if text := parsed(self._values, "pins"):
            try:
                return self._hub75_pins(text, size[1])
            except ValueError as error:
                self._faults["pins"] = str(error)
        return self._model.usual_pins(self._board, size)

    def for_buttons(self, display_pins: Sequence[str]) -> dict[str, str]:
        buttons: dict[str, str] = {}
        for name, usual in zip("AB", (*self._board.buttons, "", ""), strict=False):
            key, taken = "button_" + name.lower(), [*display_pins, *buttons.values()]
            if pin := self.named(key, taken):
                buttons[name] = pin
            elif usual and not self._is_among(usual, taken):
                buttons[name] = usual
            elif usual:
                self._note_lost_button(name, usual)
        return buttons

    def named(self, key: str, taken: Sequence[str]) -> str:
        """Return the pin that a setting names, or nothing if it is unset or cannot work."""
        name = parsed(self._values, key) or ""
        if name and (fault := self._pin_fault(name, taken)):
            self._faults[key] = fault
            return ""
        return name

    def are_same(self, these: Sequence[str], those: Sequence[str]) -> bool:
        find = self._board.find_pin
        return [find(name) or name for name in these] == [find(name) or name for name in those]

    def _hub75_pins(self, text: str, height: int) -> tuple[str, ...]:
        board, lines = self._board, lines_for(height)
        names = board.wing_wires.split() if text == WING else text.replace(",", " ").split()
        if text == WING and not names:
            raise ValueError(f"the {board.name} is no Feather: name the pins for {' '.join(lines)}")
        if text == WING and len(names) < len(lines):
            raise ValueError(f"the FeatherWing has no line E, which a panel {height} high needs")
        if not len(lines) <= len(names) <= _MOST_LINES:
            raise ValueError(
                f"a HUB75 panel {height} high needs {len(lines)} pins, not {len(names)}: "
                f"name those for {' '.join(lines)}"
            )
        used = *names[: len(lines) - 3], *names[-3:]  # spare address lines are left alone
        for place, name in enumerate(used):
            if self._is_among(name, used[:place]):
                raise ValueError(f"{name} is named twice: each HUB75 line needs a pin of its own")
            if fault := self._pin_fault(name, used[:place]):
                raise ValueError(fault)
        self._check_port(names[: len(COLOUR_LINES)], clock=names[-3])
        return used

    def _check_port(self, colours: Sequence[str], clock: str) -> None:
        board = self._board

        def port_of(name: str) -> int | None:
            return board.processor.port_of(board.find_pin(name) or name)

        if strays := [name for name in colours if port_of(name) != port_of(clock)]:
            beside = [name for name in self._free_pins([]) if port_of(name) == port_of(clock)]
            raise ValueError(
                f"the six colours must be on the same port of the processor as the clock, "
                f"{clock}, which rules out {' '.join(strays)}: that port has {' '.join(beside)}"
            )

    def _bus_fault(self, chosen: Mapping[str, str]) -> str:
        board = self._board
        pins = {key: board.find_pin(name) or name for key, name in chosen.items()}
        if len(set(pins.values())) < len(pins):
            return ", ".join(f"{k}={v}" for k, v in chosen.items()) + " use one pin twice"
        if tuple(chosen) == I2C_KEYS:
            clock, data, makes_bus = "scl", "sda", board.processor.makes_i2c
        elif tuple(chosen) == SPI_KEYS:
            clock, data, makes_bus = "clock", "data", board.processor.makes_spi
        else:
            return ""
        if makes_bus(pins[clock], pins[data]):
            return ""
        pairs = permutations(self._free_pins([]), 2)
        valid = [f"{a}+{b}" for a, b in pairs if makes_bus(board.pins[a], board.pins[b])]
        return (
            f"the {board.name} cannot have {clock}={chosen[clock]} with {data}={chosen[data]}: "
            f"for {clock}+{data} use one of " + " ".join(valid)
        )

    def _note_lost_button(self, button: str, pin: str) -> None:
        for key in (*self._model.pin_keys, "button_a"):
            if self._is_among(parsed(self._values, key) or "", [pin]):
                advice = f"use another pin, or set button_{button.lower()} to one"
                self._faults[key] = f"{pin} is button {button}'s pin: {advice}"

    def _pin_fault(self, name: str, taken: Sequence[str]) -> str:
        board = self._board
        if not board.find_pin(name):
            fault = f"the {board.name} has no pin {name}"
        elif self._is_among(name, board.unreachable):
            fault = f"the {board.name}'s {name} is on no connector, whatever its name says"
        elif self._is_among(name, [*taken, *board.screen_wires.split()]):
            fault = f"{name} is in use"
        else:
            return ""
        free = " ".join(self._free_pins(taken))
        return f"{fault}: use " + (f"one of {free}" if board.is_listed else "another pin's name")

    def _free_pins(self, taken: Sequence[str]) -> list[str]:
        """Return one name for each spare pin on a connector."""
        board = self._board
        closed = [*taken, *board.buttons, *board.unreachable]
        first_names: dict[str, str] = {}
        for name, pin in board.pins.items():
            if _PAD_NAME.fullmatch(name):
                first_names.setdefault(pin, name)
        return [name for name in first_names.values() if not self._is_among(name, closed)]

    def _is_among(self, name: str, others: Sequence[str]) -> bool:
        return any(self.are_same([name], [other]) for other in others)
