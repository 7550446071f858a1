"""The console's commands, but for the few that need most memory."""

from ledlife.system.breath import say
from ledlife.system.numbers import parse_number, parse_speed
from ledlife.world import MAX_SEED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game

UNLOAD_AFTER_USE = True

_MAX_STEPS = 1_000_000_000
_HELP = (
    "help, status, step [N], back, reset, seed [N], run, pause, speed N, rule R, load NAME, rle, "
    "flip X Y, clear, draw RLE, text WORDS, test [tiles], brightness N, off, on"
)


def obey(game: "Game", command: str, argument: str) -> None:
    """A bad command raises ValueError, with the cause, before it has changed anything."""
    alone = "" if argument else command  # for the commands that take no argument
    if alone == "help":
        say(_HELP)
    else:
        _change(game, command, argument, alone)
        game.player.reset_idle_timer()


def _change(game: "Game", command: str, argument: str, alone: str) -> None:
    player = game.player
    if command == "seed":
        game.starts.soup(parse_number(argument, 0, MAX_SEED) if argument else None)
    elif command == "speed":
        player.set_speed(parse_speed(argument))
    elif command == "brightness":
        game.display.set_brightness(parse_number(argument, 0, 100))
    elif alone == "run":
        player.run()
    elif alone == "pause":
        player.pause()
    elif alone == "off":
        from ledlife.game.standby import Standby

        if not game.standby:
            Standby(game)
    elif alone == "on":
        if game.standby:
            game.standby.end()
    elif alone == "text":
        raise ValueError("use text WORDS")
    elif command == "text":
        raise ImportError  # the console has obeyed this, if the board has any letters
    elif command == "test" and argument.lower() in ("", "tiles"):
        _show_test(game, bool(argument))
    else:
        if command == "step":
            game.evolution.step(parse_number(argument or "1", 0, _MAX_STEPS))
        elif alone == "back":
            game.evolution.step(-1)
        elif command == "flip":
            _flip(game, argument.replace(",", " ").split())
        elif alone == "clear":
            game.starts.draw()
        else:
            raise ValueError("unknown command; use " + _HELP)
        player.stop_running()


def _show_test(game: "Game", is_of_tiles: bool) -> None:
    if is_of_tiles:
        from ledlife.picture.tile_numbers import show_tile_numbers as show
    else:
        from ledlife.picture.card import show_test_card as show
    game.player.pause()
    if game.editor.is_open:  # its cursor would blink the picture away
        game.editor.close()
    if game.sign:
        game.sign.stop()
    show(game.view)


def _flip(game: "Game", words: "list[str]") -> None:
    """X and Y count the panel's own LEDs, however it is mounted."""
    display = game.display
    last_x, last_y = display.width - 1, display.height - 1
    try:
        across, down = words
        x, y = parse_number(across, 0, last_x), parse_number(down, 0, last_y)
    except ValueError:
        raise ValueError(f"use flip X Y, with X from 0 to {last_x} and Y to {last_y}")
    game.evolution.flip(*game.view.cell_under(x, y))
