"""The micro:bit's room for files, its heap and its stack. -s prints the manual's figures."""

import re
import traceback
from pathlib import Path

import pytest

from flash_helpers import run_tool
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.serial_port import SerialPort
from ledlife_sim.chips import DISPLAYS, displays_for
from ledlife_tools.build.bundle import bundle
from ledlife_tools.flashing.fat import SECTOR, build_image
from ledlife_tools.flashing.stamps import stamp
from rigs import slow_firmware

pytestmark = pytest.mark.slow

# Bytes of files, in whole clusters. The drive has 56,320, and boot_out.txt takes a cluster. As
# source, the other displays would leave too little heap, and `flash` refuses them.
FILE_LIMITS = {
    ("bytecode", "plain"): 42_496,
    ("bytecode", "scanned"): 47_616,
    ("bytecode", "ht16k33-8x8"): 51_712,
    ("bytecode", "scrollbit"): 50_688,
    ("bytecode", "max7219"): 46_080,
    ("bytecode", "neopixel"): 51_712,
    ("source", "plain"): 54_272,
}
# Bytes of heap that are free where the world is sized, and then after every kind of work. Each is
# about 200 below what is measured. With "plain" there may be room to keep the commands' code too.
LEAST_FREE = {
    "plain": (19_700, 14_800),
    "scanned": (13_550, 12_000),
    "ht16k33-8x8": (16_400, 14_850),
    "scrollbit": (11_200, 9_700),
    "max7219": (17_000, 14_900),
    "neopixel": (9_450, 8_000),
}
MODULE_LIMIT = 5000  # `test_microbit_heap` compiles those that load during play, in a full heap
DEPTH_LIMIT = 21  # with the tolerant reader, which the simulator has on every board

LOOKS = {"palette": "fire", "trail": "2", "fade": "200"}
RIGS = {
    name: {"display": name} | {key: LOOKS[key] for key in DISPLAYS[name].looks}
    for name in displays_for(BOARDS["microbit"])
    if name in ("ht16k33-8x8", name.split("-")[0])  # the backpacks share their code
}
RIGS["plain"] = {"display": "scanned"}


def test_every_display_has_a_budget():
    assert {name for form, name in FILE_LIMITS if form == "bytecode"} == {*RIGS} == {*LEAST_FREE}


@pytest.mark.parametrize(("form", "name"), FILE_LIMITS)
def test_the_files_leave_room_for_patterns(tmp_path, name, form):
    made = bundle("microbit_v2", RIGS[name], compiled=form == "bytecode")
    files = {path: stamp(code) for path, code in made.items()}
    assert ("lib/ledlife/main.mpy" in files) == (form == "bytecode")

    def free_bytes(contents):
        (tmp_path / "image").write_bytes(build_image(contents))
        listing = run_tool("mdir", "-i", tmp_path / "image", "::")
        return int(re.search(r"([\d ]+) bytes free", listing)[1].replace(" ", ""))

    taken = free_bytes({"empty": b""}) - free_bytes(files | {"settings.toml": b"#"})
    print(f"\n{name}, {form}: {taken:,} bytes of files")
    assert len(files) * SECTOR < taken <= FILE_LIMITS[form, name]


@pytest.mark.parametrize("name", RIGS)
def test_the_heap_that_stays_free(microbit, drive, name):
    script = "A+B;wait 300;send status;send draw 3o!;send rule 23/36;send rle;wait 300;B;free"
    *said, line = microbit(drive(compiled=True, seed=7, **RIGS[name]), script)
    assert any(line.startswith("x = ") for line in said)
    at_sizing, at_the_end = map(int, line.split()[1:])
    print(f"\n{name}: {at_sizing:,} bytes of heap where the world is sized, {at_the_end:,} later")
    assert at_sizing >= LEAST_FREE[name][0]
    assert at_the_end >= LEAST_FREE[name][1]


def test_no_source_file_is_too_large_to_compile():
    largest = max(map(len, bundle("microbit_v2").values()))
    print(f"\nthe largest source file has {largest:,} bytes")
    assert largest <= MODULE_LIMIT


def test_calls_nest_no_deeper_than_the_stack_allows(boot, monkeypatch):
    """The longest way down: an ending leads to a file, and reading that polls the serial line."""
    depths, available = set(), SerialPort.available

    def watched(port):
        depths.add(sum(not Path(f.filename).is_absolute() for f in traceback.extract_stack()))
        return available(port)

    settings = {"pattern": "a", "then": "pattern", "autorun": 1, "speed": 60}
    files = {"patterns/a": "x=1,y=1\no!", "patterns/b": "x=5,y=3\nobobo$obobo$obobo!"}
    machine = boot("microbit", settings, files=files | slow_firmware(100))
    machine.wait(1400)
    monkeypatch.setattr(SerialPort, "available", watched)
    machine.wait(1000)
    assert "pattern b" in [line.text for line in machine.read_serial()]
    print(f"\ncalls nest {max(depths)} deep")
    assert max(depths) <= DEPTH_LIMIT
