"""A program's imports are found where a board would find them, and in pip's libraries."""

import re
from importlib.metadata import distribution

import pytest

from ledlife_sim import FirmwareError
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.real_modules import frozen_libraries, real_modules
from ledlife_sim.sources import files_beside, libraries_for, unresolved_imports
from rigs import printed

PICO = BOARDS["pico"]
MPY = b"C\x06"
COLOUR = "from adafruit_led_animation.color import RED\nprint(RED)"


def fill(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")


def test_modules_beside_the_program_go_along_and_no_others(boot, tmp_path):
    own = {
        "shapes.py": "\ufefffrom parts import arm\nSIZE = arm.LENGTH",
        "lib/parts/__init__.py": "",
        "lib/parts/arm.py": "from .units import CM\nLENGTH = 3 * CM",
        "lib/parts/units.py": "CM = 10",
    }
    others = {"show.py": "import time, shapes\nprint(shapes.SIZE)", "time.py": "", "notes.py": ""}
    fill(tmp_path, own | others)
    assert files_beside(tmp_path / "show.py", PICO).keys() == own.keys()
    assert printed(boot("pico", code=tmp_path / "show.py").settle()) == ["30"]


def test_a_packages_modules_may_import_each_other(boot):
    files = {"lib/pair/one.py": "from . import two", "lib/pair/two.py": "from . import one"}
    code = "import pair.one\nprint(pair.two.one is __import__('pair.one', None, None, True))"
    assert printed(boot("pico", code=code, files=files).settle()) == ["True"]


def test_sim_finds_a_module_beside_the_program_and_names_its_mistake(refusal, tmp_path):
    fill(tmp_path, {"show.py": "import shapes", "shapes.py": "\nwrold"})
    line = refusal("sim", "--code", tmp_path / "show.py", "--script", "look")
    assert f"{tmp_path / 'shapes.py'}, line 2: NameError" in line


def test_code_py_brings_its_boot_py_and_settings(boot, tmp_path):
    files = {
        "code.py": "import os\nprint(os.getenv('NAME'))",
        "boot.py": "import time\ntime.sleep(1)\nprint('booted')",
        "settings.toml": 'NAME = "Ada"',
    }
    fill(tmp_path, files)
    assert printed(boot("pico", code=str(tmp_path / "code.py")).settle()) == ["booted", "Ada"]


@pytest.mark.parametrize(
    ("files", "colour"),
    [
        ({}, "(255, 0, 0)"),
        ({"__init__.mpy": MPY, "color.mpy": MPY}, "(255, 0, 0)"),
        ({"__init__.py": "", "color.mpy": MPY}, "(255, 0, 0)"),
        ({"__init__.py": "", "color.py": "RED = 'my own'"}, "my own"),
    ],
)
def test_a_library_comes_from_the_drive_as_source_or_else_from_pip(boot, files, colour):
    files = {"lib/adafruit_led_animation/" + name: text for name, text in files.items()}
    assert printed(boot("pico", code=COLOUR, files=files).settle()) == [colour]


@pytest.mark.parametrize(
    ("board", "name", "complaint"),
    [
        ("pico-w", "wifi", "NotSimulatedError.*the board has 'wifi', but the simulator does not"),
        ("picoed", "picoed", "the board has 'picoed', but the simulator does not"),
        ("pico", "wifi", "ImportError.*no module named 'wifi'"),
        ("pico", "pytest", "no module named 'pytest'"),
        ("pico", "adafruit_blinka", "no module named"),
        ("pico", "adafruit_no_such", "pip install adafruit-circuitpython-no-such"),
        ("pico", "compiled", r"NotSimulatedError.*'compiled' only as \.mpy"),
    ],
)
def test_a_module_that_is_missing_is_explained(boot, board, name, complaint):
    with pytest.raises(FirmwareError, match=complaint):
        boot(board, code="import " + name, files={"lib/compiled.mpy": MPY}).settle()


def test_a_librarys_modules_are_found_whatever_their_case(boot):
    code = COLOUR.replace(".color", ".Color")
    assert printed(boot("pico", code=code).settle()) == ["(255, 0, 0)"]
    assert "lib/adafruit_led_animation/Color.py" in libraries_for({"code.py": code.encode()}, PICO)


def test_the_libraries_for_a_board_are_those_that_it_lacks():
    files = {"code.py": b"import neopixel, adafruit_debouncer, nowhere"}
    for_a_pico = ["lib/adafruit_debouncer.py", "lib/adafruit_ticks.py", "lib/neopixel.py"]
    assert list(libraries_for(files, PICO)) == for_a_pico
    assert "lib/adafruit_pixelbuf.py" in libraries_for(files, BOARDS["microbit"])
    assert unresolved_imports(files, PICO) == ["nowhere"]


@pytest.mark.parametrize("name", [name for name, board in BOARDS.items() if not board.is_linux])
def test_the_built_in_modules_are_those_of_the_real_board(name):
    board = BOARDS[name]
    path = f"board_definitions/{board.board_id}/__init__.pyi"
    stub = distribution("circuitpython-stubs").locate_file(path).read_text(encoding="utf-8")
    included = re.search(r"Included modules: (.*)", stub)[1].split(", ")
    in_no_stub = {"gc", "micropython", "__future__"}
    assert real_modules(board) == {*filter(str.isidentifier, included), *in_no_stub}
    frozen = re.search(r"Frozen libraries: ?(.*)", stub)[1]
    assert ", ".join(frozen_libraries(board)) == frozen
