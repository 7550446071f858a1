"""`keypad`, which scans keys in the background. Blinka's does that in a thread, in real time."""

from collections import deque
from collections.abc import Sequence
from types import ModuleType

from ledlife_sim.board.clock import Clock
from ledlife_sim.board.pins import Pin, claim
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import (
    Peripheral,
    at_least,
    bound,
    free_pin,
    in_range,
    not_simulated,
    number,
)
from ledlife_sim.modules.supervisor import ticks_at

_TICKS_A_SECOND = 1024  # of the board's timer
_POLL_US = 5


def keypad_module(clock: Clock) -> ModuleType:
    event = bound(Event, clock=clock)
    shared = {"clock": clock, "event_class": event}
    return module(
        "keypad",
        Event=event,
        EventQueue=EventQueue,
        Keys=bound(Keys, **shared),
        KeyMatrix=bound(KeyMatrix, **shared),
        **not_simulated("keypad", "ShiftRegisterKeys"),
    )


class Event:
    __slots__ = ("_key_number", "_pressed", "_timestamp")

    _clock: Clock

    def __init__(
        self, key_number: int = 0, pressed: bool = True, timestamp: int | None = None
    ) -> None:
        self._key_number = at_least("key_number", key_number, 0)
        self._pressed = bool(pressed)
        self._timestamp = ticks_at(self._clock.us) if timestamp is None else timestamp

    key_number = property(lambda self: self._key_number)
    pressed = property(lambda self: self._pressed)
    released = property(lambda self: not self._pressed)
    timestamp = property(lambda self: self._timestamp)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and hash(self) == hash(other)

    def __hash__(self) -> int:
        return self._key_number | (0x8000 if self._pressed else 0)

    def __repr__(self) -> str:
        state = "pressed" if self._pressed else "released"
        return f"<Event: key_number {self._key_number} {state}>"


class EventQueue:
    __slots__ = ("_clock", "_events", "_most", "_overflowed")

    def __init__(self, clock: Clock, most: int) -> None:
        self._clock, self._most = clock, most
        self._events: deque[Event] = deque()
        self._overflowed = False

    overflowed = property(lambda self: self._overflowed)

    def get(self) -> Event | None:
        return self._events.popleft() if len(self) else None

    def get_into(self, event: Event) -> bool:
        if not isinstance(event, Event):
            raise TypeError(f"event must be of type Event, not {type(event).__name__}")
        found = self.get()
        if found:
            for field in Event.__slots__:
                setattr(event, field, getattr(found, field))
        return found is not None

    def clear(self) -> None:
        self._events.clear()
        self._overflowed = False

    def __len__(self) -> int:
        self._clock.poll(_POLL_US)
        return len(self._events)

    def _record(self, event: Event) -> None:
        if len(self._events) < self._most:
            self._events.append(event)
        else:
            self._overflowed = True


class _Scanner(Peripheral):
    __slots__ = ("_counts", "_interval_us", "_queue", "_threshold")

    _clock: Clock
    _event_class: type[Event]

    def _start(
        self, pins: Sequence[Pin], pull: bool | None, interval: float, most: int, threshold: int
    ) -> None:
        if number(interval) < 0:
            raise ValueError("interval must be >= 0")
        ticks = max(1, int(interval * _TICKS_A_SECOND))
        self._interval_us = ticks * 1_000_000 // _TICKS_A_SECOND
        self._queue = EventQueue(self._clock, at_least("max_events", most, 1))
        self._threshold = in_range("debounce_threshold", threshold, 1, 127)
        if len(set(pins)) < len(pins):
            raise TypeError("row_pins contains duplicate pins")
        claim(*(free_pin("pin", pin) for pin in pins))
        self._pins = tuple(pins)
        for pin in pins:
            pin.set_pull(pull)
        # A key's count rises while it is down and falls while it is up. Crossing 0 is an event.
        # It starts at 0, so a key that is held from the start gives none until `reset`.
        self._counts = [0] * len(self._read())
        self._keep_scanning()

    @property
    def events(self) -> EventQueue:
        self._check_in_use()
        return self._queue

    @property
    def key_count(self) -> int:
        self._check_in_use()
        return len(self._counts)

    def reset(self) -> None:
        self._counts = [-self._threshold] * self.key_count
        self._scan()

    def _read(self) -> list[bool]:
        """Return whether each key is down."""
        raise NotImplementedError

    def _keep_scanning(self) -> None:
        if self._pins:
            self._clock.call_at(self._clock.us + self._interval_us, self._keep_scanning)
            self._scan()

    def _scan(self) -> None:
        for key, is_down in enumerate(self._read()):
            step = 1 if is_down else -1
            if self._counts[key] != step * self._threshold:
                self._counts[key] += step
                if self._counts[key] == 0:
                    self._counts[key] = step * self._threshold
                    self._queue._record(self._event_class(key, is_down))


class Keys(_Scanner):
    __slots__ = ("_pressed_level",)

    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        self._pressed_level = bool(value_when_pressed)
        rest = not value_when_pressed if pull else None
        self._start(pins, rest, interval, max_events, debounce_threshold)

    def _read(self) -> list[bool]:
        return [pin.read() == self._pressed_level for pin in self._pins]


class KeyMatrix(_Scanner):
    """A test presses a key by driving its row and its column to the level of a press.

    With no row driven, a driven column is down in every row, as on a board.
    """

    __slots__ = ("_columns", "_pressed_level", "_rows")

    def __init__(
        self,
        row_pins: Sequence[Pin],
        column_pins: Sequence[Pin],
        *,
        columns_to_anodes: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        self._rows, self._columns = tuple(row_pins), tuple(column_pins)
        self._pressed_level = not columns_to_anodes
        if set(self._rows) & set(self._columns):
            raise TypeError("row_pins and column_pins contain duplicate pins")
        pins = self._rows + self._columns
        self._start(pins, bool(columns_to_anodes), interval, max_events, debounce_threshold)

    def key_number_to_row_column(self, key_number: int) -> tuple[int, int]:
        key_number = in_range("key_number", key_number, 0, self.key_count - 1)
        return divmod(key_number, len(self._columns))

    def row_column_to_key_number(self, row: int, column: int) -> int:
        self._check_in_use()
        row = in_range("row", row, 0, len(self._rows) - 1)
        return row * len(self._columns) + in_range("column", column, 0, len(self._columns) - 1)

    def _read(self) -> list[bool]:
        rows = [pin.read() == self._pressed_level for pin in self._rows]
        columns = [pin.read() == self._pressed_level for pin in self._columns]
        return [column and (row or not any(rows)) for row in rows for column in columns]
