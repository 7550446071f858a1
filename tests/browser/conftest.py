import os

import pytest

from ledlife_tools.cli import main
from visitor import SCREENS, Visitor, chromium, firefox, serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The page lies in a folder below the host's root, as it does on GitHub Pages."""
    folder = tmp_path_factory.mktemp("host") / "life"
    assert main(["web", "--out", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def address(site):
    with serving(site.parent) as host:
        yield f"{host}{site.name}/"


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("LEDLIFE_FIREFOX")
    with firefox(path) if path else chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def _regular(browser, address):
    permissions = ["clipboard-read", "clipboard-write"]
    return Visitor(browser, address, has_touch=True, permissions=permissions).arrive()


@pytest.fixture
def visitor(_regular):
    """One tab serves most tests, since Python takes seconds to start. It is at `seed=7`."""
    _regular.page.set_viewport_size(SCREENS["desktop"])
    _regular.page.evaluate("document.querySelector('dialog[open]')?.close()")
    _regular.follow("seed=7").open_tab("Rules")
    _regular.errors.clear()
    yield _regular
    assert _regular.errors == []
    assert [url for url in _regular.requests if not url.startswith(_regular.address)] == []


@pytest.fixture(params=SCREENS)
def screen(request):
    """Run a test at a desktop's size and at a phone's, as in `newcomer(viewport=screen)`."""
    return SCREENS[request.param]


@pytest.fixture
def anywhere(visitor, screen):
    """The same tab as `visitor`, once on each screen."""
    return visitor.resize(screen)


@pytest.fixture
def newcomer(browser, address):
    """Make visitors whose browsers have never seen the page."""
    made = []

    def make(address=address, **options):
        made.append(Visitor(browser, address, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
        assert each.errors == []
