"""Decides what to write, back up and remove, before anything is touched."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from math import ceil
from pathlib import PurePosixPath

from ledlife_sim.firmware import firmware_source
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.stamps import is_stamped
from ledlife_tools.flashing.survey import DRIVERS, OUR_PACKAGE, Survey

SCRATCH = "ledlife.tmp"  # each file is written here, and gets its name only when it is whole
SETTINGS = "settings.toml"
START = "code.py"
_RIVAL_START = "code.txt"  # CircuitPython would run it instead


@dataclass
class Plan:
    """Paths that are on the board already are in lower case, as in `Survey`."""

    backups: dict[str, str] = field(default_factory=dict)  # old path: new path
    removals: list[str] = field(default_factory=list)
    old_folders: list[str] = field(default_factory=list)
    new_folders: list[str] = field(default_factory=list)
    writes: dict[str, bytes] = field(default_factory=dict)
    users_drivers: list[str] = field(default_factory=list)  # which serve in place of ours


def make_plan(found: Survey, wanted: dict[str, bytes]) -> Plan:
    """Plan how to get from what was found to the wanted files."""
    plan = Plan()
    wanted = dict(wanted)
    for path in [path for path in wanted if path.startswith(DRIVERS)]:
        if theirs := _users_copy(found, path):
            del wanted[path]
            if not path.endswith("__init__.py"):
                plan.users_drivers.append(found.spelling[theirs])
    changed = [
        path
        for path, content in wanted.items()
        if found.sizes.get(path.lower()) != len(content) or found.read(path.lower()) != content
    ]
    # Without code.py, neither an auto-reload nor a pulled cable can start half a game.
    if START in changed or any(path.startswith("lib/") for path in changed):
        changed = [*(path for path in changed if path != START), START]
    plan.writes = {path: wanted[path] for path in changed}
    _check_nothing_is_in_the_way(found, changed)

    for path in [*map(str.lower, changed), _RIVAL_START]:
        if path in found.sizes and path != SETTINGS:
            if _is_ours(found, path) or not found.sizes[path]:
                plan.removals.append(path)
            else:
                plan.backups[path] = _backup_name(found, path, wanted)
    plan.removals += _stale_files(found, wanted)

    kept = (set(found.sizes) - set(plan.removals)) | {path.lower() for path in wanted}
    plan.old_folders = sorted(_folders_of(plan.removals) - _folders_of(kept), reverse=True)
    plan.new_folders = sorted(_folders_of(changed) - found.folders)
    return plan


def bytes_needed(plan: Plan, found: Survey, cluster: int) -> int:
    """Return the most that the plan can take from the free space at any moment."""
    listings: Counter[PurePosixPath] = Counter()  # bytes that each folder's own list grows by
    for path in (*plan.new_folders, *plan.writes, *plan.backups.values()):
        place = PurePosixPath(path)
        if path in plan.new_folders:
            listings[place] += 64  # for "." and ".."
        if "/" in path and path.lower() not in found.sizes:
            listings[place.parent] += 32 * (1 + ceil(len(place.name) / 13))
    taken = [*map(len, plan.writes.values()), *listings.values()]
    freed = [found.sizes[path] for path in plan.removals]
    return cluster * (sum(ceil(n / cluster) for n in taken) - sum(ceil(n / cluster) for n in freed))


def _is_ours(found: Survey, path: str) -> bool:
    """Is it as we flashed it, or as it is in our source, which people copy by hand?"""
    if not path.endswith(".py"):
        return False
    content = found.read(path)
    return is_stamped(content) or content == firmware_source().get(path)


def _users_copy(found: Survey, path: str) -> str | None:
    """Return the path of the user's own copy of a driver's module, if there is one."""
    if path in found.sizes and found.sizes[path] and not _is_ours(found, path):
        return path
    compiled = path.removesuffix(".py") + ".mpy"
    return compiled if compiled in found.sizes else None


def _stale_files(found: Survey, wanted: dict[str, bytes]) -> list[str]:
    """Return the files of ours that are no longer wanted."""
    stale = [SCRATCH] if SCRATCH in found.sizes else []
    for path in ("boot.py", *found.files_in(OUR_PACKAGE), *found.files_in(DRIVERS)):
        if path in wanted or path not in found.sizes:
            continue
        if not found.sizes[path]:  # too short for a stamp, so it goes by its company
            is_stale = path.endswith("/__init__.py") and _is_among_ours(found, path)
        elif path.startswith(DRIVERS) and not _is_among_ours(found, path):
            # The user's modules may import ours, but ours must not hide a compiled one.
            is_stale = _is_ours(found, path) and bool(_users_copy(found, path))
        else:
            is_stale = _is_ours(found, path)
        if is_stale:
            stale.append(path)
    return stale


def _is_among_ours(found: Survey, path: str) -> bool:
    neighbours = found.files_in(f"{PurePosixPath(path).parent}/")
    return all(_is_ours(found, other) for other in neighbours if found.sizes[other])


def _backup_name(found: Survey, path: str, wanted: dict[str, bytes]) -> str:
    place = PurePosixPath(found.spelling[path])
    taken = {*found.spelling, *map(str.lower, wanted)}
    names = (str(place.with_name(f"{place.stem}-backup{n}{place.suffix}")) for n in count(1))
    return next(name for name in names if name.lower() not in taken)


def _check_nothing_is_in_the_way(found: Survey, paths: list[str]) -> None:
    blocked = {path.lower() for path in (*paths, SCRATCH)} & found.folders
    for path in sorted(blocked | (_folders_of(paths) & set(found.sizes))):
        has, needs = ("folder", "file") if path in blocked else ("file", "folder")
        raise UserError(f"{found.spelling[path]} is a {has} where a {needs} must go: rename it")


def _folders_of(paths: list[str] | set[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]}
