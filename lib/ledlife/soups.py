"""Numbered random soups. The `random` module differs between Pythons, so this has its own.

Users keep seed numbers: the picture that a seed gives, and the seeds that follow it, must never
change. Every product and sum here stays within 30 bits.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.view import View
    from ledlife.world import Strips, World

MAX_SEED = 0x3FFFFFFF
_SEED_STRIDE = 410132881  # odd, so that the walk visits every seed
_HALF = 0x7FFF
_MULTIPLIER = 32730  # 32730 * 2**15 - 1 is a safe prime, which gives a period of 536 million
_TRIES = 64


def sow(view: "View", seed: int, density: int) -> None:
    """Fill the world with the soup of this seed, with about `density` percent alive."""
    world = view.world
    world.clear()
    threshold = (density << 15) // 100
    state = _scramble(seed) % ((_MULTIPLIER << 15) - 2) + 1
    for y in range(view.height):
        for x in range(view.width):
            state = _MULTIPLIER * (state & _HALF) + (state >> 15)  # multiply with carry
            if state & _HALF < threshold:
                view.put(x, y)
                world.breathe()


def _scramble(seed: int) -> int:
    """Shuffle the seeds one to one (a Feistel network), so that neighbours share nothing."""
    high, low = seed >> 15, seed & _HALF
    for key in range(6):
        high, low = low, high ^ (low * (low ^ 0x5A3D) >> 7) + low + key & _HALF
    return high << 15 | low


def find_lively(view: "View", seed: int, density: int) -> int:
    """Return a seed after this one whose soup is worth watching, or else the best that was tried.

    On a small world most soups are over in a few steps. The trials overwrite the world.
    """
    cells = view.width * view.height
    wanted = 12 if cells < 64 else 30
    best, longest = seed, -1
    for _ in range(_TRIES):
        seed = seed - _SEED_STRIDE & MAX_SEED
        if cells > 128:
            return seed
        sow(view, seed, density)
        lifetime = _count_pictures(view.world, wanted)
        if lifetime > longest:
            best, longest = seed, lifetime
        if lifetime == wanted:
            break
    return best


def _count_pictures(world: "World", limit: int) -> int:
    """Count the different generations before the world dies or repeats, up to a limit."""
    seen: list[Strips] = []
    while len(seen) < limit and not world.is_dead() and world.strips not in seen:
        seen.append(world.snapshot())
        world.step()
        world.breathe()
    return len(seen)
