"""Works out how much of a FAT drive's free space a plan takes."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from pathlib import PurePosixPath

from ledlife_tools.flashing.plan import UNFINISHED, Plan
from ledlife_tools.flashing.survey import START, Survey, fat_name

_ENTRY_BYTES = 32  # in a folder of FAT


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
