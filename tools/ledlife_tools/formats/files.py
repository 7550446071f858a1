"""Finds the pattern that the user named, and reads it with the firmware's reader."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path, PurePath

from ledlife.patterns.box import PatternError
from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.reader import TolerantReader
from ledlife.system.lines import Lines
from ledlife_tools.errors import UserError
from ledlife_tools.formats.convert import convert
from ledlife_tools.formats.headers import is_macrocell

MAX_FILE_MB = 128  # above the largest picture that `run` prints

_MB = 2**20
_GZIP = b"\x1f\x8b"
_GALLERY = {entry[0]: entry[1] for entry in GALLERY}
_OTHER_FORMATS = (".mc", ".mcl", ".json", ".rtf", ".html", ".htm")


@dataclass(frozen=True)
class Source:
    path: Path | None  # None for a gallery pattern
    name: str
    saved: bytes

    @cached_property
    def content(self) -> bytes:
        """The file unpacked, and freed of what pasting adds."""
        with _naming(self):
            return convert(_unpack(self.saved))


@dataclass(frozen=True)
class LoadedPattern:
    source: Source
    pattern: TolerantReader
    _text: bytes  # what the pattern was read from
    _numbers: list[int]  # x, y and length, for each run

    @property
    def path(self) -> Path | None:
        return self.source.path

    @property
    def name(self) -> str:
        """The name for a board's copy, without any ending that would no longer be true."""
        name = PurePath(self.source.name)
        if self._text != self.source.saved:
            name = name.with_suffix("") if name.suffix.lower() == ".gz" else name
            name = name.with_suffix(".rle") if name.suffix.lower() in _OTHER_FORMATS else name
        return str(name)

    @cached_property
    def content(self) -> bytes:
        """A file that a board reads right: the user's own if it can, and else a converted one."""
        if self._text != self.source.saved:
            with suppress(PatternError):
                as_saved = _load(self.source, self.source.saved)
                if as_saved._facts() == self._facts():
                    return self.source.saved
        return self._text

    def runs(self, dx: int, dy: int) -> Iterator[tuple[int, int, int]]:
        """Return (x + dx, y + dy, length) for each run of live cells."""
        numbers = iter(self._numbers)
        return ((x + dx, y + dy, n) for x, y, n in zip(numbers, numbers, numbers, strict=True))

    def _facts(self) -> object:
        header = self.pattern.header
        return self._numbers, header.rule, header.grid, header.corner, header.size


def read_pattern(
    content: bytes, on_run: Callable[[int, int, int], object] = lambda x, y, length: None
) -> TolerantReader:
    """Read a file just as a board with the tolerant reader does."""
    return TolerantReader(Lines(io.BytesIO(content)), on_run)


def load_pattern(name_or_path: str) -> LoadedPattern:
    return parse_source(find_source(name_or_path))


def load_content(name: str, content: bytes) -> LoadedPattern:
    """Read a file that was pasted or dropped, and so is on no disk."""
    return parse_source(Source(Path(name), name, content))


def find_source(name_or_path: str) -> Source:
    """Return a file or, if there is no file of that name, a pattern from the gallery."""
    path, name = Path(name_or_path), name_or_path.lower()
    try:
        if name in _GALLERY and not path.is_file():
            return Source(None, name, _GALLERY[name])
        if path.is_dir():
            raise UserError(f"cannot read {name_or_path!r}: it is a folder: name a file in it")
        with path.open("rb") as file:
            return Source(path, path.name, file.read(MAX_FILE_MB * _MB + 1))  # a pipe has no size
    except FileNotFoundError:
        nearest = get_close_matches(Path(name).stem, _GALLERY, n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else "`ledlife patterns` lists the gallery"
        raise UserError(f"no file or gallery pattern is called {name_or_path!r}: {hint}") from None
    except OSError as error:
        raise UserError(f"cannot read {name_or_path!r}: {error.strerror}") from None


def parse_source(source: Source) -> LoadedPattern:
    with _naming(source):
        text = source.content
        if is_macrocell(text):
            # Imported here, since it brings in HashLife, which `sim` and `flash` seldom need.
            from ledlife_tools.formats.macrocell import read_macrocell

            text = read_macrocell(text).as_rle()
        return _load(source, text)


def _load(source: Source, text: bytes) -> LoadedPattern:
    numbers: list[int] = []
    return LoadedPattern(
        source, read_pattern(text, lambda *run: numbers.extend(run)), text, numbers
    )


def _unpack(saved: bytes) -> bytes:
    content = saved
    if saved.startswith(_GZIP):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(saved)).read(MAX_FILE_MB * _MB + 1)
        except EOFError:
            raise PatternError("it is cut short: the gzip data ends early") from None
        except (gzip.BadGzipFile, zlib.error):
            raise PatternError("its gzip data is damaged") from None
    if len(content) > MAX_FILE_MB * _MB:
        raise PatternError(f"it holds over the limit of {MAX_FILE_MB} MB: is it a pattern file?")
    return content


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except PatternError as error:
        raise UserError(f"cannot read {str(source.path or source.name)!r}: {error}") from None
