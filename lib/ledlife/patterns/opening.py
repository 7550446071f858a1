"""Opens a pattern with the reader that this board has."""

from ledlife.patterns.runs import Runs

UNLOAD_AFTER_USE = True


def open_pattern(name: str, source: "bytes | str") -> Runs:
    """`source` is RLE with no header, as bytes, or else a file's path."""
    if isinstance(source, bytes):
        return Runs(name, source)
    try:
        from ledlife.patterns.reader import TolerantPattern
    except ImportError:  # a micro:bit, whose files were converted as it was flashed
        from ledlife.patterns.pattern import Pattern

        return Pattern(name, source)
    return TolerantPattern(name, source)
