"""The steps that take a project to a real board."""

from typing import Any

from ledlife_sim.hookup import hookup
from ledlife_tools.build.manifest import MICROBIT, is_computer
from ledlife_tools.flashing.identity import download_page
from ledlife_tools.web.app.cargo import Cargo
from ledlife_tools.web.app.labels import label_of
from ledlife_tools.web.app.project import Project
from ledlife_tools.web.app.wording import without_flags

Step = dict[str, object]

_START_ON_COMPUTER = "In that folder, run “PYTHONPATH=lib .venv/bin/python code.py”."
_OVER_USB = {
    "kind": "serial",
    "help": "Does it have CircuitPython already? Then it needs no file.",
    "button": "Send over USB",
}
# A zip cannot add to a file, only replace it, so each way to download answers the question.
_DOWNLOAD_ZIP: Step = {
    "text": "Your files come as a zip, with a new settings.toml. Does the board's own "
    "settings.toml hold anything that you need, such as a Wi-Fi password? A new board's does not.",
    "chooser": {"label": "Yes: choose that file, to keep it", "ending": ".toml"},
    "download": {"label": "No: download ledlife.zip", "name": "ledlife.zip"},
}
_TO_THE_DRIVE = {
    "kind": "folder",
    "help": "Or pick the CIRCUITPY drive, and this page does it, keeping your own files.",
    "button": "Copy to the drive",
}


def guide(cargo: Cargo, has_base: bool) -> dict[str, Any]:
    """Return what goes onto the board, the steps, and any route that needs no download."""
    board = cargo.project.board
    address = download_page(board.board_id if board.is_listed else None)
    link = {"text": "Get CircuitPython for this board", "address": address}
    if board.board_id == MICROBIT:
        steps, direct = _for_microbit(link, has_base), _OVER_USB
    elif is_computer(board.board_id):
        steps, direct = _for_computer(), None
    else:
        steps, direct = _for_drive(link), _TO_THE_DRIVE
    return {
        "cargo": cargo.description,
        "questions": cargo.questions,
        "warning": cargo.warning,
        "steps": [*steps, *_wiring(cargo.project), _first_start(cargo)],
        "direct": direct,
    }


def _for_microbit(link: object, has_base: bool) -> list[Step]:
    fetching: list[Step] = [
        {"text": "The game runs on CircuitPython. Get its .hex file.", "link": link},
        {
            "text": "Choose that file, or drop it here.",
            "chooser": {"label": "Choose the .hex", "ending": ".hex"},
        },
    ]
    return [
        *(() if has_base else fetching),
        {
            "text": "Download your file.",
            "download": {"label": "Download ledlife.hex", "name": "ledlife.hex"},
        },
        {
            "text": "Plug in the micro:bit, and drag your file onto its MICROBIT drive. "
            "This replaces everything that was on it."
        },
    ]


def _for_computer() -> list[Step]:
    return [
        _DOWNLOAD_ZIP,
        {"text": "Unzip it on the computer."},
        {"text": "There, turn on I2C in raspi-config, or SPI for a MAX7219."},
        {
            "text": "In the unzipped folder, run these once:",
            "points": ["python3 -m venv .venv", ".venv/bin/pip install adafruit-blinka gpiod"],
        },
    ]


def _for_drive(link: object) -> list[Step]:
    return [
        {
            "text": "No CIRCUITPY drive yet? Get the .uf2 of CircuitPython. Hold BOOT as you plug "
            "the board in, or press reset twice, and copy it onto the drive that appears.",
            "link": link,
        },
        _DOWNLOAD_ZIP,
        {
            "text": "Unzip it, copy all its files onto CIRCUITPY, and eject that. They replace any "
            "code.py and boot.py, so save yours first."
        },
    ]


def _wiring(project: Project) -> list[Step]:
    """The very wiring that `ledlife flash` prints."""
    steps: list[Step] = []
    for sentence, points in hookup(project.setup).sections():
        step: Step = {"text": without_flags(sentence)}
        steps.append(step | {"points": [*map(without_flags, points)]} if points else step)
    usual = project.without(["wiring"]).setup.wiring
    if project.setup.wiring != usual:
        advice = f"If the picture is scrambled, set {label_of('wiring')} to {usual} under Settings."
        steps.append({"text": f"Most such panels are {usual}. {advice}"})
    return steps


def _first_start(cargo: Cargo) -> Step:
    buttons = cargo.project.setup.buttons
    start = _START_ON_COMPUTER if cargo.project.board.is_linux else "Switch it on."
    if cargo.code is not None:
        return {"text": f"{start} Your code runs at once."}
    if cargo.project.runs_by_itself:
        return {"text": f"{start} The game runs by itself."}
    how = "Tap A for one step, or hold A to let it run. " if "A" in buttons else ""
    other_way = f"To have it run by itself, set {label_of('autorun')} to yes under Settings."
    return {"text": f"{start} It starts paused, on a still picture. {how}{other_way}"}
