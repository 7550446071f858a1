"""Inputs put events into one queue, and know nothing of Life.

An event is a typed line, as bytes, or else one of the gestures below. A source of events is a file
here, with a subclass of `Source`.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.system.settings import Settings

    Event = int | bytes

# A gesture's two low bits are its buttons: 1 for A, and 2 for B.
TAP_A = 1
TAP_B = 2
CHORD = 3
HELD = 4
SHAKE = 4  # no button is held, so the number is free
HOLD_A = 5
HOLD_B = 6
HOLD_CHORD = 7
STUCK = 8  # plus the buttons, which are ignored until they come up
GESTURE_NAMES = (None, "A", "B", "A+B", "shake", "hold A", "hold B", "A+B")

_QUEUE_LENGTH = 16


class Events:
    """Events wait here, oldest first, so that none is lost while the game is busy."""

    def __init__(self) -> None:
        self.count = 0
        self._slots: list[Event | None] = [None] * _QUEUE_LENGTH  # a list that grew would allocate

    def put(self, event: "Event") -> None:
        if self.count < _QUEUE_LENGTH:
            self._slots[self.count] = event
            self.count += 1

    def take(self) -> "Event | None":
        if not self.count:
            return None
        self.count -= 1
        event = self._slots.pop(0)
        self._slots.append(None)
        return event

    def put_back(self, event: "Event") -> None:
        """Make the event that was last taken the next again."""
        self._slots.pop()
        self._slots.insert(0, event)
        self.count = min(self.count + 1, _QUEUE_LENGTH)


class Source:
    has_buttons = False  # with no source that has, the game runs by itself

    def __init__(self, events: Events, settings: "Settings", board: "Settings") -> None:
        """Open the hardware that the user's `settings` name, or else the `board`'s own."""

    def poll(self, elapsed_ms: int) -> None:
        """Read the hardware. This is called from deep inside long work, so it must be quick."""

    def tick(self, elapsed_ms: int) -> None:
        """Do what can wait for the next turn of the loop."""
