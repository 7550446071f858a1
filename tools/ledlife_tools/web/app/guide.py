"""The steps that take a project to a real board."""

from typing import Any

from ledlife_tools.build.manifest import MICROBIT, is_computer
from ledlife_tools.flashing.identity import download_page
from ledlife_tools.web.app.project import DRAWING, Project

Step = dict[str, object]

_OVER_USB = {
    "kind": "serial",
    "help": "Does it have CircuitPython already? Then it needs no file.",
    "button": "Send over USB",
}
_TO_THE_DRIVE = {
    "kind": "folder",
    "help": "Or pick the CIRCUITPY drive, and this page does it, keeping your own files.",
    "button": "Copy to the drive",
}


def guide(project: Project, has_code: bool, has_base: bool) -> dict[str, Any]:
    """Return what goes onto the board, the steps, and any route that needs no download."""
    board, pattern = project.board, project.settings.get("pattern")
    start = {DRAWING: "your drawing", None: "random cells"}.get(pattern, f"the {pattern}")
    program = "your code, as you last ran it" if has_code else f"the game, starting with {start}"
    link = {"text": "Get CircuitPython for this board", "address": download_page(board.board_id)}
    if board.board_id == MICROBIT:
        steps, direct = _for_microbit(link, has_base), _OVER_USB
    elif is_computer(board.board_id):
        steps, direct = _for_computer(), None
    else:
        steps, direct = _for_drive(link), _TO_THE_DRIVE
    return {
        "cargo": f"Your {board.title} gets {program}, and your settings.",
        "steps": steps + _wiring(project),
        "direct": direct,
    }


def _for_microbit(link: object, has_base: bool) -> list[Step]:
    fetching: list[Step] = [
        {"text": "The game runs on CircuitPython. Get its .hex file.", "link": link},
        {"text": "Give that file to this page.", "chooser": "Choose the .hex"},
    ]
    return [
        *(() if has_base else fetching),
        {"text": "Download your file.", "download": "ledlife.hex"},
        {
            "text": "Plug in the micro:bit, and drag your file onto its MICROBIT drive. "
            "This replaces everything that was on it."
        },
    ]


def _for_computer() -> list[Step]:
    return [
        {"text": "Download your files, and unzip them on the computer.", "download": "ledlife.zip"},
        {"text": "There, run this once: pip install adafruit-blinka gpiod"},
        {"text": "In the unzipped folder, run: PYTHONPATH=lib python code.py"},
    ]


def _for_drive(link: object) -> list[Step]:
    return [
        {
            "text": "No CIRCUITPY drive yet? Get the .uf2 of CircuitPython. Hold BOOT as you plug "
            "the board in, or press reset twice, and copy it onto the drive that appears.",
            "link": link,
        },
        {"text": "Download your files, and unzip them.", "download": "ledlife.zip"},
        {
            "text": "Copy them all onto CIRCUITPY. They replace any code.py, boot.py and "
            "settings.toml, so save yours first."
        },
    ]


def _wiring(project: Project) -> list[Step]:
    setup = project.setup
    pins = list(zip(setup.model.pin_keys, setup.pins, strict=False))
    if not pins or setup.is_built_in:
        return []
    wires = ", ".join(f"{key.upper()} to {pin}" for key, pin in pins)
    buttons = " and ".join(f"{name} is on {pin}" for name, pin in setup.buttons.items())
    text = f"With the power off, connect the display: power, ground, {wires}."
    return [{"text": f"{text} Button {buttons}." if buttons else text}]
