"""The built page in Chromium, worked as a visitor would. The benchmark uses this too."""

import os
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from ledlife_tools.web.server import LOOPBACK, open_server

# Nothing is timed, so a busy machine may take as long as it needs.
PATIENCE_MS = int(os.environ.get("LEDLIFE_PATIENCE_MS", 180_000))
SCREENS = {"desktop": {"width": 1366, "height": 768}, "phone": {"width": 390, "height": 844}}

expect.set_options(timeout=PATIENCE_MS)

# A second Pyodide with the page's own files, for running any Python on them.
_RUN_PYTHON = """async (code) => {
  window.spare ??= (async () => {
    const pyodide = await (await import("./vendor/pyodide/pyodide.mjs")).loadPyodide();
    const archive = await (await fetch("python.tar.gz")).arrayBuffer();
    pyodide.unpackArchive(archive, "gztar", { extractDir: "/site" });
    pyodide.runPython("import sys; sys.path.insert(0, '/site')");
    return pyodide;
  })();
  return (await window.spare).runPythonAsync(code);
}"""

# Each call moves the worker's clock on by a tick, so that an hour's play takes minutes.
_HURRY = """() => {
  const now = performance.now.bind(performance);
  let gained = 0;
  addEventListener("message", () => { gained += 1000 / 30; }, { capture: true });
  performance.now = () => now() + gained;
}"""
_TICK = f"""async (count) => {{
  const {{ call }} = await import("./script/python.js");
  for (let done = 0; done < count; done++) {{
    await new Promise((answered, fail) => {{
      const timer = setTimeout(fail, {PATIENCE_MS}, "Python did not answer");
      call("tick").then(() => answered(clearTimeout(timer)));
    }});
  }}
}}"""

_REFIT = """async () => {
  const { call } = await import("./script/python.js");
  const { room } = await import("./script/board.js");
  await new Promise(requestAnimationFrame);
  await call("resize", ...room());
}"""


@contextmanager
def serving(folder):
    with open_server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    path = os.environ.get("LEDLIFE_CHROMIUM") or shutil.which("chromium")
    assert path, "put chromium on the PATH, or name it in LEDLIFE_CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, timeout=PATIENCE_MS)


@contextmanager
def firefox(path):
    """An ordinary Firefox, and not Playwright's own build of it."""
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)


class Visitor:
    def __init__(self, browser, address, **options):
        self.address = address
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda message: print(message.text))
        self.context.on("request", lambda request: self.requests.append(request.url))

    def arrive(self, fragment=""):
        self.page.goto(f"{self.address}#{fragment}")
        return self.wait_until_ready()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def wait_until_ready(self):
        expect(self["#stage"]).to_have_attribute("aria-busy", "false")
        assert self["#leds"].is_visible(), self["#failure"].text_content()
        return self

    def follow(self, fragment):
        """Follow a link in the tab that is open, which is much quicker than loading the page."""
        self.settle()
        self.page.evaluate(
            """(fragment) => new Promise((done) => {
              history.replaceState(null, "", "#elsewhere");
              addEventListener("hashchange", () => done(), { once: true });
              location.hash = fragment;
            })""",
            fragment,
        )
        self.settle()
        return self

    def resize(self, screen):
        """Return once the board has been laid out for a screen of that size."""
        self.page.set_viewport_size(screen)
        self.page.evaluate(_REFIT)
        return self

    def settle(self):
        """Wait until Python has dealt with all that came before."""
        self.page.evaluate(_TICK, 1)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    @property
    def rows(self):
        return self["#leds"].text_content().split()

    def sees(self, rows):
        expect(self["#leds"]).to_have_text("\n".join(rows))

    def led(self, x, y):
        """Return the middle of an LED, on the screen."""
        self["#desk"].scroll_into_view_if_needed()
        box, rows = self["#leds"].bounding_box(), self.rows
        across, down = (x + 0.5) / len(rows[0]), (y + 0.5) / len(rows)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def draw(self, cells):
        self.press("Clear")
        for cell in cells:
            self.page.mouse.click(*self.led(*cell))
        self.settle()

    def set(self, name, text):
        self.open_tab("Settings")
        field = self[f"#set-{name}"]
        if not field.is_visible():
            self[f"details:has(#set-{name}) summary"].click()
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(text)
        else:
            field.fill(text)
            field.blur()
        self.settle()

    def type_code(self, code):
        self.open_tab("Code")
        self[".cm-content"].click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def download(self, name):
        with self.page.expect_download() as waiting:
            self.button(name).click()
        return waiting.value.path().read_bytes()

    def hurry(self):
        self.page.workers[-1].evaluate(_HURRY)

    def tick(self, count):
        self.page.evaluate(_TICK, count)

    def run_python(self, code):
        if not self.page.url.endswith(".txt"):
            self.page.goto(self.address + "licences.txt")
        return self.page.evaluate(_RUN_PYTHON, code)
