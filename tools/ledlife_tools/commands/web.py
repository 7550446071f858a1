"""Open the simulator as a web page, or build that page for any static host."""

import argparse
import errno
import sys
import webbrowser
from http.server import ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from ledlife_sim.saving import save
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.hexfile import check_base
from ledlife_tools.web import packages
from ledlife_tools.web.build import build_site
from ledlife_tools.web.packages import RUNTIME, Files, UnavailableError
from ledlife_tools.web.server import LOOPBACK, open_server

_USUAL_PORT = 8323  # B3/S23. A browser keeps work and the offline copy by port, so it is fixed
_MOST_READ_BYTES = 2**24
_MARK = "python.tar.gz"  # a folder that has this file holds an earlier build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", metavar="DIR", type=Path, help="only build the page, into this folder")
    add("--hex", metavar="BASE.hex", type=Path, help="CircuitPython for the micro:bit, to include")
    add("--port", metavar="N", type=int, help=f"default {_USUAL_PORT}; 0 takes any free port")
    add("--runtime", metavar="FILE", type=Path, help=f"{RUNTIME.file_name}, if at hand")


def main(options: argparse.Namespace) -> None:
    if options.port is not None and (options.out or not 0 <= options.port <= 65535):
        raise UserError("bad --port: use 0 to 65535, and leave it out with --out")
    if options.runtime:
        packages.check_runtime(options.runtime)
    base = _read_base(options.hex) if options.hex else None
    if options.out:
        _check_out(options.out)
        _write(options.out, _build(options.runtime, base))
        print(f"Built the page in {options.out}. Put that folder on any static web host.")
        return
    with TemporaryDirectory() as folder, _listen(Path(folder), options.port) as server:
        _write(Path(folder), _build(options.runtime, base))
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"ledlife is at {address}\nPress Ctrl-C to stop.", flush=True)
        # A browser that runs in the terminal would hold up the server.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _build(runtime: Path | None, base: bytes | None) -> Files:
    try:
        pyodide = packages.get_runtime(runtime)
    except UnavailableError as error:
        raise UserError(
            f"cannot fetch the page's runtime ({error}): check your connection, and try again; or "
            f"run `npm pack {RUNTIME.spec}` on another computer, and add "
            f"--runtime {RUNTIME.file_name}"
        ) from None
    try:
        editor = packages.get_editor(runtime)
    except UnavailableError as error:
        editor = {}
        print(f"ledlife: the Code tab is a plain text box, because {error}", file=sys.stderr)
    return build_site(pyodide, editor, base)


def _read_base(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            base = file.read(_MOST_READ_BYTES)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    check_base(base, str(path))
    return base


def _check_out(folder: Path) -> None:
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).is_file():
            raise UserError(f"{folder} holds other files: give --out a new or empty folder")
    except OSError as error:
        raise UserError(f"cannot use {folder} ({error.strerror}): give --out a folder") from None


def _write(folder: Path, site: Files) -> None:
    try:
        for path, content in site.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            save(folder / path, content)
    except OSError as error:
        raise UserError(f"cannot write the page to {folder}: {error.strerror}") from None


def _listen(folder: Path, port: int | None) -> ThreadingHTTPServer:
    try:
        return open_server(folder, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(folder, 0)
        raise UserError(f"cannot listen on that port ({error.strerror}): try --port 0") from None
