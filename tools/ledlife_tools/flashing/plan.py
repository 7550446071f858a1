"""Decides what to write, back up and remove, before anything is touched."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from math import ceil
from pathlib import PurePosixPath

from ledlife_tools.build.manifest import sources
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.hiding import hiders
from ledlife_tools.flashing.stamps import is_stamped, stamp
from ledlife_tools.flashing.stored import Stored
from ledlife_tools.flashing.survey import (
    DRIVERS,
    ORIGINALS,
    OUR_PACKAGE,
    PATTERNS,
    SETTINGS,
    START,
    Survey,
    fat_name,
)

# This is code.py while the other files change.
UNFINISHED = stamp(b'print("ledlife has not been copied whole: flash the board again")')

_ENTRY_BYTES = 32  # in a folder of FAT


@dataclass
class Plan:
    """Paths that are on the board already are spelled as in `Survey`."""

    backups: dict[str, str] = field(default_factory=dict)  # old path: new path
    removals: list[str] = field(default_factory=list)
    old_folders: list[str] = field(default_factory=list)
    new_folders: list[str] = field(default_factory=list)
    writes: dict[str, bytes] = field(default_factory=dict)
    originals: dict[str, str] = field(default_factory=dict)  # converted pattern: its original
    reasons: dict[str, str] = field(default_factory=dict)  # for backups that may be a surprise
    notes: list[str] = field(default_factory=list)  # to be printed when it is done


def make_plan(found: Survey, wanted: dict[str, bytes], stored: Stored, is_computer: bool) -> Plan:
    """Plan how to get to the wanted files, and the board's own patterns to their new form."""
    plan = Plan()
    converted = {
        fat_name(PATTERNS + name): content
        for name, content in stored.patterns.items()
        if not _holds(found, PATTERNS + name, content)
    }
    wanted = {path: text for path, text in wanted.items() if converted.get(fat_name(path)) != text}
    changed = [path for path, content in wanted.items() if not _holds(found, path, content)]
    # code.py is stopped while the library changes, and so has to be written again, last.
    if START in changed or (START in wanted and any(path.startswith("lib/") for path in changed)):
        changed = [*(path for path in changed if path != START), START]

    for path in changed:
        old = fat_name(path)
        if old in found.sizes and old != SETTINGS:
            is_cut_short = path.startswith("lib/") and wanted[path].startswith(found.read(old))
            is_kept = _holds(found, path, wanted[path]) or (old == START and _has_backup(found))
            if is_cut_short or is_kept or _is_dispensable(found, old):
                plan.removals.append(old)
            else:
                plan.backups[old] = _backup_name(found, old, wanted)
    for path in _compiled_twins(found, wanted):
        plan.backups[path] = _backup_name(found, path, wanted)
    plan.reasons = {
        path: "the game brings its own copy" for path in plan.backups if path.startswith(DRIVERS)
    }
    plan.removals += _stale_files(found, wanted, stored.imports)
    kept = (set(found.sizes) - set(plan.removals)) | set(map(fat_name, wanted))
    plan.old_folders = sorted(_folders_of(plan.removals) - _folders_of(kept), reverse=True)
    for path in hiders(found, [*wanted], is_computer):
        if path not in (*plan.removals, *plan.old_folders):
            _set_aside(found, path, wanted, plan, is_computer)
    for path, content in converted.items():
        _convert(found, path, content, plan)
    plan.writes |= {path: wanted[path] for path in changed}
    plan.new_folders = sorted(_folders_of(map(fat_name, plan.writes)) - found.folders)
    if START in plan.writes and not is_computer:
        plan.notes = [
            f"Your {found.spell(path)} does not run, since a board runs {START} first: "
            f"delete {START} to run it."
            for path in ("main.py", "main.txt")
            if found.sizes.get(path)
        ]
    _check_nothing_is_in_the_way(found, plan, is_computer)
    return plan


def bytes_needed(plan: Plan, found: Survey, cluster: int) -> int:
    """Return the most that the plan takes from the free space, if files are written one by one."""
    sizes = {fat_name(plan.backups.get(path, path)): size for path, size in found.sizes.items()}
    most = taken = 0
    if START in plan.writes:  # its stand-in is written before any other file has gone
        old_size = sizes.get(START, 0)
        most = taken = _room_for(cluster, len(UNFINISHED)) - _room_for(cluster, old_size)
        sizes[START] = len(UNFINISHED)
    taken -= _room_for(cluster, *(sizes.pop(path) for path in plan.removals if path != START))
    taken += _room_for(cluster, *_listings(plan, found))
    most = max(most, taken)
    for path, content in plan.writes.items():
        taken += _room_for(cluster, len(content))
        most = max(most, taken)
        taken -= _room_for(cluster, sizes.get(fat_name(path), 0))  # what it replaces goes only now
    return most


def bytes_to_stage(plan: Plan, found: Survey, cluster: int) -> int:
    """Return the free space that it takes to write every new file before any old one goes."""
    sizes = [*map(len, plan.writes.values()), len(UNFINISHED), found.sizes.get(START, 0)]
    temporary_folder = _ENTRY_BYTES * (2 + len(sizes))
    return _room_for(cluster, *sizes, temporary_folder, *_listings(plan, found))


def _listings(plan: Plan, found: Survey) -> Iterable[int]:
    """Return the bytes by which each folder's own list of names grows."""
    listings: Counter[PurePosixPath] = Counter()
    for path in (*plan.new_folders, *plan.writes, *plan.backups.values()):
        place = PurePosixPath(path)
        if path in plan.new_folders:
            listings[place] += 2 * _ENTRY_BYTES  # for "." and ".."
        if "/" in path and fat_name(path) not in found.sizes:
            listings[place.parent] += _name_bytes(place.name)
    for place in map(PurePosixPath, plan.removals):  # a new name takes the place of one that went
        listings[place.parent] -= _name_bytes(place.name)
    return (+listings).values()


