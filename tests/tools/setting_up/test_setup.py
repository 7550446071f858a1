"""`ledlife setup` puts the picture right, on a simulated display whose wiring it is not told."""

import errno
import os
import shutil
from contextlib import nullcontext
from functools import cache
from itertools import cycle, permutations, product
from types import SimpleNamespace

import pytest

from bench import Bench
from console_line import MachineLine
from flash_helpers import files_in, fill
from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.setting_up import guesses
from onlooker import letters, lit, turned, upright_f

pytestmark = pytest.mark.slow

MOUNTS = [{"rotation": r, "mirror": m} for m in (0, 1) for r in (0, 90, 180, 270)]
ORDERS = ["".join(order) + white for order in permutations("RGB") for white in ("", "W")]
PANEL = {"display": "neopixel", "panel": "12x8"}
SCRAMBLED = {"wiring": "zigzag-rows", "order": "BRG", "rotation": 90, "mirror": 0}


@cache
def remembered(board, values, wired, test_picture=guesses._test_picture):
    return test_picture(BOARDS[board], dict(values), dict(wired))


@pytest.fixture(autouse=True)
def haste(monkeypatch):
    def test_picture(board, values, wired):
        return remembered(board.name, tuple(values.items()), tuple(wired.items()))

    monkeypatch.setattr(guesses, "_test_picture", test_picture)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr("ledlife_tools.flashing.console.PROBE_SECONDS", 0.1)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def bench(tmp_path, capsys, monkeypatch):
    def make(settings=PANEL, hidden=SCRAMBLED, board="pico"):
        return Bench(tmp_path / "CIRCUITPY", capsys, monkeypatch, board, settings, hidden)

    return make


def single_panels():
    orders = cycle(ORDERS)
    for panel, mounts in (("12x8", MOUNTS), ("8x8", MOUNTS[1::5])):
        for wiring, mount in product(DISPLAYS["neopixel"].wirings, mounts):
            yield PANEL | {"panel": panel}, {"wiring": wiring, "order": next(orders), **mount}
    for wiring, mount in product(DISPLAYS["max7219"].wirings, MOUNTS[::3]):
        yield {"display": "max7219"}, {"wiring": wiring, **mount}
    yield {"display": "hub75"}, {"order": "RBG", "rotation": 180}
    yield {"display": "ht16k33-16x8"}, {"display": "ht16k33-wing", "rotation": 270}
    yield {"display": "ht16k33-8x8"}, {"display": "ht16k33-bicolor", "rotation": 90}
    wrong = {"wiring": "columns", "order": "RGBW", "rotation": "270", "mirror": "1"}
    yield PANEL | wrong, {"wiring": "zigzag-rows", "order": "GRB", **MOUNTS[0]}


def name_of(values):
    return "-".join(map(str, values.values()))


@pytest.mark.parametrize(("settings", "hidden"), list(single_panels()), ids=name_of)
def test_five_questions_put_any_panel_right(bench, settings, hidden):
    board = bench(settings, hidden)
    result = board.set_up()
    board.assert_is_right(result)
    assert len(result.asked) <= 5


def test_all_else_is_kept_with_a_way_back(bench):
    board = bench()
    result = board.set_up()
    after = files_in(board.drive)
    assert after.pop("settings.toml").endswith(board.toml)
    assert after.pop("settings-backup1.toml") == board.toml and "backup1" in result.out
    assert after.items() | {("settings.toml", board.toml)} == board.before.items()
    right = files_in(board.drive)
    assert "right already" in board.set_up().out and files_in(board.drive) == right


@pytest.mark.parametrize(("answer", "autorun"), [("y", None), ("n", "1")])
def test_with_no_buttons_it_plays_by_itself(bench, answer, autorun):
    board = bench()
    board.assert_is_right(board.set_up(buttons=answer))
    assert board.settings.get("autorun") == autorun


