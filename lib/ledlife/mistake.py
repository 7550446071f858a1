"""Shows that a program has failed: a sad face, and then the number of the line, over and over.

Importing `ledlife.kit` asks CircuitPython to run this file next. It is a program of its own, which
nothing imports, and it has only the text of the traceback to go by.
"""

import supervisor

# fmt: off
_FACE = (
    ".#.#.",
    ".....",
    ".....",
    ".###.",
    "#...#",
)
_DIGITS = (
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### .## ### ### ### .#. ### ###",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..#",
    "### ### ### ### ..# ### ### .#. ### ###",
)
# fmt: on
_PICTURE_MS = 1000
_GAP_MS = 200  # so that a digit that comes twice is seen twice


def _line_number(traceback: str) -> str:
    """Return the last line of the program's own file that the error passed through, if any."""
    lines = traceback.split("Traceback (most")[-1].split("\n")
    places = [line.split(", ") for line in lines if line.startswith('  File "')]
    numbers = [place[1] for place in places if place[0] == places[0][0] and len(place) > 1]
    return numbers[-1][5:] if numbers and numbers[-1].startswith("line ") else ""


def _written(number: str) -> "list[str]":
    return [".".join([row.split()[int(digit)] for digit in number]) for row in _DIGITS]


def _show_for_ever(number: str) -> None:
    from ledlife.kit import Kit

    supervisor.set_next_code_file(None)  # the import has asked for this file once more
    kit = Kit()
    parts = [number] if 0 < 4 * len(number) - 1 <= kit.width else list(number)
    worlds = []
    for rows in [list(_FACE)] + [_written(part) for part in parts]:
        world = kit.blank()
        scale = max(1, min(kit.width // len(rows[0]), kit.height // len(rows)))
        left, top = (kit.width - scale * len(rows[0])) // 2, (kit.height - scale * len(rows)) // 2
        for y in range(scale * len(rows)):
            for x in range(scale * len(rows[0])):
                if rows[y // scale][x // scale] == "#" and world.contains(left + x, top + y):
                    world[left + x, top + y] = 1
        worlds.append(world)
    dark = kit.blank()
    while True:
        for world in worlds:
            kit.show(world)
            kit.wait(_PICTURE_MS)
            kit.show(dark)
            kit.wait(_GAP_MS)


if __name__ == "__main__":
    _traceback = supervisor.get_previous_traceback()
    _asked_for = supervisor.RunReason.AUTO_RELOAD, supervisor.RunReason.REPL_RELOAD
    if not _traceback or supervisor.runtime.run_reason in _asked_for:  # it is the program's turn
        supervisor.set_next_code_file(None, reload_on_error=True)
        supervisor.reload()
    elif "\nKeyboardInterrupt" not in _traceback:
        _show_for_ever(_line_number(_traceback))
