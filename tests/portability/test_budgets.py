"""The micro:bit's room for files, its heap and its stack. -s prints docs/budgets.md's figures."""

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
from probes import use_bytecode
from rigs import slow_firmware

pytestmark = pytest.mark.slow

KB = 1024
BYTECODE_LIMIT = 44 * KB
SOURCE_LIMIT = 53 * KB  # of 55, and boot_out.txt takes a cluster
MODULE_LIMIT = 4 * KB
LATE_MODULE_LIMIT = 11 * KB // 4  # for those that are compiled when the heap is already half full
LATE_MODULES = "console|writer|editor|gates|restart|shelf|header|marks|box|survey|reader|pattern"
DEPTH_LIMIT = 16

LOOKS = {"palette": "fire", "trail": "2", "fade": "200"}
RIGS = {
    name: {"display": name} | {key: LOOKS[key] for key in DISPLAYS[name].looks}
    for name in displays_for(BOARDS["microbit"])
    if name in ("ht16k33-8x8", name.split("-")[0])  # the backpacks share their code
}
RIGS["plain"] = {"display": "scanned"}
every_rig = pytest.mark.parametrize("rig", RIGS.values(), ids=RIGS)

# When the script ends, the game must not become garbage before it has been weighed.
BOOT_AND_KEEP = """
sys.path.append("lib")
from ledlife import main
kept = {}

def keeping(kind):
    def make(*arguments):
        kept[kind] = kind(*arguments)
        return kept[kind]
    return make

for name in dir(main):
    kind = getattr(main, name)
    if isinstance(kind, type) and name[0] != "_" and name != "Display":  # drivers extend that
        setattr(main, name, keeping(kind))
fake_board.boot(".")
assert kept
"""


@every_rig
@pytest.mark.parametrize(("compiled", "limit"), [(True, BYTECODE_LIMIT), (False, SOURCE_LIMIT)])
def test_the_files_leave_room_for_patterns(tmp_path, rig, compiled, limit):
    files = {p: stamp(code) for p, code in bundle("microbit_v2", rig, compiled=compiled).items()}
    assert ("lib/ledlife/main.mpy" in files) == compiled

    def free_bytes(contents):
        (tmp_path / "image").write_bytes(build_image(contents))
        listing = run_tool("mdir", "-i", tmp_path / "image", "::")
        return int(re.search(r"([\d ]+) bytes free", listing)[1].replace(" ", ""))

    taken = free_bytes({"empty": b""}) - free_bytes(files | {"settings.toml": b"#"})
    print(f"\n{rig}, {'bytecode' if compiled else 'source'}: {taken:,} bytes of files")
    assert len(files) * SECTOR < taken <= limit


@every_rig
@pytest.mark.parametrize(
    ("script", "proof", "limits"),
    [
        ("A;B;down A;wait 3000;up A", "seed ", (34 * KB, 39 * KB)),
        ("A+B;send status;send draw 3o!;send rule 23/36;send rle", "x = ", (44 * KB, 48 * KB)),
    ],
    ids=["the game", "with console and patterns"],
)
def test_the_heap_that_stays_in_use(wasm, drive, rig, script, proof, limits):
    board = drive(seed=7, **rig)
    use_bytecode(board, rig)
    weigh = "gc.collect()", "print(gc.mem_alloc())"
    before, *said, after = wasm(
        "import gc, sys\n" + board.wire_up(script), *weigh, BOOT_AND_KEEP, *weigh
    )
    assert any(line.startswith(proof) for line in said)
    kept = int(after) - int(before)
    print(f"\n{rig}, after {script}: {kept:,} bytes of heap")
    assert 10 * KB < kept <= limits["fade" in rig]


@every_rig
def test_no_source_file_is_too_large_to_compile(rig):
    sizes = {path: len(text) for path, text in bundle("microbit_v2", rig).items()}
    late = {path: size for path, size in sizes.items() if re.search(LATE_MODULES, path)}
    print(f"\nlargest file {max(sizes.values()):,} bytes, of the late ones {max(late.values()):,}")
    assert not {path: size for path, size in sizes.items() if size > MODULE_LIMIT}
    assert not {path: size for path, size in late.items() if size > LATE_MODULE_LIMIT}


def test_calls_nest_no_deeper_than_the_stack_allows(boot, monkeypatch):
    """The longest way down: an ending leads to a file, and reading that polls the serial line."""
    depths, available = set(), SerialPort.available

    def watched(port):
        depths.add(sum(not Path(f.filename).is_absolute() for f in traceback.extract_stack()))
        return available(port)

    settings = {"pattern": "a", "then": "pattern", "autorun": 1, "speed": 60}
    files = {"patterns/a": "o!", "patterns/b": "x=5,y=3\nobobo$obobo$obobo!"}
    machine = boot("microbit", settings, files=files | slow_firmware(100))
    machine.wait(1400)
    monkeypatch.setattr(SerialPort, "available", watched)
    machine.wait(1000)
    assert "pattern b" in [line.text for line in machine.read_serial()]
    print(f"\ncalls nest {max(depths)} deep")
    assert max(depths) <= DEPTH_LIMIT
