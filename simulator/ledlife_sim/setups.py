"""Works out from the settings what is wired to a board. A bad value gets the default."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ledlife_sim.board.boards import OTHER, Board
from ledlife_sim.board.settings_file import parsed
from ledlife_sim.chips import DISPLAYS, displays_for
from ledlife_sim.chips.model import Model, Setup
from ledlife_sim.picture import Size, spell_size
from ledlife_sim.pin_plan import PinPlan, problem_without_pin_list
from ledlife_sim.ring_plan import RING_BOARD, in_ring
from ledlife_sim.tiles import Wall, grid_of, read_wall

__all__ = ["set_up", "spell_size"]

_PANEL_KEYS = {"data", "panel", "tiles", "pins", "wiring", "order"}


def set_up(board: Board | None, values: Mapping[str, str]) -> Setup:
    """`values` holds the text of settings, by short name. None is any board that is not listed."""
    board = board or OTHER
    if not parsed(values, "ring"):
        return _Planner(board, values).plan()
    # In a ring, the tiles are boards.
    alone = _Planner(board, {key: values[key] for key in values if key != "tiles"}).plan()
    faults = dict(alone.faults)
    setup = in_ring(alone, values.get("tiles", ""), faults)
    if setup.ring:
        return replace(setup, faults=faults)
    setup = _Planner(board, values).plan()
    return replace(setup, faults={"ring": faults["ring"], **setup.faults})


class _Planner:
    def __init__(self, board: Board, values: Mapping[str, str]) -> None:
        self._board = board
        self._values = values
        self._faults: dict[str, str] = {}
        self._model = self._choose_model()
        if self._faults:  # then these were meant for another display
            self._values = {key: values[key] for key in values.keys() - _PANEL_KEYS}
        self._pins = PinPlan(board, self._model, self._values, self._faults)

    def plan(self) -> Setup:
        board, model = self._board, self._model
        own = model.own_leds(board)
        usual_pins = own.pins.split() if own else model.usual_pins(board, model.size)
        pins = self._pins.for_display(usual_pins)
        if not self._pins.are_same(pins, usual_pins):
            own = None
        addresses = self._addresses()
        setup = Setup(
            board,
            model,
            grid_of(max(1, len(addresses)), 1, own.size if own else model.size),
            "",
            self._choose("order", model.orders, own.order if own else "".join(model.orders[:1])),
            addresses,
            pins,
            is_built_in=bool(own),
            looks={k: str(amount) for k in model.looks if (amount := parsed(self._values, k))},
            buttons={},
            faults=self._faults,
            supply_ma=parsed(self._values, "milliamps"),
        )
        setup = self._with_tiles(self._with_panel(setup))
        wiring = own.wiring if own else model.usual_wiring(setup.wall.tile_size)
        if parsed(self._values, "shake") and board.is_listed and not board.has_accelerometer:
            self._faults["shake"] = f"the {board.name} has no accelerometer that ledlife can read"
        buttons = self._pins.for_buttons(setup.pins)
        return replace(
            setup,
            wiring=self._choose("wiring", model.wirings, wiring),
            buttons=buttons,
            speaker=self._pins.named("speaker", [*setup.pins, *buttons.values()]),
        )

    def _choose_model(self) -> Model:
        board, names = self._board, displays_for(self._board)
        text = self._values.get("display", names[0])
        model = DISPLAYS.get(text.lower())
        if model and model.name in names:
            return model
        if model and model.fits_on_named_pins(board):
            if not (faults := problem_without_pin_list(board, self._values)):
                return model
            self._faults |= faults
        else:
            valid = ", ".join(displays_for(board, on_named_pins=True))
            self._faults["display"] = f"the {board.name} has no {text}: use one of {valid}"
        return DISPLAYS[names[0]]

    def _choose(self, key: str, choices: Sequence[str], usual: str) -> str:
        text = self._values.get(key, "")
        by_spelling = {choice.lower(): choice for choice in choices}
        if text and choices and text.lower() not in by_spelling:
            valid = ", ".join(choices)
            self._faults[key] = f"{self._model.name} has no {key} {text}: use one of {valid}"
        return by_spelling.get(text.lower(), usual)

    def _addresses(self) -> tuple[int, ...]:
        valid = self._model.addresses
        addresses = tuple(parsed(self._values, "address") or ())
        return addresses if addresses and {*addresses} <= {*valid} else tuple(valid[:1])

    def _with_panel(self, usual: Setup) -> Setup:
        text, model = self._values.get("panel", ""), self._model
        size: Size = parsed(self._values, "panel") or (0, 0)
        # Backpacks have a fixed size: of one, if they are tiles, or else of the whole row.
        usual_size = usual.wall.tile_size if "tiles" in self._values else usual.size
        if text and size != usual_size:
            if all(size) and model.takes_size(*size):
                setup = self._resized(usual, size)
                if self._has_memory_for(setup):
                    return setup
                self._faults["panel"] = self._too_large(setup)
            else:
                advice = model.size_rule or spell_size(usual_size)
                self._faults["panel"] = f"{model.name} cannot be {text}: use {advice}"
        return self._resized(usual, usual.wall.tile_size) if model.has_pin_list else usual

    def _resized(self, setup: Setup, size: Size) -> Setup:
        pins = self._pins.for_hub75(size) if self._model.has_pin_list else setup.pins
        return replace(setup, wall=Wall(size), pins=pins)

    def _too_large(self, setup: Setup) -> str:
        sizes = [s for s in self._model.sizes if self._has_memory_for(replace(setup, wall=Wall(s)))]
        return (
            f"the {self._board.name} has too little memory for {spell_size(setup.size)} "
            f"{self._model.name}: use a smaller size, such as " + ", ".join(map(spell_size, sizes))
        )

    def _with_tiles(self, setup: Setup) -> Setup:
        if not (text := self._values.get("tiles")):
            return setup
        try:
            return self._tiled(setup, text)
        except ValueError as error:
            self._faults["tiles"] = f"the tiles {text!r} make no wall, since {error}"
            return setup

    def _tiled(self, one: Setup, text: str) -> Setup:
        board, model = self._board, self._model
        if one.is_built_in or not model.chain_start:
            leds = f"the {board.name}'s own LEDs" if one.is_built_in else f"a {model.title}"
            advice = ", except as a ring: set ring=1" if board.name == RING_BOARD else ""
            raise ValueError(f"{leds} cannot be chained to others{advice}")
        wall = read_wall(text, one.wall.tile_size, model.chain_start)
        count, setup = len(wall.tiles), replace(one, wall=wall, has_tiles=True)
        if one.addresses and count != len(one.addresses):
            raise ValueError(self._too_few_or_many(count, len(one.addresses)))
        if problem := model.problem_with_wall(wall):
            raise ValueError(problem)
        if not self._has_memory_for(setup):
            fewer = (
                replace(one, wall=replace(wall, tiles=wall.tiles[:n])) for n in range(1, count)
            )
            most = max((len(s.wall.tiles) for s in fewer if self._has_memory_for(s)), default=1)
            raise ValueError(
                f"the {board.name} has too little memory for {count} of "
                f"{spell_size(wall.tile_size)}: use up to {most}"
            )
        return setup

    def _too_few_or_many(self, tiles: int, addresses: int) -> str:
        valid = self._model.addresses
        if tiles > len(valid):
            return f"backpacks have only {len(valid)} addresses between them"
        example = ",".join(map(hex, valid[:tiles]))
        return (
            f"they are {tiles}, and LIFE_ADDRESS lists {addresses}: "
            f"give each tile's address in order, such as address={example}"
        )

    def _has_memory_for(self, setup: Setup) -> bool:
        return setup.has_room_for(self._model.held_bytes(setup))
