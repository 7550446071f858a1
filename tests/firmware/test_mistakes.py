"""A program that fails shows a sad face, and then the number of its line."""

import pytest

import letters
from ledlife_sim import FirmwareError
from oracle import cells_of
from rigs import pictures_since, printed

FACE = [".#.#.", ".....", ".....", ".###.", "#...#"]
START = "from ledlife.kit import Kit\nkit = Kit()\nkit.show(kit.load('glider'))\nkit.wait()\n"


def fail(boot, board, ending, files=()):
    """Return the lit pictures that follow the mistake, which a tap on A brings about."""
    machine = boot(board, files={"code.py": START + ending, **dict(files)})
    glider = machine.look().rows
    with pytest.raises(FirmwareError):
        machine.tap("A")
    since = machine.ms
    machine.wait(6000)
    seen = pictures_since(machine, since)
    return machine, [rows for rows in seen if cells_of(rows) and rows != glider]


def test_on_a_microbit_the_digits_come_one_by_one_and_again(boot):
    _, (face, *digits, face_again, _) = fail(boot, "microbit", "\n" * 6 + "kit.shwo()")
    assert face == face_again == FACE
    assert [letters.read(rows) for rows in digits] == ["1", "1"]


def test_a_large_panel_shows_the_whole_number_large(boot):
    _, pictures = fail(boot, "matrixportal", "\n" * 120 + "1 / 0")
    assert "125" in [letters.read(rows, 5) for rows in pictures]


@pytest.mark.parametrize(
    "ending",
    [
        "def load():\n    kit.load('nothing')\nload()",
        "\nimport shapes",
        "try: kit.load('nothing')\nexcept ValueError: raise KeyError",
    ],
    ids=["in the library", "in another file", "while handling another"],
)
def test_the_line_is_the_programs_own(boot, ending):
    _, pictures = fail(boot, "microbit", ending, {"shapes.py": "\n\n1 / 0"})
    assert letters.read(pictures[1]) == "6"


@pytest.mark.parametrize(("files", "runs"), [({}, 1), ({"boot.py": "pass"}, 2)], ids=str)
def test_only_with_another_boot_py_does_a_program_start_twice(boot, files, runs):
    machine = boot("pico", files={"code.py": "print('top')\n" + START + "1 / 0"} | files)
    assert printed(machine) == ["top"] * runs
    with pytest.raises(FirmwareError):
        machine.tap("A")
    machine.wait(600)
    assert len(cells_of(machine.look().rows)) == len(cells_of(FACE))


def test_ctrl_c_is_no_mistake(boot):
    machine = boot("pico", files={"code.py": START})
    machine.type("\x03")
    machine.wait(1000)
    assert not machine.running and printed(machine).count("KeyboardInterrupt") == 1


def test_ctrl_c_stops_the_face(boot):
    machine, _ = fail(boot, "microbit", "1 / 0")
    machine.type("\x03")
    machine.wait(1000)
    assert not machine.running


def test_a_program_that_reloads_runs_again(boot):
    machine = boot("pico", files={"code.py": START + "import supervisor\nsupervisor.reload()"})
    glider = machine.look().rows
    machine.tap("A")
    machine.wait(1000)
    assert machine.running and machine.look().rows == glider
