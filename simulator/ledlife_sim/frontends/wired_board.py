"""A board with what is wired to it: buttons, a speaker, and the plug of the display's cable.

Each wire of the setup's `Hookup` starts on its own pad, and its other end names that pad.
"""

from collections.abc import Sequence
from itertools import cycle
from statistics import fmean

from ledlife_sim.board.pads import HUB75_SOCKET, Pad
from ledlife_sim.chips.model import Setup
from ledlife_sim.frontends.board_looks import BoardLook
from ledlife_sim.frontends.routes import DOWN, LANE, UP, Routes, sideways, upright
from ledlife_sim.frontends.shapes import (
    PLASTIC,
    SILK,
    Box,
    Point,
    Shape,
    Text,
    cap,
    dot,
    rings,
    slab,
    spread,
    switch,
    wire,
)
from ledlife_sim.hookup import DISPLAY, Wire, hookup

_ROLE_COLOURS: dict[str, str] = {"power": "#e2453c", "ground": "#1c1d22"}
_SIGNAL_COLOURS = "#4b93e6", "#ecc94b", "#a678e0", "#4fd0d8", "#f08fc0", "#b9d94f", "#c9ced8"
_PART_COLOURS = {"button A": "#3aa876", "button B": "#e08a3c", "speaker": "#b48a5a"}
_RIBBON = ("#c4504a", *("#8d939d", "#a9afb8") * 5)
_INK = "#2c313b"
_WORDS, _LETTER_WIDTH, _PLUG_ROW = 2.3, 1.55, 3.1  # a label's size, and the room that it takes
_PART_SPACING, _PART_REACH = 22, 8  # from one part to the next, and from the lanes to their legs


