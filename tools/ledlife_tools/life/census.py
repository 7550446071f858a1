"""Names and counts objects. One with no common name goes by its apgcode, as on Catagolue."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from ledlife_tools.life.bitmap import box_around
from ledlife_tools.life.objects import independent_parts
from ledlife_tools.life.orbits import Cells, Orbit, find_orbit, shape_of

NAMES = {
    "xs4_33": "block",
    "xs4_252": "tub",
    "xs5_253": "boat",
    "xs6_696": "beehive",
    "xs6_356": "ship",
    "xs6_25a4": "barge",
    "xs6_39c": "aircraft carrier",
    "xs6_bd": "snake",
    "xs7_2596": "loaf",
    "xs7_25ac": "long boat",
    "xs7_178c": "eater 1",
    "xs7_3lo": "long snake",
    "xs8_6996": "pond",
    "xs8_69ic": "mango",
    "xs8_25ak8": "long barge",
    "xs8_35ac": "long ship",
    "xs8_3pm": "shillelagh",
    "xs8_178k8": "tub with tail",
    "xs8_312ko": "canoe",
    "xs9_31ego": "integral sign",
    "xs9_4aar": "hat",
    "xs10_g8o652z01": "boat-tie",
    "xs12_g8o653z11": "ship-tie",
    "xs14_g88m952z121": "half-bakery",
    "xs14_69bqic": "paperclip",
    "xs14_g88b96z123": "big s",
    "xs16_g88m996z1221": "bipond",
    "xp2_7": "blinker",
    "xp2_7e": "toad",
    "xp2_318c": "beacon",
    "xp2_2a54": "clock",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp15_4r4z4r4": "pentadecathlon",
    "xq4_153": "glider",
    "xq4_6frc": "lwss",
    "xq4_27dee6": "mwss",
    "xq4_27deee6": "hwss",
}

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5  # rows of cells to a digit


def take_census(orbits: Iterable[Orbit]) -> Counter[str]:
    """Count objects by name. Those that only lie close, as in a traffic light, count singly."""
    return Counter(name for orbit in orbits for name in _names_in(orbit))


@lru_cache(1024)
def _names_in(orbit: Orbit) -> list[str]:
    history = [*orbit.phases, orbit.cells_at(orbit.period)]
    parts = independent_parts(history, orbit.rule, (orbit.dx, orbit.dy))
    codes = [
        apgcode(find_orbit(shape_of(part), orbit.rule, orbit.period) or orbit) for part in parts
    ]
    return [NAMES.get(code, code) for code in codes]


def apgcode(orbit: Orbit) -> str:
    """Return the kind, then the shortest and first spelling of any phase in any orientation."""
    if orbit.period == 1 and not (orbit.dx or orbit.dy):
        kind = f"xs{len(orbit.phases[0])}"
    else:
        kind = f"x{'q' if orbit.dx or orbit.dy else 'p'}{orbit.period}"
    spellings = [
        _spell(shape_of(frozenset(turned)))
        for phase, across, down in product(orbit.phases, (1, -1), (1, -1))
        for turned in (
            [(x * across, y * down) for x, y in phase],
            [(y * across, x * down) for x, y in phase],
        )
    ]
    return kind + "_" + min(spellings, key=lambda spelling: (len(spelling), spelling))


def _spell(shape: Cells) -> str:
    """Return the extended Wechsler format: a digit for each column of a strip, z between strips."""
    _, _, width, height = box_around(shape)
    strips = [[0] * width for _ in range(0, height, _STRIP)]
    for x, y in shape:
        strips[y // _STRIP][x] |= 1 << y % _STRIP
    text = "z".join("".join(_DIGITS[column] for column in strip).rstrip("0") for strip in strips)
    return re.sub("0{2,39}", lambda zeros: _gap(len(zeros[0])), text)


def _gap(columns: int) -> str:
    return "wx"[columns - 2] if columns < 4 else "y" + _DIGITS[columns - 4]
