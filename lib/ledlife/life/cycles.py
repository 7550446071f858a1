"""Notices that a world has died or repeats: exactly, at any period, in fixed memory.

This is Brent's method. Keep one past generation, and compare each new one with it. Replace it after
1, 2, 4, 8... generations: sooner or later it lies inside the cycle, and is kept for a whole period.
That takes at most three times the age at which the cycle began, plus three periods.

Most soups end in blinkers after a long life, and Brent's method alone would leave those on show for
as long again. So a second copy, never more than a few generations old, catches short periods early.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.world import Strips, World

_SHORT_PERIOD = 16


class CycleWatch:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._recent = world.snapshot()
        self._distant = world.snapshot()
        self._age = 0

    def restart(self) -> None:
        """Forget the past, and watch from the present generation on."""
        self._age = 0
        self._remember_when_due()

    def has_ended(self) -> bool:
        """Call this after every step. It allocates nothing."""
        world = self._world
        if world.strips == self._recent or world.strips == self._distant or world.is_dead():
            return True
        self._age += 1
        self._remember_when_due()
        return False

    def remember(self) -> "Strips":
        """Make the recent copy now, and return it: to undo a change takes no memory of its own."""
        self._world.save(self._recent)
        return self._recent

    def _remember_when_due(self) -> None:
        world, age = self._world, self._age
        if not age % _SHORT_PERIOD:
            self.remember()
        if not age & age - 1:  # a power of two
            world.save(self._distant)
