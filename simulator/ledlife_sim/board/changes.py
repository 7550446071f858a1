"""The values that something has had, and when."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from typing import Generic, TypeVar

KEPT_CHANGES = 100_000  # at least

Value = TypeVar("Value")


class Changes(Generic[Value]):
    def __init__(self, first: Value) -> None:
        self.last = self._first = first
        self._times = array("q")  # a scanned matrix's pins change too often for a tuple each
        self._values: list[Value] = []

    def note(self, us: int, value: Value) -> bool:
        """Keep the value if it is a change, and return whether it was."""
        if value == self.last:
            return False
        if len(self._values) == 2 * KEPT_CHANGES:
            self._first = self._values[KEPT_CHANGES - 1]
            del self._times[:KEPT_CHANGES], self._values[:KEPT_CHANGES]
        self.last = value
        self._times.append(us)
        self._values.append(value)
        return True

    def __iter__(self) -> Iterator[tuple[int, Value]]:
        """Yield each change, after its time in microseconds since power-up."""
        return self.since(0)

    def since(self, us: int) -> Iterator[tuple[int, Value]]:
        start = bisect_left(self._times, us)
        return zip(self._times[start:], self._values[start:], strict=True)

    def before(self, us: int) -> Value:
        start = bisect_left(self._times, us)
        return self._values[start - 1] if start else self._first
