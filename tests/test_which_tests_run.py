"""pytest's settings and tests/conftest.py, tried on a small project of their own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MINE = """
import pytest

@pytest.mark.slow
def test_slow(): pass

@pytest.mark.not_linked
def test_source(boot): pass

@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_board(boot, board):
    program = "import ledlife.kit, os; print('game' in os.listdir('/lib/ledlife'))"
    machine = boot(board, files={"code.py": program})
    print("\\n" + board, "has the game:", machine.read_serial()[0].text)
"""
FILES = {
    "tests/test_mine.py": MINE,
    "tests/tools/build/test_built.py": "def test_build(): pass",
    "tests/browser/test_page.py": "def test_browser(): pass",
}
QUICK = {"source", "board[microbit]", "board[pico]", "build"}


@pytest.fixture
def run_pytest(tmp_path):
    """Return the tests that passed, and all that was printed."""
    for path, text in FILES.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    for path in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / path, tmp_path / path)

    def run(*arguments, succeeds=True):
        command = [sys.executable, "-m", "pytest", "-rA", *arguments]
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTEST_ADDOPTS": ""}
        result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert (result.returncode == 0) == succeeds, result.stdout + result.stderr
        return set(re.findall(r"PASSED \S+::test_(\S+)", result.stdout)), result.stdout

    return run


def test_a_plain_run_finds_a_new_file_and_says_what_it_leaves_out(run_pytest):
    passed, output = run_pytest()
    assert passed == QUICK
    assert "1 deselected" in output and "pytest -m slow" in output
    assert "microbit has the game: True" in output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("-m slow", {"slow"}),
        ("-k test_slow", {"slow"}),
        ("tests", QUICK | {"slow"}),
        ("tests/test_mine.py", QUICK - {"build"} | {"slow"}),
        ("tests/browser", {"browser"}),
    ],
)
def test_whatever_is_asked_for_is_run(run_pytest, arguments, expected):
    assert run_pytest(*arguments.split())[0] == expected


@pytest.mark.slow
def test_a_linked_run_gives_a_microbit_only_what_is_flashed(run_pytest):
    passed, output = run_pytest("--linked")
    assert passed == {"board[microbit]"}
    assert "microbit has the game: False" in output


@pytest.mark.slow
@pytest.mark.parametrize(
    "skipping", ["def test_it(): pytest.skip()", "pytest.importorskip('no_such_module')"]
)
def test_in_ci_no_test_and_no_file_may_skip(run_pytest, tmp_path, monkeypatch, skipping):
    (tmp_path / "tests/test_mine.py").write_text("import pytest\n" + skipping)
    monkeypatch.setenv("LEDLIFE_NO_SKIPS", "1")
    assert "no test may skip here" in run_pytest(succeeds=False)[1]
