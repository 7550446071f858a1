"""The modules have the names that `circuitpython-stubs` gives them, and no others."""

import ast
import re
from importlib.metadata import distribution

import pytest

from ledlife_sim import FirmwareError
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.modules.ports import build_of

STUBS = distribution("circuitpython-stubs")
# Modules that Python has too, such as `os`, have no stubs. truth/names.py holds their names.
MODULES = (
    "analogio", "bitmaptools", "busio", "digitalio", "displayio", "framebufferio", "keypad",
    "microcontroller", "neopixel_write", "nvm", "pwmio", "rainbowio", "rtc", "storage",
    "supervisor", "touchio", "watchdog",
)  # fmt: skip
# These are for type checkers, or of a later version. truth/names.pico.txt has none of them.
ONLY_IN_STUBS = {
    "digitalio": "DigitalInOutProtocol",
    "storage": "unsafe_disable_usb_drive",
    "supervisor": "Runtime StatusBar",
    "watchdog": "WatchDogTimer",
}
OBJECTS = {
    "analogio.AnalogIn": "analogio.AnalogIn(board.A0)",
    "analogio.AnalogOut": "analogio.AnalogOut",
    "busio.I2C": "busio.I2C",
    "busio.SPI": "busio.SPI",
    "busio.UART": "busio.UART",
    "digitalio.DigitalInOut": "digitalio.DigitalInOut",
    "displayio.Bitmap": "displayio.Bitmap(1, 1, 1)",
    "displayio.ColorConverter": "displayio.ColorConverter()",
    "displayio.Group": "displayio.Group",
    "displayio.Palette": "displayio.Palette(1)",
    "displayio.TileGrid":
        "displayio.TileGrid(displayio.Bitmap(1, 1, 1), pixel_shader=displayio.Palette(1))",
    "framebufferio.FramebufferDisplay": "framebufferio.FramebufferDisplay",
    "keypad.Event": "keypad.Event",
    "keypad.EventQueue": "keypad.EventQueue",
    "keypad.KeyMatrix": "keypad.KeyMatrix",
    "keypad.Keys": "keypad.Keys",
    "microcontroller.Processor": "microcontroller.cpu",
    "microcontroller.ResetReason": "microcontroller.ResetReason",
    "microcontroller.RunMode": "microcontroller.RunMode",
    "pwmio.PWMOut": "pwmio.PWMOut",
    "rtc.RTC": "rtc.RTC()",
    "supervisor.RunReason": "supervisor.RunReason",
    "supervisor.Runtime": "supervisor.runtime",
    "supervisor.SafeModeReason": "supervisor.SafeModeReason",
    "touchio.TouchIn": "touchio.TouchIn",
    "watchdog.WatchDogTimer": "microcontroller.watchdog",
}  # fmt: skip


def declared(path):
    """Return the public names in the stub of a module, or of a class in it."""
    module, _, class_name = path.partition(".")
    tree = ast.parse(STUBS.locate_file(f"{module}-stubs/__init__.pyi").read_bytes())
    if class_name:
        (tree,) = (node for node in tree.body if getattr(node, "name", "") == class_name)
    targets = (getattr(node, "target", node) for node in tree.body)
    names = (getattr(each, "name", None) or getattr(each, "id", "_") for each in targets)
    return {name for name in names if name[0] != "_"} - set(ONLY_IN_STUBS.get(path, "").split())


def simulated(boot, expression):
    machine = boot("pico", code=f"import board, {', '.join(MODULES)}\nprint(*dir({expression}))")
    (line,) = machine.settle().read_serial()
    return {name for name in line.text.split() if name[0] != "_"}


@pytest.mark.parametrize("module", MODULES)
def test_a_module_has_the_names_in_its_stub(boot, module):
    undeclared = {"pin"} if module == "microcontroller" else set()
    assert simulated(boot, module) == declared(module) | undeclared


@pytest.mark.parametrize("path", OBJECTS)
def test_a_class_has_every_name_in_its_stub(boot, path):
    assert declared(path) - simulated(boot, OBJECTS[path]) == set()


@pytest.mark.parametrize(
    "board", [each for each in BOARDS.values() if not each.is_linux], ids=lambda each: each.name
)
def test_a_boards_shared_buses_are_in_its_stub_and_can_be_made(boot, board):
    stub = STUBS.locate_file(f"board_definitions/{board.board_id}/__init__.pyi").read_text("utf-8")
    in_stub = set(re.findall(r"def (SPI|UART)\(", stub))
    buses = set(build_of(board).buses)
    assert build_of(board).port.family
    assert buses == (in_stub if "SCK" in board.pins else in_stub - {"SPI"})
    code = "".join(
        f"with board.{bus}() as bus: print(bus is board.{bus}())\nboard.{bus}()\n" for bus in buses
    )
    machine = boot(board, code="import board\n" + code).settle()
    assert [line.text for line in machine.read_serial()] == ["True"] * len(buses)


@pytest.mark.parametrize(
    "use", ["storage.VfsFat(None)", "displayio.OnDiskBitmap('a.bmp')", "keypad.ShiftRegisterKeys()"]
)
def test_what_only_the_board_has_is_not_called_a_mistake(boot, use):
    machine = boot("pico", code=f"import displayio, keypad, storage\n{use}")
    name = use.partition("(")[0]
    with pytest.raises(FirmwareError, match=f"the board has '{name}', but the simulator does not"):
        machine.settle()
