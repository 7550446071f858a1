"""Carries out a plan on a drive or over a serial line, and reads back what it wrote."""

import errno
from collections.abc import Callable
from contextlib import suppress

from tqdm import tqdm

from ledlife_tools.errors import UserError
from ledlife_tools.flashing.plan import SCRATCH, SETTINGS, START, Plan, bytes_needed, make_plan
from ledlife_tools.flashing.request import Request
from ledlife_tools.flashing.store import Store
from ledlife_tools.flashing.survey import Survey


def install(store: Store, board_id: str, request: Request) -> None:
    try:
        found = Survey(store)
        patterns = [path.removeprefix("patterns/") for path in found.files_in("patterns/")]
        plan = make_plan(found, request.files(board_id, found.read(SETTINGS), patterns))
        free, cluster = store.space()
        if (shortage := bytes_needed(plan, found, cluster) - free) > 0:
            raise UserError(
                f"{store.name} is too full, by {shortage:,} bytes: "
                "delete files from it, or flash fewer patterns"
            )
        _carry_out(plan, found, store)
    except OSError as error:
        raise UserError(_explain(error, store)) from None
    for path in plan.users_drivers:
        print(f"Your {path} stays, and the game uses it. If it is too old, run `circup update`.")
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


def _carry_out(plan: Plan, found: Survey, store: Store) -> None:
    """Clear the way first, which frees room; code.py is the first to go and the last to come."""
    for path in sorted([*plan.backups, *plan.removals], key=lambda path: path != START):
        if path in plan.backups:
            store.rename(found.spelling[path], plan.backups[path])
            print(f"Your {found.spelling[path]} is now {plan.backups[path]}.")
        else:
            store.remove(found.spelling[path])
    for path in plan.old_folders:
        with suppress(OSError):  # it may hold a folder of the user's
            store.remove_folder(found.spelling[path])
    for path in plan.new_folders:
        store.make_folder(path)
    total = sum(map(len, plan.writes.values()))
    with tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=None) as bar:
        for path, content in plan.writes.items():
            bar.set_postfix_str(path)
            write_whole(store, path, content, bar.update)


def _explain(error: OSError, store: Store) -> str:
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return f"{store.name} is read-only: {store.read_only_cure}"
    if error.errno == errno.ENOSPC:
        return f"{store.name} filled up: delete files from it, and flash again"
    cause = error.strerror or error
    return f"{store.name} failed ({cause}): plug the board in again, and flash again"
