"""Adds the parts of the game that only a setting asks for. A micro:bit has just those."""

from ledlife.game.evolution import TEXT
from ledlife.inputs import TAP_B
from ledlife.system.breath import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.game.modes import Game
    from ledlife.system.loop import Loop

NEEDED_BY = ("shake", "stir", "text", "playlist")
UNLOAD_AFTER_USE = True


def add_extras(game: "Game", loop: "Loop") -> None:
    """One that cannot be had is named, and the game goes on without it."""
    settings = loop.settings
    for key, add in (("shake", _add_shake), ("text", _add_text), ("then", _add_stir)):
        if settings.get(key):
            _attempt(key, add, game, loop)
    if "playlist" in settings:
        _attempt("playlist", _add_playlist, game, loop)
    elif game.sign and "pattern" not in settings:
        game.starts.load(TEXT)
    if loop.has_room:
        from ledlife.inputs.drive import queue_test_picture

        queue_test_picture(game.folder, loop.events)


def _attempt(key: str, add: "Callable[[Game, Loop], None]", game: "Game", loop: "Loop") -> None:
    try:
        add(game, loop)
    except ImportError:
        say(f"LIFE_{key.upper()} needs code that is not on this board: flash again")
    except ValueError as error:
        say(f"LIFE_{key.upper()} is ignored: {error}")


def _add_shake(game: "Game", loop: "Loop") -> None:
    from ledlife.inputs.shake import Shake

    loop.sources.append(Shake(loop.events, TAP_B))


def _add_text(game: "Game", loop: "Loop") -> None:
    from ledlife.game.sign import offer_text

    offer_text(game, loop.settings["text"])


def _add_stir(game: "Game", loop: "Loop") -> None:
    if loop.settings["then"] == "stir":
        from ledlife.game.stir import Stirrer

        game.player.at_each_ending(Stirrer(game.evolution, game.view).stir)


def _add_playlist(game: "Game", loop: "Loop") -> None:
    from ledlife.game.playlist import Playlist

    settings = loop.settings
    playlist = Playlist(game, settings["playlist"], settings.get("seed"), game.player.at_ending)
    game.modes.insert(-1, playlist)  # before the player, whose A+B it takes
    if settings.get("autorun", True):
        game.player.run()
