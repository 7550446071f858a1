"""`ledlife console` sends commands to a board's game, or is a terminal on it."""

import io
import os
import select
import subprocess
import sys
from types import SimpleNamespace

import pytest

from console_line import MachineLine, PtyBoard


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr("ledlife_tools.flashing.console.PROBE_SECONDS", 0.2)


@pytest.fixture
def plug_in(boot, monkeypatch):
    def plug(*arguments, **options):
        line = MachineLine(boot(*arguments, **options))
        monkeypatch.setattr("ledlife_tools.commands.console.open_port", lambda port: line)
        return line

    return plug


@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_each_answer_is_printed_without_its_marks(ledlife, plug_in, board):
    plug_in(board)
    long_row = "draw 3o" + "$" * 2 + " " * 80 + "!"  # more than a micro:bit can buffer
    result = ledlife("console", "--port=any", "seed 7", "step 3", "status", long_row, "rle")
    assert (result.status, result.err) == (0, "")
    seed, status, *rle = result.out.splitlines()
    assert seed == "seed 7" and status.startswith("generation=3 ")
    assert "3o" in rle[-1] and "@" not in result.out


def test_a_failed_command_fails_the_status_and_the_rest_are_sent(ledlife, plug_in):
    plug_in("pico")
    result = ledlife("console", "--port=any", "load nothing", "seed 5")
    assert result.status == 1 and "'load nothing'" in result.err and "seed" not in result.err
    assert result.out.startswith("cannot load nothing") and result.out.endswith("seed 5\n")


def test_commands_may_be_piped_in(ledlife, plug_in, monkeypatch):
    plug_in("pico")
    monkeypatch.setattr("sys.stdin", io.StringIO("seed 5\n\nseed 6\n"))
    assert ledlife("console", "--port=any").out == "seed 5\nseed 6\n"


def test_a_line_that_someone_left_half_typed_is_not_obeyed(ledlife, plug_in):
    plug_in("pico", {"seed": 7}).write(b"clear")
    result = ledlife("console", "--port=any", "status")
    assert result.status == 0 and "seed=7" in result.out and "population=0" not in result.out


@pytest.mark.parametrize("words", [["step", "3"], ["status\rclear"], ["\x03"], [""]])
def test_what_is_no_command_is_refused_before_any_is_sent(refusal, plug_in, words):
    line = plug_in("pico")
    assert "in quotes" in refusal("console", "--port=any", *words)
    assert line.received == b""


def older_release(line):
    answers = {b"status": b"generation=0 population=3", b"seed 5": b"seed 5", b"run": b""}
    answer = answers.get(line, b"error: unknown command; use help, status")
    return answer and b"\x1b]0;title\x1b\\" + answer + b"\r\n"


def test_a_release_with_no_marks_is_served_too(ledlife):
    with PtyBoard(older_release) as board:
        result = ledlife("console", "--port", board.port, "run", "seed 5", "status")
        assert (result.status, result.out) == (0, "seed 5\ngeneration=0 population=3\n")
        result = ledlife("console", "--port", board.port, "fly")
        assert result.status == 1 and result.out.startswith("error: unknown command")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(b"@status\r\n... ", "prompt"), (b"21.5 C\r\n", "does not answer"), (None, "plug the board")],
)
def test_no_command_goes_to_anything_but_the_game(refusal, monkeypatch, reply, cause):
    monkeypatch.setattr("ledlife_tools.flashing.console.START_SECONDS", 0.3)
    with PtyBoard(lambda line: reply) as board:
        assert cause in refusal("console", "--port", board.port, "clear")
    assert b"clear" not in board.received


def test_a_restart_in_place_of_an_answer_is_named_at_once(refusal):
    replies = {b"@status": b"@begin\r\n@ok\r\n", b"@rle": b"@begin\r\nsoft reboot\r\n"}
    with PtyBoard(replies.get) as board:
        assert "restarted" in refusal("console", "--port", board.port, "rle")


def test_the_one_board_is_found_among_other_ports(refusal, monkeypatch):
    def port(device, vid, interface=None):
        return SimpleNamespace(device=device, vid=vid, pid=0x0204, interface=interface)

    ports = [port("modem", 0x1234), port("data", 0x239A, "CircuitPython CDC2 control")]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    assert "no board found" in refusal("console", "status")
    ports.append(port("no-such-pico", 0x239A, "CircuitPython CDC control"))
    assert "cannot open no-such-pico" in refusal("console", "status")
    ports.append(port("microbit", 0x0D28))
    assert "--port microbit or --port no-such-pico" in refusal("console", "status")


@pytest.mark.slow
@pytest.mark.parametrize("is_pulled", [False, True], ids=["left", "cable pulled"])
def test_the_terminal_passes_keys_and_ends_cleanly(is_pulled):
    termios = pytest.importorskip("termios", reason="needs a pty")
    keyboard, terminal = os.openpty()
    modes, shown = termios.tcgetattr(terminal), b""

    def wait_for(text):
        nonlocal shown
        while text not in shown:
            assert select.select([keyboard], [], [], 60)[0], shown
            shown += os.read(keyboard, 4096)

    with PtyBoard(lambda line: None if line == b"pull" else b"heard " + line + b"\r\n") as board:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ledlife_tools", "console", "--port", board.port],
            stdin=terminal,
            stdout=terminal,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        try:
            wait_for(b"Ctrl-]")
            os.write(keyboard, b"status\r")
            wait_for(b"heard status")
            if is_pulled:
                os.write(keyboard, b"pull\r")
                wait_for(b"Press any key")
            os.write(keyboard, b"x" if is_pulled else b"\x1d")
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, len(errors.splitlines())) == ((1, 1) if is_pulled else (0, 0))
    assert termios.tcgetattr(terminal) == modes
    os.close(keyboard)
    os.close(terminal)
