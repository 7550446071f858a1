"""Plays the game. This is the top of the firmware, and each word in capitals is a folder.

    INPUTS --events--> GAME: a mode acts on the evolution, whose world is made of LIFE and PATTERNS
                                                  |
                       LEDs <-- DISPLAYS <-- PICTURE: a view watches the evolution

The modes are the console, the editor and the player, which steps the evolution when A is tapped or
a generation is due. Each is told of time by `tick`, which returns True if it has more to do now.
An event goes to them in that order, until one's `react` returns True to say that it took it.

SYSTEM has the loop that drives all this, the settings and the boards. Read `system/loop.py` next,
then `game/evolution.py` and `engine.py`.
"""

from ledlife.inputs.buttons import Buttons
from ledlife.inputs.terminal import Terminal
from ledlife.system.loop import Loop
from ledlife.system.memory import unload_start_up


def play(folder: str = "") -> None:
    """Play until Ctrl-C, with the settings and patterns in `folder`."""
    try:
        _run(folder)
    except Exception as error:
        from ledlife.system.restart import restart_after

        restart_after(error)


def _run(folder: str) -> None:
    loop = Loop(folder, (Buttons, Terminal))
    # Code takes heap, as data does. So what has opened the board now gives way to the game.
    unload_start_up()
    from ledlife.game.modes import Game

    modes = Game(loop, folder).modes
    unload_start_up()
    loop.start()
    is_busy = False
    while True:
        elapsed_ms = loop.turn(is_busy)
        event = loop.events.take()
        is_busy = event is not None
        try:
            for mode in modes:
                if mode.tick(elapsed_ms):
                    is_busy = True
            for mode in modes:
                if event is None or mode.react(event):
                    break
        except MemoryError:
            print("out of memory")
