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
            return result

        return call

    @property
    def rows(self):
        self.command("step 0")  # time for a scanned display to show its picture
        self._app._player.machine.look()
        self.resize(800, 600)
        return self.views["frame"]["text"].split()

    @property
    def notice(self):
        return self.views.get("notice", {}).get("text", "")

    def field(self, name):
        return next(field for field in self.views["form"] if field["name"] == name)

    def draw(self, cells):
        self.command("clear")
        for cell in cells:
            self.begin_stroke(*cell)
            self.end_stroke()


@pytest.fixture(scope="session")
def visit():
    return Page
