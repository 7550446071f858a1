"""The serial console. A line is matched against a fixed list of words, and is never evaluated."""

from ledlife.canvas import turned
from ledlife.line_editor import MAX_LINE
from ledlife.lines import parse_number, parse_speed
from ledlife.rule import Rule
from ledlife.soups import MAX_SEED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.evolution import Evolution
    from ledlife.player import Player
    from ledlife.starts import Starts

_MAX_STEPS = 1_000_000_000
_HELP = (
    "help, status, step [N], back, reset, seed [N], run, pause, speed N, rule R, load NAME, rle, "
    "flip X Y, clear, draw RLE, test, brightness N"
)


class Console:
    def __init__(
        self,
        evolution: "Evolution",
        starts: "Starts",
        player: "Player",
        say: "Callable[[str], None]",
    ) -> None:
        self._evolution = evolution
        self._starts = starts
        self._player = player
        self._say = say

    def obey(self, line: bytes, is_drawing: bool) -> None:
        """A bad line raises ValueError, with the cause, before it has changed anything."""
        if len(line) > MAX_LINE:
            raise ValueError(f"the line is too long: the limit is {MAX_LINE} characters")
        command, argument = (str(line, "utf-8").strip().split(" ", 1) + [""])[:2]
        command, argument = command.lower(), argument.strip()
        bare = "" if argument else command
        if bare == "help":
            self._say(_HELP)
        elif bare == "status":
            self._say(self._status() + " mode=draw" * is_drawing)
        elif bare == "rle":
            from ledlife.patterns.writer import world_lines

            for text in world_lines(self._evolution.view):
                self._say(text)
        elif command == "load" and argument:
            self._starts.load(argument)
            self._player.rouse()
        elif command:
            self._change(command, argument, bare)
            self._player.rouse()

    def _change(self, command: str, argument: str, bare: str) -> None:
        evolution, starts, player = self._evolution, self._starts, self._player
        if command == "seed":
            starts.soup(parse_number(argument, 0, MAX_SEED) if argument else None)
        elif command == "speed":
            player.speed = parse_speed(argument)
        elif command == "rule":
            evolution.change_rule(Rule(argument))
            starts.rule = evolution.view.world.rule
        elif command == "brightness":
            evolution.screen.display.set_brightness(parse_number(argument, 0, 100))
        elif bare == "run":
            player.run()
        elif bare == "pause":
            player.pause()
        elif bare == "reset":
            player.reset()
        else:  # these pause the game
            if command == "step":
                evolution.step(parse_number(argument or "1", 0, _MAX_STEPS))
            elif bare == "back":
                evolution.step(-1)
            elif command == "flip":
                self._flip(argument.replace(",", " ").split())
            elif bare == "clear":
                evolution.redraw()
            elif command == "draw" and argument:
                reader = starts.shelf().reader()
                pattern = reader("", bytes(argument, "utf-8"), evolution.screen.breathe)
                pattern.place(evolution.grid)
                evolution.redraw(pattern.fill)
            elif bare == "test":
                self._show_test_card()
            else:
                raise ValueError("unknown command; use " + _HELP)
            player.running = False

    def _flip(self, words: "list[str]") -> None:
        """X and Y count the panel's own LEDs, however it is mounted."""
        screen = self._evolution.screen
        last_x, last_y = screen.display.width - 1, screen.display.height - 1
        try:
            across, down = words
            x, y = parse_number(across, 0, last_x), parse_number(down, 0, last_y)
        except ValueError:
            raise ValueError(f"use flip X Y, with X from 0 to {last_x} and Y to {last_y}")
        flips_x, flips_y, swaps = screen.turn
        if swaps != screen.display.by_columns:
            x, y = y, x
        self._evolution.flip(*turned(x, y, screen.size, (flips_x, flips_y, False)))

    def _show_test_card(self) -> None:
        from ledlife import card

        self._player.pause()
        self._evolution.view.is_current = False
        card.show(self._evolution.screen)

    def _status(self) -> str:
        evolution, player = self._evolution, self._player
        view, world = evolution.view, evolution.view.world
        return (
            f"generation={evolution.generation} population={world.population()} "
            + f"seed={self._starts.seed} rule={world.rule.name} running={int(player.running)} "
            + f"speed={player.speed / 1000:g} world={view.width}x{view.height} "
            + f"edges={'wrap' if world.wrap else 'dead'} steps_left={evolution.steps_left} "
            + f"pattern={evolution.label.replace(' ', '_') or 'none'} engine={world.engine}"
        )
