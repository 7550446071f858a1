"""Works out what the test picture would look like on each display that the user might have.

The simulator runs the firmware with the board's settings, on a display that is wired otherwise.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from ledlife_sim import Machine
from ledlife_sim.board.boards import Board
from ledlife_sim.board.settings_file import parsed
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.chips.model import Setup
from ledlife_sim.setups import set_up
from ledlife_tools.flashing.display_change import DISPLAY_KEYS
from ledlife_tools.setting_up.views import ROTATIONS, View, mounted, recoloured, view_of

_UPRIGHT = {"rotation": "0", "mirror": "0"}
_THE_GAME = {"code.py": "from ledlife.main import play\nplay()"}  # whatever a clone's has become


@dataclass(frozen=True)
class Guess:
    view: View
    settings: Mapping[str, str]  # that suit such a display; an empty text removes one


def guesses_for(board: Board, values: Mapping[str, str]) -> list[Guess]:
    """Return a guess for each way that one panel can be, with the plainest settings first."""
    setup = set_up(board, values)
    upright = []
    for kind, orders in product(_kinds(setup), _orders_by_length(setup)):
        first = {"order": orders[0]} if orders else {}
        view = _test_picture(board, values, {**kind, **first, **_UPRIGHT})
        upright += [
            Guess(recoloured(view, orders[0], order), {**kind, "order": order}) for order in orders
        ] or [Guess(view, kind)]
    return [
        Guess(
            mounted(guess.view, rotation, mirror),
            {**guess.settings, "rotation": str(rotation or ""), "mirror": "1" if mirror else ""},
        )
        for mirror, rotation, guess in product((False, True), ROTATIONS, upright)
    ]


def right_view(board: Board, values: Mapping[str, str]) -> View:
    """Return what is seen when the settings are right."""
    view = _test_picture(board, values, _UPRIGHT)
    rotation, mirror = parsed(values, "rotation") or 0, bool(parsed(values, "mirror"))
    return mounted(view, rotation, mirror)


def _kinds(setup: Setup) -> Iterator[dict[str, str]]:
    """Yield each wiring, or each display that has the same chip and size, the present one first."""
    model = setup.model
    chip = model.name.split("-")[0]
    alike = [n for n, m in DISPLAYS.items() if n.split("-")[0] == chip and m.size == model.size]
    if model.wirings and not setup.is_built_in:
        yield from ({"wiring": name} for name in dict.fromkeys([setup.wiring, *model.wirings]))
    elif len(alike) > 1:
        yield from ({"display": name} for name in dict.fromkeys([model.name, *alike]))
    else:
        yield {}


def _orders_by_length(setup: Setup) -> list[list[str]]:
    """Orders of one length only swap the colours. A fourth byte moves the picture too."""
    lengths = [len(setup.order)]
    if not setup.is_built_in:
        lengths += map(len, setup.model.orders)
    return [
        [order for order in setup.model.orders if len(order) == length]
        for length in dict.fromkeys(lengths)
    ]


def _test_picture(board: Board, values: Mapping[str, str], wired: Mapping[str, str]) -> View:
    settings = {key: values[key] for key in DISPLAY_KEYS if key in values}
    with Machine(board, settings | {"autorun": "0"}, files=_THE_GAME, wired=wired) as machine:
        machine.send("test")
        return view_of(machine.look(), machine.setup.model.is_colour)
