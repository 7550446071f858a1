"""Takes a project to a real board, with the very code that `ledlife flash` runs."""

import io
import zipfile
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec

from ledlife_tools.build import bundle
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import hexfile, identity
from ledlife_tools.flashing.identity import BOOT_OUT
from ledlife_tools.flashing.install import install
from ledlife_tools.flashing.remote import flash_line
from ledlife_tools.flashing.request import Request
from ledlife_tools.formats.files import load_content
from ledlife_tools.web.app.devices import Browser, BrowserFolder, BrowserLine
from ledlife_tools.web.app.project import Project
from ledlife_tools.web.app.wording import without_flags

PREPARED = "prepared.zip"  # beside the packages: our modules, minified and compiled by the build

_Values = ParamSpec("_Values")


def _reporting(job: Callable[_Values, bytes | None]) -> Callable[_Values, dict[str, Any]]:
    def report(*values: _Values.args, **named: _Values.kwargs) -> dict[str, Any]:
        printed = io.StringIO()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                content = job(*values, **named)
        except (UserError, OSError) as error:
            return {"text": without_flags(str(error)), "isBad": True}
        text = without_flags(printed.getvalue().strip())
        return {"text": text, "isBad": False, "content": content}

    return report


class Flasher:
    """Each method returns what was printed or why it was refused, and any file that it made."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._base: tuple[bytes, str] | None = None  # CircuitPython for the micro:bit, and its name

    @_reporting
    def take_base(self, name: str, content: bytes) -> None:
        hexfile.check_base(content, name)
        self._base = content, name
        print(f"{name} is right. Now download your file.")

    @_reporting
    def download(self, project: Project, code: str | None) -> bytes:
        request = _request(project, code)
        print("Your file is ready: look in your downloads.")  # not shown if what follows fails
        if project.board.board_id != MICROBIT:
            return zipped(request.files(project.board.board_id))
        if not self._base:
            raise UserError("First choose CircuitPython's .hex, in step 2.")
        return hexfile.merge(*self._base, request)

    @_reporting
    def install(self, kind: str, name: str, project: Project, code: str | None) -> None:
        request = _request(project, code)
        if kind == "serial":
            flash_line(BrowserLine(self._browser, name), project.board, request, self._progress)
            print("Done. The board is restarting.")
            return
        folder = BrowserFolder(self._browser, name)
        boot_out = folder.read(BOOT_OUT) if BOOT_OUT in folder.entries("") else b""
        if not (board_id := identity.board_id_in(boot_out)):
            raise UserError(f"{name} has no {BOOT_OUT}: pick the CIRCUITPY drive itself.")
        identity.check_named(board_id, project.board, name)
        identity.mention_old_version(board_id, identity.version_in(boot_out))
        install(folder, board_id, request, self._progress)
        print("Done. The board restarts by itself. Eject it before you unplug it.")

    def _progress(self, done: int, total: int, path: str) -> None:
        self._browser("progress", done / max(total, 1))


def _request(project: Project, code: str | None) -> Request:
    return Request(
        dict(project.settings),
        [load_content(name, content) for name, content in project.patterns.items()],
        code=None if code is None else code.encode(),
        prepared=_prepared(),
    )


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Return a zip that holds no dates, so that the same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for path, content in sorted(files.items()):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            writer.writestr(entry, content, method)
    return archive.getvalue()


@cache
def _prepared() -> bundle.Prepared | None:
    """On a desktop there is none, and the flasher makes what it needs."""
    path = Path(bundle.__file__).parents[2] / PREPARED
    if not path.exists():
        return None
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
