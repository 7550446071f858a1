"""`ledlife web`, with made-up packages from stand-ins for npm and the download site."""

import base64
import gzip
import hashlib
import io
import json
import os
import socket
import subprocess
import sys
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from flash_helpers import files_in, fill
from ledlife_tools.web import packages
from ledlife_tools.web.app.flashing import zipped
from ledlife_tools.web.archive import python_archive

pytestmark = pytest.mark.slow


def made_up_file(name):
    return zipped({"os.py": b""}) if name.endswith(".zip") else name.encode()


def made_up(package):
    """Return a package with the same names, pinned to a tarball of our own, and that tarball."""
    tarball = io.BytesIO()
    with tarfile.open(fileobj=tarball, mode="w:gz") as archive:
        for name in [*package.files, "../../stray"]:
            entry = tarfile.TarInfo("package/" + name)
            entry.size = len(made_up_file(name))
            archive.addfile(entry, io.BytesIO(made_up_file(name)))
    digest = base64.b64encode(hashlib.sha512(tarball.getvalue()).digest()).decode()
    return replace(package, integrity="sha512-" + digest), tarball.getvalue()


class StandIn(BaseHTTPRequestHandler):
    """Takes the place of Pyodide's download site, which compresses what it sends."""

    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.files.get(self.path.removeprefix("/full/"))
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        if self.path.endswith(".wasm"):
            self.send_header("Content-Encoding", "gzip")
            content = gzip.compress(content)
        self.end_headers()
        self.wfile.write(content[: self.server.cut_at])

    def log_message(self, *parts):
        pass


@pytest.fixture(autouse=True)
def download_site(monkeypatch):
    """Every test has it, so that none can reach the real site."""
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.files = {name: made_up_file(name) for name in packages.RUNTIME.files}
        server.asked, server.cut_at = [], None
        hashes = {name: hashlib.sha256(each).hexdigest() for name, each in server.files.items()}
        address = f"http://127.0.0.1:{server.server_port}/full/"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(packages, "DOWNLOAD_ADDRESS", address)
        monkeypatch.setattr(packages, "DOWNLOAD_HASHES", hashes)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A user with no npm, and nothing cached."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(packages, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr("ledlife_tools.web.build.python_archive", lambda: b"")
    monkeypatch.setattr("ledlife_tools.web.build.BOARDS", {})
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def tarballs(home, monkeypatch):
    runtime, runtime_file = made_up(packages.RUNTIME)
    editor, editor_file = made_up(packages.EDITOR[0])
    monkeypatch.setattr(packages, "RUNTIME", runtime)
    monkeypatch.setattr(packages, "EDITOR", [editor])
    folder = fill(home / "store", {runtime.file_name: runtime_file, editor.file_name: editor_file})
    return SimpleNamespace(runtime=folder / runtime.file_name, editor=folder / editor.file_name)


@pytest.fixture
def npm(home, tarballs):
    """Install an `npm` that packs by copying from the user's folder."""
    program = f"""#!{sys.executable}
import shutil, sys
command, _, flag, folder, *specs = sys.argv[1:]
assert (command, flag) == ("pack", "--pack-destination")
for spec in specs:
    name = spec.lstrip("@").replace("/", "-").replace("@", "-")
    shutil.copy(f"store/{{name}}.tgz", folder)
"""
    (fill(home / "bin", {"npm": program.encode()}) / "npm").chmod(0o755)
    return tarballs


def has_editor(site):
    return json.loads((site / "site.json").read_text())["hasEditor"]


def test_npm_is_asked_once(ledlife, npm, home, download_site):
    assert ledlife("web", "--out", "first").status == 0 and has_editor(home / "first")
    npm.runtime.unlink()
    npm.editor.unlink()
    assert ledlife("web", "--out", "second").status == 0
    assert files_in(home / "first") == files_in(home / "second")
    assert not list(home.rglob("stray")) and not download_site.asked


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b"other"), os.remove])
def test_a_wrong_or_missing_package_is_refused(refusal, npm, home, spoil):
    spoil(npm.runtime)
    assert "--runtime" in refusal("web", "--out", "site") and not (home / "cache").exists()


