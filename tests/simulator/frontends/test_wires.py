"""Where the sketches put wires and tiles."""

from math import dist
from types import SimpleNamespace

import pytest
from blessed import Terminal

from ledlife_sim.board.boards import BOARDS, OTHER
from ledlife_sim.board.pads import HUB75_SOCKET, pads_of
from ledlife_sim.chips import displays_for
from ledlife_sim.frontends.board_looks import board_look
from ledlife_sim.frontends.controls import Controls
from ledlife_sim.frontends.layout import lay_out
from ledlife_sim.frontends.light import Eye
from ledlife_sim.frontends.scene import Scene
from ledlife_sim.frontends.shapes import Box, Line, Text
from ledlife_sim.frontends.terminal import draw_leds
from ledlife_sim.frontends.wired_board import WiredBoard
from ledlife_sim.hookup import hookup
from ledlife_sim.picture import DARK
from ledlife_sim.setups import set_up
from oracle import cells_of

WALL = {"display": "neopixel", "tiles": "1 2> / 3v -", "milliamps": 2000, "seed": 7}


def wires_of(board, **settings):
    wired = WiredBoard(set_up(board, settings), board_look(board))
    return wired, [shape.points for shape in wired.shapes if isinstance(shape, Line)]


@pytest.mark.parametrize(
    ("name", "pads"),
    [
        # Counted on the makers' pinouts, in tenths of an inch from the middle of the board.
        ("pico", {"A": (8.5, 1), "B": (9.5, 1), "GND": (7.5, 1)}),  # pins 19, 20 and 18
        ("feather", {"A": (5.5, -1), "B": (4.5, -1), "GND": (-4.5, 1)}),
    ],
)
def test_each_button_is_wired_to_its_pin_and_to_ground(name, pads):
    wired, paths = wires_of(BOARDS[name])
    for button, place in wired.buttons.items():
        starts = [path[0] for path in paths if dist(path[-1], place) < 4]
        found = {(round(x / 2.54, 1), 1 if y > 0 else -1) for x, y in starts}
        assert found == {pads[button], pads["GND"]}


@pytest.mark.parametrize("board", [*BOARDS.values(), OTHER], ids=lambda board: board.name)
def test_every_wire_starts_on_its_pad_and_names_it(board):
    look = board_look(board)
    places = {pad: look.rows[pad.row].points[pad.place] for pad in pads_of(board)}
    assert len(set(places.values())) == len(places)
    for display in displays_for(board):
        wired, paths = wires_of(board, display=display)
        pads = [wire.pad for wire in hookup(set_up(board, {"display": display})).wires if wire.pad]
        if display == "hub75" and pads[-1].row == HUB75_SOCKET:
            continue  # the board plugs into the panel
        words = " ".join(shape.words for shape in wired.shapes if isinstance(shape, Text)).split()
        assert {pad.label for pad in pads} <= {*words}
        wired_pads = {pad for pad, place in places.items() if place in [path[0] for path in paths]}
        assert wired_pads == {pad for pad in pads if pad.row}, display


@pytest.mark.parametrize("room", [(3, 1), (1, 3)])
@pytest.mark.parametrize("tiles", ["", "2x2", "- 1 / 2 -", "4x1"])
def test_everything_lies_on_the_desk_and_the_board_is_clear_of_the_leds(room, tiles):
    board = BOARDS["pico"]
    setup = set_up(
        board, {"display": "neopixel", "speaker": "GP16"} | ({"tiles": tiles} if tiles else {})
    )
    layout = lay_out(SimpleNamespace(board=board, setup=setup), room)
    middles = [(shape.x, shape.y) for shape in layout.shapes if isinstance(shape, Box | Text)]
    points = [point for shape in layout.shapes if isinstance(shape, Line) for point in shape.points]
    assert all(0 < x < layout.size[0] and 0 < y < layout.size[1] for x, y in middles + points)
    assert not any(setup.wall.has_led(*layout.leds.cell_at(*at)) for at in layout.buttons.values())


@pytest.mark.slow
def test_a_click_on_a_wall_lights_the_led_under_it_and_a_gap_has_none(boot):
    machine = boot("pico", WALL)
    controls, scene = Controls(machine), Scene(machine, (720, 400))
    controls.ask("clear")
    leds, cells = scene.leds, [(1, 2), (9, 1), (3, 14), (12, 12)]
    pixels = [
        (leds.left + (x + 0.5) * leds.pitch, leds.top + (y + 0.5) * leds.pitch) for x, y in cells
    ]
    for pixel in pixels:
        controls.begin_stroke(*leds.cell_at(*pixel))
        controls.end_stroke()
    assert cells_of(machine.look().rows) == set(cells[:3]) and controls.status.population == 3
    image = scene.draw(Eye().see(machine.look(), 0))
    assert [max(image.getpixel(pixel)) > 130 for pixel in pixels] == [True, True, True, False]
    x, y = pixels[3]
    desk = [image.getpixel((x + step, y))[2] for step in range(leds.pitch)]
    assert max(desk) - min(desk) < 4


def test_the_cursor_jumps_over_a_gap(boot):
    controls = Controls(boot("pico", WALL))
    controls.move_cursor(0, 0)
    assert controls.cursor == (0, 0)  # the middle is in the gap
    controls.cursor = 7, 12
    controls.move_cursor(1, 0)
    assert controls.cursor == (0, 12)


@pytest.mark.parametrize(("columns", "rows"), [(16, 8), (8, 8)], ids=["halves", "quarters"])
def test_the_terminal_leaves_a_gap_blank(boot, columns, rows):
    machine = boot("pico", WALL | {"density": 0})
    terminal = Terminal("xterm-256color", force_styling=True)
    picture = machine.look()
    assert {light for row in picture.pixels for light in row} == {DARK}
    lines = draw_leds(terminal, picture, None, columns, rows, machine.setup.wall)
    blank = " " * (columns // 2) + terminal.normal
    assert lines[-1].endswith(terminal.normal + blank)
    assert not lines[0].endswith(terminal.normal + blank)
