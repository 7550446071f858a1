"""Blinka's own `digitalio`, `busio` and `rainbowio`, on the fake pins.

Blinka picks a processor once for the whole process, by looking at the computer. So its files
are run afresh for each machine, with the part that looks left out. That seam is internal to Blinka
10, and a contract test guards it.
"""

import builtins
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ledlife_sim.board.pins import Gpio
from ledlife_sim.computer.redirect import OWNER
from ledlife_sim.modules import module

_FOLDER = Path(str(distribution("adafruit-blinka").locate_file("")))


@cache
def _compiled(file_name: str) -> CodeType:
    return compile((_FOLDER / file_name).read_bytes(), _FOLDER / file_name, "exec")


def _run(name: str, file_name: str, stand_ins: dict[str, ModuleType]) -> Any:
    def import_(wanted: str, *arguments: Any) -> ModuleType:
        return stand_ins.get(wanted) or builtins.__import__(wanted, *arguments)

    code = _compiled(file_name)
    own_builtins = vars(builtins) | {"__import__": import_, OWNER: None}
    loaded = module(name, __file__=code.co_filename, __builtins__=own_builtins)
    exec(code, vars(loaded))
    return loaded


def blinka_modules(board_id: str) -> dict[str, ModuleType]:
    package = _run("adafruit_blinka", "adafruit_blinka/__init__.py", {})
    package.agnostic = module("agnostic", board_id=board_id, detector=None)
    unused = module("unused")
    vars(unused).update(constants=unused, boards=unused, chips=unused)
    stand_ins = {
        "adafruit_blinka": package,
        "adafruit_blinka.agnostic": package.agnostic,
        "adafruit_blinka.importing": module(
            "importing",
            get_import_file=lambda name, beside: _FOLDER / name,
            import_microcontroller=lambda namespace, *_: namespace.update(Pin=Gpio),
        ),
        "adafruit_platformdetect.constants.boards": unused,
        "adafruit_platformdetect.constants.chips": unused,
    }
    return {
        name: _run(name, name + ".py", stand_ins) for name in ("busio", "digitalio", "rainbowio")
    }
