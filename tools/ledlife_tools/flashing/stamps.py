"""Tells our files from the user's: each of ours ends in a comment with its own checksum.

An edited file no longer matches its checksum, and a file of any release can be recognised without
keeping a list on the board.
"""

import zlib

_STAMP_BYTES = len(b"\n#00000000")


def stamp(source: bytes) -> bytes:
    """Return Python source with its stamp. An empty file stays empty, and so takes no cluster."""
    return source and source + b"\n#%08x" % zlib.crc32(source)


def is_stamped(content: bytes) -> bool:
    return len(content) > _STAMP_BYTES and stamp(content[:-_STAMP_BYTES]) == content
