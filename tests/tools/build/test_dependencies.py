"""The install asks only for what has a wheel on this kind of Linux."""

import runpy
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("tag", "has_wheels"), [("manylinux_2_17_x86_64", True), ("musllinux_1_2_x86_64", False)]
)
def test_musl_linux_does_without_the_compiler_and_the_window(monkeypatch, tag, has_wheels):
    monkeypatch.setattr("packaging.tags.platform_tags", lambda: [tag, "linux_x86_64"])
    hatch = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]
    hook = runpy.run_path(str(ROOT / "hatch_build.py"))["Dependencies"]
    metadata = {}
    hook(str(ROOT), hatch["metadata"]["hooks"]["custom"]).update(metadata)
    wanted = " ".join(metadata["dependencies"])
    assert ("mpy-cross" in wanted, "pygame-ce" in wanted) == (has_wheels, has_wheels)
    assert "pyserial" in wanted
