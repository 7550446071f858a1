"""Refuses a LIFE_PATTERN that names nothing."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.shelf import find_name
from ledlife_tools.settings.hardware import SettingError


def check_pattern_name(given: Mapping[str, str], files: Iterable[str]) -> None:
    """`files` has the name of each pattern file that the board is to have."""
    if (wanted := given.get("pattern")) and (problem := problem_with_pattern_name(wanted, files)):
        raise SettingError("pattern", problem)


def problem_with_pattern_name(wanted: str, files: Iterable[str]) -> str:
    files = list(files)
    try:
        find_name(wanted, files)
    except ValueError:
        names = {name.lower(): name for name in (*files, *(entry[0] for entry in GALLERY))}
        nearest = get_close_matches(wanted.lower(), names, n=1)
        advice = f"did you mean {names[nearest[0]]}? " if nearest else ""
        return (
            f"there is no pattern {wanted!r} in the gallery or on the board: {advice}"
            "`ledlife patterns` lists the gallery, and --pattern FILE adds a file"
        )
    return ""
