"""The mode for typed lines. Each is matched against a fixed list of words, and never evaluated.

Answers are sentences for people. A program puts `@` before a command, and then gets the answer
between two marks: a line `@begin`, and a line `@ok` or `@failed`.
"""

from ledlife.inputs.terminal import FROM_A_PROGRAM, MAX_LINE
from ledlife.system.breath import say
from ledlife.system.memory import drop_init_after_start_up, make_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game
    from ledlife.inputs import Event, Events

WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none

# A `step` that takes less than this finishes before the next line is obeyed, so that a script's
# answers are the same on every board. A longer one can be stopped.
_SHORT_STEP_MS = 100


class Console:
    def __init__(self, game: "Game", events: "Events") -> None:
        drop_init_after_start_up(Console)
        self._game = game
        self._events = events
        self._stepping_ms = 0

    def tick(self, elapsed_ms: int) -> bool:
        self._stepping_ms = self._stepping_ms + elapsed_ms if self._game.evolution.steps_left else 0
        return False

    def react(self, event: "Event") -> bool:
        if not isinstance(event, bytes):
            return False
        if self._game.evolution.steps_left and self._stepping_ms <= _SHORT_STEP_MS:
            self._events.put_back(event)
            return True
        make_room()
        if event.startswith(FROM_A_PROGRAM):
            say("@begin")
            say("@ok" if self._answer(event[1:]) else "@failed")
        else:
            self._answer(event)
        return True

    def _answer(self, line: bytes) -> bool:
        """Obey a line and return True, or say why not and change nothing."""
        game = self._game
        try:
            if len(line) > MAX_LINE:
                raise ValueError(f"the line is too long: the limit is {MAX_LINE} characters")
            command, argument = (str(line, "utf-8").strip().split(" ", 1) + [""])[:2]
            command, argument = command.lower(), argument.strip()
            if game.standby:
                game.standby.check(command)
            # These need most memory, so they do without the other commands' code.
            if command == "load" and argument:
                game.player.reset_idle_timer()
                return game.starts.load(argument)
            if command == "rule":
                game.starts.choose_rule(argument)
                game.player.reset_idle_timer()
            elif command == "reset" and not argument:
                game.player.reset()
            elif command == "draw" and argument:
                game.starts.draw(bytes(argument, "utf-8"))
                game.player.pause()
                game.player.reset_idle_timer()
            elif WITH_EXTRAS and command == "text" and argument:
                from ledlife.game.sign import show_text

                show_text(game, argument)
            elif command in ("status", "rle") and not argument:
                from ledlife.game.reports import report

                report(game, command)
            elif command:
                from ledlife.game.commands import obey

                obey(game, command, argument)
            return True
        except ValueError as error:
            say(f"error: {str(error) or 'not UTF-8 text'}")
        except ImportError:  # a micro:bit has the code only for what its settings ask
            if not (argument and command in ("text", "test")):
                raise
            say(f"error: set LIFE_{'TEXT' if command == 'text' else 'TILES'}, and flash again")
        except MemoryError:
            print("out of memory")
        return False
