"""What a user's test pays for the shim. Run it with `python tests/benchmarks/shim.py`."""

import statistics
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT / "lib"), str(ROOT / "simulator")]

from ledlife_sim import Machine  # noqa: E402

PINS = """
import board, digitalio, time
led = digitalio.DigitalInOut(board.LED)
led.switch_to_output()
button = digitalio.DigitalInOut(board.GP14)
button.switch_to_input(digitalio.Pull.UP)
"""
BLINK = PINS + "while True:\n    led.value = not led.value\n    time.sleep(0.5)"
POLL = PINS + "while True:\n    led.value = not button.value"
PRINT = "while True:\n    print('x')"

# What is timed, the program, the virtual milliseconds, the repeats, and the target in seconds.
CASES = [
    ("Booting a blink program, and switching off", BLINK, 1, 50, 0.02),
    ("A simulated hour of it", BLINK, 3_600_000, 5, 1),
    ("A second of a loop that polls a pin", POLL, 1000, 5, 1),
    ("A second of a loop that only prints", PRINT, 1000, 5, 1),
]


def seconds_for(code, ms):
    """Return the processor's time, which other work on the computer disturbs little."""
    began = time.process_time()
    with Machine("pico", code=code) as machine:
        machine.wait(ms)
        assert machine.running
    return time.process_time() - began


def main():
    print(f"{'The first boot in a process':45}{seconds_for(BLINK, 1) * 1000:7.1f} ms")
    is_too_slow = False
    for title, code, ms, repeats, target in CASES:
        seconds = statistics.median(seconds_for(code, ms) for _ in range(repeats))
        print(f"{title:45}{seconds * 1000:7.1f} ms, of {target * 1000:.0f}")
        is_too_slow = is_too_slow or seconds > target
    return int(is_too_slow)


if __name__ == "__main__":
    sys.exit(main())
