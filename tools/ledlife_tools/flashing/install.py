"""Carries out a plan on a drive or over a serial line, and reads back what it wrote."""

import errno
from collections.abc import Callable
from contextlib import suppress

from ledlife_tools.build.manifest import MICROBIT, is_computer
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.plan import SCRATCH, Plan, bytes_needed, make_plan
from ledlife_tools.flashing.request import Request
from ledlife_tools.flashing.store import Store
from ledlife_tools.flashing.stored import read_stored
from ledlife_tools.flashing.survey import SETTINGS, START, Survey

Progress = Callable[[int, int, str], object]  # bytes written, bytes in all, and the present file


def install(
    store: Store, board_id: str, request: Request, progress: Progress, compiled: bool = False
) -> None:
    try:
        found = Survey(store)
        stored = read_stored(found, board_id, None if request.lib_only else request.code or b"")
        is_trial = board_id == MICROBIT and isinstance(store, Folder)  # a real one has no drive
        wanted = request.files(board_id, stored, compiled=compiled, is_trial=is_trial)
        plan = make_plan(found, wanted, stored.patterns, is_computer(board_id))
        free, cluster = store.space()
        if (shortage := bytes_needed(plan, found, cluster) - free) > 0:
            originals = ", with the originals of its patterns" if plan.originals else ""
            raise UserError(
                f"{store.name} is too full, by {shortage:,} bytes{originals}: "
                "delete files from it, or flash fewer patterns"
            )
        _clear_the_way(plan, found)
        _write_all(plan, found, progress)
    except OSError as error:
        raise UserError(_explain(error, store)) from None
    for path, original in plan.originals.items():
        print(f"Your {path} is now plain RLE, for the micro:bit. The original is {original}.")
    if plan.writes:
        size = sum(map(len, plan.writes.values()))
        files = f"{len(plan.writes)} files" if len(plan.writes) > 1 else next(iter(plan.writes))
        print(f"Wrote {size:,} bytes in {files}, and read them back.")
    else:
        print("Its files are up to date.")


def write_whole(store: Store, path: str, content: bytes, advance: Callable[[int], object]) -> None:
    """Write a file so that `path` never holds a part of it, or a bad copy."""
    try:
        store.write(SCRATCH, content, advance)
        if store.read(SCRATCH) != content:
            raise OSError(errno.EIO, f"{path} read back wrong")
        store.rename(SCRATCH, path)
    except OSError:
        with suppress(OSError):
            store.remove(SCRATCH)
        raise


def _clear_the_way(plan: Plan, found: Survey) -> None:
    """Remove and back up, which frees room. code.py goes first, so half a game never starts."""
    store = found.store
    if plan.writes and SCRATCH not in found:  # if the root folder is full, fail before any change
        store.write(SCRATCH, b"", lambda size: None)
        store.remove(SCRATCH)
    for path in sorted([*plan.removals, *plan.backups], key=lambda path: path != START):
        if path in plan.backups:
            store.rename(found.spell(path), plan.backups[path])
            reason = f": {plan.reasons[path]}" if path in plan.reasons else ""
            print(f"Your {found.spell(path)} is now {plan.backups[path]}{reason}.")
        else:
            store.remove(found.spell(path))
    for path in plan.old_folders:
        with suppress(OSError):  # it may hold a folder of the user's
            store.remove_folder(found.spell(path))
    for path in plan.new_folders:
        store.make_folder(found.spell(path))


def _write_all(plan: Plan, found: Survey, progress: Progress) -> None:
    done, total = 0, sum(map(len, plan.writes.values()))

    def advance(size: int) -> None:
        nonlocal done
        done += size
        progress(done, total, path)

    for path, content in plan.writes.items():
        folder, slash, name = path.rpartition("/")
        place = found.spell(path) if path == SETTINGS else found.spell(folder) + slash + name
        write_whole(found.store, place, content, advance)


def _explain(error: OSError, store: Store) -> str:
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return f"{store.name} is read-only: {store.read_only_advice}"
    if error.errno == errno.ENOSPC:
        return (
            f"{store.name} is full, or its root folder has as many names as FAT allows: "
            "delete files from it, and flash again"
        )
    cause = error.strerror or error
    return f"{store.name} failed ({cause}): plug the board in again, and flash again"
