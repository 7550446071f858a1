"""Gets the pinned npm packages that the page ships: once, and with no need of Node.js."""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import tarfile
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from importlib.resources import files
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from ledlife_tools.errors import UserError

_MAX_TARBALL_BYTES = 20_000_000
_TIMEOUT_SECONDS = 30
_REGISTRY_LINE = re.compile(r"""^[ \t]*registry[ \t]*=[ \t]*["']?([^\s"']+)""", re.MULTILINE)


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


def unpack(package: Package, runtime: Path | None) -> dict[str, bytes]:
    """Return a package's files by name. `runtime` is a tarball at hand, with others beside it."""
    with tarfile.open(fileobj=io.BytesIO(_tarball(package, runtime))) as archive:
        return {
            name: member.read()
            for name in package.files
            if (member := archive.extractfile("package/" + name))
        }


def check_runtime(path: Path) -> None:
    advice = f"`npm pack {RUNTIME.spec}` makes the right file"
    try:
        if not RUNTIME.is_in(_read(path)):
            raise UserError(f"{path} is damaged, or is not {RUNTIME.file_name}: {advice}")
    except OSError as error:
        raise UserError(f"cannot read {path} ({error.strerror}): {advice}") from None


def find_registry() -> str | None:
    """Return the registry that npm would use, from its settings or else from npm itself."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    if registry := settings.get("npm_config_registry"):
        return registry
    for path in Path(".npmrc"), Path(settings.get("npm_config_userconfig") or "~/.npmrc"):
        with suppress(OSError):
            text = path.expanduser().read_text("utf-8-sig", "replace")
            if found := _REGISTRY_LINE.findall(text):
                return os.path.expandvars(str(found[-1]))
    if npm := shutil.which("npm"):
        answer = subprocess.run([npm, "config", "get", "registry"], capture_output=True, text=True)
        return answer.stdout.strip() or None
    return None


def _tarball(package: Package, runtime: Path | None) -> bytes:
    cached = user_cache_path("ledlife") / package.file_name
    if tarball := _find(package, [cached]):
        return tarball
    at_hand = [runtime.with_name(package.file_name), runtime] if runtime else []
    tarball = _find(package, at_hand) or _download(package)
    with suppress(OSError):  # with no cache, it is fetched again next time
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(tarball)
    return tarball


def _find(package: Package, paths: list[Path]) -> bytes | None:
    for path in paths:
        with suppress(OSError):
            if package.is_in(tarball := _read(path)):
                return tarball
    return None


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MAX_TARBALL_BYTES)


def _download(package: Package) -> bytes:
    if not (registry := find_registry()):
        raise UnavailableError("npm is not installed, and npm_config_registry names no registry")
    print(f"Fetching {package.spec}", flush=True)
    leaf = f"{package.name.split('/')[-1]}-{package.version}.tgz"
    try:
        address = f"{registry.rstrip('/')}/{package.name}/-/{leaf}"
        with urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
            tarball: bytes = response.read(_MAX_TARBALL_BYTES)
    except OSError as error:
        raise UnavailableError(f"your npm registry: {getattr(error, 'reason', error)}") from None
    except (HTTPException, ValueError):  # their messages may quote a password in the address
        raise UnavailableError("your npm registry's address, or its answer, is malformed") from None
    if not package.is_in(tarball):
        raise UnavailableError("your npm registry sent a file with the wrong hash")
    return tarball
