"""Lets only one ledlife command at a time write to a drive. Nothing is put on the drive for it."""

import hashlib
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_RETRY_SECONDS = 0.1


@contextmanager
def locked(drive: Path) -> Iterator[None]:
    """Wait for the drive. A folder that is missing is made, and goes again if it stays empty."""
    is_new = not drive.exists()
    descriptor = _try_to_lock(drive)
    if descriptor is None:
        print(f"Waiting for another ledlife command to finish with {drive}", flush=True)
    while descriptor is None:
        time.sleep(_RETRY_SECONDS)
        descriptor = _try_to_lock(drive)
    try:
        yield
    finally:
        if is_new:
            with suppress(OSError):
                drive.rmdir()
        os.close(descriptor)


def _try_to_lock(drive: Path) -> int | None:
    """Return an open file that holds the lock until it is closed, or the process ends."""
    drive.mkdir(exist_ok=True)
    if sys.platform == "win32":  # where a folder cannot be locked
        import msvcrt

        name = hashlib.sha256(os.fsencode(os.path.normcase(drive.resolve()))).hexdigest()
        descriptor = os.open(Path(tempfile.gettempdir(), f"ledlife-{name}.lock"), os.O_CREAT)
        with suppress(PermissionError):
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            return descriptor
    else:
        import fcntl

        descriptor = os.open(drive, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            pass
        except OSError:  # a file system with no locks, as some that are shared with a host
            return descriptor
        else:
            return descriptor
    os.close(descriptor)
    return None