def test_a_board_with_its_own_leds_and_buttons_is_asked_only_how_it_lies(bench):
    board = bench({}, {"rotation": 180}, "picoed")
    board.assert_is_right(result := board.set_up())
    assert len(result.asked) == 2 and board.settings == {"rotation": "180", "seed": "7"}


def test_a_wrong_answer_is_found_out_and_a_senseless_one_asked_again(bench):
    board = bench()
    result = board.set_up(slips=["99", "²", "", "1", "1", "1"])
    board.assert_is_right(result)
    assert result.out.count("or q to quit") == 3 and "round again" in result.out


def raising(error):
    def answer():
        raise error

    return answer


@pytest.mark.parametrize("question", ["shapes", "buttons", "now?"])
@pytest.mark.parametrize(
    ("answer", "status"), [("q", 0), (raising(EOFError), 1), (raising(KeyboardInterrupt), 130)]
)
def test_a_quit_leaves_the_board_as_it_was(bench, question, answer, status):
    board = bench()
    assert board.set_up(**{question: answer}).status == status
    assert files_in(board.drive) == board.before


@pytest.mark.parametrize("has_happened", [False, True])
def test_a_quit_while_the_settings_are_written_puts_them_back(bench, monkeypatch, has_happened):
    board, rename = bench(PANEL | {"tiles": "2x1"}), Folder.rename

    def interrupted(folder, old, new):
        if new != "settings.toml":
            return rename(folder, old, new)
        monkeypatch.setattr(Folder, "rename", rename)
        if has_happened:
            rename(folder, old, new)
        raise KeyboardInterrupt

    monkeypatch.setattr(Folder, "rename", interrupted)
    assert board.set_up().status == 130
    assert files_in(board.drive) == board.before


def test_a_picture_that_is_none_of_them_gets_advice(bench):
    board = bench(PANEL, SCRAMBLED | {"panel": "16x16"})
    assert "--set panel=WxH" in board.set_up().err and files_in(board.drive) == board.before


def test_a_pulled_cable_loses_nothing_and_a_flash_clears_up(bench, tmp_path, ledlife):
    board = bench()

    def pull():
        shutil.move(board.drive, tmp_path / "away")
        return "y"

    result = board.set_up(**{"now?": pull})
    assert result.status == 1 and "order=BRG" in result.err and "backup1" in result.out
    shutil.move(tmp_path / "away", board.drive)
    assert (board.drive / "settings-backup1.toml").read_bytes() == board.toml
    assert ledlife("flash", "--drive", board.drive).status == 0
    assert files_in(board.drive).keys() == {*board.before, "settings-backup1.toml"}


def test_an_edit_made_meanwhile_is_not_overwritten(bench):
    board = bench()
    edited = {"settings.toml": board.toml + b"LIFE_SPEED = 9\n"}
    result = board.set_up(buttons=lambda: fill(board.drive, edited) and "y")
    assert "something else has changed" in result.err
    assert files_in(board.drive) == board.before | edited


@pytest.mark.parametrize(
    "files", [{"code.py": b"print(1)"}, {"lib/ledlife/serial_line.py": b"1"}], ids=["own", "older"]
)
def test_a_board_without_this_game_is_to_be_flashed_first(bench, files):
    board = bench()
    fill(board.drive, files)
    assert "`ledlife flash` first" in board.set_up().err
    assert files_in(board.drive) == board.before | files


