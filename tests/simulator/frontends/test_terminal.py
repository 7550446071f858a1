"""`ledlife sim --terminal` on a pty, read through a terminal emulator."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pyte
import pytest

import oracle

termios = pytest.importorskip("termios", reason="needs a pty")

pytestmark = pytest.mark.slow

PATIENCE_SECONDS = 30
PROMPT = "Press Enter"
FULL_SCREEN, NORMAL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
QUARTERS = {  # which characters have ink at each place
    (0, 0): "▘▀▌▛▚▜▙█",
    (1, 0): "▝▀▞▛▐▜▟█",
    (0, 1): "▖▌▞▛▄▙▟█",
    (1, 1): "▗▚▐▜▄▙▟█",
}


class Player:
    def __init__(self, arguments, size, environment):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.type
        self.stream, self.output = pyte.ByteStream(self.screen), b""
        termios.tcsetwinsize(self.slave, size[::-1])
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ledlife_tools", "sim", "--terminal", *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=subprocess.PIPE,
            process_group=0,
            env={
                "PYTHONPATH": os.pathsep.join(sys.path),
                "PYTHONUTF8": "1",
                "TERM": "xterm-256color",
                **environment,
            },
        )

    def close(self):
        self.process.kill()
        self.process.communicate()
        for descriptor in self.master, self.slave:
            with suppress(OSError):
                os.close(descriptor)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            while select.select([self.master], [], [], 0.02)[0]:
                data = os.read(self.master, 65536)
                self.output += data
                self.stream.feed(data)

    def expect(self, text):
        self.until(lambda: any(text in line for line in self.screen.display))

    def is_restored(self):
        return (
            self.output.rfind(NORMAL_SCREEN) > self.output.rfind(FULL_SCREEN) >= 0
            and not self.screen.cursor.hidden
            and termios.tcgetattr(self.slave) == self.modes
        )

    def shows(self, rows, zoom):
        """Are these LEDs centred under the title, each `zoom` characters wide?"""
        left = (self.screen.columns - 1 - int(len(rows[0]) * zoom)) // 2

        def is_lit(x, y):
            column, across = divmod(int(2 * zoom * x), 2)
            line, down = divmod(int(max(zoom, 1) * y), 2)
            cell = self.screen.buffer[1 + line][left + column]
            colour = cell.fg if cell.data in QUARTERS[across, down] else cell.bg
            if colour == "default":
                return cell.data in QUARTERS[across, down]
            return max(bytes.fromhex(colour)) > 130

        return all(
            is_lit(x, y) == (mark == "#")
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
        )


@pytest.fixture
def start():
    with ExitStack() as players:

        def make(*arguments, size=(80, 24), **environment):
            player = Player(arguments, size, environment)
            players.callback(player.close)
            player.expect(PROMPT)
            return player

        yield make


CHAIN = {"display": "ht16k33-16x8", "address": ",".join(hex(0x70 + n) for n in range(8))}


@pytest.mark.parametrize(
    ("board", "settings", "zoom", "environment"),
    [
        ("microbit", {}, 6, {}),
        ("matrixportal", {}, 1, {"COLORTERM": "truecolor"}),
        ("matrixportal", {}, 1, {"NO_COLOR": "1"}),
        ("pico", CHAIN, 0.5, {}),
    ],
)
def test_the_leds_fit_80x24_and_a_steps(start, boot, board, settings, zoom, environment):
    settings = {"seed": 7, **settings}
    soup = boot(board, settings).look().rows
    options = [f"--set={key}={value}" for key, value in settings.items()]
    player = start("--board", board, *options, **environment)
    player.until(lambda: player.shows(soup, zoom))
    player.type("aA")
    player.until(lambda: player.shows(oracle.successor(soup, 2), zoom))
    assert (b"[38;" in player.output) != ("NO_COLOR" in environment)


def test_keys_make_each_gesture_and_type_commands(start):
    player = start("--board", "pico", "--set", "seed=7", size=(160, 24))

    def check(keys, *facts):
        player.type(keys + "\rstatuz\x7fs\r\r")
        player.until(
            lambda: any(all(fact in line for fact in facts) for line in player.screen.display)
        )

    check("aaa", "generation=3 ", "seed=7 ")
    check("z", "generation=0 ", "seed=7 ")
    check("rrr", "running=1")
    check("ac", "running=0", "pattern=block")
    player.type("\rhelp")
    player.expect("> help")
    player.type("\x1b")
    player.expect(PROMPT)


def test_arrows_and_space_draw_under_a_cursor_that_needs_no_colour(start):
    player = start("--set", "seed=7", NO_COLOR="1")
    player.expect("seed 7")
    player.type("x\x1b[A")
    player.expect("+++++")
    player.type(" ")
    player.expect("XXXXX")
    player.type("\x1b[D \x1b[D a\x1b")
    player.expect("generation 1   population 3   rule B3/S23   pattern drawing")
    player.until(lambda: player.shows([".....", ".#...", ".#...", ".#...", "....."], 6))


def test_a_small_terminal_says_so_and_a_resized_one_is_redrawn(start, boot):
    player = start("--board", "matrixportal", "--set", "seed=7", size=(60, 12))
    player.expect("Make the terminal larger")
    player.screen.resize(24, 80)
    termios.tcsetwinsize(player.slave, (24, 80))
    soup = boot("matrixportal", {"seed": 7}).look().rows
    player.until(lambda: player.shows(soup, 1))


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), ("SIGINT", 0), ("SIGTERM", 143), ("SIGHUP", 129)]
)
def test_every_ending_restores_the_terminal(start, ending, status):
    player = start()
    assert not player.is_restored()
    if ending == "q":
        player.type("q")
    else:
        player.process.send_signal(getattr(signal, ending))
    player.until(player.is_restored)
    assert player.process.communicate(timeout=PATIENCE_SECONDS)[1] == b""
    assert player.process.returncode == status


def test_a_crash_of_the_firmware_is_named_until_the_person_quits(start, tmp_path):
    (tmp_path / "code.py").write_text("import sys\nsys.stdin.read(1)\nraise ValueError('oops')\n")
    player = start("--drive", str(tmp_path))
    player.type("\rx\r")
    player.expect("ValueError at code.py:3: oops")
    player.type("\rq")
    player.until(player.is_restored)
    assert b"oops" in player.process.communicate(timeout=PATIENCE_SECONDS)[1]
    assert player.process.returncode != 0


def test_ctrl_z_hands_the_terminal_back_until_the_game_goes_on(start):
    player = start()
    player.process.send_signal(signal.SIGTSTP)
    player.until(player.is_restored)
    assert os.WIFSTOPPED(os.waitpid(player.process.pid, os.WUNTRACED)[1])
    player.process.send_signal(signal.SIGCONT)
    player.until(lambda: player.screen.cursor.hidden)
    player.type("\rhelp\r")
    player.expect("step [N]")


def test_a_ring_shows_each_board_and_its_lead(start):
    player = start("--ring", "2")
    player.expect("< 1>[A][B] alone ──  2 [A][B] alone ──")
    player.type("nl")
    player.expect("  1 [A][B] alone ──< 2>[A][B] alone ─x")
