"""What a person sees on the LEDs, as rows of letters, and how to draw that in a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, zip_longest

from blessed import Terminal

from ledlife_sim.picture import Picture

View = tuple[str, ...]

DARK, LIT = ".", "#"
ROTATIONS = (0, 90, 180, 270)
COLOURS = {
    "R": "red", "G": "green", "B": "blue", "Y": "yellow", "C": "cyan", "M": "magenta", "W": "white",
}  # fmt: skip

_LETTERS = {"": DARK, "RG": "Y", "GB": "C", "RB": "M", "RGB": "W"}  # by the channels that are lit
_MOST_LEDS = 1024  # a larger picture is drawn smaller
_LONGEST_RUN = 3  # of like rows or columns, in a picture that is drawn smaller
_GAP = "    "


def view_of(picture: Picture, is_colour: bool) -> View:
    def letter(pixel: Sequence[int]) -> str:
        channels = "".join(name for name, level in zip("RGB", pixel, strict=True) if level)
        return _LETTERS.get(channels, channels)

    view = tuple("".join(map(letter, row)) for row in picture.pixels)
    return view if is_colour else without_colours(view)


def without_colours(view: View) -> View:
    return tuple("".join(DARK if led == DARK else LIT for led in row) for row in view)


def recoloured(view: View, order: str, true_order: str) -> View:
    """Return what LEDs of `true_order` show, given what those of `order` would."""
    swap = dict(zip(order, true_order, strict=True))
    table = {}
    for channels in ("R", "G", "B", "RG", "GB", "RB"):
        swapped = "".join(name for name in "RGB" if name in map(swap.get, channels))
        table[_LETTERS.get(channels, channels)] = _LETTERS.get(swapped, swapped)
    return tuple(row.translate(str.maketrans(table)) for row in view)


def mounted(view: View, rotation: int, mirror: bool) -> View:
    """Return what is seen of a display that needs this LIFE_ROTATION and LIFE_MIRROR."""
    for _ in range(rotation // 90):
        view = _transposed(view)[::-1]  # a quarter turn to the left
    return tuple(row[::-1] for row in view) if mirror else view


def shape_of(view: View) -> View:
    """Return the same for all views that differ only in their colours, or in how they lie."""
    lit = without_colours(view)
    return min(mounted(lit, turn, mirror) for turn in ROTATIONS for mirror in (False, True))


def drawn(views: Sequence[View], terminal: Terminal) -> Iterator[str]:
    """Yield the lines of these views, numbered from 1, with as many side by side as fit."""
    if any(len(view) * len(view[0]) > _MOST_LEDS for view in views):
        yield "(These are drawn smaller than the display.)"
        views = [_shortened(_transposed(_shortened(_transposed(view)))) for view in views]
    widest = max(len(view[0]) for view in views)
    spacing = " " if 2 * widest <= terminal.width else ""  # a letter is twice as high as wide
    width = max(widest * len(DARK + spacing), len("12)"))
    in_a_band = max(1, (terminal.width + len(_GAP)) // (width + len(_GAP)))
    blocks = [[f"{n})", *map(spacing.join, view)] for n, view in enumerate(views, start=1)]
    for start in range(0, len(blocks), in_a_band):
        yield ""
        for parts in zip_longest(*blocks[start : start + in_a_band], fillvalue=""):
            line = _GAP.join(part.ljust(width) for part in parts).rstrip()
            yield "".join(_inked(mark, terminal) for mark in line)
    if letters := [letter for letter in COLOURS if any(letter in "".join(one) for one in views)]:
        yield "\n" + ", ".join(f"{letter} is {COLOURS[letter]}" for letter in letters) + "."


def _inked(mark: str, terminal: Terminal) -> str:
    if mark in COLOURS:
        return str(getattr(terminal, f"black_on_bright_{COLOURS[mark]}")(mark))
    return terminal.reverse(mark) if mark == LIT else mark


def _transposed(view: View) -> View:
    return tuple(map("".join, zip(*view, strict=True)))


def _shortened(view: View) -> View:
    return tuple(row for _, run in groupby(view) for row in islice(run, _LONGEST_RUN))
