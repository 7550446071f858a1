"""The built-in patterns. `ledlife patterns` says what each one is, and who found it."""

UNLOAD_AFTER_USE = True

# A name, its RLE, then the smallest world in which it behaves as named: width and height with
# wrapped edges, then with dead edges. 0 means that no world will do: a spaceship crashes into a
# dead edge, and on a torus the gun is shot by its own gliders.
GALLERY = (
    ("block", b"2o$2o!", 3, 3, 2, 2),
    ("beehive", b"b2o$o2bo$b2o!", 5, 4, 4, 3),
    ("loaf", b"b2o$o2bo$bobo$2bo!", 6, 6, 4, 4),
    ("boat", b"2o$obo$bo!", 5, 5, 3, 3),
    ("blinker", b"3o!", 4, 4, 3, 3),
    ("toad", b"b3o$3o!", 5, 5, 4, 4),
    ("beacon", b"2o$2o$2b2o$2b2o!", 6, 6, 4, 4),
    (
        "pulsar",
        b"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        b"2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
        16, 16, 15, 15,
    ),
    ("pentadecathlon", b"2bo4bo$2ob4ob2o$2bo4bo!", 17, 10, 16, 9),
    ("glider", b"bo$2bo$3o!", 5, 5, 0, 0),
    ("lwss", b"bo2bo$o$o3bo$4o!", 7, 6, 0, 0),
    ("r-pentomino", b"b2o$2o$bo!", 52, 20, 73, 27),
    ("acorn", b"bo$3bo$2o2b3o!", 47, 30, 75, 35),
    ("diehard", b"6bo$2o$bo3b3o!", 15, 16, 20, 34),
    (
        "gosper-gun",
        b"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
        b"10bo5bo7bo$11bo3bo$12b2o!",
        0, 0, 36, 30,
    ),
    ("puffer", b"3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!", 35, 20, 44, 20),
)  # fmt: skip


def names_for(width: int, height: int, wrap: bool) -> "list[str]":
    """Return the patterns that behave as named in such a world."""
    names = []
    for entry in GALLERY:
        least_width, least_height = entry[2:4] if wrap else entry[4:]
        if 0 < least_width <= width and least_height <= height:
            names.append(entry[0])
    return names


def edges_for(name: str, width: int, height: int) -> str:
    """Return "dead" if only such edges suit the pattern in a world of this size, else "wrap"."""
    never_wraps = any(entry[0] == name and not entry[2] for entry in GALLERY)
    is_cramped = name not in names_for(width, height, True)
    needs_dead = never_wraps or (is_cramped and name in names_for(width, height, False))
    return "dead" if needs_dead else "wrap"
