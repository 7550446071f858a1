"""Finds out, from CircuitPython's machine code alone, whether it takes our bytecode.

A board gives its .mpy format as `sys.implementation._mpy`. That object is a constant, and so it is
in the image, as 32-bit words (py/modsys.c in CircuitPython's source):

    sys.implementation:  type | length | name | version | _machine | _mpy | ...
                                                   |
    what that points to:                         type | length | major | minor | ...
"""

import struct
from collections.abc import Iterator, Mapping

from ledlife_tools.build.bytecode import takes_bytecode

Version = tuple[int, int]
Segments = Mapping[int, bytes]  # by their addresses

_WORD = 4
_VERSION_LENGTHS, _IMPLEMENTATION_LENGTHS = (3, 4), range(4, 16)
# Their source shows that these take it, so they get it even if a compiler has moved the words.
_FIRST_KNOWN, _LAST_KNOWN = (9, 0), (10, 3)


def image_takes_bytecode(segments: Segments, version: Version | None) -> bool:
    """`version` is the one in the image's banner. In doubt, the answer is no."""
    if not version:
        return False
    if formats := set(_mpy_formats(segments, version)):
        return all(map(takes_bytecode, formats))
    return _FIRST_KNOWN <= version <= _LAST_KNOWN


def _mpy_formats(segments: Segments, version: Version) -> Iterator[int]:
    """Yield `_mpy` from each object that has the shape of `sys.implementation`."""
    major, minor = (number << 1 | 1 for number in version)  # a small integer's lowest bit is set
    for version_length in _VERSION_LENGTHS:
        for address, _ in _find(segments, struct.pack("<3I", version_length, major, minor)):
            for place, start in _find(segments, struct.pack("<I", address - _WORD)):
                offset = place - start - 2 * _WORD
                if 0 <= offset <= len(segments[start]) - 5 * _WORD:
                    length, _, _, machine, mpy = struct.unpack_from("<5I", segments[start], offset)
                    if length in _IMPLEMENTATION_LENGTHS and not machine % _WORD and mpy & 1:
                        yield mpy >> 1


def _find(segments: Segments, words: bytes) -> Iterator[tuple[int, int]]:
    """Yield each address at which these words stand, with the address of its segment."""
    for start, content in segments.items():
        offset = -1
        while (offset := content.find(words, offset + 1)) >= 0:
            if not (start + offset) % _WORD:
                yield start + offset, start
