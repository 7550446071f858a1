"""What each pattern of the firmware's gallery is, and who found it.

The credits are those of Stephen Silver's Life Lexicon, release 29, and of LifeWiki's pattern files.
A finder or a year that they do not give is left out here too.
"""

from typing import NamedTuple


class Entry(NamedTuple):
    kind: str
    remark: str = ""
    credit: str = ""


CATALOGUE = {
    "block": Entry("still life"),
    "beehive": Entry("still life", credit="John Conway"),
    "loaf": Entry("still life"),
    "boat": Entry("still life"),
    "blinker": Entry("oscillator", "period 2", "John Conway, 1970"),
    "toad": Entry("oscillator", "period 2", "Simon Norton, 1970"),
    "beacon": Entry("oscillator", "period 2", "John Conway, 1970"),
    "pulsar": Entry("oscillator", "period 3", "John Conway"),
    "pentadecathlon": Entry("oscillator", "period 15", "John Conway, 1970"),
    "glider": Entry("spaceship", "period 4", "Richard Guy, 1970"),
    "lwss": Entry("spaceship", "period 4", "John Conway, 1970"),
    "r-pentomino": Entry("methuselah", "settles at 1103"),
    "acorn": Entry("methuselah", "settles at 5206", "Charles Corderman"),
    "diehard": Entry("methuselah", "dies at 130"),
    "gosper-gun": Entry("gun", "period 30", "Bill Gosper, 1970"),
    "puffer": Entry("puffer", "period 140", "Bill Gosper"),
}
