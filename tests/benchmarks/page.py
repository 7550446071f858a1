"""Measures the page of `ledlife web` in Chromium, on Linux: see docs/reference/web.md.

Times are of the processor, so a busy computer changes them little. The live figures are the
exception: they need a core to spare.
"""

import argparse
import gzip
import json
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT / folder) for folder in ("lib", "simulator", "tools", "tests/support")]

import psutil  # noqa: E402
from intelhex import IntelHex  # noqa: E402

from ledlife_tools.cli import main as ledlife  # noqa: E402
from visitor import Visitor, chromium, serving  # noqa: E402

MICROBIT = {"board": "microbit", "pattern": "glider", "autorun": 1, "then": "stay"}
PANEL = {"board": "matrixportal", "seed": 7, "autorun": 1, "speed": 30, "then": "stay"}
FLAT_OUT_SECONDS, LIVE_SECONDS, REBOOTS = 20, 10, 20
BASE_BYTES = 350_000  # about as much as CircuitPython for the micro:bit has


def renderers():
    children = psutil.Process().children(recursive=True)
    return [child for child in children if "--type=renderer" in " ".join(child.cmdline())]


def cpu_seconds(thread=""):
    """Return the time used so far by the tabs' threads whose names start so."""
    tasks = (task for tab in renderers() for task in Path(f"/proc/{tab.pid}/task").iterdir())
    named = (task for task in tasks if (task / "comm").read_text().startswith(thread))
    return sum(int((task / "schedstat").read_text().split()[0]) for task in named) / 1e9


def cost(job, thread):
    before = cpu_seconds(thread)
    job()
    return cpu_seconds(thread) - before


def megabytes():
    return max(tab.memory_info().rss for tab in renderers()) / 1e6


def report(what, figure, target):
    print(f"{what:<58}{figure:>8.3g}   {target}", flush=True)


def link(rig):
    return "&".join(f"{key}={value}" for key, value in rig.items())


def measure_live(visitor, name, rig, target):
    visitor.follow(link(rig)).page.wait_for_timeout(2000)
    first, start = int(visitor["#generation"].text_content()), time.monotonic()
    used = cost(lambda: visitor.page.wait_for_timeout(LIVE_SECONDS * 1000), "")
    generations, seconds = (
        int(visitor["#generation"].text_content()) - first,
        time.monotonic() - start,
    )
    report(f"The whole tab, live, {name}: % of a core", 100 * used / seconds, target)
    report("  generations a second", generations / seconds, rig.get("speed", 5))


def measure_page(visitor, base, ticks):
    visitor.arrive(link(MICROBIT | {"autorun": 0}))
    report("Cold start, on the worker's thread: s", cpu_seconds("DedicatedWorker"), "4.5")
    visitor.page.get_by_text("works offline").wait_for()
    visitor.press("Put it on a board")

    def make_hex():
        visitor["#steps input"].set_input_files(base)
        visitor.page.get_by_text("is right").wait_for()
        visitor.download("Download ledlife.hex")

    report("The first HEX: s", cost(make_hex, "DedicatedWorker"), "5")
    visitor.page.keyboard.press("Escape")
    measure_live(visitor, "micro:bit", MICROBIT, "20")
    measure_live(visitor, "64x32", PANEL, "35")
    visitor.follow(link(MICROBIT)).hurry()
    for quarter in range(1, 5):
        visitor.tick(ticks // 4)
        report(f"Memory after {ticks * quarter // 4:,} ticks: MB", megabytes(), "350, and level")


def measure_simulator(visitor):
    visitor.run_python("from ledlife_sim import Machine")
    for name, rig, target in ("micro:bit", MICROBIT, "15"), ("64x32", PANEL, "8"):
        settings = {key: value for key, value in rig.items() if key != "board"}
        boot = f"Machine({rig['board']!r}, {json.dumps(settings)})"
        visitor.run_python(f"machine = {boot}; machine.wait(2000)")
        play = f"machine.wait({FLAT_OUT_SECONDS * 1000})"
        used = cost(lambda: visitor.run_python(play), "chromium")  # noqa: B023
        report(f"Times real time, flat out, {name}", FLAT_OUT_SECONDS / used, target)
    reboot = f"for _ in range({REBOOTS}): Machine('microbit', {{'seed': 7}}).close()"
    report(
        "A reboot: ms", 1000 * cost(lambda: visitor.run_python(reboot), "chromium") / REBOOTS, "60"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=108_000, help="for the memory; an hour's")
    ticks = parser.parse_args().ticks
    with tempfile.TemporaryDirectory() as folder:
        site, base = Path(folder, "site"), Path(folder, "base.hex")
        memory = IntelHex()
        memory.puts(0, b"Adafruit CircuitPython 10.2.1 microbit_v2".ljust(BASE_BYTES))
        memory.write_hex_file(str(base))
        assert ledlife(["web", "--out", str(site)]) == 0
        files = (path.read_bytes() for path in site.rglob("*") if path.is_file())
        print(f"{'':<58}measured   target")
        report("Every file, gzipped: MB", sum(map(len, map(gzip.compress, files))) / 1e6, "7")
        with serving(site) as address:
            with chromium() as browser:
                measure_page(Visitor(browser, address), base, ticks)
            with chromium() as browser:
                measure_simulator(Visitor(browser, address))


if __name__ == "__main__":
    main()
