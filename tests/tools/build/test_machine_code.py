"""Which boards are sent machine code: the firmware says, and the simulator knows their chips."""

import pytest

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.processors import NRF52840, RP2, SAMD51
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.manifest import machine_code_paths

pytestmark = pytest.mark.slow

MACHINE_CODE = {path.replace(".py", ".mpy") for path in machine_code_paths()}
LARGE_PANEL = {"display": "max7219", "panel": "32x8"}
ARMV6M = 4  # in the third byte of an .mpy file, above two bits of its version


def machine_code_in(files):
    assert not files.keys() & {*machine_code_paths()}, "no board can compile the source"
    return {path: files[path][2] >> 2 for path in MACHINE_CODE & files.keys()}


def has_a_cortex_m_with_room(board):
    return board.processor in (RP2, SAMD51, NRF52840)


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_every_larger_arm_board_with_a_large_panel_gets_it_and_no_other_board(board):
    expected = dict.fromkeys(MACHINE_CODE, ARMV6M) if has_a_cortex_m_with_room(board) else {}
    assert machine_code_in(bundle(board.board_id, LARGE_PANEL)) == expected


@pytest.mark.parametrize("values", [{}, {"panel": "128x32"}], ids=str)
def test_the_interstate_75_gets_the_step_and_the_brush_for_its_own_panel(values):
    files = bundle(BOARDS["interstate75"].board_id, values)
    assert len(machine_code_in(files)) == 2


def test_an_rp2040_that_is_not_listed_gets_it():
    assert machine_code_in(bundle("adafruit_kb2040", LARGE_PANEL))


@pytest.mark.parametrize(
    "values",
    [{"display": "neopixel", "panel": "17x15"}, LARGE_PANEL | {"native": "0"}],
    ids=["255 LEDs", "switched off"],
)
def test_it_is_left_out(values):
    assert not machine_code_in(bundle("raspberry_pi_pico", values))
