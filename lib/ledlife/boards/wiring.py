"""Opens the display and the buttons: as the settings say, or failing that as the board has them."""

import board
import digitalio

from ledlife.boards import board_defaults
from ledlife.displays import Display, find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ledlife.settings import Settings

_BOARD_ID = board.board_id or ""
_USUAL = board_defaults(_BOARD_ID)
_OF_THE_PANEL = ("panel", "wiring", "order", "palette")


def open_display(settings: "Settings") -> Display:
    """Whatever setting stands in the way is named, and dropped, until some display opens."""
    try:  # a screen that shows the console stalls the loop at each new line
        board.DISPLAY.auto_refresh = False  # type: ignore[attr-defined]
    except AttributeError:
        pass
    wishes, usual = dict(settings), _USUAL["display"]
    while True:
        name = str(wishes.get("display", usual))
        suspects: Sequence[str] = ()
        try:
            driver = _find_driver(name)
            suspects = driver.PINS
            return _open(driver, name, wishes)
        except ImportError as error:  # a micro:bit holds the code of only some displays
            suspects, cause = (), f"{error}, so check the name and flash again"
        except MemoryError:
            suspects, cause = ("panel",), "too large for the memory"
        except ValueError as error:
            cause = str(error)
        culprits = [key for key in suspects if key in wishes]
        if culprits:
            _drop(wishes, culprits, cause)
            continue
        if suspects:
            cause += ", so set " + _named(suspects)
        print(f"LIFE_DISPLAY: this board has no {name}: {cause}", end="")
        if name == usual:
            print()
            return Display()
        print("; using " + usual)
        for key in ("display", "data", "panel", "wiring", "order"):
            wishes.pop(key, None)


def _find_driver(name: str) -> "Any":
    driver = __import__("ledlife.displays." + name.split("-")[0], None, None, ("create",))
    names = getattr(driver, "SIZES", ())
    if name not in names:
        raise ValueError("use one of " + ", ".join(sorted(names)) if names else "check the name")
    return driver


def _open(driver: "Any", name: str, wishes: "Settings") -> Display:
    for key in _OF_THE_PANEL:
        cure = key in wishes and hasattr(driver, "cure") and driver.cure(key, wishes[key])
        if cure:
            _drop(wishes, [key], cure)
    setup = {"panel": driver.SIZES[name]}
    setup.update(board_defaults(_BOARD_ID, wishes))
    setup.update(wishes)
    display: Display = driver.create(setup)
    size = display.width, display.height
    if wishes.get("panel", size) != size:
        _drop(wishes, ["panel"], "this display is {}x{}".format(*size))
    if display.has_greys and (setup.get("trail") or setup.get("fade")):
        try:
            from ledlife.displays.greys import add_greys
        except ImportError:
            print("LIFE_TRAIL and LIFE_FADE need code that is not on this board: flash again")
        else:
            return add_greys(display, setup)
    return display


def _named(keys: "Sequence[str]") -> str:
    return " and ".join(["LIFE_" + key.upper() for key in keys])


def _drop(wishes: "Settings", keys: "list[str]", cause: str) -> None:
    print(f"{_named(keys)} {'are' if keys[1:] else 'is'} ignored: {cause}")
    for key in keys:
        del wishes[key]


def open_button(key: str, settings: "Settings") -> "digitalio.DigitalInOut | None":
    for source in (settings, _USUAL):
        name = source.get(key, "-")
        if name != "-":
            try:
                button = digitalio.DigitalInOut(find_pin(name))
            except ValueError as error:
                print(f"LIFE_{key.upper()}: {error}; name a free pin in settings.toml")
            else:
                button.switch_to_input(digitalio.Pull.UP)
                return button
    return None
