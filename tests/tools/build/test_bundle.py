import ast
import os
import re
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS, displays_for
from ledlife_tools.build import manifest
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.minify import minify_library, minify_package
from ledlife_tools.settings.drivers import DRIVERS as DISPLAY_DRIVERS

DRIVERS = {
    "lib/adafruit_ht16k33/ht16k33.py": "adafruit-circuitpython-ht16k33",
    "lib/adafruit_bus_device/i2c_device.py": "adafruit-circuitpython-busdevice",
}


def modules_in(files):
    return {re.sub(r"^lib/|(/__init__)?\.m?py$", "", path).replace("/", ".") for path in files}


def drivers_in(files):
    stems = {Path(path).stem for path in files if path.startswith("lib/ledlife/")}
    return {name for name in DISPLAYS if Path(DISPLAY_DRIVERS[name].__file__).stem in stems}


@pytest.mark.slow
@pytest.mark.parametrize("display", displays_for(BOARDS["microbit"]))
def test_the_microbit_gets_one_driver_and_only_what_that_needs(display):
    files = bundle("microbit_v2", {"display": display})
    assert display in drivers_in(files)
    assert not {"scanned", "neopixel", "max7219"} - {display} & drivers_in(files)
    assert ("adafruit_ht16k33" in modules_in(files)) == display.startswith("ht16k33")
    assert not {"ledlife.kit", "ledlife.life.native", "ledlife.system.linux"} & modules_in(files)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in BOARDS if name != "microbit"])
def test_a_board_with_room_gets_every_display_that_it_can_drive(name):
    files = bundle(BOARDS[name].board_id)
    assert drivers_in(files) >= {*displays_for(BOARDS[name])}
    assert "scanned" not in drivers_in(files)
    for_linux = {"ledlife.system.linux", "adafruit_bus_device"}
    expected = for_linux if BOARDS[name].is_linux else {"boot"}
    assert modules_in(files) & {*for_linux, "boot"} == expected


def test_a_module_ships_only_if_it_is_imported_and_needed(monkeypatch):
    program = b"""
if TYPE_CHECKING:
    import ledlife.types
def later():
    from ledlife import used, fades
"""
    texts = {"main": program, "fades": b"NEEDED_BY = ('fade',)\nimport ledlife.curves"}
    names = ["__init__", "main", "types", "used", "unused", "fades", "curves"]
    files = {f"lib/ledlife/{name}.py": texts.get(name, b"") for name in names}
    monkeypatch.setattr(manifest, "sources", lambda: files)

    def shipped(board_id, **values):
        paths = manifest.needed_paths(board_id, values, ["ledlife.main"])
        return {Path(path).stem for path in paths} - {"__init__", "main"}

    assert shipped("microbit_v2") == shipped("microbit_v2", fade="0") == {"used"}
    assert shipped("microbit_v2", fade="9") == {"used", "fades", "curves"}
    assert shipped("raspberry_pi_pico") == {"used", "fades", "curves"}


@pytest.mark.slow
def test_source_is_shipped_where_there_is_no_compiler():
    program = (
        "import sys; sys.modules['mpy_cross'] = None;"
        "from ledlife_tools.build.bundle import bundle;"
        "print(*bundle('microbit_v2', compiled=True))"
    )
    path = {"PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=os.environ | path)
    assert printed.decode().split() == [*bundle("microbit_v2")]


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_every_folder_is_a_package(name):
    files = bundle(BOARDS[name].board_id)
    folders = {path.rpartition("/")[0] for path in files} - {""}
    assert {folder + "/__init__.py" for folder in folders} <= {*files}


@pytest.mark.slow
def test_changing_one_bundle_leaves_the_next_alone():
    bundle("some_new_board").clear()
    assert {"code.py", *DRIVERS} <= {*bundle("some_new_board")}


@pytest.mark.slow
@pytest.mark.parametrize(("path", "name"), DRIVERS.items())
def test_a_driver_keeps_its_notices(path, name):
    installed = distribution(name)
    source = installed.locate_file(path.removeprefix("lib/")).read_bytes()
    lines = re.findall(rb"# SPDX-[^\r\n]*", source)
    assert b"# SPDX-License-Identifier: MIT" in lines
    assert bundle("some_new_board")[path].splitlines()[: len(lines)] == lines
    assert lines[-1] in bundle("some_new_board", compiled=True)[path.replace(".py", ".mpy")]
    notice = (Path(__file__).parents[3] / "NOTICE").read_text()
    assert re.search("Copyright.*", installed.read_text("licenses/LICENSE"))[0] in notice


def run_minified(*sources):
    """Run the files one after another in the same namespace, and return it."""
    namespace = {}
    for text in minify_package({str(n): s.encode() for n, s in enumerate(sources)}, ()).values():
        exec(text, namespace)
    return namespace


def test_private_names_neither_clash_nor_part_across_files():
    base = (
        "class Base:\n def __init__(self): self._own = 1; self._both = self._make()\n"
        " def own(self): return self._own"
    )
    child = (
        "class Child(Base):\n def _make(self): self._mine = 2; return 3\n"
        " def rest(self): return self._mine, self._both"
    )
    child = run_minified(base, child)["Child"]()
    assert (child.own(), *child.rest()) == (1, 2, 3)
    assert not {"_own", "_both", "_mine", "_make"} & {*dir(child)}


def test_a_short_name_is_never_one_that_is_in_use():
    assert run_minified("A = [1]\n_b = [2]\nresult = A + _b")["result"] == [1, 2]


def test_only_true_constants_are_folded():
    source = (
        "_SIZE = 7\n_count = 0\n_SHADOWED = 1\n"
        "def bump(_SHADOWED):\n global _count\n _count += _SIZE\n return _count + _SHADOWED"
    )
    namespace = run_minified(source)
    assert [namespace["bump"](100), namespace["bump"](200)] == [107, 214]
    assert 7 not in namespace.values()


def test_an_argument_that_is_passed_by_name_keeps_its_name():
    source = "def less(first, second): return first - second"
    assert run_minified(source, "result = less(5, second=3)")["result"] == 2


def test_typing_and_docstrings_leave_no_trace():
    source = b'''"""Why."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
class Box:
    """What."""
    width: int
    height: "Any" = 2
'''
    assert minify_package({"box": source}, ()) == {"box": b"class Box:height=2"}


@pytest.mark.parametrize(
    "text",
    [
        """f"{'T' if n else 'P'}{n},{d['k']}" """,
        """f"{{{n:>{n}x}}} {d['k']!r:8} {n=}" """,
        """f"it's {f'{n:03}'} \\n" """,
    ],
)
def test_f_strings_become_calls_that_any_board_can_read(text):
    small = minify_library(f"result = {text}".encode())
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(ast.parse(small)))
    namespace = {"n": 11, "d": {"k": "v"}}
    exec(small, namespace)
    assert namespace["result"] == eval(text, namespace)


def test_a_library_keeps_its_private_names_and_its_arguments():
    namespace = {}
    exec(minify_library(b"def _helper(first, second): return first - second"), namespace)
    assert namespace["_helper"](second=1, first=3) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("panel", "has_room"), [("64x64", True), ("128x64", False)])
def test_machine_code_goes_only_where_the_panel_leaves_room_for_it(panel, has_room):
    files = bundle("matrixportal_m4", {"display": "hub75", "panel": panel})
    assert ("ledlife.life.native" in modules_in(files)) == has_room
