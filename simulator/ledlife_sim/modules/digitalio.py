"""`digitalio`. It is Blinka's, made as strict as a board's."""

from types import ModuleType
from typing import Any, NoReturn

from ledlife_sim.board.pins import Pin
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import DEINITIALISED, free_pin

_SETTABLE = ("direction", "drive_mode", "pull")


class _Released:
    """It takes the place of a pin after `deinit`."""

    def __getattr__(self, name: str) -> NoReturn:
        raise ValueError(DEINITIALISED)


def digitalio_module(blinka: Any) -> ModuleType:
    direction, drive_modes, pulls = blinka.Direction, blinka.DriveMode, blinka.Pull

    class DigitalInOut(blinka.DigitalInOut):  # type: ignore[misc]
        """It has the name of Blinka's class, and so shares that one's double-underscore fields."""

        _pin: Any

        def __init__(self, pin: Pin, /) -> None:
            super().__init__(free_pin("pin", pin))

        def switch_to_output(
            self, value: bool = False, drive_mode: object = drive_modes.PUSH_PULL
        ) -> None:
            """Blinka's goes low first, and a board's does not."""
            gpio = self._pin
            gpio.pin.is_open_drain = drive_mode is drive_modes.OPEN_DRAIN
            gpio.value(1 if value else 0)
            gpio.pin.set_pull(None)
            self.__direction, self.__drive_mode = direction.OUTPUT, drive_mode

        def deinit(self) -> None:
            if not isinstance(self._pin, _Released):
                self._pin.deinit()
                self._pin = _Released()

        def __setattr__(self, name: str, value: Any) -> None:
            if name == "value":
                write = self._pin.value
                if self.__direction is not direction.OUTPUT:
                    raise AttributeError("Cannot set value when direction is input.")
                write(1 if value else 0)
                return
            if not name.startswith("_"):
                self._check(name, value)
            super().__setattr__(name, value)

        def _check(self, name: str, value: object) -> None:
            if name not in _SETTABLE and type(self) is DigitalInOut:
                raise AttributeError(f"can't set attribute '{name}'")
            if name == "direction" and not isinstance(value, direction):
                raise ValueError("Invalid direction")
            if name == "drive_mode" and self.__direction is direction.INPUT:
                raise AttributeError("Drive mode not used when direction is input.")
            if name == "pull" and self.__direction is direction.OUTPUT:
                raise AttributeError("Pull not used when direction is output.")
            if name == "pull" and not isinstance(value, pulls | None):
                raise TypeError(f"pull must be of type Pull or None, not {type(value).__name__}")

    return module(
        "digitalio",
        DigitalInOut=DigitalInOut,
        Direction=direction,
        DriveMode=drive_modes,
        Pull=pulls,
    )
