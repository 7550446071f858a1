"""Finds the pattern that the user named, and gives it to the one parser of its format.

The firmware's reader is first given the file as it was saved, so whatever a board reads, it reads
alike. Only a file that it refuses is unwrapped, and offered to it and to the desktop's parsers.
"""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, partial
from math import inf
from pathlib import Path, PurePath

from ledlife.patterns.box import PatternError
from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.writer import rle_lines
from ledlife.rule import spell
from ledlife.system.lines import Lines
from ledlife.world import MAX_WORLD_SIDE
from ledlife_tools.errors import UserError
from ledlife_tools.formats.cells import Cells, OnBox, grid_suffix
from ledlife_tools.formats.foreign import read_dblife, read_json, read_mcell, read_pairs
from ledlife_tools.formats.pictures import SEPARATORS, read_makecode, read_picture
from ledlife_tools.settings.rules import spell_rule

MAX_FILE_MB = 128  # above the largest picture that `run` prints
MAX_BOARD_FILE_MB = 4  # above a board's largest world, full, in the longest format
TOO_LARGE = f"is too large: no board's world is over {MAX_WORLD_SIDE} a side, so use `ledlife run`"

_MB = 2**20
_SAMPLE = 2**16  # bytes
_GZIP = b"\x1f\x8b"
_GALLERY = {entry[0]: entry[1] for entry in GALLERY}
_OTHER_FORMATS = (".mc", ".mcl", ".json", ".rtf", ".html", ".htm")
_PARSERS: list[Callable[[str, Cells], bool]] = [read_mcell, read_json, read_dblife, read_makecode]
_PARSERS += read_pairs, *(partial(read_picture, separator) for separator in SEPARATORS)


@dataclass(frozen=True)
class Source:
    path: Path | None  # None for a gallery pattern
    name: str
    saved: bytes
    max_mb: int = MAX_FILE_MB

    @cached_property
    def content(self) -> bytes:
        with _naming(self):
            return _unpack(self.saved, self.max_mb)

    @cached_property
    def texts(self) -> tuple[str, str]:
        """The file as text, before and after it is freed of what pasting adds."""
        from ledlife_tools.formats.pasted import as_text, unwrapped  # which is slow to import

        text = as_text(self.content)
        return text, unwrapped(text)

    @cached_property
    def macrocell(self) -> bytes | None:
        if b"[m2]" not in self.content[:8192].replace(b"\0", b"").lower():  # in UTF-16 too
            return None
        with suppress(PatternError):
            read_pattern(self.content)
            return None  # a board reads it, as another format
        with _naming(self):
            text = self.texts[1]
        return text.encode() if re.search(r"(?im)^[ \t]*\[M2]", text[:4096]) else None


@dataclass(frozen=True)
class LoadedPattern:
    source: Source
    pattern: Cells
    is_as_saved: bool  # so a board with the tolerant reader takes the user's own file

    @property
    def path(self) -> Path | None:
        return self.source.path

    @property
    def name(self) -> str:
        """The name for a board's copy, without any ending that would no longer be true."""
        name = PurePath(self.source.name)
        if not self.is_as_saved:
            name = name.with_suffix("") if name.suffix.lower() == ".gz" else name
            name = name.with_suffix(".rle") if name.suffix.lower() in _OTHER_FORMATS else name
        return str(name)

    @cached_property
    def content(self) -> bytes:
        """A file that a board reads: the user's own if it can, and else a converted one."""
        return self.source.saved if self.is_as_saved else self.as_rle()

    def runs(self, dx: int, dy: int) -> Iterator[tuple[int, int, int]]:
        return self.pattern.runs(dx, dy)

    def as_rle(self) -> bytes:
        """Write the cells for a board, where they lie in the world that the file was made for."""
        pattern, header = self.pattern, self.pattern.header
        if max(pattern.width, pattern.height) > MAX_WORLD_SIDE:
            raise UserError(f"{self.name} {TOO_LARGE}")
        width, height = header.grid[:2] if header.grid else header.size
        width, height = max(width, pattern.width), max(height, pattern.height)
        if max(width, height) <= MAX_WORLD_SIDE:
            runs = self.runs(*pattern.place_in(width, height))
        else:  # it can never be shown in that world, and in any other it is centred
            runs = self.runs(-pattern.left, -pattern.top)
        cells = sorted({(y, x + step) for x, y, length in runs for step in range(length)})
        rule = header.rule + (grid_suffix(width, height, header.grid[2]) if header.grid else "")
        lines = rle_lines(width, height, rule, ((x, y) for y, x in cells))
        return "".join(line + "\n" for line in lines).encode()


