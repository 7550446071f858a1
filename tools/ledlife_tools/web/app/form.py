"""The form of settings: a field for each key of the firmware's table that this display uses."""

from collections.abc import Mapping
from typing import Any

from ledlife.system.settings import DEFAULTS, PARSERS
from ledlife_sim.chips import DISPLAYS, displays_for
from ledlife_sim.chips.model import USB_MA
from ledlife_sim.ring_plan import MOST_BOARDS, RING_BOARD
from ledlife_sim.setups import spell_size
from ledlife_tools.settings.drivers import PALETTES
from ledlife_tools.settings.kinds import kind_of
from ledlife_tools.settings.rules import NAMED_RULES
from ledlife_tools.web.app.labels import BOARDS_WORDS, WORDS
from ledlife_tools.web.app.project import DISPLAY_KEYS, DRAWING, USUAL_BOARDS, Project

_RULES_OFFERED = 6
_ONLY_SUGGESTED = "rule", "palette", "address", "tiles", "pins"  # other values may be typed
_WALLS = "2x1", "1x2", "2x2", "1 2 / 4 3"


def fields(project: Project, in_force: Mapping[str, str] | None = None) -> list[dict[str, Any]]:
    """`in_force` has what the game reports, since a pattern may bring a rule, edges or a world."""
    words = {key: (group, *pair) for group in WORDS for key, pair in WORDS[group].items()}
    unused = DISPLAY_KEYS - {*project.display_keys, *project.settings}
    board = project.board
    if displays_for(board, on_named_pins=True) != displays_for(board) and not board.wing_wires:
        unused.discard("pins")  # they must be named before that display can be chosen
    if not (board.has_accelerometer or "shake" in project.settings):
        unused.add("shake")
    if board.name != RING_BOARD:
        unused.add("ring")
    if project.ring:
        unused.add("world")
    brought = {key: text for key, text in (in_force or {}).items() if text != _usual(project, key)}
    values = {**brought, **project.settings}
    form = []
    for key in dict.fromkeys([*words, *PARSERS]):
        if key in PARSERS and key not in unused:
            group, *pair = words.get(key, ("More", key, ""))
            form.append(_field(project, key, values.get(key, ""), group, *pair))
            if key == "ring" and project.asks_for_boards:
                form.append(_boards_field(project, group, *BOARDS_WORDS))
    return form


def _boards_field(project: Project, group: str, label: str, remark: str) -> dict[str, Any]:
    """It is no setting, since a real ring finds its own size."""
    counts = map(str, range(2, MOST_BOARDS + 1))
    return {
        "name": "boards",
        "group": group,
        "label": label,
        "help": remark,
        "value": str(project.boards),
        "usual": str(USUAL_BOARDS),
        "options": [{"value": count, "label": count} for count in counts],
        "isFree": False,
    }


def _field(
    project: Project, key: str, value: str, group: str, label: str, remark: str
) -> dict[str, Any]:
    kind, usual = kind_of(key), _usual(project, key)
    choices = _choices(project, key)
    is_free = not choices or kind.name in ("size", "pin") or key in _ONLY_SUGGESTED
    if kind.range and kind.name != "size":
        remark += " From {:.10g} to {:.10g}.".format(*kind.range)
    if not is_free:  # a list, in which the usual value stands for no setting
        if value and kind.name == "switch":
            value = str(int(PARSERS[key](value)))
        value = {each.lower(): each for each in choices if each != usual}.get(value.lower(), "")
        choices = {"": choices.get(usual, usual)} | {k: v for k, v in choices.items() if k != usual}
    return {
        "name": key,
        "group": group,
        "label": label,
        "help": remark,
        "value": value,
        "usual": usual,
        "options": [{"value": each, "label": text} for each, text in choices.items()],
        "isFree": is_free,
    }


def _choices(project: Project, key: str) -> dict[str, str]:
    """Return the values to offer, each with its label."""
    model, kind = project.setup.model, kind_of(key)
    if key == "display":
        has_pins = bool(project.board.wing_wires) or "pins" in project.settings
        names = displays_for(project.board, on_named_pins=has_pins)
        return {name: DISPLAYS[name].title for name in names}
    if key == "rule":
        return {rule: name for name, rule in list(NAMED_RULES.items())[:_RULES_OFFERED]}
    if key == "pattern":
        return {name: "your drawing" if name == DRAWING else name for name in project.pattern_names}
    if kind.name == "switch":
        return dict(zip(kind.choices, ("no", "yes"), strict=True))
    particular = {
        "panel": map(spell_size, model.sizes),
        "tiles": _WALLS,
        "pins": ["featherwing"] if project.board.wing_wires else [],
        "palette": PALETTES,
        "wiring": model.wirings,
        "order": model.orders,
        "address": map(hex, model.addresses),
    }
    if kind.name == "pin":
        board = project.board
        closed = set(map(board.find_pin, board.unreachable))
        return {name: name for name, pin in board.pins.items() if pin not in closed}
    values = particular.get(key, kind.choices)
    return {value: value for value in values}


def _usual(project: Project, key: str) -> str:
    """Return what holds when the key is not set."""
    unset = {name: text for name, text in project.settings.items() if name != key}
    plain = Project(project.board, unset, boards=project.boards)
    setup = plain.setup
    known = {
        "display": setup.model.name,
        "panel": spell_size(setup.panel_size),
        "tiles": "one row" if setup.ring else "one panel",
        "pins": " ".join(setup.pins) if setup.model.has_pin_list else "none",
        "milliamps": f"{USB_MA}, from USB",
        "text": "none",
        "playlist": "none",
        "speaker": project.board.speaker or "none",
        "world": spell_size(plain.panel_size),
        "wiring": setup.wiring,
        "order": setup.order,
        "address": ", ".join(map(hex, setup.addresses)),
        "palette": next(iter(PALETTES)),
        "rule": NAMED_RULES["life"],
        "pattern": "your text" if "text" in unset else "a soup",
        "seed": "any",
        "then": "a soup after a soup, else stay",
        "speed": f"{DEFAULTS['speed'] / 1000:g}",
        "autorun": "1" if plain.runs_by_itself else "0",
        "native": "1",
        "brightness": "automatic",
        **dict(zip(setup.model.pin_keys, setup.pins, strict=False)),
        **{"button_" + name.lower(): pin for name, pin in setup.buttons.items()},
    }
    kind = kind_of(key)
    if key in known or kind.name == "pin":
        return known.get(key, "none")
    return kind.choices[0] if kind.choices else str(DEFAULTS.get(key, 0))
