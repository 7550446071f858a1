"""The serial console. A line is matched against a fixed list of words, and is never evaluated."""

from ledlife.lines import parse_number, parse_speed
from ledlife.soups import MAX_SEED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game import Game

_MAX_LINE = 100
_MAX_STEPS = 1_000_000_000
_ECHO_AFTER_MS = 10
_HELP = "help, status, step [N], back, reset, seed [N], run, pause, speed N, rule R, load NAME, rle"


class Console:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._line = b""
        self._echoed = self._quiet_ms = 0

    def receive(self, byte: int) -> None:
        self._quiet_ms = 0
        if byte in (10, 13):
            line, self._line = self._line, b""
            if self._echoed:
                self._echoed = 0
                print()
            self._obey(line)
        elif len(self._line) <= _MAX_LINE:  # one byte over marks it as too long
            if byte in (8, 127):
                self._line = self._line[:-1]
                if self._echoed > len(self._line):
                    self._echoed -= 1
                    print("\b \b", end="")
            else:
                self._line += bytes([max(byte, 32)])

    def tick(self, elapsed_ms: int) -> None:
        """Echo an unfinished line. So a person sees their typing, and a program only answers."""
        if self._echoed < len(self._line):
            self._quiet_ms += elapsed_ms
            if self._quiet_ms >= _ECHO_AFTER_MS:
                print(chr(min(self._line[self._echoed], 126)), end="")
                self._echoed += 1

    def _obey(self, line: bytes) -> None:
        try:
            if len(line) > _MAX_LINE:
                raise ValueError(f"the line is too long: the limit is {_MAX_LINE} characters")
            words = str(line, "utf-8").strip().split(" ", 1) + [""]
            if words[0]:
                self._run(words[0].lower(), words[1].strip())
        except ValueError as error:
            self._game.say(f"error: {str(error) or 'not UTF-8 text'}")

    def _run(self, command: str, argument: str) -> None:
        game = self._game
        if command == "step":
            game.step(parse_number(argument or "1", 0, _MAX_STEPS))
        elif command == "seed" and argument:
            game.show_soup(parse_number(argument, 0, MAX_SEED))
        elif command == "speed":
            game.settings["speed"] = parse_speed(argument)
        elif command == "rule":
            game.set_rule(argument)
        elif command == "load" and argument:
            game.shelf().load(argument)
        else:
            action = {
                "help": lambda: game.say(_HELP),
                "status": self._status,
                "back": lambda: game.step(-1),
                "reset": game.reset,
                "seed": game.reseed,
                "run": game.run,
                "pause": game.pause,
                "rle": self._write_rle,
            }.get(command)
            if argument or not action:
                raise ValueError("unknown command; use " + _HELP)
            action()

    def _status(self) -> None:
        game, view = self._game, self._game.view
        game.say(
            f"generation={game.generation} population={view.world.population()} seed={game.seed} "
            + f"rule={view.world.rule.name} running={int(game.running)} "
            + f"speed={game.settings['speed'] / 1000:g} world={view.width}x{view.height} "
            + f"edges={'wrap' if view.world.wrap else 'dead'} steps_left={game.steps_left} "
            + f"pattern={game.pattern.replace(' ', '_') or 'none'}"
        )

    def _write_rle(self) -> None:
        from ledlife.patterns.writer import world_lines

        for line in world_lines(self._game.view):
            self._game.say(line)
