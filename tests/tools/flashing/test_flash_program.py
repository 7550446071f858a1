"""`flash --code` and `--lib-only` put the library on a board, for a program of the user's."""

import pytest

import oracle
from flash_helpers import circuitpy, files_in, fill
from ledlife_sim import FirmwareError, Machine

pytestmark = pytest.mark.slow

PROGRAM = b"""\
from ledlife.kit import Kit

kit = Kit()  # a comment, and the words import ledlife.main
world = kit.load("glider")
while True:
    kit.show(world)
    if kit.wait() == "A":
        world.step()
"""
GAME = b"from ledlife.main import play\nplay('')\n"


@pytest.fixture
def program(tmp_path):
    return lambda source: fill(tmp_path, {"mine.py": source}) / "mine.py"


def assert_a_steps(board, drive):
    with Machine(board, drive=drive) as machine:
        first = list(machine.look().rows)
        machine.tap("A")
        assert list(machine.look().rows) == oracle.successor(first) != first


def has_the_game(board, drive):
    try:
        with Machine(board, drive=drive, files={"code.txt": GAME}) as machine:
            machine.wait(10)
            return True
    except FirmwareError as error:
        assert isinstance(error.__cause__, ImportError)
        return False


@pytest.mark.parametrize("board", ["microbit", "pico"])
@pytest.mark.parametrize("source", [PROGRAM, GAME], ids=["kit", "game"])
def test_a_program_is_flashed_as_it_is_with_what_it_imports(
    ledlife, program, tmp_path, board, source
):
    drive = tmp_path / "drive"
    flags = ["--board", board, "--drive", drive, "--set=seed=7", "--code", program(source)]
    assert ledlife("flash", *flags).err == ""
    assert (drive / "code.py").read_bytes() == source
    assert_a_steps(board, drive)
    assert has_the_game(board, drive) == (source == GAME)


def test_a_program_as_notepad_saves_it(flash, program, drive):
    flash("--code", program(b"\xef\xbb\xbf" + PROGRAM.replace(b"\n", b"\r\n")))
    assert (drive / "code.py").read_bytes() == PROGRAM.replace(b"\n", b"\r\n")


def test_a_later_flash_backs_it_up_unless_it_brings_the_same(flash, program, drive):
    flash()
    game = files_in(drive)
    flash("--code", program(PROGRAM))
    assert "up to date" in flash("--code", program(PROGRAM))
    flash("--code", program(PROGRAM + b"# changed\n"))
    flash()
    backups = {"code-backup1.py": PROGRAM, "code-backup2.py": PROGRAM + b"# changed\n"}
    assert files_in(drive) == game | backups


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (PROGRAM.replace(b"kit.show", b"kit.shwo"), "mine.py, line 6: AttributeError"),
        (PROGRAM.replace(b"True:", b"True"), "mine.py, line 5: SyntaxError"),
        (b"import audiocore\n", "mine.py, line 1: NotSimulatedError"),
        (b"\nmatch 1:\n    case 1: pass\n", "mine.py, line 2"),
    ],
)
def test_a_program_that_fails_is_flashed_with_a_warning(ledlife, program, drive, source, fault):
    result = ledlife("flash", "--drive", drive, "--code", program(source))
    assert result.status == 0 and "warning" in result.err and fault in result.err
    assert (drive / "code.py").read_bytes() == source


def test_a_pattern_that_a_kit_must_load_with_a_size_is_named(flash, program):
    flags = ["--pattern=pulsar", "--set=world=20x20", "--code"]
    assert "size=(width, height)" in flash(*flags, program(PROGRAM))
    assert "does not fit" not in flash(*flags, program(GAME))


def test_a_program_that_cannot_be_read_changes_nothing(refused, program):
    assert "cannot read" in refused("--code", "missing.py")
    assert "UTF-8" in refused("--code", program("1".encode("utf-16")))
    assert "--lib-only" in refused("--code", program(PROGRAM), "--lib-only")


@pytest.mark.parametrize(
    ("theirs", "gets_the_game"),
    [
        ({"code.py": PROGRAM, "boot.py": b"print(1)"}, False),
        ({"code.py": GAME}, True),
        ({"code.py": b"if broken\n    " + GAME}, True),
        ({"code.py": b"import start", "start.py": b"from ledlife import main"}, True),
        ({"main.py": GAME}, True),
        ({"code.txt": PROGRAM, "code.py": GAME}, False),
        ({}, False),
    ],
)
def test_lib_only_leaves_the_boards_program_and_serves_it(flash, drive, theirs, gets_the_game):
    before = files_in(circuitpy(drive, theirs))
    flash("--lib-only")
    assert {k: v for k, v in files_in(drive).items() if not k.startswith("lib/")} == before
    assert has_the_game("pico", drive) == gets_the_game
    assert_a_steps("pico", fill(drive, {"code.py": PROGRAM}))


def test_a_library_that_only_the_program_uses_is_left_to_the_user(flash, drive):
    theirs = {"lib/adafruit_ht16k33/matrix.py": b"1", "code.py": b"import adafruit_ht16k33.matrix"}
    fill(drive, theirs)
    flash("--lib-only")
    assert theirs.items() <= files_in(drive).items()


def test_lib_only_leaves_our_own_program_too(flash, drive):
    flash()
    game = files_in(drive)
    flash("--lib-only")
    assert files_in(drive) == game


def test_on_a_raspberry_pi_it_says_how_the_program_finds_the_library(ledlife, program, tmp_path):
    flags = ["--board=raspberry-pi", "--drive", tmp_path / "life", "--code", program(PROGRAM)]
    result = ledlife("flash", *flags)
    assert result.err == "" and "PYTHONPATH=lib .venv/bin/python code.py" in result.out
