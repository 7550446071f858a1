import shutil
import subprocess
from pathlib import Path

import pytest

from ledlife_sim.board.firmware import driver_source
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.manifest import MICROBIT

HERE = Path(__file__).parent
PACKAGE = "@micropython/micropython-webassembly-pyscript"
# A micro:bit gives code.py 54,576 bytes, but CircuitPython spends more of them on the same code.
# With this many, what is free where the game sizes its world is up to 160 bytes less than on
# an emulated micro:bit with 10.2.1, for each kind of display. Change it only by measuring that.
MICROBIT_HEAP = 50_368


def output_of(*command, folder):
    result = subprocess.run(
        [*map(str, command)], cwd=folder, capture_output=True, encoding="utf-8", timeout=120
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    assert "out of memory" not in result.stdout, "the game survived a MemoryError"
    return result.stdout.splitlines()


class Drive:
    """A folder with a board's bundle and settings, which is the working folder of a MicroPython."""

    def __init__(self, folder, board_id, settings, compiled):
        self.folder, self.board_id = folder, board_id
        if board_id != MICROBIT:  # the others have it built in
            self.write(driver_source("adafruit_bus_device"))
        self.write(bundle(board_id, settings, compiled=compiled))
        lines = [f'LIFE_{key.upper()} = "{value}"\n' for key, value in settings.items()]
        self.write({"settings.toml": "".join(lines).encode()})
        self.write({"fake_board.py": (HERE / "fake_board.py").read_bytes()})

    def write(self, files):
        for path, text in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(
                b"M" + text[1:] if path.endswith(".mpy") else text  # the formats differ in no more
            )

    def wire_up(self, script):
        """Return a program that puts the fake hardware in place, ready for `fake_board.boot`."""
        return f"import fake_board; fake_board.Board({self.board_id!r}, {script!r}).install()\n"

    def play(self, script, free_bytes=None):
        """Return a program that boots the drive and plays the script, with so much heap."""
        limit = f"fake_board.limit_heap({free_bytes})\n" if free_bytes else ""
        return self.wire_up(script) + limit + "fake_board.boot('.')\n"


@pytest.fixture
def drive(tmp_path):
    def make(board_id=MICROBIT, compiled=False, **settings):
        return Drive(tmp_path, board_id, settings, compiled)

    return make


@pytest.fixture
def native(micropython, tmp_path):
    """Run a program on the desktop MicroPython, which is quick and whose heap has a limit."""

    def run(program, heap_kb=1024):
        return output_of(micropython, "-X", f"heapsize={heap_kb}K", "-c", program, folder=tmp_path)

    return run


@pytest.fixture
def microbit(tmp_path):
    """Play a script on a 32-bit MicroPython that has a micro:bit's heap, less some ballast."""
    path = shutil.which("micropython32")
    if not path:
        pytest.skip("needs `micropython32` on the PATH: see tests/portability/get_micropython32.sh")

    def play(board, script, ballast=0):
        program = board.play(script, MICROBIT_HEAP - ballast)
        return output_of(path, "-X", "heapsize=224K", "-c", program, folder=tmp_path)

    return play


@pytest.fixture(scope="session")
def wasm_interpreter():
    if node := shutil.which("node"):
        search = [node, "-p", f"require.resolve('{PACKAGE}')"]
        found = subprocess.run(search, cwd=HERE, capture_output=True, text=True)
        if found.returncode == 0:
            return found.stdout.strip()
    pytest.skip("needs Node.js, then: npm install --no-package-lock --prefix tests/portability")


@pytest.fixture
def wasm(wasm_interpreter, tmp_path):
    """Run programs on the WebAssembly MicroPython, whose words and small integers are a board's."""

    def run(*programs):
        runner = HERE / "run_wasm.mjs"
        return output_of("node", runner, wasm_interpreter, tmp_path, *programs, folder=tmp_path)

    return run