def test_with_no_npm_the_runtime_is_downloaded_once(ledlife, home, download_site):
    result = ledlife("web", "--out", "first")
    assert result.status == 0 and "plain text box" in result.err and not has_editor(home / "first")
    assert files_in(home / "first/vendor/pyodide") == download_site.files
    next((home / "cache").rglob("*.wasm")).write_bytes(b"damaged in the cache")
    download_site.asked.clear()
    assert ledlife("web", "--out", "second").status == 0
    assert download_site.asked == ["/full/pyodide.asm.wasm"]
    assert files_in(home / "first") == files_in(home / "second")


@pytest.mark.parametrize(
    ("content", "cut_at", "cause"),
    [(b"other", None, "wrong hash"), (None, None, "Not Found"), (b"other", 20, "ended before")],
)
def test_a_bad_download_is_refused(refusal, home, download_site, content, cut_at, cause):
    download_site.files["pyodide.asm.wasm"], download_site.cut_at = content, cut_at
    message = refusal("web", "--out", "site")
    assert "pyodide.asm.wasm" in message and cause in message and "--runtime" in message
    assert not (home / "site").exists() and not list(home.rglob("*.wasm"))


def test_a_supplied_runtime_is_enough_and_the_editor_may_lie_beside_it(
    ledlife, tarballs, home, download_site
):
    runtime = tarballs.runtime.rename(home / "any name.tgz")
    assert ledlife("web", "--out", "site", "--runtime", runtime).status == 0
    assert not has_editor(home / "site")
    tarballs.editor.rename(home / packages.EDITOR[0].file_name)
    assert not ledlife("web", "--out", "site", "--runtime", runtime).err
    assert has_editor(home / "site") and not download_site.asked


@pytest.mark.parametrize(
    "flags",
    ["--runtime mine", "--runtime missing", "--hex mine", "--out .", "--out mine", "--port 70000"],
)
def test_bad_flags_are_refused(refusal, home, flags):
    (home / "mine").write_text("mine")
    assert refusal("web", *flags.split()).count("cannot fetch") == 0
    assert files_in(home) == {"mine": b"mine"}


def test_a_port_in_use_is_refused(refusal, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port 0" in refusal("web", "--port", taken.getsockname()[1])


def test_it_serves_on_loopback_and_opens_a_browser(ledlife, home, monkeypatch):
    seen, servers, serve = {}, [], ThreadingHTTPServer.serve_forever

    def serve_noted(server):
        servers.append(server)
        serve(server, 0.01)

    def browse(address):
        try:
            for path in "", "script/main.js", "vendor/pyodide/pyodide.asm.wasm":
                with urlopen(address + path) as response:
                    seen[path] = response.headers.get_content_type()
        finally:
            servers[0].shutdown()

    monkeypatch.setattr(ThreadingHTTPServer, "serve_forever", serve_noted)
    monkeypatch.setattr("webbrowser.open", browse)
    assert ledlife("web", "--port", 0).status == 0
    assert servers[0].server_address[0] == "127.0.0.1"
    assert list(seen.values()) == ["text/html", "text/javascript", "application/wasm"]


def test_the_archive_has_every_library_that_the_page_imports(tmp_path):
    """It is run with no site-packages. Only two are lent, which a browser does without."""
    with tarfile.open(fileobj=io.BytesIO(python_archive())) as archive:
        fill(tmp_path, {entry.name: archive.extractfile(entry).read() for entry in archive})
    program = f"""
import sys
sys.path.append({os.path.dirname(pytest.importorskip("greenlet").__path__[0])!r})
import greenlet, psutil
sys.path[-1] = {str(tmp_path)!r}
from ledlife_tools.web.app.app import App
app = App(None)
app.call("open", "board=pico", 4, 3)
app.call("load_pattern", "a.rtf", rb"{{\\rtf1 3o!}}")
app.call("guide", False)
sys.stdout.buffer.write(app.call("download", b"")[0]["content"])
"""
    result = subprocess.run([sys.executable, "-IS", "-c", program], capture_output=True)
    assert b"patterns/drawing.rle" in result.stdout, result.stderr.decode()
