"""Finds the pattern that the user named, and reads it with the firmware's reader.

That reader is first given the file as it was saved, so whatever a board reads, it reads alike. Only
a file that it refuses is rewritten, a step at a time, and each result goes to the same reader.
"""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import groupby
from pathlib import Path, PurePath

from ledlife.patterns.box import Box, PatternError
from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.reader import TolerantReader
from ledlife.patterns.writer import rle_lines
from ledlife.rule import spell
from ledlife.system.lines import Lines
from ledlife.world import MAX_WORLD_SIDE
from ledlife_tools.errors import UserError
from ledlife_tools.formats.asides import with_asides_marked, with_rle_tidied
from ledlife_tools.formats.foreign import from_foreign
from ledlife_tools.formats.headers import (
    grid_suffix,
    is_macrocell,
    with_header_apart,
    without_rule_remarks,
)
from ledlife_tools.formats.pasted import unwrappings
from ledlife_tools.formats.pictures import as_pairs, redrawn, with_rows_apart
from ledlife_tools.settings.rules import spell_rule

OnBox = Callable[[int, int], object]

MAX_FILE_MB = 128  # above the largest picture that `run` prints
MAX_BOARD_FILE_MB = 4  # above a board's largest world, full, in the longest format
TOO_LARGE = f"is too large: no board's world is over {MAX_WORLD_SIDE} a side, so use `ledlife run`"

_MB = 2**20
_GZIP = b"\x1f\x8b"
_GALLERY = {entry[0]: entry[1] for entry in GALLERY}
_OTHER_FORMATS = (".mc", ".mcl", ".json", ".rtf", ".html", ".htm")
_RUNS_PER_MEASURE = 4096


@dataclass(frozen=True)
class Source:
    path: Path | None  # None for a gallery pattern
    name: str
    saved: bytes
    max_mb: int = MAX_FILE_MB

    @cached_property
    def content(self) -> bytes:
        """The file unpacked and, if it is macrocell, freed of what pasting adds."""
        with _naming(self):
            content = _unpack(self.saved, self.max_mb)
            if b"[m2]" in content[:8192].replace(b"\0", b"").lower():  # in UTF-16 too
                *_, text = unwrappings(content)
                if is_macrocell(bare := _encode(text)):
                    return bare
            return content


@dataclass(frozen=True)
class LoadedPattern:
    source: Source
    pattern: TolerantReader
    is_as_saved: bool  # so a board with the tolerant reader takes the user's own file
    _numbers: list[int]  # x, y and length, for each run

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
        """Return (x + dx, y + dy, length) for each run of live cells."""
        numbers = iter(self._numbers)
        return ((x + dx, y + dy, n) for x, y, n in zip(numbers, numbers, numbers, strict=True))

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
    content: bytes, on_run: Callable[[int, int, int], object] = lambda x, y, length: None
) -> TolerantReader:
    """Read a file just as a board with the tolerant reader does."""
    return TolerantReader(Lines(io.BytesIO(content)), on_run)


def load_pattern(name_or_path: str) -> LoadedPattern:
    """Read a file or a gallery pattern, within the limit on files for boards."""
    return parse_source(find_source(name_or_path, MAX_BOARD_FILE_MB))


def load_for_board(name_or_path: str) -> LoadedPattern:
    """The same, but it gives up early on a long file whose cells no board could hold."""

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
            return Source(
                path, path.name, file.read(max_mb * _MB + 1), max_mb
            )  # a pipe has no size
    except FileNotFoundError:
        nearest = get_close_matches(Path(name).stem, _GALLERY, n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else "`ledlife patterns` lists the gallery"
        raise UserError(f"no file or gallery pattern is called {name_or_path!r}: {hint}") from None
    except OSError as error:
        raise UserError(f"cannot read {name_or_path!r}: {error.strerror}") from None


def parse_source(source: Source, on_box: OnBox | None = None) -> LoadedPattern:
    """As a long file is read, `on_box` gets a width and a height that its live cells reach."""
    with _naming(source):
        if is_macrocell(source.content):
            # Imported here, since it brings in HashLife, which `sim` and `flash` seldom need.
            from ledlife_tools.formats.macrocell import read_macrocell

            macrocell = read_macrocell(source.content)
            if on_box:
                on_box(*macrocell.universe.box[2:])
            return _load(source, macrocell.as_rle(), spell, on_box)
        try:
            return _load(source, source.content, spell, on_box)
        except PatternError as error:
            refusal = error
        for text, _ in groupby(_rewritings(source.content)):  # not the same text twice
            try:
                return _load(source, _encode(text), spell_rule, on_box)
            except PatternError as error:
                refusal = error
        raise refusal


def _rewritings(content: bytes) -> Iterator[str]:
    """Yield the texts that a file may stand for, from the least changed."""
    for text in unwrappings(content):
        yield text
    if foreign := from_foreign(text):
        yield foreign
        return
    text = without_rule_remarks(text)
    if rle := with_header_apart(text):
        yield rle
        yield with_rle_tidied(rle)
        return
    if "$" in text:  # "Bob" above RLE is a name, since RLE keeps to one letter case
        yield re.sub(r"\A(?=[A-Z][a-z]+!?\n)", "#N ", text)
    yield with_asides_marked(text)
    text = with_rows_apart(text)
    yield as_pairs(text)
    if picture := redrawn(text):
        yield picture


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")


def _load(
    source: Source, text: bytes, spell_rule: Callable[[str], str], on_box: OnBox | None
) -> LoadedPattern:
    numbers: list[int] = []
    sampled = Box()

    def keep(x: int, y: int, length: int) -> None:
        if on_box and len(numbers) % (3 * _RUNS_PER_MEASURE) == 0:
            sampled.include(x, y, length)
            if numbers:
                on_box(sampled.width, sampled.height)
        numbers.extend((x, y, length))

    reader = TolerantReader(Lines(io.BytesIO(text)), keep, spell_rule)
    return LoadedPattern(source, reader, spell_rule is spell and text == source.saved, numbers)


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
    except PatternError as error:
        raise UserError(f"cannot read {str(source.path or source.name)!r}: {error}") from None
