import os
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import settings

from ledlife_sim import testing
from ledlife_tools.cli import main
from linked import as_flashed, is_microbit

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

boot_from_source = testing.boot  # a fixture


def pytest_addoption(parser):
    parser.addoption(
        "--linked",
        action="store_true",
        help="run the tests that boot a machine, with each micro:bit on the linked build",
    )


def _is_quick_run(config):
    """Whoever names a file, a folder, a test or a marker gets all that they ask for."""
    chooses = config.option.keyword or config.option.markexpr or config.getoption("lf", False)
    return config.args_source == pytest.Config.ArgsSource.TESTPATHS and not chooses


def _may_boot_linked(item):
    board = item.callspec.params.get("board") if hasattr(item, "callspec") else None
    boots = "boot" in item.fixturenames and not item.get_closest_marker("not_linked")
    return boots and (board is None or is_microbit(board))


def pytest_collection_modifyitems(config, items):
    is_quick, is_linked = _is_quick_run(config), config.option.linked
    wanted, left_out = [], []
    for item in items:
        is_too_slow = is_quick and item.get_closest_marker("slow")
        is_wanted = not is_too_slow and (not is_linked or _may_boot_linked(item))
        (wanted if is_wanted else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = wanted


def pytest_terminal_summary(terminalreporter, config):
    if _is_quick_run(config):
        terminalreporter.line("The slow tests were left out. `pytest -m slow` runs them.")


def _forbid_skipping(report):
    if report.skipped and os.environ.get("LEDLIFE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip here: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skipping((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skipping((yield))


@pytest.fixture
def boot(boot_from_source, pytestconfig, tmp_path_factory):
    """Makes machines, from the arguments of `Machine`, and switches them off after the test."""

    def boot_linked(board="microbit", settings=None, *, drive=None, files=None, **options):
        if "ledlife.kit" in str(options.get("code")):
            files = {"code.py": options.pop("code"), **(files or {})}
        if is_microbit(board) and not (drive or "code" in options):
            drive, files = tmp_path_factory.mktemp("empty"), as_flashed(settings, files or {})
        return boot_from_source(board, settings, drive=drive, files=files, **options)

    return boot_linked if pytestconfig.option.linked else boot_from_source


@pytest.fixture
def ledlife(capsys):
    """Run the `ledlife` command, and return its `status`, `out` and `err`."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def refusal(ledlife):
    """Run a command that must be refused, and return the one line that it prints."""

    def run(*arguments):
        result = ledlife(*arguments)
        assert result.status != 0
        (line,) = result.err.splitlines()
        return line

    return run


@pytest.fixture(scope="session")
def micropython():
    """The path of a desktop MicroPython."""
    path = shutil.which("micropython")
    if not path:
        pytest.skip("needs `micropython` on the PATH: conda install -c conda-forge micropython")
    return path
