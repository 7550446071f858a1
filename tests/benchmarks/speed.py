"""Times the files that `ledlife flash` ships against the usual CircuitPython Life."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ledlife_tools.bundle import bundle

BOARD_ID = "matrixportal_m4"
COMPANIONS = ("measure.py", "baseline.py", "headless_panel.py")
ROWS = {
    "baseline_us": ("Baseline, microseconds a generation", "{:,.1f}"),
    "step_us": ("Engine, microseconds a generation", "{:,.2f}"),
    "step": ("Step, times faster than the baseline", "{:.1f}"),
    "locked": ("The same, with the heap locked", "{:.1f}"),
    "highlife": ("Step by B36/S23, times faster", "{:.1f}"),
    "frame": ("Whole frame, times faster", "{:.1f}"),
    "tenfold": ("Cost of ten times the area", "{:.1f}"),
    "bytes": ("Bytes allocated a generation", "{:g}"),
}


def install(folder):
    for name, text in bundle(BOARD_ID).items():
        if name.startswith("lib/"):
            path = folder / name.removeprefix("lib/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
    for name in COMPANIONS:
        shutil.copy(Path(__file__).with_name(name), folder)


def measure(interpreter, folder):
    result = subprocess.run(
        [interpreter, "-c", "import measure; measure.main()"],
        cwd=folder,
        env=os.environ | {"MICROPYPATH": str(folder), "PYTHONPATH": str(folder)},
        capture_output=True,
        text=True,
    )
    if result.returncode:
        sys.exit(f"{interpreter} failed:\n{result.stdout}{result.stderr}")
    return [json.loads(line) for line in result.stdout.splitlines()]


def table(title, columns):
    rows = [[title] + [figures["size"] for figures in columns]]
    for key, (label, form) in ROWS.items():
        cells = [form.format(figures[key]) if key in figures else "" for figures in columns]
        if any(cells):
            rows.append([label, *cells])
    lines = [[f"{label:36}", *(f"{cell:>7}" for cell in cells)] for label, *cells in rows]
    lines.insert(1, ["-" * 36] + ["------:"] * len(columns))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--interpreter",
        action="append",
        help="a Python to time, instead of `micropython` and this one; may be repeated",
    )
    interpreters = parser.parse_args().interpreter or ["micropython", sys.executable]
    with tempfile.TemporaryDirectory() as folder:
        install(Path(folder))
        for name in interpreters:
            path = shutil.which(name)
            if not path:
                sys.exit(f"{name} was not found: install it, or name another with --interpreter")
            title = "CPython" if name == sys.executable else Path(name).name
            print(table(title, measure(os.path.abspath(path), folder)), flush=True)


if __name__ == "__main__":
    main()
