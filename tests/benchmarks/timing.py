"""What `steps.py` and `frames.py` share. All three run in the Python under test, or on a board."""

import gc
import random
import time

GENERATIONS = 16  # then the soup is sown again


def microseconds_for(work, *arguments):
    if hasattr(time, "ticks_us"):
        start = time.ticks_us()
        work(*arguments)
        return time.ticks_diff(time.ticks_us(), start)
    clock = getattr(time, "perf_counter_ns", None) or time.monotonic_ns
    start = clock()
    work(*arguments)
    return (clock() - start) / 1000


def bytes_for(work, *arguments):
    gc.collect()
    gc.disable()
    before = gc.mem_alloc()
    work(*arguments)
    allocated = gc.mem_alloc() - before
    gc.enable()
    return allocated


def random_cells(size):
    return (random.randrange(100) < 35 for _ in range(size[0] * size[1]))


def sow(world, soup):
    for place, alive in enumerate(soup):
        if alive:
            world[place % world.width, place // world.width] = 1
    return world


def load_native():
    """Return the native module, or None, after saying why not."""
    try:
        from ledlife.life import native
    except Exception as error:  # as in the game
        print(f"No native engine here: {error!r}\n")
        return None
    return native


def print_table(heading, rows):
    """Print Markdown. A row is a label and its figures, as text."""
    top = [heading, ["-" * 46] + ["-------:"] * (len(heading) - 1)]
    for label, *cells in top + rows:
        print(f"| {label:46} |", " | ".join([f"{cell:>8}" for cell in cells]), "|")
    print()