@pytest.mark.parametrize(
    ("settings", "hidden"),
    [
        (
            PANEL | {"panel": "8x8", "tiles": "2x2"},
            SCRAMBLED | {"rotation": 0, "tiles": "4> 1 / 3v 2<"},
        ),
        (PANEL, {"wiring": "rows", "order": "GRB", "tiles": "- 1v / 3 2"}),
        (
            PANEL | {"tiles": "2x1"},
            {"wiring": "rows", "order": "RGB", "tiles": "2> 1<", "mirror": 1},
        ),
        ({"display": "max7219", "tiles": "1x2"}, {"wiring": "parola", "tiles": "1 / 2v"}),
        (
            {"display": "hub75", "panel": "32x16", "tiles": "1x2"},
            {"order": "GBR", "tiles": "2v / 1"},
        ),
        ({"address": "0x70,0x71"}, {"tiles": "2 / 1>"}),
    ],
    ids=name_of,
)
def test_a_wall_is_put_right_from_its_tiles_numbers(bench, settings, hidden):
    board = bench(settings, hidden)
    with board.power_up() as machine:
        wall = machine.setup.wall
    width, height = wall.cell_size
    places = [wall.corner(tile) for tile in wall.tiles]

    def part(rows, left, top):
        if hidden.get("mirror"):
            left = len(rows[0]) - width - left
        return [row[left : left + width] for row in rows[top : top + height]]

    def look(question):
        rows = board.look()
        return rows if "whole display" in question else part(rows, *places[0])

    def read_the_numbers():
        """They are known by sight from a row of upright tiles, and told apart by the LEDs alone."""
        count, (tile_width, _) = len(places), wall.tile_size
        plain = {**settings, "tiles": " ".join(str(n + 1) for n in range(count))}
        with Machine("pico", plain) as machine:
            machine.send("test tiles")
            rows = machine.look().rows
        known = {}
        for number, mirror in product(range(count), (1, -1)):
            glyph = [row[number * tile_width :][:tile_width][::mirror] for row in rows]
            for top in ("", ">", "v", "<"):
                known[tuple(glyph)], glyph = f"{number + 1}{top}", turned(glyph)
        seen = lit(board.look())
        return " / ".join(
            " ".join(
                known.get(tuple(row[x : x + width] for row in seen[y : y + height]), "-")
                for x in range(0, len(seen[0]), width)
            )
            for y in range(0, len(seen), height)
        )

    more = {
        "more than one panel": "m",
        "How many": str(len(places)),
        "its number": read_the_numbers,
    }
    result = board.set_up(look=look, **more)
    assert (result.status, result.err) == (0, "")
    with board.power_up() as machine:
        machine.send("test")
        seen = lit(letters(machine.look()))
    expected = upright_f(len(seen[0]), len(seen), False)
    for place in places:
        assert part(seen, *place) == part(expected, *place)


@pytest.fixture
def cable(monkeypatch):
    """The simulator has no REPL, so its drive stands for one. The console is the game's own."""

    def plug(board):
        line = MachineLine(board.power_up())

        def restart(*_):
            line.machine.close()
            line.machine = board.power_up()

        repl = SimpleNamespace(wake=nullcontext, leave=restart)
        link = "ledlife_tools.setting_up.link."
        monkeypatch.setattr("ledlife_tools.commands.setup.open_port", lambda port: line)
        monkeypatch.setattr(link + "RawRepl", lambda line: repl)
        monkeypatch.setattr(link + "RemoteFiles", lambda repl, port: Folder(board.drive))
        monkeypatch.setattr(link + "GameConsole.restart", restart)
        return lambda question: letters(line.machine.look())

    return plug


def test_a_microbit_needs_only_its_port(bench, cable):
    board = bench({"display": "neopixel"}, SCRAMBLED, "microbit")
    board.assert_is_right(board.set_up("--port", "any", look=cable(board)))


def test_a_drive_and_a_port_together(bench, cable):
    board = bench()
    board.assert_is_right(board.set_up("--port=any", f"--drive={board.drive}", look=cable(board)))


def test_a_port_that_cannot_write_gives_the_answers_as_a_command(
    bench, cable, monkeypatch, ledlife
):
    board = bench()
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "write", lambda *_: raising(OSError(errno.EROFS, "read-only"))())
        result = board.set_up("--port", "any", look=cable(board))
    assert "add --drive" in result.err and files_in(board.drive) == board.before
    flags = result.err.split("`")[1].split()[1:]
    board.assert_is_right(ledlife(*flags, "--drive", board.drive))
