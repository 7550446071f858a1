"""The one way in which the commands and the window write a file on the computer.

The content goes into a temporary file beside its target, and takes the target's name only when it
is whole. So a failure leaves the old file as it was.
"""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

AnyPath = str | PathLike[str]

_ACCESS_LIST = "system.posix_acl_access"


class SaveError(OSError):
    """A file was not written. `strerror` is the cause alone, and `str` gives a whole message."""

    def __str__(self) -> str:
        return f"cannot write {self.filename!r}: {self.strerror}"


def check_outputs(outputs: Iterable[AnyPath | None], inputs: Iterable[AnyPath | None] = ()) -> None:
    """Refuse, before any work, a file that cannot be written or that the command itself reads."""
    read = [path for path in inputs if path and os.path.exists(path)]
    written: list[AnyPath] = []
    for path in filter(None, outputs):
        if os.path.isdir(path) or not os.path.isdir(Path(os.path.realpath(path)).parent):
            raise _refusal(path, "name a file in a folder that exists")
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise _refusal(path, os.strerror(errno.EACCES), errno.EACCES)
        if any(_is_same_file(path, other) for other in read):
            raise _refusal(path, "it is an input of this command: name another file")
        if any(_is_same_file(path, other) for other in written):
            raise _refusal(path, "it is named twice: give each output a file of its own")
        written.append(path)


def save(path: AnyPath, content: bytes, inputs: Iterable[AnyPath | None] = ()) -> None:
    with saving(path, inputs) as file:
        file.write(content)


@contextmanager
def saving(path: AnyPath, inputs: Iterable[AnyPath | None] = ()) -> Iterator[BinaryIO]:
    """Yield a file that replaces `path` if the block ends well. A link to it stays a link."""
    check_outputs([path], inputs)
    target = Path(os.path.realpath(path))
    try:
        if os.path.exists(path) and not target.is_file():  # a pipe or a device, such as /dev/stdout
            with open(path, "wb") as stream:
                yield stream
            return
        temporary = target.with_name(temporary_name())
        file = create_like(temporary, target)
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error.strerror or str(error), error.errno) from error


def temporary_name(ending: str = ".tmp") -> str:
    return f".ledlife-{secrets.token_hex(6)}{ending}"


def create_like(temporary: Path, target: Path) -> BinaryIO:
    """Create a new file, to write and read back, that nobody can read who cannot read `target`."""
    try:
        old = target.stat()
    except FileNotFoundError:
        return open(temporary, "x+b")
    file = open(temporary, "x+b", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    with suppress(OSError):  # it then stays private. FAT, for one, has no permissions to copy
        _copy_permissions(target, old, file.fileno())
    return file


def _copy_permissions(target: Path, old: os.stat_result, descriptor: int) -> None:
    if sys.platform == "win32":
        return
    with suppress(PermissionError):  # only root can give a file away
        os.fchown(descriptor, old.st_uid, -1)
    os.fchown(descriptor, -1, old.st_gid)
    if sys.platform == "linux":
        with suppress(OSError):  # the folder may have handed down a list of its own
            os.removexattr(descriptor, _ACCESS_LIST)
        if _ACCESS_LIST in _attributes_of(target):
            os.setxattr(descriptor, _ACCESS_LIST, os.getxattr(target, _ACCESS_LIST))
    os.fchmod(descriptor, stat.S_IMODE(old.st_mode) & 0o777)


def _attributes_of(path: Path) -> list[str]:
    if sys.platform == "linux":
        with suppress(OSError):  # not every file system has them
            return os.listxattr(path)
    return []


def _is_same_file(one: AnyPath, other: AnyPath) -> bool:
    """Pipes and devices hold nothing that could be lost, so they are never the same."""
    try:
        return os.path.samefile(one, other) and os.path.isfile(one)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _refusal(path: AnyPath, cause: str, number: int | None = errno.EINVAL) -> SaveError:
    return SaveError(number, cause, os.fspath(path))
