"""The micro:bit's room for files and its heap. Run with -s for the figures in docs/budgets.md."""

import re
import shutil
import subprocess

import pytest

from ledlife_tools.bundle import bundle
from ledlife_tools.flashing.fat import SECTOR, build_image

KB = 1024
FILES_LIMIT = 44 * KB
HEAP_LIMIT = 30 * KB
FULL_HEAP_LIMIT = 44 * KB  # of about 50: the rest is room to compile the last file, and to work
MODULE_LIMIT = 4 * KB
LATE_MODULE_LIMIT = 5 * KB // 2  # for those that are compiled when the heap is already half full

both_displays = pytest.mark.parametrize("display", ["scanned", "ht16k33-8x8"])

# When the script ends, the game must not become garbage before it has been weighed.
BOOT_AND_KEEP = """
sys.path.append("lib")
from ledlife.main import Loop

def run(loop, run=Loop.run):
    global kept
    kept = loop
    run(loop)

Loop.run = run
fake_board.boot(".")
"""


@both_displays
def test_the_files_leave_room_for_patterns(ledlife, tmp_path, display):
    if not shutil.which("mdir"):
        pytest.skip("needs mtools")
    folder, image = tmp_path / "drive", tmp_path / "image"
    folder.mkdir()
    flashed = ledlife("flash", "--board=microbit", "--drive", folder, f"--set=display={display}")
    assert flashed.status == 0, flashed.err
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
    assert "settings.toml" in files

    def free_bytes(contents):
        image.write_bytes(build_image(contents))
        listing = subprocess.check_output(["mdir", "-i", image, "::"], text=True)
        return int(re.search(r"([\d ]+) bytes free", listing)[1].replace(" ", ""))

    taken = free_bytes({"empty": b""}) - free_bytes(files)
    print(f"\n{display}: the files take {taken:,} bytes")
    assert len(files) * SECTOR < taken <= FILES_LIMIT


@both_displays
@pytest.mark.parametrize(
    ("script", "proof", "limit"),
    [
        ("A;B;down A;wait 3000;up A", "seed ", HEAP_LIMIT),
        ("A;B;send status;A+B;send rle", "x = ", FULL_HEAP_LIMIT),
    ],
    ids=["the game", "with console and patterns"],
)
def test_the_heap_that_stays_in_use(wasm, drive, display, script, proof, limit):
    weigh = "gc.collect()", "print(gc.mem_alloc())"
    wire_up = "import gc, sys\n" + drive(display=display, seed=7).wire_up(script)
    before, *said, after = wasm(wire_up, *weigh, BOOT_AND_KEEP + "assert kept", *weigh)
    assert any(line.startswith(proof) for line in said)
    kept = int(after) - int(before)
    print(f"\n{display}, after {script}: {kept:,} bytes of heap")
    assert 10 * KB < kept <= limit


@both_displays
def test_no_module_is_too_large_to_compile(display):
    sizes = {path: len(text) for path, text in bundle("microbit_v2", display).items()}
    late = {path: size for path, size in sizes.items() if re.search("patterns/|console", path)}
    print(f"\n{display}: largest {max(sizes.values()):,} bytes, late {max(late.values()):,}")
    assert not {path: size for path, size in sizes.items() if size > MODULE_LIMIT}
    assert not {path: size for path, size in late.items() if size > LATE_MODULE_LIMIT}
