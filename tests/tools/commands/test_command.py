"""The `ledlife` command as a whole process, with its streams in trouble."""

import os
import re
import subprocess
import sys

import pytest

from ledlife_tools.cli import main


def shell(line, **environment):
    environment |= {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHON": sys.executable}
    script = 'ledlife() { "$PYTHON" -P -m ledlife_tools "$@"; }; ' + line
    return subprocess.run(
        ["sh", "-c", script], env=os.environ | environment, capture_output=True, text=True
    )


def test_version(capsys):
    with pytest.raises(SystemExit) as end:
        main(["--version"])
    assert end.value.code == 0
    assert re.fullmatch(r"ledlife \d+\.\d+\.\d+\n", capsys.readouterr().out)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["run glider", "run acorn --generations 0..300"])
def test_a_full_disk_is_named_in_one_line(command):
    result = shell(f"ledlife {command} >/dev/full")
    assert result.returncode == 1
    assert result.stderr == "ledlife: cannot read or write: No space left on device\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "ledlife run acorn --generations 0..999 | head -1",
        "ledlife run glider >&-",
        "ledlife run glider <&- 2>&-",
    ],
)
def test_a_closed_stream_is_silent(line):
    result = shell(line)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.slow
def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    (tmp_path / "é.rle").write_text("3o!")
    command = f"ledlife sim --board pico --pattern '{tmp_path}/é.rle' --script A"
    result = shell(command, PYTHONIOENCODING="ascii")
    assert (result.stdout, result.stderr) == ("pattern \\xe9.rle\n", "")
