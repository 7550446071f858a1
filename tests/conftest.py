import os
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import settings

from ledlife_sim.testing import boot  # noqa: F401  # a fixture
from ledlife_tools.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("LEDLIFE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip here: {report.longrepr[2]}"
    return report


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