def read_pattern(
    content: bytes, spell_rule: Callable[[str], str] = spell, on_box: OnBox | None = None
) -> Cells:
    """Read a file just as a board with the tolerant reader does."""
    cells = Cells(spell_rule, on_box)
    with cells.naming_the_line():
        cells.read_lines(Lines(io.BytesIO(content)))
    return cells


def load_for_board(name_or_path: str) -> LoadedPattern:
    """Read a file or a gallery pattern. Give up early on one whose cells no board could hold."""

    def check(width: int, height: int) -> None:
        if max(width, height) > MAX_WORLD_SIDE:
            raise UserError(f"{name_or_path} {TOO_LARGE}")

    return parse_source(find_source(name_or_path, MAX_BOARD_FILE_MB), check)


def load_content(name: str, content: bytes) -> LoadedPattern:
    """Read a file for a board that was pasted or dropped, and so is on no disk."""
    return parse_source(Source(Path(name), name, content, MAX_BOARD_FILE_MB))


def find_source(name_or_path: str, max_mb: int = MAX_FILE_MB) -> Source:
    """Return a file or, if there is no file of that name, a pattern from the gallery."""
    path, name = Path(name_or_path), name_or_path.lower()
    try:
        if name in _GALLERY and not path.is_file():
            return Source(None, name, _GALLERY[name])
        if path.is_dir():
            raise UserError(f"cannot read {name_or_path!r}: it is a folder: name a file in it")
        with path.open("rb") as file:
            saved = file.read(max_mb * _MB + 1)  # a pipe has no size
        return Source(path, path.name, saved, max_mb)
    except FileNotFoundError:
        nearest = get_close_matches(Path(name).stem, _GALLERY, n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else "`ledlife patterns` lists the gallery"
        raise UserError(f"no file or gallery pattern is called {name_or_path!r}: {hint}") from None
    except OSError as error:
        raise UserError(f"cannot read {name_or_path!r}: {error.strerror}") from None


def parse_source(source: Source, on_box: OnBox | None = None) -> LoadedPattern:
    """As a long file is read, `on_box` gets a width and a height that its live cells reach."""
    with _naming(source):
        if not source.macrocell:
            if on_box and len(source.content) > _MB:  # its first lines may be too large already
                start = source.content[:_SAMPLE].rpartition(b"\n")[0]
                with suppress(ValueError):
                    _read_on_desktop(Source(None, source.name, start), on_box)
            with suppress(PatternError):
                cells = read_pattern(source.content, spell, on_box)
                return LoadedPattern(source, cells, source.content == source.saved)
        return LoadedPattern(source, _read_on_desktop(source, on_box), False)


def _read_on_desktop(source: Source, on_box: OnBox | None) -> Cells:
    if source.macrocell:
        # Imported here, since it brings in HashLife, which `sim` and `flash` seldom need.
        from ledlife_tools.formats.macrocell import read_macrocell

        macrocell, cells = read_macrocell(source.macrocell), Cells()
        if on_box:
            on_box(*macrocell.universe.box[2:])
        macrocell.expand(cells)
        cells.end()
        return cells
    for text in dict.fromkeys(source.texts):  # not the same text twice
        try:
            return read_pattern(text.encode(), spell_rule, on_box)
        except PatternError as error:
            refusal = error
    furthest = 0.0
    for parse in _PARSERS:
        cells = Cells(spell_rule, on_box)
        try:
            with cells.naming_the_line():
                if parse(text, cells):
                    cells.end()
                    return cells
        except PatternError as error:
            if (cells.number or inf) > furthest:  # that parser explains most of the file
                furthest, refusal = cells.number or inf, error
    raise refusal


def _unpack(saved: bytes, max_mb: int) -> bytes:
    content = saved
    if saved.startswith(_GZIP):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(saved)).read(max_mb * _MB + 1)
        except EOFError:
            raise PatternError("it is cut short: the gzip data ends early") from None
        except (gzip.BadGzipFile, zlib.error):
            raise PatternError("its gzip data is damaged") from None
    if max(len(saved), len(content)) > max_mb * _MB:
        advice = "is it a pattern file?" if max_mb == MAX_FILE_MB else "try `ledlife run`"
        raise PatternError(f"it holds over the limit of {max_mb} MB: {advice}")
    return content


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise UserError(f"cannot read {str(source.path or source.name)!r}: {error}") from None
