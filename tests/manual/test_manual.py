"""The README's commands, and the manual's examples and links, work as written."""

import io
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledlife.system.settings import PARSERS
from ledlife_sim.board.boards import BOARDS
from rigs import printed

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def blocks(language):
    fence = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for text in PAGES.values() for block in fence.findall(text)]


def anchors(text):
    headings = re.findall("^#+ (.*)", text, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.slow
@pytest.mark.parametrize(
    "example", [each for block in blocks("console") for each in block.split("$ ledlife ")[1:]]
)
def test_a_command_prints_what_is_shown(ledlife, example):
    command, shown = example.split("\n", 1)
    result = ledlife(*shlex.split(command))
    assert (result.out + result.err).strip() == shown.strip()


@pytest.mark.parametrize("example", blocks("python"))
def test_a_python_example_passes_its_own_assertions(boot, example):
    assert "assert " in example
    names = {}
    exec(example, names)
    for name in [name for name in names if name.startswith("test_")]:
        names[name](boot)


@pytest.mark.parametrize("example", blocks("toml"))
def test_example_settings_draw_no_complaint(boot, example):
    (line,) = printed(boot("pico", files={"settings.toml": example}))
    assert line.startswith("seed ")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", re.findall(r"(?:^|&& )ledlife\b([^#\n]*)", "".join(blocks("sh")), re.MULTILINE)
)
def test_a_command_to_copy_succeeds(ledlife, monkeypatch, tmp_path, command):
    """`.ci/run` does the installing. Here there is no screen, and a folder stands for a board."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ledlife_sim.frontends.window.has_screen", lambda: False)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"A; look")))
    board = ["--board", "pico", "--drive", "CIRCUITPY"] if "flash" in command else []
    result = ledlife(*shlex.split(command), *board)
    assert result.status == 0 and result.out


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists()
        assert not anchor or anchor in anchors(target.read_text(encoding="utf-8"))


def test_every_page_setting_and_board_is_listed():
    assert all(f"({page})" in PAGES["README.md"] for page in PAGES if page != "README.md")
    assert all(f"`LIFE_{name.upper()}`" in PAGES["docs/reference/settings.md"] for name in PARSERS)
    assert all(f"`{name}`" in PAGES["docs/reference/boards.md"] for name in BOARDS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["-c", "import pdb, doctest, code; code.InteractiveConsole"],
        [
            "-m",
            "pytest",
            "-q",
            "-p",
            "no:cacheprovider",
            "tests/firmware/inputs/test_gestures.py",
            "-k",
            "noise",
        ],
    ],
)
def test_code_py_does_not_break_desktop_tools_in_the_root(arguments):
    result = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, capture_output=True, timeout=120
    )
    assert result.returncode == 0, result.stderr
