"""Takes a project to a real board, with the very code that `ledlife flash` runs."""

import io
import zipfile
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec

from ledlife.system.settings import PARSERS
from ledlife_tools.build import bundle
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import hexfile, identity
from ledlife_tools.flashing.identity import BOOT_OUT
from ledlife_tools.flashing.install import install
from ledlife_tools.flashing.remote import flash_line
from ledlife_tools.flashing.request import Request
from ledlife_tools.flashing.stored import Stored
from ledlife_tools.flashing.survey import SETTINGS
from ledlife_tools.formats.files import load_content
from ledlife_tools.settings.options import edit_settings, stored_settings
from ledlife_tools.web.app.cargo import Cargo
from ledlife_tools.web.app.devices import Browser, BrowserFolder, BrowserLine
from ledlife_tools.web.app.labels import label_of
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


class _WholeRequest(Request):
    """Replaces all of ledlife's settings on the board, and names the values that were there."""

    def names(self, key: str) -> bool:
        return bool(self.values[key])  # the visitor has not so much as seen the others

    def files(self, board_id: str, stored: Stored | None = None, **how: Any) -> dict[str, bytes]:
        files = super().files(board_id, stored, **how)
        old = stored_settings(stored.toml, lambda complaint: None) if stored else {}
        if gone := [f"{label_of(key)} {old[key]}" for key in old if old[key] != self.values[key]]:
            print(f"This replaces settings that the board had: {', '.join(gone)}.")
        return files


class Flasher:
    """Each method returns what was printed or why it was refused, and any file that it made."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._base: tuple[bytes, str] | None = None  # CircuitPython for the micro:bit, and its name

    @_reporting
    def take_file(self, name: str, content: bytes, cargo: Cargo) -> None:
        """Take the file that the dialog asks for."""
        if cargo.project.board.board_id == MICROBIT:
            hexfile.check_base(content, name)
            self._base = content, name
            print(f"{name} is right. Now download your file.")
        elif name.lower().endswith(".toml"):
            edit_settings(content, _request(cargo).values)  # or refuse a file that cannot be edited
        else:
            raise UserError(f"This board needs no {name}. The page can use only its {SETTINGS}.")

    @_reporting
    def download(self, cargo: Cargo, toml: bytes | None) -> bytes:
        """A zip keeps the other programs' keys of `toml`, the board's file, which may be empty."""
        request, board_id = _request(cargo), cargo.project.board.board_id
        state = "has been made all the same" if cargo.fault else "is ready"
        print(f"Your file {state}: look in your downloads.")  # not shown if what follows fails
        if board_id != MICROBIT:
            if toml is None:
                raise UserError(f"First say whether the board's {SETTINGS} is to be kept.")
            if toml:
                print(f"Its {SETTINGS} keeps the other programs' settings that yours had.")
            # Even with no settings it has the file, which must replace that of an earlier zip.
            return zipped({SETTINGS: toml} | request.files(board_id, Stored(toml)))
        if not self._base:
            raise UserError("First choose CircuitPython's .hex, in step 2.")
        return hexfile.merge(*self._base, request)

    @_reporting
    def install(self, kind: str, name: str, cargo: Cargo) -> None:
        request, board = _request(cargo), cargo.project.board
        if kind == "serial":
            flash_line(BrowserLine(self._browser, name), board, request, self._progress)
            print("Done. The board is restarting.")
            return
        folder = BrowserFolder(self._browser, name)
        boot_out = folder.read(BOOT_OUT) if BOOT_OUT in folder.entries("") else b""
        if not (board_id := identity.board_id_in(boot_out)):
            raise UserError(f"{name} has no {BOOT_OUT}: pick the CIRCUITPY drive itself.")
        identity.check_named(board_id, board, name)
        identity.mention_old_version(board_id, identity.version_in(boot_out))
        install(folder, board_id, request, self._progress)
        # A page cannot make the computer empty its cache, as `ledlife flash` does.
        print(
            "Copied. Now eject the drive, and only then unplug it. Until you do, Linux can hold "
            "the files back for 30 seconds. The board restarts by itself once it has them."
        )

    def _progress(self, done: int, total: int, path: str) -> None:
        self._browser("progress", done / max(total, 1))


def _request(cargo: Cargo) -> Request:
    settings = dict(cargo.project.settings)
    removals = {key: "" for key in PARSERS if key not in settings}
    return _WholeRequest(
        settings | removals,
        [load_content(name, content) for name, content in cargo.patterns.items()],
        code=None if cargo.code is None else cargo.code.encode(),
        prepared=_prepared(),
    )


def zipped(
    files: Mapping[str, bytes],
    method: int = zipfile.ZIP_DEFLATED,
    order: Callable[[str], str] = str,
) -> bytes:
    """Return a zip that holds no dates, so that the same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for path in sorted(files, key=order):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            writer.writestr(entry, files[path], method, compresslevel=9)
    return archive.getvalue()


@cache
def _prepared() -> bundle.Prepared | None:
    """On a desktop there is none, and the flasher makes what it needs."""
    path = Path(bundle.__file__).parents[2] / PREPARED
    if not path.exists():
        return None
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
