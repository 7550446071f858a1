import ast
import re
from importlib.metadata import distribution
from pathlib import Path

import pytest

from ledlife.boards import BOARDS
from ledlife_tools.bundle import bundle
from ledlife_tools.minify import minify_library, minify_package

DRIVERS = {
    "lib/adafruit_ht16k33/ht16k33.py": "adafruit-circuitpython-ht16k33",
    "lib/adafruit_bus_device/i2c_device.py": "adafruit-circuitpython-busdevice",
}
BACKPACK = {"ht16k33", "i2c", "adafruit_ht16k33"}


def hardware_in(files):
    """Name the files that differ from board to board."""
    names = r"(?<=displays/)[a-z]\w+|adafruit_\w+|boot|linux|circuitpython"
    return {name for path in files for name in re.findall(names, path)}


@pytest.mark.parametrize(
    ("board_id", "display", "expected"),
    [
        ("microbit_v2", None, {"scanned"}),
        ("microbit_v2", "hub75", {"scanned"}),
        ("microbit_v2", "HT16K33-wing", {*BACKPACK, "adafruit_bus_device"}),
        ("raspberry_pi_pico", None, BACKPACK),
        ("elecfreaks_picoed", None, {*BACKPACK, "is31fl3731"}),
        ("bpi_bit_s2", "ht16k33-8x8", {*BACKPACK, "neopixel"}),
        ("matrixportal_m4", None, {*BACKPACK, "hub75"}),
        ("some_new_board", None, {*BACKPACK, "adafruit_bus_device"}),
    ],
)
def test_a_board_gets_only_its_own_files(board_id, display, expected):
    assert hardware_in(bundle(board_id, display)) == {"boot", "circuitpython", *expected}


def test_a_raspberry_pi_needs_only_blinka():
    assert hardware_in(bundle("RASPBERRY_PI_4B")) == {"linux", "adafruit_bus_device", *BACKPACK}


@pytest.mark.parametrize("board_id", BOARDS)
def test_every_folder_is_a_package(board_id):
    files = bundle(board_id)
    folders = {path.rpartition("/")[0] for path in files} - {""}
    assert {folder + "/__init__.py" for folder in folders} <= {*files}


def test_changing_one_bundle_leaves_the_next_alone():
    bundle("some_new_board").clear()
    assert {"code.py", *DRIVERS} <= {*bundle("some_new_board")}


@pytest.mark.parametrize(("path", "name"), DRIVERS.items())
def test_a_driver_keeps_its_notices(path, name):
    installed = distribution(name)
    source = installed.locate_file(path.removeprefix("lib/")).read_bytes()
    lines = re.findall(rb"# SPDX-[^\r\n]*", source)
    assert b"# SPDX-License-Identifier: MIT" in lines
    assert bundle("some_new_board")[path].splitlines()[: len(lines)] == lines
    notice = (Path(__file__).parents[2] / "NOTICE").read_text()
    assert re.search("Copyright.*", installed.read_text("licenses/LICENSE"))[0] in notice


def run_minified(*sources):
    """Run the files one after another in the same namespace, and return it."""
    namespace = {}
    for text in minify_package({str(n): s.encode() for n, s in enumerate(sources)}).values():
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
    assert minify_package({"box": source}) == {"box": b"class Box:height=2"}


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
