"""The answers to `status` and `rle`."""

from ledlife.patterns.writer import world_lines
from ledlife.system.breath import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.game.modes import Game

UNLOAD_AFTER_USE = True


def report(game: "Game", command: str) -> None:
    for text in world_lines(game.evolution.canvas) if command == "rle" else [_status(game)]:
        say(text)


def _status(game: "Game") -> str:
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
        fields.append("mode=" + game.standby.name)
    elif game.editor.is_open:
        fields.append("mode=draw")
    return " ".join(fields)
