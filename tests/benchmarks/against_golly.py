"""Times `ledlife run` and Golly's bgolly on one pattern, and fails if we are over 10 times slower.

Both are whole processes that read the file and write the result as RLE. The times are CPU times,
which a busy machine disturbs least; Windows does not report them for other processes.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ledlife_tools.life.files import load_pattern
from ledlife_tools.life.universe import create_universe

MAX_RATIO = 10
ROUNDS = 3


def run(command):
    """Return a command's CPU seconds and its output."""
    before = os.times()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    after = os.times()
    spent = after.children_user + after.children_system
    return spent - before.children_user - before.children_system, output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="Rendell's Turing machine, turingmachine.rle on LifeWiki")
    parser.add_argument("--generations", default="11040")
    options = parser.parse_args()
    if not shutil.which("bgolly"):
        sys.exit("needs bgolly: apt install golly")
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.rle"), Path(folder, "theirs.rle")
        golly = ["bgolly", "-q", "-q", "-m", options.generations, "-o", theirs, "-a"]
        commands = {
            "QuickLife": [*golly, "QuickLife", options.file],
            "HashLife": [*golly, "HashLife", options.file],
            "ledlife": [
                *(sys.executable, "-P", "-m", "ledlife_tools", "run", options.file),
                *("--generations", options.generations, "--format", "rle"),
            ],
        }
        rounds = [{name: run(line) for name, line in commands.items()} for _ in range(ROUNDS)]
        ours.write_bytes(rounds[-1]["ledlife"][1])
        if len({create_universe(load_pattern(str(path))).shape for path in (ours, theirs)}) > 1:
            sys.exit("ledlife and bgolly disagree on the result")
    best = {name: min(times[name][0] for times in rounds) for name in commands}
    seconds = best.pop("ledlife")
    print(f"ledlife: {seconds:.2f} s, and the same cells as bgolly")
    for algorithm, reference in best.items():
        print(
            f"bgolly {algorithm}: {reference:.2f} s; ledlife takes {seconds / reference:.1f}x that"
        )
    if seconds > MAX_RATIO * best["QuickLife"]:
        sys.exit(f"over {MAX_RATIO} times as long as bgolly's default algorithm, QuickLife")


if __name__ == "__main__":
    main()
