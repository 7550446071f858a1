"""Blinka's own `digitalio` and `busio`, on the fake pins.

Blinka picks a processor once for the whole process, by looking at the computer. So its two files
are run afresh for each machine, with the part that looks left out. That seam is internal to Blinka
10, and a contract test guards it.
"""

import builtins
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ledlife_sim.board.i2c import Controller
from ledlife_sim.board.pins import Gpio, Pin
from ledlife_sim.circuit import Circuit
from ledlife_sim.computer.redirect import OWNER
from ledlife_sim.modules import module
from ledlife_sim.modules.spi import SPI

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


def blinka_modules(circuit: Circuit) -> dict[str, ModuleType]:
    package = _run("adafruit_blinka", "adafruit_blinka/__init__.py", {})
    package.agnostic = module("agnostic", board_id=circuit.board.board_id, detector=None)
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
    busio = _run("busio", "busio.py", stand_ins)
    return {
        "digitalio": _run("digitalio", "digitalio.py", stand_ins),
        "busio": module(
            "busio", I2C=_strict_i2c(busio.I2C, circuit), SPI=partial(SPI, circuit, [])
        ),
    }


def _strict_i2c(blinka_i2c: Any, circuit: Circuit) -> type:
    class I2C(blinka_i2c):  # type: ignore[misc]
        """Blinka lets a transfer go without the lock, and keeps the pins. A board does not."""

        _controller: Controller | None = None

        def init(self, scl: Pin, sda: Pin, frequency: int) -> None:
            self._controller = Controller(circuit.bus(scl, sda), frequency)

        @property
        def _i2c(self) -> Controller:
            if not self._controller:
                raise ValueError("Object has been deinitialized and can no longer be used")
            if not self._locked:
                raise RuntimeError("Function requires lock")
            return self._controller

        def deinit(self) -> None:
            if self._controller:
                self._controller.deinit()
            self._controller = None

        def __enter__(self) -> "I2C":
            return self

        def __exit__(self, *error: object) -> None:
            self.deinit()

    return I2C
