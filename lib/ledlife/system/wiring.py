"""Opens the display and the inputs: as the settings say, or failing that as the board has them."""

import gc

import board

from ledlife.displays import Display
from ledlife.system.boards import describe_board
from ledlife.system.runtime import IS_COMPUTER
from ledlife.system.settings import load_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ledlife.inputs import Events, Source
    from ledlife.picture.tiles import Layout
    from ledlife.system.settings import Settings

UNLOAD_AFTER_USE = True
WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none
WITH_RING = True  # False on a micro:bit that is in none

_BOARD_ID = board.board_id or ""
_IS_MICROBIT = _BOARD_ID == "microbit_v2"
_GAME_BLOCKS = 320  # of 16 bytes: what a panel must leave, beside what start-up gives back
_USB_MILLIAMPS = 500
_BOARD_MILLIAMPS = 100
_EDGE_MILLIAMPS = 190  # all that a micro:bit's edge connector passes on
_SCANNED_MILLIAMPS = 66  # the most that its own LEDs draw


def open_board(
    folder: str, sources: "Sequence[type[Source]]", events: "Events"
) -> "tuple[Settings, Display, list[Source]]":
    settings, usual = load_settings(folder), describe_board(_BOARD_ID, {})
    try:  # a screen that shows the console stalls the loop at each new line
        board.DISPLAY.auto_refresh = False  # type: ignore[attr-defined]
    except AttributeError:
        pass
    gc.collect()  # or what the display keeps would lie scattered among the garbage
    requested = dict(settings)
    if WITH_RING and settings.get("ring") and _IS_MICROBIT:
        requested.pop("tiles", None)  # they are the ring's boards, and not this one's panels
        if settings.pop("world", None):
            print("LIFE_WORLD is ignored: a ring's boards make up its world")
    display = _open_some_display(requested, usual)
    if WITH_EXTRAS and settings.get("native", True):
        try:
            from ledlife.life.native import install

            install()
        except Exception:  # missing, or refused in one of several ways: bytecode will do
            pass
    return settings, display, [source(events, settings, usual) for source in sources]


def _open_some_display(requested: "Settings", known: "Settings") -> Display:
    """Name and drop whatever setting stands in the way, until a display opens."""
    usual: str = known["display"]
    while True:
        name = requested.get("display", usual)
        suspects: Sequence[str] = ()  # the settings that may be to blame
        try:
            driver = _find_driver(name)
            suspects = driver.PINS
            return _open_display(driver, name, requested, known)
        except ImportError as error:  # a micro:bit holds the code of only one display
            suspects, cause = (), f"{error}, so check the name and flash again"
        except MemoryError:
            suspects = ("tiles",) if "tiles" in requested else ("panel",)
            cause = "too large for the memory"
        except ValueError as error:
            cause = str(error)
        culprits = [key for key in suspects if key in requested]
        if culprits:
            _drop(requested, culprits, cause)
            continue
        if suspects:
            cause += ", so set " + _spell_keys(suspects)
        print(f"LIFE_DISPLAY: this board has no {name}: {cause}", end="")
        if name == usual:
            print()
            return Display()
        print("; using " + usual)
        for key in ("display", "data", "panel", "wiring", "order", "tiles"):
            requested.pop(key, None)


def _find_driver(name: str) -> "Any":
    driver = __import__("ledlife.displays." + name.split("-")[0], None, None, ("create",))
    names = getattr(driver, "SIZES", ())
    if name not in names:
        raise ValueError("use one of " + ", ".join(sorted(names)) if names else "check the name")
    return driver


