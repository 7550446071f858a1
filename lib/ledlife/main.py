"""Starts the game, and hands each gesture and each typed line to the mode that it is for."""

import random

from ledlife import gestures
from ledlife.evolution import Evolution
from ledlife.line_editor import LineEditor
from ledlife.loop import Loop, runtime
from ledlife.player import Player
from ledlife.starts import Starts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.console import Console
    from ledlife.editor import Editor

_PATIENCE_MS = 100


def play(folder: str = "") -> None:
    """Play until Ctrl-C, with the settings and patterns in `folder`."""
    try:
        game = Game(folder)
        while True:
            game.turn()
    except Exception as error:
        game = None  # the error may be a full heap
        from ledlife.restart import restart_after

        restart_after(error)


class Game:
    """The player is always there. The console and the editor load when they are first wanted."""

    def __init__(self, folder: str) -> None:
        self._loop = loop = Loop(folder)
        self._evolution = Evolution(loop.screen)
        self._starts = Starts(self._evolution, loop.settings, folder, loop.say)
        self._player = Player(self._evolution, self._starts, loop.settings, loop.has_buttons)
        self._typing = LineEditor(loop, runtime.SERIAL_MAY_FLOAT)
        self._console: Console | None = None
        self._editor: Editor | None = None
        self._stepping_ms = 0
        self._starts.power_up(random.getrandbits(30))
        runtime.forget_reader()

    def turn(self) -> None:
        loop, player = self._loop, self._player
        steps_left, lines = self._evolution.steps_left, self._typing.lines
        elapsed_ms = loop.turn(steps_left or lines)
        self._typing.tick(elapsed_ms)
        # A short `step` finishes before the next command is heard. A long one can be stopped.
        self._stepping_ms = self._stepping_ms + elapsed_ms if steps_left else 0
        is_listening = not steps_left or self._stepping_ms > _PATIENCE_MS
        has_ended = player.tick(elapsed_ms)
        gesture = loop.gestures.take()
        if has_ended or gesture or (lines and is_listening):
            self._act(has_ended, gesture)
            runtime.forget_reader()
        if self._editor and (player.running or not self._editor.tick(elapsed_ms)):
            self._editor = None
            self._evolution.view.draw()  # without the cursor
            runtime.forget("ledlife.editor")

    def _act(self, has_ended: bool, gesture: int) -> None:
        """Whatever goes wrong here is named on the console, and the game goes on."""
        loop, player = self._loop, self._player
        try:
            if has_ended:
                player.move_on()
            if gesture > gestures.STUCK:
                loop.say(f"button {gestures.NAMES[gesture & 3]} is stuck: check its wiring")
            elif gesture:
                player.rouse()
                if self._editor:
                    self._editor.react(gesture)
                elif gesture == gestures.HOLD_CHORD:
                    self._open_editor()
                else:
                    player.react(gesture)
            elif not has_ended:
                line = self._typing.lines.pop(0)
                (self._console or self._open_console()).obey(line, bool(self._editor))
        except MemoryError:
            print("out of memory")
        except ImportError as error:  # a micro:bit holds only the code that its settings need
            loop.say(f"error: {error}: flash again")
        except ValueError as error:
            loop.say(f"error: {str(error) or 'not UTF-8 text'}")

    def _open_console(self) -> "Console":
        self._loop.screen.make_room()
        from ledlife.console import Console

        self._console = Console(self._evolution, self._starts, self._player, self._loop.say)
        return self._console

    def _open_editor(self) -> None:
        self._loop.screen.make_room()
        from ledlife.editor import Editor

        self._player.pause()
        self._editor = Editor(self._evolution)
