"""Numbered random soups. The `random` module differs between Pythons, so this has its own.

Users keep seed numbers: the picture that a seed gives, and the seeds that follow it, must never
change. Every product and sum here stays within 30 bits.
"""

from ledlife.engine import create_world
from ledlife.life.canvas import Canvas
from ledlife.system.breath import breathe
from ledlife.world import MAX_SEED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.rule import Rule
    from ledlife.world import Grid, World

_SEED_STRIDE = 410132881  # odd, so that the walk visits every seed
_HALF = 0x7FFF
_MULTIPLIER = 32730  # 32730 * 2**15 - 1 is a safe prime, which gives a period of 536 million
_TRIES = 64


def sow(canvas: Canvas, seed: int, density: int) -> None:
    """Fill an empty world with the soup of this seed, with about `density` percent alive."""
    threshold = (density << 15) // 100
    state = _scramble(seed) % ((_MULTIPLIER << 15) - 2) + 1
    row = bytearray(canvas.width)
    for y in range(canvas.height):
        for x in range(canvas.width):
            state = _MULTIPLIER * (state & _HALF) + (state >> 15)  # multiply with carry
            row[x] = state & _HALF < threshold
        canvas.add_row(y, row)


def _scramble(seed: int) -> int:
    """Shuffle the seeds one to one (a Feistel network), so that neighbours share nothing."""
    high, low = seed >> 15, seed & _HALF
    for key in range(6):
        high, low = low, high ^ (low * (low ^ 0x5A3D) >> 7) + low + key & _HALF
    return high << 15 | low


def find_lively(rule: "Rule", grid: "Grid", seed: int, density: int) -> int:
    """Return a seed after this one whose soup is worth watching, or else the best that was tried.

    On a small world most soups are over in a few steps.
    """
    width, height, wrap = grid
    if width * height > 128:
        return seed - _SEED_STRIDE & MAX_SEED
    wanted = 12 if width * height < 64 else 30
    world = create_world(width, height, wrap=wrap)
    world.rule = rule
    breathe()
    canvas = Canvas(world)
    best, longest = seed, -1
    for _ in range(_TRIES):
        seed = seed - _SEED_STRIDE & MAX_SEED
        world.clear()
        sow(canvas, seed, density)
        lifetime = _count_pictures(world, wanted)
        if lifetime > longest:
            best, longest = seed, lifetime
        if lifetime == wanted:
            break
    return best


def _count_pictures(world: "World", limit: int) -> int:
    """Count the different generations before the world dies or repeats, up to a limit."""
    seen: list[tuple[int, ...]] = []
    while len(seen) < limit and not world.is_dead():
        picture: tuple[int, ...] = ()  # in half the heap of a snapshot
        for words in world.strips:
            picture += tuple(words)
        if picture in seen:
            break
        seen.append(picture)
        world.step()
        breathe()
    return len(seen)
