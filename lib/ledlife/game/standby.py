"""The mode for `off`. No LED is lit, and no time reaches the other modes, so the game rests."""

from ledlife.inputs import STUCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game
    from ledlife.inputs import Event

UNLOAD_AFTER_USE = True

_LEAVE_THE_PICTURE = ("on", "off", "help", "status", "rle", "brightness", "speed")


class Standby:
    name = "off"

    def __init__(self, game: "Game") -> None:
        """Take the place of every mode after the console."""
        self._game = game
        self._first = first = game.modes.index(game.console) + 1
        self._resting = game.modes[first:]
        game.view.set_hidden(True)
        game.modes[first:] = [self]
        game.standby = self

    def check(self, command: str) -> None:
        if command not in _LEAVE_THE_PICTURE:
            raise ValueError("it is off: type on")

    def tick(self, elapsed_ms: int) -> bool:
        return False

    def react(self, event: "Event") -> bool:
        if isinstance(event, int) and event < STUCK:
            self.end()
        return True

    def end(self) -> None:
        game = self._game
        game.modes[self._first :] = self._resting
        game.standby = None
        game.view.set_hidden(False)