def _name_bytes(name: str) -> int:
    return _ENTRY_BYTES * (1 + ceil(len(name) / 13))


def _room_for(cluster: int, *sizes: int) -> int:
    return sum(cluster * ceil(size / cluster) for size in sizes)


def _convert(found: Survey, path: str, content: bytes, plan: Plan) -> None:
    """Copy a pattern's original, and then replace it.

    It is not moved, since a flash that was then cut off would leave patterns/ without it.
    """
    original = found.read(path)
    copy = next((one for one in found.files_in(ORIGINALS) if _holds(found, one, original)), None)
    if not copy:
        copy = ORIGINALS + PurePosixPath(found.spell(path)).name
        if fat_name(copy) in found or fat_name(copy) in map(fat_name, plan.writes):
            copy = _backup_name(found, copy, plan.writes)
        plan.writes[copy] = original
    place = plan.backups.get(path, found.spell(path))
    plan.writes[place] = content
    plan.originals[place] = found.spell(copy)


def _holds(found: Survey, path: str, content: bytes) -> bool:
    return found.sizes.get(fat_name(path)) == len(content) and found.read(fat_name(path)) == content


def _has_backup(found: Survey) -> bool:
    """A flash that was cut off may have copied code.py already."""
    backups = found.files_in("code-backup")
    return any(_holds(found, backup, found.read(START)) for backup in backups)


def _is_ours(found: Survey, path: str) -> bool:
    """Is it a file that we flashed, or one of our source files that was copied by hand?"""
    if not path.endswith((".py", ".mpy")):
        return False
    content = found.read(path)
    return is_stamped(content) or ("adafruit_" not in path and content == sources().get(path))


def _is_dispensable(found: Survey, path: str) -> bool:
    return not found.sizes[path] or _is_ours(found, path)


def _set_aside(
    found: Survey, path: str, wanted: dict[str, bytes], plan: Plan, is_computer: bool
) -> None:
    if path in found.sizes and _is_dispensable(found, path):
        plan.removals.append(path)
    elif is_computer and not path.startswith((OUR_PACKAGE, *DRIVERS)):  # it may be anything
        raise UserError(
            f"{found.spell(path)} would hide a module that the game needs: "
            "rename it, or give --drive another folder"
        )
    else:
        plan.backups[path] = _backup_name(found, path, wanted)
        plan.reasons[path] = "it would hide what the game needs"


def _compiled_twins(found: Survey, wanted: Iterable[str]) -> list[str]:
    """Return the user's .mpy copies of drivers, which our source copies would silently hide."""
    sent = (path for path in wanted if path.startswith(DRIVERS) and path.endswith(".py"))
    twins = (path.removesuffix(".py") + ".mpy" for path in sent)
    return [path for path in twins if path in found.sizes and not _is_dispensable(found, path)]


def _stale_files(found: Survey, wanted: dict[str, bytes], imports: Iterable[str]) -> list[str]:
    """Return the files of ours that are wanted neither by us, nor by a program with `imports`."""
    # Adafruit's libraries import each other, and a compiled one does not show which.
    needs_drivers = any(name.startswith("adafruit_") for name in imports)
    stale = []
    starters = ["boot.py"] if START in wanted else []
    for path in (*starters, *found.files_in(OUR_PACKAGE), *found.files_in(DRIVERS)):
        if path in wanted or path not in found.sizes:
            continue
        if path.startswith(DRIVERS) and (needs_drivers or not _is_among_ours(found, path)):
            # The user's modules may import ours, but ours must not hide a compiled one.
            twin = path.removesuffix(".py") + ".mpy"
            is_stale = _is_dispensable(found, path) and twin != path and twin in found.sizes
        elif not found.sizes[path]:  # it has no stamp, so judge by the other files in its folder
            is_stale = path.endswith("/__init__.py") and _is_among_ours(found, path)
        else:
            is_stale = _is_ours(found, path)
        if is_stale:
            stale.append(path)
    return stale


def _is_among_ours(found: Survey, path: str) -> bool:
    neighbours = found.files_in(f"{PurePosixPath(path).parent}/")
    return all(_is_dispensable(found, other) for other in neighbours)


def _backup_name(found: Survey, path: str, wanted: dict[str, bytes]) -> str:
    place = PurePosixPath(found.spell(path))
    taken = set(map(fat_name, wanted))
    names = (str(place.with_name(f"{place.stem}-backup{n}{place.suffix}")) for n in count(1))
    return next(name for name in names if not (fat_name(name) in found or fat_name(name) in taken))


def _check_nothing_is_in_the_way(found: Survey, plan: Plan, is_computer: bool) -> None:
    files = set(map(fat_name, plan.writes))
    folders = _folders_of(files)
    for path in sorted(files | folders):
        spelling = found.spell(path)
        if path in (found.folders if path in files else found.sizes):
            has, needs = ("folder", "file") if path in files else ("file", "folder")
            raise UserError(f"{spelling} is a {has} where a {needs} must go: rename it")
        if path in found.twins:
            twin = found.twins[path]
            raise UserError(f"a board takes {spelling} and {twin} for one name: rename one")
        if is_computer and spelling != path and path in (*folders, SETTINGS):
            raise UserError(f"the game would not find {spelling}: rename it {path}")
    for path in sorted({*plan.writes, *plan.removals}):
        if found.store.is_link(found.spell(path)):
            raise UserError(
                f"{found.spell(path)} is a symbolic link, which flashing would break: "
                "put a plain file in its place, or remove it"
            )


def _folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]}
