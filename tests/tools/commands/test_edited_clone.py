"""`flash` ships what a programmer has made of the firmware, or names the mistake in one line."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
FOLDERS = "lib", "simulator", "tools"
FLASH = "flash", "--board", "microbit", "--drive", "drive"
ONE_DOT = """from ledlife.kit import Kit
kit = Kit()
world = kit.blank()
world[0, 0] = 1
kit.show(world)
kit.wait()
"""


@pytest.fixture
def clone(tmp_path):
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("boot.py", "code.py"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def run_in(clone, *arguments):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(FOLDERS)}
    command = [sys.executable, "-P", "-m", "ledlife_tools", *arguments]
    return subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)


def test_a_code_py_that_uses_the_kit_gets_it_and_the_same_power_advice(clone):
    advice = run_in(clone, *FLASH).stdout.splitlines()[1]
    (clone / "code.py").write_text(ONE_DOT)
    assert "mA" in advice and advice in run_in(clone, *FLASH).stdout
    shown = run_in(clone, "sim", "--drive", "drive", "--script", "look").stdout
    assert shown.split() == ["#....", *4 * ["....."]]


@pytest.mark.parametrize("mistake", ["oops(", "oops()"])
@pytest.mark.parametrize("module", ["main", "game/player"])
def test_a_mistake_in_the_firmware_is_named_in_one_line(clone, module, mistake):
    path = clone / f"lib/ledlife/{module}.py"
    path.write_text(text := path.read_text() + mistake)
    result = run_in(clone, *FLASH)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and path.stem in line and str(text.count("\n") + 1) in line
