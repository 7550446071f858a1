"""The parts of the game, put together. Its modes are what the loop's time and events go to."""

from ledlife.engine import forget_word_world
from ledlife.game.console import Console
from ledlife.game.editor import Editor
from ledlife.game.evolution import Evolution
from ledlife.game.player import Player
from ledlife.game.starts import Starts
from ledlife.picture.view import View
from ledlife.system.memory import drop_init_after_start_up, spare_bytes, unload_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ledlife.game.ring.member import Member
    from ledlife.game.sign import Sign
    from ledlife.game.standby import Standby
    from ledlife.inputs import Event
    from ledlife.system.loop import Loop

    class Mode(Protocol):
        def tick(self, elapsed_ms: int) -> bool:
            """Let time pass. Return True if more work is due at once, so the loop must not rest."""

        def react(self, event: Event) -> bool:
            """Act on an event and return True, or return False to leave it for the next mode."""


WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none
WITH_RING = True  # False on a micro:bit that is in none


class Game:
    """Making it shows the first picture. An event is offered to the `modes` in their order.

    A mode that is not always there puts itself among them, as the two below do.
    """

    sign: "Sign | None" = None
    standby: "Standby | Member | None" = None  # it has taken the place of the others

    def __init__(self, loop: "Loop", folder: str) -> None:
        drop_init_after_start_up(Game)
        screen, settings = loop.screen, loop.settings
        self.display = display = screen.display
        self.view = view = View(screen)
        is_in_a_ring = settings.get("ring") and not loop.has_room
        if not is_in_a_ring:  # whose number 1 moves to a larger screen
            drop_init_after_start_up(View)
        if is_in_a_ring or not (loop.has_room or settings.get("world", screen.size) == (5, 5)):
            forget_word_world()
        self.evolution = evolution = Evolution(screen.orientation, view.update, spare_bytes())
        self.starts = starts = Starts(evolution, settings, folder, view)
        self.player = Player(evolution, view, display, starts, settings, loop.has_buttons)
        self.editor = Editor(evolution, view, starts, self.player)
        self.console = Console(self, loop.events)
        self.modes: list[Mode] = [self.console, self.editor, self.player]
        if WITH_EXTRAS:
            self.folder, self.has_room = folder, loop.has_room
        wants_extras = any(map(settings.get, ("text", "playlist", "shake")))
        try:
            if WITH_EXTRAS and (loop.has_room or wants_extras or settings.get("then") == "stir"):
                from ledlife.game.extras import add_extras

                add_extras(self, loop)
            elif wants_extras:
                print("a setting needs more code: flash again")
            if WITH_RING and is_in_a_ring:
                wall = None
                if "tiles" in settings:
                    from ledlife.picture.tiles import parse_tiles

                    layout = parse_tiles(settings["tiles"], (display.width, display.height))
                    wall = layout.width, layout.height, layout.tiles
                    del layout, parse_tiles  # or they would keep that module's code alive
                unload_start_up()
                # The ring's code is to fill the heap's holes, and leave stretches for its world.
                stretches = [bytearray(500) for _ in range(8)]
                from ledlife.game.ring.member import Member

                self.modes.insert(0, Member(self, loop, wall))
                del stretches
        except (ImportError, ValueError) as error:
            print(error)
        drop_init_after_start_up(Editor)  # only now, since a ring makes one too
        has_started = evolution.beginnings > 0
        if not (has_started or ("pattern" in settings and starts.load(settings["pattern"]))):
            starts.soup(settings.get("seed"))
