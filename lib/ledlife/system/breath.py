"""How long work keeps the board alive: it calls `breathe` every few milliseconds.

There are no threads or interrupts. While a soup is sown or a file is read, nothing else would
watch the buttons or light the micro:bit's LEDs. Until a loop has started, as on a desktop,
`breathe` does nothing.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PRINT_CHUNK = 12  # a character takes 87 us on the micro:bit's serial line

_chore: "Callable[[], None] | None" = None


def do_at_each_breath(chore: "Callable[[], None]") -> None:
    global _chore
    _chore = chore


def breathe() -> None:
    if _chore:
        _chore()


def say(line: str) -> None:
    """Print a line in pieces, since `print` waits for the wire."""
    for start in range(0, len(line), _PRINT_CHUNK):
        breathe()
        print(line[start : start + _PRINT_CHUNK], end="")
    print()
    breathe()
