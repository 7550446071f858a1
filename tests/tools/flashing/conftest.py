import os

import pytest

from flash_helpers import circuitpy, files_in


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def drive(tmp_path):
    return circuitpy(tmp_path / "CIRCUITPY")


@pytest.fixture
def flash(ledlife, drive):
    def run(*flags):
        result = ledlife("flash", "--drive", drive, *flags)
        assert (result.status, result.err) == (0, "")
        return result.out

    return run


@pytest.fixture
def refused(refusal, drive):
    def run(*flags):
        before = files_in(drive), set(drive.rglob("*"))
        line = refusal("flash", "--drive", drive, *flags)
        assert (files_in(drive), set(drive.rglob("*"))) == before
        return line

    return run
