"""Works out from the settings what is wired to a board. A bad value gets the default."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from ledlife_sim.board import processors
from ledlife_sim.board.boards import Board
from ledlife_sim.board.settings_file import parsed
from ledlife_sim.chips import DISPLAYS, displays_for
from ledlife_sim.chips.model import I2C_KEYS, SPI_KEYS, Model, Setup
from ledlife_sim.picture import Size

_PANEL_KEYS = {"data", "panel", "wiring", "order"}
_PAD_NAME = re.compile(r"(GP|P|D|A|IO)\d+|S(CL|DA)1?|SCK|MOSI|MISO|RX|TX")  # but not SPEAKER, say
_OTHER_BOARD = Board("board", "", "", "ht16k33-8x8", processors.Processor(), {}, 0)


def set_up(board: Board | None, values: Mapping[str, str]) -> Setup:
    """`values` holds the text of settings, by short name. None is any board that is not listed."""
    return _Planner(board or _OTHER_BOARD, values).plan()


def spell_size(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


class _Planner:
    def __init__(self, board: Board, values: Mapping[str, str]) -> None:
        self._board = board
        self._values = values
        self._faults: dict[str, str] = {}
        names = displays_for(board)
        self._model: Model = DISPLAYS[self._choose("display", names, names[0], f"the {board.name}")]
        if self._faults:  # then these were meant for another display
            self._values = {key: values[key] for key in values.keys() - _PANEL_KEYS}

    def plan(self) -> Setup:
        board, model = self._board, self._model
        own = model.own_leds(board)
        usual_pins = own.pins.split() if own else model.usual_pins(board, model.size)
        pins = self._display_pins(usual_pins)
        if not self._same_pins(pins, usual_pins):
            own = None
        addresses = self._addresses()
        width, height = own.size if own else model.size
        wiring = own.wiring if own else "".join(model.wirings[:1])
        order = own.order if own else "".join(model.orders[:1])
        setup = Setup(
            board,
            model,
            (width * max(1, len(addresses)), height),
            self._choose("wiring", model.wirings, wiring, model.name),
            self._choose("order", model.orders, order, model.name),
            addresses,
            pins,
            is_built_in=bool(own),
            looks={k: str(amount) for k in model.looks if (amount := parsed(self._values, k))},
            buttons={},
            faults=self._faults,
        )
        size = self._size(setup)
        if not (own or model.pin_keys):  # then a larger panel may need more pins
            pins = model.usual_pins(board, size)
        return replace(setup, size=size, pins=pins, buttons=self._buttons(pins))

    def _choose(self, key: str, choices: Sequence[str], usual: str, owner: str) -> str:
        text = self._values.get(key, "")
        by_spelling = {choice.lower(): choice for choice in choices}
        if text and choices and text.lower() not in by_spelling:
            kind = "" if key == "display" else key + " "
            self._faults[key] = f"{owner} has no {kind}{text}: use one of " + ", ".join(choices)
        return by_spelling.get(text.lower(), usual)

    def _addresses(self) -> tuple[int, ...]:
        valid = self._model.addresses
        addresses = tuple(parsed(self._values, "address") or ())
        return addresses if addresses and {*addresses} <= {*valid} else tuple(valid[:1])

    def _size(self, usual: Setup) -> Size:
        text, model = self._values.get("panel", ""), self._model
        size: Size = parsed(self._values, "panel") or (0, 0)
        if not text or size == usual.size:
            return usual.size
        if not (all(size) and model.takes_size(*size)):
            advice = model.size_rule or spell_size(usual.size)
            self._faults["panel"] = f"{model.name} cannot be {text}: use {advice}"
        elif not self._has_memory_for(replace(usual, size=size)):
            fitting = [s for s in model.sizes if self._has_memory_for(replace(usual, size=s))]
            self._faults["panel"] = (
                f"the {self._board.name} has too little memory for {text} {model.name}: "
                "use a smaller size, such as " + ", ".join(map(spell_size, fitting))
            )
        return usual.size if "panel" in self._faults else size

    def _has_memory_for(self, setup: Setup) -> bool:
        return setup.has_room_for(self._model.held_bytes(setup))

    def _display_pins(self, usual: Sequence[str]) -> tuple[str, ...]:
        """Return the pins that the settings name, if they all work together."""
        keys = self._model.pin_keys
        chosen: dict[str, str] = {}
        for key, name in zip(keys, usual, strict=False):
            chosen[key] = self._pin(key, list(chosen.values())) or name
        named = [key for key in keys if key in self._values]
        if named and not self._faults.keys() & keys and (fault := self._bus_fault(chosen)):
            self._faults |= dict.fromkeys(named, fault)
        if not named or self._faults.keys() & keys:
            return tuple(usual)
        return tuple(chosen.values())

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

    def _buttons(self, display_pins: Sequence[str]) -> dict[str, str]:
        buttons: dict[str, str] = {}
        for name, usual in zip("AB", (*self._board.buttons, "", ""), strict=False):
            key, taken = "button_" + name.lower(), [*display_pins, *buttons.values()]
            if pin := self._pin(key, taken):
                buttons[name] = pin
            elif usual and not self._is_among(usual, taken):
                buttons[name] = usual
            elif usual:
                self._note_lost_button(name, usual)
        return buttons

    def _note_lost_button(self, button: str, pin: str) -> None:
        for key in (*self._model.pin_keys, "button_a"):
            if self._is_among(self._named_pin(key), [pin]):
                advice = f"use another pin, or set button_{button.lower()} to one"
                self._faults[key] = f"{pin} is button {button}'s pin: {advice}"

    def _pin(self, key: str, taken: Sequence[str]) -> str:
        """Return the pin that a setting names, or nothing if it is unset or cannot work."""
        board, name = self._board, self._named_pin(key)
        if not name or not board.pins:
            return name
        if not board.find_pin(name):
            fault = f"the {board.name} has no pin {name}"
        elif self._is_among(name, board.unreachable):
            fault = f"the {board.name}'s {name} is on no connector, whatever its name says"
        elif self._is_among(name, [*taken, *board.screen_wires.split()]):
            fault = f"{name} is in use"
        else:
            return name
        self._faults[key] = f"{fault}: use one of " + " ".join(self._free_pins(taken))
        return ""

    def _named_pin(self, key: str) -> str:
        return parsed(self._values, key) or ""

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
        return any(self._same_pins([name], [other]) for other in others)

    def _same_pins(self, these: Sequence[str], those: Sequence[str]) -> bool:
        find = self._board.find_pin
        return [find(name) or name for name in these] == [find(name) or name for name in those]
