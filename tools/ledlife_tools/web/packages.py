"""Gets the pinned packages that the page ships: once, and with or without npm."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tomllib
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from gzip import GzipFile
from http.client import HTTPException
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from platformdirs import user_cache_path

from ledlife_sim.saving import save
from ledlife_tools.errors import UserError

Files = dict[str, bytes]

_MAX_FILE_BYTES = 20_000_000
_TIMEOUT_SECONDS = 30


class UnavailableError(Exception):
    """A package is not at hand and cannot be fetched. The message is the cause."""


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    integrity: str
    files: list[str]

    @property
    def spec(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def file_name(self) -> str:
        """What `npm pack` calls its tarball."""
        return f"{self.name.lstrip('@').replace('/', '-')}-{self.version}.tgz"

    def is_in(self, tarball: bytes) -> bool:
        digest = base64.b64encode(hashlib.sha512(tarball).digest()).decode()
        return self.integrity == "sha512-" + digest


_PINS = tomllib.loads(files(__package__).joinpath("packages.toml").read_text("utf-8"))
(RUNTIME,) = (Package(**pin) for pin in _PINS["runtime"])
EDITOR = [Package(**pin) for pin in _PINS["editor"]]
DOWNLOAD_ADDRESS: str = _PINS["download"]["address"]
DOWNLOAD_HASHES: dict[str, str] = _PINS["download"]["sha256"]


def get_runtime(supplied: Path | None) -> Files:
    """Return Pyodide's files by name. `supplied` is its tarball, if the user has it."""
    if shutil.which("npm") or _at_hand(RUNTIME, supplied):
        return _unpack([RUNTIME], supplied)[RUNTIME.name]
    return {name: _runtime_file(name) for name in RUNTIME.files}


def get_editor(supplied: Path | None) -> dict[str, Files]:
    """Return the files of each package. Their tarballs may lie beside the runtime's."""
    return _unpack(EDITOR, supplied)


def check_runtime(path: Path) -> None:
    advice = f"`npm pack {RUNTIME.spec}` makes the right file"
    try:
        if not RUNTIME.is_in(_read(path)):
            raise UserError(f"{path} is damaged, or is not {RUNTIME.file_name}: {advice}")
    except OSError as error:
        raise UserError(f"cannot read {path} ({error.strerror}): {advice}") from None


def _unpack(packages: list[Package], supplied: Path | None) -> dict[str, Files]:
    tarballs = {package.name: _at_hand(package, supplied) for package in packages}
    if missing := [package for package in packages if not tarballs[package.name]]:
        tarballs |= _npm_pack(missing)
    unpacked = {}
    for package in packages:
        _keep(package.file_name, tarballs[package.name])
        with tarfile.open(fileobj=io.BytesIO(tarballs[package.name])) as archive:
            unpacked[package.name] = {
                name: member.read()
                for name in package.files
                if (member := archive.extractfile("package/" + name))
            }
    return unpacked


def _at_hand(package: Package, supplied: Path | None) -> bytes:
    beside = [supplied.parent / package.file_name, supplied] if supplied else []
    return _find([_cache() / package.file_name, *beside], package.is_in)


def _npm_pack(packages: list[Package]) -> Files:
    """Return each package's tarball. npm runs in the user's folder, so all its settings apply."""
    if not (npm := shutil.which("npm")):
        raise UnavailableError("npm is not installed")
    specs = [package.spec for package in packages]
    print("Fetching with npm:", *specs, flush=True)
    with TemporaryDirectory() as folder:
        command = [npm, "pack", "--loglevel=error", "--pack-destination", folder, *specs]
        try:  # npm explains its own failures, on the terminal
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        except (OSError, subprocess.CalledProcessError):
            raise UnavailableError("`npm pack` failed") from None
        tarballs = {
            package.name: _find([Path(folder, package.file_name)], package.is_in)
            for package in packages
        }
    if not all(tarballs.values()):
        raise UnavailableError("npm gave a file with the wrong hash")
    return tarballs


def _runtime_file(name: str) -> bytes:
    def is_right(content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == DOWNLOAD_HASHES[name]

    kept_as = f"{RUNTIME.name}-{RUNTIME.version}/{name}"
    content = _find([_cache() / kept_as], is_right) or _download(DOWNLOAD_ADDRESS + name)
    if not is_right(content):
        raise UnavailableError(f"{DOWNLOAD_ADDRESS}{name} came with the wrong hash")
    _keep(kept_as, content)
    return content


def _download(address: str) -> bytes:
    print(f"Fetching {address}", flush=True)
    request = Request(address, headers={"Accept-Encoding": "gzip", "User-Agent": "ledlife"})
    try:
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            is_packed = response.headers["Content-Encoding"] == "gzip"
            body = GzipFile(fileobj=response) if is_packed else response
            return body.read(_MAX_FILE_BYTES)
    except (OSError, HTTPException, EOFError, zlib.error) as error:
        raise UnavailableError(f"{address}: {getattr(error, 'reason', error)}") from None


def _cache() -> Path:
    return user_cache_path("ledlife")


def _keep(name: str, content: bytes) -> None:
    path = _cache() / name
    if not _find([path], lambda kept: kept == content):
        with suppress(OSError):  # with no cache, it is fetched again next time
            path.parent.mkdir(parents=True, exist_ok=True)
            save(path, content)


def _find(paths: Iterable[Path], is_right: Callable[[bytes], bool]) -> bytes:
    """Return the first file that is right, or nothing."""
    for path in paths:
        with suppress(OSError):
            if is_right(content := _read(path)):
                return content
    return b""


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MAX_FILE_BYTES)
