"""What each of the firmware's two pattern readers makes of a file."""

from ledlife.patterns.box import PatternError
from ledlife.patterns.pattern import Pattern
from ledlife.patterns.reader import TolerantPattern


def reading(reader, path):
    """Return all that a board takes from a file, or None if this reader refuses it."""
    runs = []

    class Listener(reader):
        def add_run(self, x, y, length):
            super().add_run(x, y, length)
            runs.append((x, y, length))

    try:
        pattern = Listener(path.name, str(path))
    except PatternError:
        return None
    return pattern, runs


def facts(pattern, runs, worlds):
    """Return the rule, the grid, the cells from their top left, and where that is in each world."""
    left, top = pattern.left, pattern.top
    cells = {(x + along - left, y - top) for x, y, length in runs for along in range(length)}
    fitting = [size for size in worlds if size[0] >= pattern.width and size[1] >= pattern.height]
    offsets = {size: pattern.place_in(*size) for size in fitting if cells}
    places = {size: (dx + left, dy + top) for size, (dx, dy) in offsets.items()}
    return pattern.rule, pattern.world_size, pattern.edges, cells, places


def plain_reader_takes(path, original=None):
    """Return False if the plain reader refuses a file. Fail if it differs from the tolerant one.

    That one is given the `original`, if the file was converted from one.
    """
    plain, tolerant = reading(Pattern, path), reading(TolerantPattern, original or path)
    if plain is None:
        return False
    assert tolerant, "only the plain reader takes it"
    pattern = tolerant[0]
    worlds = {(pattern.width + more, pattern.height + more) for more in (0, 1, 4)}
    worlds |= {(5, 5), (8, 8), pattern.world_size or (5, 5), pattern.header.size}
    assert facts(*plain, worlds) == facts(*tolerant, worlds)
    return True
