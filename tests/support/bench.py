"""A flashed board for `ledlife setup`, with a display whose true wiring only the test knows."""

from functools import cache
from types import SimpleNamespace

from flash_helpers import circuitpy, files_in
from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.settings_file import read_values, with_values
from ledlife_tools.cli import main
from ledlife_tools.flashing.request import Request
from onlooker import Onlooker, letters, lit, upright_f

THEIRS = b'# my wall\r\nCIRCUITPY_WIFI_SSID = "home"\r\nLIFE_SEED = 7  # the best\r\n'


@cache
def firmware(board, settings):
    return Request(dict(settings), []).files(BOARDS[board].board_id, is_trial=True)


class Bench:
    def __init__(self, drive, capsys, monkeypatch, board, settings, hidden):
        files = firmware(board, tuple(settings.items()))
        self.toml = with_values(THEIRS, settings)
        self.drive = circuitpy(drive, files | {"settings.toml": self.toml}, BOARDS[board].board_id)
        self.before = files_in(drive)
        self.board, self.wired = (
            board,
            {"tiles": "", "rotation": 0, "mirror": 0, **settings, **hidden},
        )
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def power_up(self):
        return Machine(self.board, drive=self.drive, wired=self.wired)

    def look(self, question=""):
        with self.power_up() as machine:
            machine.wait(300)
            return letters(machine.look())

    def set_up(self, *flags, look=None, slips=(), **words):
        user = Onlooker(self._capsys, look or self.look, words, slips)
        self._capsys.readouterr()
        self._monkeypatch.setattr("builtins.input", user)
        status = main(["setup", *(flags or ["--drive", str(self.drive)])])
        out, err = self._capsys.readouterr()
        return SimpleNamespace(status=status, out=user.printed + out, err=err, asked=user.questions)

    @property
    def settings(self):
        return read_values((self.drive / "settings.toml").read_bytes())

    def assert_is_right(self, result):
        assert (result.status, result.err) == (0, "")
        with self.power_up() as machine:
            assert machine.read_serial()[-1].text == "seed 7"  # it plays, with no test picture
            machine.send("test")
            seen, is_colour = letters(machine.look()), machine.setup.model.is_colour
        assert (seen if is_colour else lit(seen)) == upright_f(len(seen[0]), len(seen), is_colour)
