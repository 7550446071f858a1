"""Converts a pattern to plain RLE, the one format that a micro:bit reads."""

import io

from ledlife.patterns.box import PatternError
from ledlife.patterns.pattern import Pattern
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import TOO_LARGE, LoadedPattern


def plain_rle(loaded: LoadedPattern) -> bytes:
    """Return the user's own file if a micro:bit reads it, and else a conversion.

    Raise UserError for a pattern that needs converting and is larger than any board's world.
    """
    if loaded.is_as_saved and _is_plain(loaded.source.saved):
        return loaded.source.saved
    converted = loaded.as_rle()
    if not _is_plain(converted):  # its grid is of absurd size
        raise UserError(f"{loaded.name} {TOO_LARGE}")
    return converted


def _is_plain(content: bytes) -> bool:
    pattern = Pattern("", b"")
    try:
        pattern.read_file(io.BytesIO(content))
    except PatternError:
        return False
    return True
