"""The answers to `status` and `rle`. A micro:bit could not compile all the commands at once."""

from ledlife.patterns.writer import world_lines
from ledlife.system.breath import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game

UNLOAD_AFTER_USE = True


def say_rle(game: "Game") -> None:
    for text in world_lines(game.evolution.canvas):
        say(text)


def say_status(game: "Game") -> None:
    evolution, player = game.evolution, game.player
    canvas, world = evolution.canvas, evolution.world
    fields = [
        f"generation={evolution.generation} population={world.population()}",
        f"seed={game.starts.seed} rule={world.rule.name} running={int(player.is_running)}",
        f"speed={player.speed / 1000:g} world={canvas.width}x{canvas.height}",
        f"edges={'wrap' if world.wrap else 'dead'} steps_left={evolution.steps_left}",
        f"pattern={evolution.name.replace(' ', '_') or 'none'} engine={world.engine}",
    ]
    if evolution.drawing:
        fields.insert(-1, "drawing=kept")
    fields.insert(-1, f"milliamps={game.display.milliamps()}")
    if game.standby:
        fields.append("mode=off")
    elif game.editor.is_open:
        fields.append("mode=draw")
    say(" ".join(fields))
