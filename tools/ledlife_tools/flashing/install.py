"""Carries out a plan on a drive or over a serial line, and reads back what it wrote.

Neither a pulled cable nor an auto-reload can start half a game:

1. The new files are written to a temporary folder, while the old program still runs.
2. code.py becomes a line that says to flash again.
3. The old files make way, and the new ones take their names, code.py last.

A drive with no room for both skips the first step, and gets its files one by one in the third.
"""

import errno
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.display_change import is_another_display
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.plan import UNFINISHED, Plan, make_plan
from ledlife_tools.flashing.request import Request
from ledlife_tools.flashing.room import bytes_needed, bytes_to_stage
from ledlife_tools.flashing.scratch import Scratch, remove_leftovers, replace_file
from ledlife_tools.flashing.store import Store
from ledlife_tools.flashing.stored import read_stored
from ledlife_tools.flashing.survey import OUR_PACKAGE, SETTINGS, START, Survey
from ledlife_tools.flashing.upgrade import old_wiring
from ledlife_tools.settings.options import edit_settings

Progress = Callable[[int, int, str], object]  # bytes written, bytes in all, and the present file


def install(
    store: Store,
    board_id: str,
    request: Request,
    progress: Progress,
    compiled: bool = False,
    why_source: str = "",
) -> bool:
    """Return whether the board now has a display that the game has not been tried on."""
    try:
        found = Survey(store)
        stored = read_stored(found, board_id, None if request.lib_only else request.code or b"")
        wiring = "" if request.names("wiring") else old_wiring(found, board_id, request.values)
        if wiring:
            request = replace(request, values=request.values | {"wiring": wiring})
        is_trial = board_id == MICROBIT and isinstance(store, Folder)  # a real one has no drive
        wanted = request.files(
            board_id, stored, compiled=compiled, is_trial=is_trial, why_source=why_source
        )
        plan = make_plan(found, wanted, stored, board_id)
        remove_leftovers(store)
        free, cluster = store.space()
        if (shortage := bytes_needed(plan, found, cluster) - free) > 0:
            originals = ", with the originals of its patterns" if plan.originals else ""
            raise UserError(
                f"{store.name} is too full, by {shortage:,} bytes{originals}: "
                "delete files from it, or flash fewer patterns"
            )
        if wiring:  # before the old release's files go, since only they show that it is needed
            replace_file(
                store, found.spell(SETTINGS), edit_settings(stored.toml, {"wiring": wiring})
            )
            plan.notes.append(
                f'LIFE_WIRING is now "{wiring}", as the older release assumed for this panel. '
                "If its picture was scrambled, --set wiring= gives the new default."
            )
        has_room = bytes_to_stage(plan, found, cluster) <= free
        scratch = Scratch(store, is_folder=has_room)
        try:
            _carry_out(plan, found, scratch, progress, has_room)
        except OSError:
            with suppress(OSError):
                scratch.remove()
            raise
        scratch.remove()
    except OSError as error:
        raise UserError(_explain(error, store)) from None
    for path, original in plan.originals.items():
        print(f"Your {path} is now RLE that the board reads. The original is {original}.")
    for note in plan.notes:
        print(note)
    if plan.writes:
        size = sum(map(len, plan.writes.values()))
        files = f"{len(plan.writes)} files" if len(plan.writes) > 1 else next(iter(plan.writes))
        print(f"Wrote {size:,} bytes in {files}, and read them back.")
    else:
        print("Its files are up to date.")
    before = stored.toml if found.files_in(OUR_PACKAGE) else None
    return is_another_display(board_id, before, wanted.get(SETTINGS, stored.toml))


def _carry_out(
    plan: Plan, found: Survey, scratch: Scratch, progress: Progress, has_room: bool
) -> None:
    if plan.writes:
        scratch.open()
    arrivals: Iterable[tuple[str, str]] = _send(plan, found, scratch, progress)
    if has_room:
        arrivals = list(arrivals)
    if START in plan.writes:
        _stop_the_program(plan, found, scratch, has_room)
    _clear_the_way(plan, found)
    for temporary, place in arrivals:
        found.store.rename(temporary, place)


def _send(
    plan: Plan, found: Survey, scratch: Scratch, progress: Progress
) -> Iterator[tuple[str, str]]:
    """Write each file when it is asked for, and yield its temporary path and its true one."""
    done, total = 0, sum(map(len, plan.writes.values()))

    def advance(size: int) -> None:
        nonlocal done
        done += size
        progress(done, total, path)

    for path, content in plan.writes.items():
        folder, slash, name = path.rpartition("/")
        place = found.spell(path) if path == SETTINGS else found.spell(folder) + slash + name
        yield scratch.hold(place, content, advance), place


def _stop_the_program(plan: Plan, found: Survey, scratch: Scratch, has_room: bool) -> None:
    """The old code.py is copied and replaced if it can be, so that the drive always has one."""
    store, old = found.store, found.spell(START)
    must_go_first = not has_room or old != START
    if backup := plan.backups.get(START):
        store.rename(old if must_go_first else scratch.hold(old, found.read(START)), backup)
        print(f"Your {old} is now {backup}.")
    elif must_go_first and START in plan.removals:
        store.remove(old)
    store.rename(scratch.hold(START, UNFINISHED), START)


def _clear_the_way(plan: Plan, found: Survey) -> None:
    """Remove and back up all but code.py, and make the new folders."""
    store = found.store
    for path in plan.removals:
        if path != START:
            store.remove(found.spell(path))
    for path, backup in plan.backups.items():
        if path != START:
            store.rename(found.spell(path), backup)
            reason = f": {plan.reasons[path]}" if path in plan.reasons else ""
            print(f"Your {found.spell(path)} is now {backup}{reason}.")
    for path in plan.old_folders:
        with suppress(OSError):  # it may hold a folder of the user's
            store.remove_folder(found.spell(path))
    for path in plan.new_folders:
        store.make_folder(found.spell(path))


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
