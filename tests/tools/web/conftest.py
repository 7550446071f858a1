import pytest

from ledlife_tools.web.app.app import App


class Page:
    """Calls the page's actions as its script does, and keeps the latest of each view."""

    def __init__(self, fragment):
        self._app = App(browser=None)
        self.views = {}
        self.open(fragment, 800, 600)

    def __getattr__(self, action):
        def call(*values):
            self.views.pop("notice", None)
            result, changed = self._app.call(action, *values)
            self.views |= changed
            if action == "open" and result:
                self.views["work"] = result
            return result

        return call

    @property
    def rows(self):
        self.wait(50)  # for a scanned display to show its picture
        return self.views["frame"]["text"].split()

    @property
    def notice(self):
        return self.views.get("notice", {}).get("text", "")

    @property
    def game(self):
        return self.views["status"]["game"]

    @property
    def hint(self):
        return self.views["status"]["hint"]

    @property
    def form(self):
        """The fields that are filled in."""
        return {field["name"]: field["value"] for field in self.views["form"] if field["value"]}

    def play(self, ms):
        """Tick as the page does, without waiting for real time."""
        for _ in range(0, ms, 33):
            self._app.player.machine.wait(33)
            self.tick()

    def wait(self, ms):
        """Let the board's time pass, which a tick does only as fast as real time."""
        self._app.player.machine.wait(ms)
        self.catch_up()

    def draw(self, cells):
        self.command("clear")
        for cell in cells:
            self.begin_stroke(*cell)
            self.end_stroke()


@pytest.fixture(scope="session")
def visit():
    return Page
