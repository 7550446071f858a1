"""`ledlife web`, with made-up packages from a registry on this computer."""

import base64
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
from http.server import ThreadingHTTPServer
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from flash_helpers import files_in, fill
from ledlife_tools.web import npm
from ledlife_tools.web.app.flashing import zipped
from ledlife_tools.web.archive import python_archive
from ledlife_tools.web.server import open_server

pytestmark = pytest.mark.slow


def made_up(package):
    """Return a package with the same names, pinned to a tarball of our own, and that tarball."""
    tarball, content = io.BytesIO(), zipped({"os.py": b""})
    with tarfile.open(fileobj=tarball, mode="w:gz") as archive:
        for name in [*package.files, "../../stray"]:
            entry = tarfile.TarInfo("package/" + name)
            entry.size = len(content) * name.endswith(".zip")
            archive.addfile(entry, io.BytesIO(content))
    digest = base64.b64encode(hashlib.sha512(tarball.getvalue()).digest()).decode()
    return replace(package, integrity="sha512-" + digest), tarball.getvalue()


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A user with no npm, no settings for it, and nothing cached."""
    for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("npm_config_userconfig", str(tmp_path / "npmrc"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(npm.shutil, "which", lambda name: None)
    monkeypatch.setattr(npm, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr("ledlife_tools.web.build.python_archive", lambda: b"")
    monkeypatch.setattr("ledlife_tools.web.build.BOARDS", {})
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def registry(home, monkeypatch):
    (runtime, runtime_file), (editor, editor_file) = made_up(npm.RUNTIME), made_up(npm.EDITOR[0])
    monkeypatch.setattr(npm, "RUNTIME", runtime)
    monkeypatch.setattr(npm, "EDITOR", [editor])
    paths = [
        f"npm/{each.name}/-/{each.name.split('/')[-1]}-{each.version}.tgz"
        for each in (runtime, editor)
    ]
    folder = fill(home / "registry", dict(zip(paths, (runtime_file, editor_file), strict=True)))
    with open_server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/npm/"
        yield SimpleNamespace(address=address, runtime=folder / paths[0], editor=folder / paths[1])
        server.shutdown()


def has_editor(site):
    return json.loads((site / "site.json").read_text())["hasEditor"]


@pytest.mark.parametrize("place", ["environment", "npmrc", ".npmrc"])
def test_the_users_registry_is_asked_once(ledlife, registry, home, monkeypatch, place):
    if place == "environment":
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry.address)
    else:
        text = f'\ufeff; registry=old\r\n@x:registry=other\r\nregistry = "{registry.address}"\r\n'
        (home / place).write_bytes(text.encode())
    assert ledlife("web", "--out", "first").status == 0 and has_editor(home / "first")
    registry.runtime.unlink()
    registry.editor.unlink()
    assert ledlife("web", "--out", "second").status == 0
    assert files_in(home / "first") == files_in(home / "second")
    assert not list(home.rglob("stray"))


def test_with_no_registry_it_says_how_to_supply_the_runtime(refusal, home):
    assert f"npm pack {npm.RUNTIME.spec}" in refusal("web", "--out", "site")
    assert not (home / "site").exists()


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b"other"), os.remove])
def test_a_wrong_or_missing_download_is_refused(refusal, registry, home, monkeypatch, spoil):
    monkeypatch.setenv("npm_config_registry", registry.address)
    spoil(registry.runtime)
    assert "--runtime" in refusal("web", "--out", "site") and not (home / "cache").exists()


def test_a_supplied_runtime_is_enough_and_the_editor_may_lie_beside_it(ledlife, registry, home):
    runtime = registry.runtime.rename(home / "any name.tgz")
    result = ledlife("web", "--out", "site", "--runtime", runtime)
    assert result.status == 0 and npm.EDITOR[0].spec in result.err and not has_editor(home / "site")
    registry.editor.rename(home / npm.EDITOR[0].file_name)
    assert not ledlife("web", "--out", "site", "--runtime", runtime).err
    assert has_editor(home / "site")


@pytest.mark.parametrize(
    "flags",
    ["--runtime mine", "--runtime missing", "--hex mine", "--out .", "--out mine", "--port 70000"],
)
def test_bad_flags_are_refused(refusal, home, flags):
    (home / "mine").write_text("mine")
    assert refusal("web", *flags.split()).count("npm_config_registry") == 0
    assert files_in(home) == {"mine": b"mine"}


def test_a_port_in_use_is_refused(refusal, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port 0" in refusal("web", "--port", taken.getsockname()[1])


def test_it_serves_on_loopback_and_opens_a_browser(ledlife, registry, monkeypatch):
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

    monkeypatch.setenv("npm_config_registry", registry.address)
    monkeypatch.setattr(ThreadingHTTPServer, "serve_forever", serve_noted)
    monkeypatch.setattr("webbrowser.open", browse)
    assert ledlife("web", "--port", 0).status == 0
    assert servers[0].server_address[0] == "127.0.0.1"
    assert list(seen.values()) == ["text/html", "text/javascript", "application/wasm"]


def test_the_archive_has_every_library_that_the_page_imports(tmp_path):
    """It is run with no site-packages. Only greenlet is lent, which a browser does without."""
    with tarfile.open(fileobj=io.BytesIO(python_archive())) as archive:
        fill(tmp_path, {entry.name: archive.extractfile(entry).read() for entry in archive})
    program = f"""
import sys
sys.path.append({os.path.dirname(pytest.importorskip("greenlet").__path__[0])!r})
import greenlet
sys.path[-1] = {str(tmp_path)!r}
from ledlife_tools.web.app.app import App
app = App(None)
app.call("open", "board=pico", 4, 3)
app.call("load_pattern", "a.rtf", rb"{{\\rtf1 3o!}}", False)
sys.stdout.buffer.write(app.call("download")[0]["content"])
"""
    result = subprocess.run([sys.executable, "-IS", "-c", program], capture_output=True)
    assert b"patterns/drawing.rle" in result.stdout, result.stderr.decode()
