"""Times `ledlife run` beside the HashLife of Golly's bgolly, and fails if a row is over its bound.

Both are whole processes that read the file and print the population. The times are CPU times, which
a busy machine disturbs least; Windows does not report them. The manual says where the
pattern files come from.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

MAX_TIME_RATIO, MAX_MEMORY_RATIO = 10, 4
MAX_START_UPS = 8  # about a second, for what Golly does in no time
MAX_RATIO_ON_CHAOS = 2.5  # what the tiled plane took before it had HashLife beside it, and a fifth

LEDLIFE = [sys.executable, "-P", "-m", "ledlife_tools", "run", "--format", "population"]


def rows(wiki, large, golly):
    """Return each file, its generation, and its most time as a ratio, or None for MAX_START_UPS."""
    return [
        (large / "add_computer.rle", 9_437_184, MAX_TIME_RATIO),
        (large / "mult_computer.rle", 96_468_992, MAX_TIME_RATIO),
        (wiki / "lw2021/turingmachine.rle", 10**6, MAX_TIME_RATIO),
        (large / "otcametapixel.rle", 35_328, MAX_TIME_RATIO),
        (golly / "HashLife/metapixel-galaxy.mc.gz", 35_328, MAX_TIME_RATIO),
        (wiki / "lw2021/breeder1.rle", 10**6, None),
        (wiki / "lw2021/gosperglidergun.rle", 10**12, None),
        (large / "soup512.rle", 1000, MAX_RATIO_ON_CHAOS),
    ]


def measure(command):
    """Return a command's CPU seconds, its peak memory, and the last number that it prints."""
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss, output.split()[-1].replace(",", "")


def best_of(rounds, *commands):
    results = [[measure(command) for command in commands] for _ in range(rounds)]
    return [min(each) for each in zip(*results, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wiki", type=Path, help="the collection of LifeWiki's files")
    parser.add_argument("large", type=Path, help="the folder of large patterns")
    parser.add_argument("--golly", type=Path, default="/usr/share/golly/Patterns")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if not shutil.which("bgolly"):
        sys.exit("needs bgolly: apt install golly")
    ((start_up, _, _),) = best_of(options.rounds, [*LEDLIFE, "block"])
    print(f"start-up: {start_up:.2f} s")
    failed = []
    for path, generation, most in rows(options.wiki, options.large, options.golly):
        ours = [*LEDLIFE, path, "--generations", generation]
        theirs = ["bgolly", "-a", "HashLife", "-m", generation, path]
        (seconds, memory, cells), (reference, its_memory, its_cells) = best_of(
            options.rounds, ours, theirs
        )
        print(
            f"{path.name} at {generation:,}: {seconds:.2f} s, bgolly {reference:.2f} s; "
            f"{seconds / reference:.1f} times its time and {memory / its_memory:.1f} its memory"
        )
        bound = most * reference if most else MAX_START_UPS * start_up
        if cells != its_cells or seconds > bound or memory > MAX_MEMORY_RATIO * its_memory:
            failed.append(path.name)
    if failed:
        sys.exit("wrong or over a bound: " + ", ".join(failed))


if __name__ == "__main__":
    main()
