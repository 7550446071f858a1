"""Decides what to write, back up and remove, before anything is touched."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath

from ledlife_tools.build import manifest
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.hiding import hiders
from ledlife_tools.flashing.libraries import module_in
from ledlife_tools.flashing.stamps import is_stamped, stamp
from ledlife_tools.flashing.stored import Stored
from ledlife_tools.flashing.survey import (
    BOOT,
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

_CODE = (".py", ".mpy")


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


def make_plan(found: Survey, wanted: dict[str, bytes], stored: Stored, board_id: str) -> Plan:
    """Plan how to get to the wanted files, and the board's own patterns to their new form."""
    plan, is_computer = Plan(), manifest.is_computer(board_id)
    found.look_for(wanted)
    converted = {
        fat_name(PATTERNS + name): content
        for name, content in stored.patterns.items()
        if not _holds(found, PATTERNS + name, content)
    }
    wanted = {path: text for path, text in wanted.items() if converted.get(fat_name(path)) != text}
    changed = [path for path, content in wanted.items() if not _holds(found, path, content)]
    # code.py is stopped while its modules change, and so has to be written again, last.
    if START in changed or (START in wanted and any(path.endswith(_CODE) for path in changed)):
        changed = [*(path for path in changed if path != START), START]

    for path in changed:
        old = fat_name(path)
        if old in found.sizes and old != SETTINGS:
            is_cut_short = path.startswith("lib/") and wanted[path].startswith(found.read(old))
            is_kept = _holds(found, path, wanted[path]) or (old == START and _has_backup(found))
            if is_cut_short or is_kept or _is_dispensable(found, old):
                plan.removals.append(old)
            else:
                plan.backups[old] = backup_name(found, old, wanted)
    for path in _compiled_twins(found, wanted):
        plan.backups[path] = backup_name(found, path, wanted)
    plan.reasons = {
        path: "the game brings its own copy" for path in plan.backups if path.startswith(DRIVERS)
    }
    plan.removals += _stale_files(found, wanted, stored.imports)
    if board_id == manifest.MICROBIT and START in wanted:  # its drive has no room to spare
        plan.removals += _unused_libraries(found, wanted, stored.imports)
    kept = (set(found.sizes) - set(plan.removals)) | set(map(fat_name, wanted))
    plan.old_folders = sorted(_folders_of(plan.removals) - _folders_of(kept), reverse=True)
    for path in hiders(found, [*wanted], is_computer):
        if path not in (*plan.removals, *plan.old_folders):
            _set_aside(found, path, wanted, plan, is_computer)
    for path, content in converted.items():
        _convert(found, path, content, plan)
    plan.writes |= {path: wanted[path] for path in changed}
    plan.new_folders = sorted(
        folder for folder in _folders_of(plan.writes) if fat_name(folder) not in found.folders
    )
    if START in plan.writes and not is_computer:
        plan.notes = [
            f"Your {found.spell(path)} does not run, since a board runs {START} first: "
            f"delete {START} to run it."
            for path in ("main.py", "main.txt")
            if found.sizes.get(path)
        ]
    _check_nothing_is_in_the_way(found, plan, is_computer)
    return plan


def _convert(found: Survey, path: str, content: bytes, plan: Plan) -> None:
    """Copy a pattern's original, and then replace it.

    It is not moved, since a flash that was then cut off would leave patterns/ without it.
    """
    original = found.read(path)
    copy = next((one for one in found.files_in(ORIGINALS) if _holds(found, one, original)), None)
    if not copy:
        copy = ORIGINALS + PurePosixPath(found.spell(path)).name
        if fat_name(copy) in found or fat_name(copy) in map(fat_name, plan.writes):
            copy = backup_name(found, copy, plan.writes)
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
    if not path.endswith(_CODE):
        return False
    content = found.read(path)
    return is_stamped(content) or (
        "adafruit_" not in path and content == manifest.sources().get(path)
    )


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
        plan.backups[path] = backup_name(found, path, wanted)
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
    starters = [BOOT] if START in wanted else []
    for path in (*starters, *found.files_in(OUR_PACKAGE), *found.files_in(DRIVERS)):
        if path in wanted or path not in found.sizes:
            continue
        if path.startswith(DRIVERS) and (needs_drivers or not _is_among_ours(found, path)):
            # The user's modules may import ours, but ours must not hide a compiled one.
            twin = path.removesuffix(".py") + ".mpy"
            is_stale = _is_dispensable(found, path) and twin != path and twin in found.sizes
        else:
            is_stale = _is_ours(found, path) or _is_our_empty_file(found, path)
        if is_stale:
            stale.append(path)
    return stale


def _unused_libraries(found: Survey, wanted: Iterable[str], imports: Iterable[str]) -> list[str]:
    """Return the libraries that we copied for an earlier program."""
    found.look_below("lib/")
    used = {fat_name(name).split(".")[0] for name in (*imports, *map(module_in, wanted))}
    return [
        path
        for path in found.files_in("lib/")
        if not path.startswith((OUR_PACKAGE, *DRIVERS))
        and module_in(path).split(".")[0] not in used
        and (_is_ours(found, path) or _is_our_empty_file(found, path))
    ]


def _is_our_empty_file(found: Survey, path: str) -> bool:
    """It has no stamp, so judge by the other files in its folder."""
    return not found.sizes[path] and path.endswith("/__init__.py") and _is_among_ours(found, path)


def _is_among_ours(found: Survey, path: str) -> bool:
    neighbours = found.files_in(f"{PurePosixPath(path).parent}/")
    return all(_is_dispensable(found, other) for other in neighbours)


def backup_name(found: Survey, path: str, wanted: dict[str, bytes]) -> str:
    place = PurePosixPath(found.spell(path))
    taken = set(map(fat_name, wanted))
    names = (str(place.with_name(f"{place.stem}-backup{n}{place.suffix}")) for n in count(1))
    return next(name for name in names if not (fat_name(name) in found or fat_name(name) in taken))


def _check_nothing_is_in_the_way(found: Survey, plan: Plan, is_computer: bool) -> None:
    files = set(map(fat_name, plan.writes))
    folders = _folders_of(files)
    exact = {fat_name(path): path for path in (*_folders_of(plan.writes), SETTINGS)}
    for path in sorted(files | folders):
        spelling = found.spell(path)
        if path in (found.folders if path in files else found.sizes):
            has, needs = ("folder", "file") if path in files else ("file", "folder")
            raise UserError(f"{spelling} is a {has} where a {needs} must go: rename it")
        if path in found.twins:
            twin = found.twins[path]
            raise UserError(f"a board takes {spelling} and {twin} for one name: rename one")
        if is_computer and path in found and exact.get(path, spelling) != spelling:
            raise UserError(f"the game would not find {spelling}: rename it {exact[path]}")
    for path in sorted({*plan.writes, *plan.removals}):
        if found.store.is_link(found.spell(path)):
            raise UserError(
                f"{found.spell(path)} is a symbolic link, which flashing would break: "
                "put a plain file in its place, or remove it"
            )


def _folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]}
