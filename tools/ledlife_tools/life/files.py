"""Finds the pattern that the user named, and reads it with the firmware's reader."""

import io
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from ledlife.lines import read_lines
from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.reader import Pattern, PatternError
from ledlife_tools.errors import UserError

MAX_FILE_MB = 10

_GALLERY = {entry[0]: entry[1] for entry in GALLERY}


@dataclass(frozen=True)
class LoadedPattern:
    path: Path | None  # None for a gallery pattern
    name: str
    content: bytes
    pattern: Pattern

    def runs(self, dx: int, dy: int) -> Iterator[tuple[int, int, int]]:
        """Return (x + dx, y + dy, length) for each run of live cells."""
        numbers = array("i")  # a tenth of the memory that tuples would take
        read_pattern(self.content, lambda x, y, length: numbers.extend((x + dx, y + dy, length)))
        return zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)


def read_pattern(
    content: bytes, on_run: Callable[[int, int, int], object] = lambda x, y, length: None
) -> Pattern:
    return Pattern(read_lines(io.BytesIO(content)), on_run)


def load_pattern(name_or_path: str) -> LoadedPattern:
    """Read a file or, if there is no file of that name, a pattern from the gallery."""
    path: Path | None = Path(name_or_path)
    name = name_or_path.lower()
    try:
        if name in _GALLERY and not Path(name_or_path).is_file():
            path, content = None, _GALLERY[name]
        else:
            name, content = Path(name_or_path).name, _read(Path(name_or_path))
        pattern = read_pattern(content)
    except FileNotFoundError:
        nearest = get_close_matches(Path(name).stem, _GALLERY, n=1)
        cure = f"did you mean {nearest[0]}?" if nearest else "`ledlife patterns` lists the gallery"
        raise UserError(f"no file or gallery pattern is called {name_or_path!r}: {cure}") from None
    except OSError as error:
        raise UserError(f"cannot read {name_or_path!r}: {error.strerror}") from None
    except PatternError as error:
        raise UserError(f"cannot read {name_or_path!r}: {error}") from None
    return LoadedPattern(path, name, content, pattern)


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise PatternError("it is a folder: name a pattern file in it")
    with path.open("rb") as file:
        content = file.read(MAX_FILE_MB * 2**20 + 1)  # a pipe has no size to ask for
    if len(content) > MAX_FILE_MB * 2**20:
        raise PatternError(f"it is over the limit of {MAX_FILE_MB} MB: is it a pattern file?")
    return content