class WiredBoard:
    """Places are from the middle of the board."""

    def __init__(self, setup: Setup, look: BoardLook) -> None:
        self.buttons: dict[str, Point] = {}
        self.labels: dict[str, Point] = {}  # the letter beside each button
        self.port: Point = 0, 0  # where the cable to the display starts
        self.strands: list[tuple[float, str]] = []  # of that cable: how far down, and the colour
        self.shapes = [*look.shapes, *look.pads(setup.board)]
        self._look, wiring = look, hookup(setup)
        self._routes = routes = Routes(look, (each.pad for each in wiring.wires if each.pad))
        self._corners = [(side * look.size[0] / 2, side * look.size[1] / 2) for side in (-1, 1)]
        for pad in routes.unplaced:
            self.shapes += rings([routes.starts[pad][0]], [routes.starts[pad][1]], 1.8)

        to_display = wiring.wires_of(DISPLAY)
        pads = [each.pad for each in to_display if each.pad]
        is_plugged_in = bool(wiring.plugs_in) and any(pad.row == HUB75_SOCKET for pad in pads)
        paths = routes.to_the_right([] if is_plugged_in else pads)
        self._add_own_buttons(setup)
        parts = [f"button {name}" for name in setup.buttons if name not in self.buttons]
        parts += ["speaker"] if wiring.wires_of("speaker") else []
        self._add_parts({part: wiring.wires_of(part) for part in parts})
        self._reach(routes.left - 1, -routes.depth(UP) - 1, routes.right, routes.depth(DOWN) + 1)
        if look.has_breadboard:
            self._add_breadboard()
        if is_plugged_in:
            self._add_ribbon(is_powered=all(each.pad for each in to_display))
        elif to_display:
            self._add_plug(to_display, paths)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self._corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def add_below(self, shapes: list[Shape], height: float) -> None:
        """Take shapes that have been placed just below the bounds."""
        left, top, right, bottom = self.bounds
        self.shapes += shapes
        self._reach(left, top, right, bottom + height)

    def _reach(self, left: float, top: float, right: float, bottom: float) -> None:
        self._corners += [(left, top), (right, bottom)]

    def _add_wire(self, path: list[Point], colour: str) -> None:
        self.shapes += [*wire(path, colour), dot(*path[0], 1.7, SILK), dot(*path[0], 1.4, colour)]

    def _add_own_buttons(self, setup: Setup) -> None:
        look, find_pin = self._look, setup.board.find_pin
        names = {find_pin(pin): name for name, pin in setup.buttons.items()}
        for pin, button in look.buttons.items():
            if name := names.get(find_pin(pin)):
                self._add_button(name, button.place, button.label)
            else:
                self.shapes += switch(*button.place, look.button_size)
                self.shapes += cap(*button.place, look.button_size, pressed=False)

    def _add_button(self, name: str, place: Point, label: Point) -> None:
        self.buttons[name], self.labels[name] = place, label
        self.shapes += switch(*place, self._look.button_size)
        self.shapes += [*slab(*label, 4.6, 4.4, self._look.accent, 1.2)]
        self.shapes += [Text(*label, name, 3.4, PLASTIC)]

    def _add_parts(self, parts: dict[str, list[Wire]]) -> None:
        """They stand in a row, on the side of the board that the first one's pin is on."""
        if not parts:
            return
        routes, look, half = self._routes, self._look, self._look.button_size / 2
        signals = [w.pad for wires in parts.values() for w in wires if w.pad and w.role == "signal"]
        way = routes.way(signals[0]) if signals else DOWN
        lanes_y = way * (routes.depth(way) + LANE)
        y = lanes_y + way * (_PART_REACH + half)
        slack = max(0, look.size[0] - len(parts) * _PART_SPACING) / 2
        wanted = fmean([routes.starts[pad][0] for pad in signals] or [0])
        places = spread(min(max(wanted, -slack), slack) + 3, len(parts), _PART_SPACING)
        pads = dict.fromkeys(each.pad for wires in parts.values() for each in wires if each.pad)
        leads = {pad: routes.lead(pad, way, lanes_y) for pad in pads}
        for x, (part, wires) in zip(places, parts.items(), strict=True):
            ends = [(leads[each.pad][-1], each.role, each.pad) for each in wires if each.pad]
            ends.sort(key=lambda end: end[0])
            for leg, (end, role, pad) in zip((-0.7, 0.7), ends, strict=False):
                path = leads[pad] + upright(end, (x + leg * half, y - way * half))[1:]
                colour = _ROLE_COLOURS.get(role, _PART_COLOURS[part])
                self._add_wire([*path, (x + leg * half, y)], colour)
            if part == "speaker":
                self.shapes += [*slab(x, y, 10, 10, PLASTIC, 5), dot(x, y, 2, "#6d737c")]
            else:
                self._add_button(part[-1], (x, y), (x - half - 3.6, y))
            words = " \N{MIDDLE DOT} ".join(pad.label for _, _, pad in ends)
            words_y = y + way * (half + 2.6)
            self.shapes += [Text(x, words_y, words, _WORDS, _INK if look.has_breadboard else SILK)]
            reach = max(half + 1.5, len(words) * _LETTER_WIDTH / 2)
            self._reach(x - max(reach, half + 6), y, x + reach, words_y + way * 1.6)

    def _add_breadboard(self) -> None:
        left, top, right, bottom = self.bounds
        x, y = (left + right) / 2, (top + bottom) / 2
        width, height = right - left + 4, bottom - top + 3
        xs, ys = spread(x, int(width / 2.54) - 1, 2.54), spread(y, int(height / 2.54) - 1, 2.54)
        holes = (Box(across, down, 0.7, 0.7, "#0000001c", 0.1) for across in xs for down in ys)
        self.shapes[:0] = [*slab(x, y, width, height, "#d8d8d2"), *holes]
        self._reach(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def _add_ribbon(self, is_powered: bool) -> None:
        """The board plugs into the panel, and may power it from its screw terminals."""
        rows = self._look.rows
        socket = rows[HUB75_SOCKET].points
        self.port = _, y = socket[len(socket) // 2]
        self.strands = list(zip(spread(0, len(_RIBBON), LANE), _RIBBON, strict=True))
        if is_powered:
            terminals = zip(rows["screw terminals"].points, _ROLE_COLOURS.values(), strict=True)
            self.strands += [(terminal[1] - y, colour) for terminal, colour in terminals]

    def _add_plug(self, wires: Sequence[Wire], paths: dict[Pad, list[Point]]) -> None:
        """Each of its rows names a wire's two ends: the board's pad, and the display's."""
        by_pad, signal_colours = {each.pad: each for each in wires}, cycle(_SIGNAL_COLOURS)
        colours = {w.pad: _ROLE_COLOURS.get(w.role) or next(signal_colours) for w in wires}
        marks = {w.pad: "5V" if " " in w.terminal else w.terminal for w in wires}
        heights = spread(0, len(paths), _PLUG_ROW)
        swerve = max(abs(path[-1][1] - y) for path, y in zip(paths.values(), heights, strict=True))
        start = max(self._routes.right + LANE, self.bounds[2] - 1)
        left = start + 4 + swerve * 0.2 + len(paths) * 0.3
        first = max(len(pad.label) for pad in paths) * _LETTER_WIDTH + 1.6
        second = max(map(len, marks.values())) * _LETTER_WIDTH + 1.6
        width, height = first + second, len(paths) * _PLUG_ROW + 1
        for (pad, path), y in zip(paths.items(), heights, strict=True):
            self._add_wire(path + sideways((start, path[-1][1]), (left, y)), colours[pad])
        if None in by_pad:
            self._add_supply(left + width / 2, -height / 2)
        self.shapes += slab(left + width / 2, 0, width, height, "#26282e", 0.8)
        self.shapes += [Box(left + first + second / 2, 0, second, height, "#d5d9e0", 0.8)]
        for pad, y in zip(paths, heights, strict=True):
            self.shapes += [Text(left + first / 2, y, pad.label, _WORDS)]
            self.shapes += [Text(left + first + second / 2, y, marks[pad], _WORDS, _INK)]
        self._reach(left, -height / 2, left + width, height / 2)
        self.port = left + width, 0
        strands = [colours[pad] for pad in (None, *paths) if pad in colours]
        self.strands = list(zip(spread(0, len(strands), 1.2), strands, strict=True))

    def _add_supply(self, x: float, plug_top: float) -> None:
        y = plug_top - 7
        for side, colour in zip((-1, 1), _ROLE_COLOURS.values(), strict=True):
            self.shapes += wire([(x + side, y), (x + side, plug_top)], colour)
        self.shapes += slab(x, y, 12, 7.5, PLASTIC, 1)
        self.shapes += [Text(x, y - 1.5, "5 V", 2.8), Text(x, y + 1.7, "supply", _WORDS)]
        self._reach(x - 6, y - 4, x + 6, y)
