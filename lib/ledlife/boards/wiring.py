"""Opens the display and the buttons: as the settings say, or failing that as the board has them."""

import board
import digitalio

from ledlife.boards import board_defaults
from ledlife.displays import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Display
    from ledlife.settings import Settings

_USUAL = board_defaults(board.board_id or "")


def open_display(settings: "Settings") -> "Display":
    usual = _USUAL["display"]
    name = settings.get("display", usual)
    is_backpack = name[:7] == "ht16k33"
    if name != usual and not is_backpack:
        print("LIFE_DISPLAY is ignored: this board has no " + name)
        name = usual
    try:
        return _load_display(name, settings)
    except ImportError as error:  # a micro:bit holds the code for only one of its two displays
        print(f"LIFE_DISPLAY: {error}; flash again")
        return _load_display(usual if is_backpack else "ht16k33-8x8", settings)


def _load_display(name: str, settings: "Settings") -> "Display":
    # Only the chosen display's file is read, and the others need not be on the board.
    module = __import__("ledlife.displays." + name.split("-")[0], None, None, ("create",))
    display: Display = module.create(name, settings, _USUAL)
    return display


def open_button(key: str, settings: "Settings") -> "digitalio.DigitalInOut | None":
    for source in (settings, _USUAL):
        if key in source:
            try:
                button = digitalio.DigitalInOut(find_pin(source[key]))
            except ValueError as error:
                print(f"LIFE_{key.upper()}: {error}; name a free pin in settings.toml")
            else:
                button.switch_to_input(digitalio.Pull.UP)
                return button
    return None
