"""Life as a set of (x, y) cells: too plain to be wrong, and sharing nothing with the firmware."""

from collections import Counter

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def step(cells, size=None, wrap=True, rule="B3/S23"):
    """Return the next generation, in a world of `size` or else on the unbounded plane."""
    birth, survival = rule.split("/")
    neighbours = [(x + dx, y + dy) for x, y in cells for dx, dy in AROUND]
    if size and wrap:
        neighbours = [(x % size[0], y % size[1]) for x, y in neighbours]
    counts = Counter(neighbours)
    places = {*counts, *cells}
    if size and (not wrap or "0" in birth):
        places = {(x, y) for x in range(size[0]) for y in range(size[1])}
    return {cell for cell in places if str(counts[cell]) in (survival if cell in cells else birth)}


def cells_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}


def rows_of(cells, size):
    width, height = size
    return ["".join(".#"[(x, y) in cells] for x in range(width)) for y in range(height)]


def successor(rows, generations=1, wrap=True, rule="B3/S23"):
    """Step a picture, given as rows of `#` and `.`."""
    size, cells = (len(rows[0]), len(rows)), cells_of(rows)
    for _ in range(generations):
        cells = step(cells, size, wrap, rule)
    return rows_of(cells, size)


def as_mounted(rows, rotation=0, mirror=0):
    """Return a panel's rows as its user sees them: the settings mirror, then turn clockwise."""
    for _ in range(rotation // 90):
        rows = ["".join(column) for column in zip(*rows, strict=True)][::-1]
    return [row[::-1] for row in rows] if mirror else rows
