"""Recognises a macrocell file, and converts a small one.

`sim` and `flash` load this at start, so HashLife is imported only once such a file turns up.
"""

import re

START = re.compile(rb"^\W*\[M2\]", re.IGNORECASE | re.MULTILINE)


def is_macrocell(content: bytes) -> bool:
    return bool(START.search(content[:4096]))


def to_rle(content: bytes) -> bytes:
    """Return a macrocell file's pattern as RLE, which a board can read."""
    from ledlife_tools.formats.macrocell_format import read_macrocell

    return read_macrocell(content).as_rle()