def _open_display(driver: "Any", name: str, requested: "Settings", known: "Settings") -> Display:
    for key in ("panel", "wiring", "order"):
        if key in requested and hasattr(driver, "problem_with"):
            problem = driver.problem_with(key, requested[key])
            if problem:
                _drop(requested, [key], problem)
    setup = {"panel": driver.SIZES[name]}
    setup.update(describe_board(_BOARD_ID, requested))
    setup.update(requested)
    layout = None
    if WITH_EXTRAS and "tiles" in requested:
        layout = _lay_out(driver, setup, requested)
    if WITH_EXTRAS and IS_COMPUTER:
        from ledlife.system.linux_buses import create_when_bus_is_on

        leds: Display = create_when_bus_is_on(driver, setup)
    else:
        leds = driver.create(setup)
    size = leds.width // (layout.count if layout else 1), leds.height
    if requested.get("panel", size) != size:
        _drop(requested, ["panel"], "this display is {}x{}".format(*size))
    try:
        display = _add_limit(_add_painter(leds, setup), leds, setup)
        if WITH_EXTRAS and layout:
            from ledlife.picture.wall import Wall

            display = Wall(display, layout, "right" in getattr(driver, "CHAIN_START", ""))
        trial: object = None
        for _ in range(_GAME_BLOCKS if layout or "panel" in requested else 0):
            trial = (trial,)  # takes one block, or raises MemoryError
    except MemoryError:
        leds.deinit()
        raise
    if WITH_EXTRAS:
        for key in ("button_a", "button_b"):
            if known[key] in getattr(leds, "pin_names", ()):  # as under a HUB75 FeatherWing
                known[key] = None
    if _IS_MICROBIT:  # whose heap needs even this code's room
        driver.problem_with = driver.problem_with_tiles = driver.create = None
        driver.SIZES = driver.WIRINGS = driver.PINS = None
    return display


if WITH_EXTRAS:

    def _lay_out(driver: "Any", setup: "Settings", requested: "Settings") -> "Layout | None":
        """Return the wall, and put its number of tiles into `setup`; or say why there is none."""
        try:
            from ledlife.picture.chain import lay_out_for

            layout = lay_out_for(driver, setup)
        except ImportError:
            _drop(requested, ["tiles"], "its code is not on this board: flash again")
        except ValueError as error:
            _drop(requested, ["tiles"], str(error))
        else:
            setup["tile_count"] = layout.count
            return layout
        return None


def _add_painter(leds: "Any", setup: "Settings") -> Display:
    """Put a painter before LEDs that have colours, or greys that a trail or a fade can use."""
    if leds.is_colour:
        from ledlife.picture.colours import paint_in_colour

        return paint_in_colour(leds, setup)
    if leds.has_greys and (setup.get("trail") or setup.get("fade")):
        try:
            from ledlife.picture.painter import paint_in_grey

            return paint_in_grey(leds.with_greys(), setup)
        except ImportError:
            print("LIFE_TRAIL and LIFE_FADE need code that is not on this board: flash again")
    display: Display = leds
    return display


def _add_limit(display: "Any", leds: "Any", setup: "Settings") -> Display:
    """Put a current limit before any display that could need one."""
    milliamps = max(setup.get("milliamps", _USB_MILLIAMPS) - _BOARD_MILLIAMPS, 0)
    if "milliamps" not in setup and _IS_MICROBIT:
        milliamps = _EDGE_MILLIAMPS
    is_safe = not leds.level_microamps or (leds.is_scanned and milliamps >= _SCANNED_MILLIAMPS)
    if milliamps == _EDGE_MILLIAMPS and setup["display"] == "ht16k33-8x8" and leds.width == 8:
        leds.set_brightness(leds.brightness)
        is_safe = True  # its driver sees to it
    if is_safe:
        unlimited: Display = display
        return unlimited
    if display is leds and leds.is_scanned:
        from ledlife.displays.scanned_dimmable import DimmableMatrix

        display = DimmableMatrix(leds)
    if WITH_EXTRAS and not _IS_MICROBIT:
        from ledlife.picture.recovery import RecoveringLimit

        limit: Any = RecoveringLimit(display, leds, milliamps)
    else:
        from ledlife.picture.current import CurrentLimit

        limit = CurrentLimit(display, leds, milliamps)
    if limit.is_stuck:
        print(f"the display stays at its dimmest, and can pass {milliamps} mA: set LIFE_MILLIAMPS")
    limited: Display = limit
    return limited


def _spell_keys(keys: "Sequence[str]") -> str:
    return " and ".join(["LIFE_" + key.upper() for key in keys])


def _drop(requested: "Settings", keys: "list[str]", cause: str) -> None:
    print(f"{_spell_keys(keys)} {'are' if keys[1:] else 'is'} ignored: {cause}")
    for key in keys:
        del requested[key]
