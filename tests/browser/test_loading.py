"""A host that fails, in each way that it can, and the copy that the browser keeps."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from visitor import SCREENS

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/26.0 Safari"


class Unreliable(SimpleHTTPRequestHandler):
    """`server.faults` says what goes wrong with the paths that end in each of its keys."""

    def do_GET(self):
        faults = self.server.faults
        fault = next((faults[end] for end in faults if self.path.endswith(end)), None)
        if fault == "missing":
            self.send_error(404)
        elif fault == "silent":
            self.server.closing.wait()
        elif fault == "cut":
            with self.send_head() as file:
                self.wfile.write(file.read(1000))
        elif fault:
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(self.path))
            self.end_headers()
            self.wfile.write(fault)
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *parts):
        pass


@pytest.fixture
def host(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Unreliable, directory=site)) as server:
        server.faults, server.closing = {}, threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}/"
        server.handle_error = lambda *request: None  # a page that gives up drops its connections
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_every_failure_to_load_gives_its_cause_and_another_try(newcomer, host):
    visitor = newcomer(host.address, service_workers="block")
    for name, fault, cause in [
        ("pyodide.asm.wasm", "missing", "pyodide.asm.wasm did not load (the server answered 404)"),
        ("pyodide.asm.wasm", "cut", "pyodide.asm.wasm did not load"),
        ("pyodide.asm.wasm", b"Log in to this network", "pyodide.asm.wasm did not load"),
        ("python_stdlib.zip", "missing", "python_stdlib.zip did not load"),
        ("python.tar.gz", "cut", "python.tar.gz did not load"),
        ("pyodide-lock.json", "missing", "pyodide-lock.json did not load"),
        ("pyodide.asm.mjs", "missing", "pyodide.asm.mjs"),
        ("worker.js", "missing", "worker.js did not load"),
        ("dom.js", "missing", "script did not load"),
        ("site.json", "missing", "site.json did not load"),
        ("stage.css", "missing", "stage.css did not load"),
    ]:
        host.faults = {name: fault}
        visitor.page.goto(host.address)
        expect(visitor["#failure"]).to_contain_text(cause)
        for screen in SCREENS.values():
            visitor.page.set_viewport_size(screen)
            expect(visitor.button("Try again")).to_be_in_viewport()
    host.faults = {}
    with visitor.page.expect_navigation():
        visitor.button("Try again").click()
    expect(visitor.wait_until_ready()["#failure"]).to_be_hidden()


@pytest.mark.parametrize("name", ["dom.js", "pyodide.asm.wasm"])
def test_a_download_that_never_ends_gets_a_message(newcomer, host, name):
    host.faults = {name: "silent"}
    visitor = newcomer(host.address)
    visitor.page.clock.install()
    visitor.page.goto(host.address, wait_until="commit")
    expect(visitor["#hint"]).to_be_visible()
    visitor.page.clock.fast_forward(20_000)
    expect(visitor["#failure"]).to_contain_text("taking a long time")
    expect(visitor.button("Try again")).to_be_visible()


def test_the_kept_copy_is_checked_and_outlasts_a_bad_host(newcomer, host):
    visitor = newcomer(host.address).arrive("seed=7")
    claim, first = visitor["#offline"], visitor.rows
    expect(claim).to_contain_text("works offline")

    visitor.page.evaluate("async () => { for (const c of await caches.keys()) caches.delete(c) }")
    host.faults = {"licences.txt": b"Log in to this network"}
    visitor.reload()
    answer = visitor.page.evaluate("""() => new Promise((done) => {
      navigator.serviceWorker.addEventListener("message", ({ data }) => done(data));
      dispatchEvent(new Event("online"));
    })""")
    assert answer == {"isKept": False} and not claim.text_content()
    host.faults = {}
    visitor.page.evaluate("dispatchEvent(new Event('online'))")
    expect(claim).to_contain_text("works offline")

    host.faults = {"": "silent"}
    visitor.reload()
    visitor.sees(first)

    host.faults = {"version.json": b'"newer"', "board.css": b"#desk { order: 7 }", ".wasm": "cut"}
    visitor.reload()
    expect(visitor["#desk"]).to_have_css("order", "7")
    visitor.sees(first)


def test_an_old_ipad_is_told_to_update(newcomer):
    visitor = newcomer(user_agent=IPAD, has_touch=True)
    visitor.page.add_init_script("delete WebAssembly.Suspending")
    visitor.page.goto(visitor.address)
    expect(visitor["#hint"]).to_contain_text("Update to iPadOS")
    assert "Chrome" not in visitor["#hint"].text_content()
