"""Times the files that `ledlife flash` ships against the usual CircuitPython Life."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ledlife_sim.board.firmware import firmware_source
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.manifest import machine_code_paths

COMPANIONS = ("baseline.py", "frames.py", "steps.py", "timing.py")
# Each part starts the next afresh, with the pins free and the heap whole.
ON_A_PICO = {
    "code.py": """\
import frames, supervisor

frames.main("Bytecode")
supervisor.set_next_code_file("second.py")
supervisor.reload()
""",
    "second.py": """\
import steps, supervisor, timing

native = timing.load_native()
steps.main("Pico", native, 3, 128)
if native:
    supervisor.set_next_code_file("third.py")
    supervisor.reload()
print("Finished")
""",
    "third.py": """\
import frames

frames.main("Native")
print("Finished")
""",
}


def install(folder):
    for name, content in bundle("raspberry_pi_pico", {"display": "hub75"}, compiled=True).items():
        if name.startswith("lib/"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    for name in COMPANIONS:
        shutil.copy(Path(__file__).with_name(name), folder)


def time_interpreter(name, folder):
    path = shutil.which(name)
    if not path:
        sys.exit(f"{name} was not found: install it, or name another with --interpreter")
    title = "CPython" if name == sys.executable else Path(name).name
    program = f"import steps, timing; steps.main({title!r}, timing.load_native())"
    library = os.pathsep.join([str(folder), str(folder / "lib")])
    result = subprocess.run(
        [os.path.abspath(path), "-c", program],
        cwd=folder,
        env=os.environ | {"MICROPYPATH": library, "PYTHONPATH": library},
    )
    if result.returncode:
        sys.exit(f"{name} failed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--interpreter",
        action="append",
        help="a Python to time, instead of `micropython` and this one; may be repeated",
    )
    parser.add_argument(
        "--pico",
        type=Path,
        metavar="FOLDER",
        help="instead, make a new folder of files that run the benchmark on a Pico",
    )
    arguments = parser.parse_args()
    if arguments.pico:
        if arguments.pico.exists():
            parser.error(f"{arguments.pico} is there already: name a new folder")
        install(arguments.pico)
        for name, program in ON_A_PICO.items():
            (arguments.pico / name).write_text(program)
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install(folder)
        # A desktop MicroPython compiles viper itself.
        for path in machine_code_paths():
            (folder / path).write_bytes(firmware_source()[path])
        for interpreter in arguments.interpreter or ["micropython", sys.executable]:
            time_interpreter(interpreter, folder)


if __name__ == "__main__":
    main()
