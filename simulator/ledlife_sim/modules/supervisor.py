"""`supervisor`. What chooses the next file to run is added by whatever runs the files."""

from collections.abc import Callable
from contextlib import suppress
from types import ModuleType, SimpleNamespace
from typing import NoReturn

from ledlife_sim.board.clock import Clock
from ledlife_sim.board.serial_port import SerialPort
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import Constant
from ledlife_sim.modules.environment import Setting
from ledlife_sim.modules.time import read_clock

_TICKS_PERIOD = 1 << 29
_TICKS_AT_POWER_UP = _TICKS_PERIOD - 65_536
_SAFE_MODE_REASONS = """
    NONE BROWNOUT FLASH_WRITE_FAIL GC_ALLOC_OUTSIDE_VM HARD_FAULT INTERRUPT_ERROR NLR_JUMP_FAIL
    NO_CIRCUITPY NO_HEAP PROGRAMMATIC SDK_FATAL_ERROR STACK_OVERFLOW
    USB_BOOT_DEVICE_NOT_INTERFACE_ZERO
    USB_TOO_MANY_ENDPOINTS USB_TOO_MANY_INTERFACE_NAMES USER WATCHDOG
"""

SafeModeReason = Constant("SafeModeReason", _SAFE_MODE_REASONS, module=__name__)  # type: ignore[call-arg]


class RunReason(Constant):
    STARTUP, AUTO_RELOAD, SUPERVISOR_RELOAD, REPL_RELOAD = range(4)


class Reload(BaseException):
    """Ends a run of code.py, as `supervisor.reload` does."""


class Reset(Reload):
    """Ends a run, and starts the board again from boot.py."""


class Supervisor:
    """`supervisor.runtime`, and what the firmware has asked of the supervisor.

    A terminal listens, and no computer holds the drive.
    """

    __slots__ = (
        "_has_usb", "_serial", "autoreload", "ble_workflow", "display", "rgb_status_brightness",
        "run_reason",
    )  # fmt: skip

    def __init__(self, serial: SerialPort, has_usb: bool) -> None:
        self._serial, self._has_usb = serial, has_usb
        self.autoreload = self.ble_workflow = True
        self.run_reason = RunReason.STARTUP
        self.rgb_status_brightness = 63
        self.display: object = None

    safe_mode_reason = property(lambda self: SafeModeReason.NONE)  # type: ignore[attr-defined]

    @property
    def serial_connected(self) -> bool:
        self._serial.available()  # so that a loop on this lets time pass
        return True

    @property
    def usb_connected(self) -> bool:
        return self.serial_connected and self._has_usb

    @property
    def serial_bytes_available(self) -> int:
        return self._serial.available()


def ticks_at(us: int) -> int:
    return (us // 1000 + _TICKS_AT_POWER_UP) % _TICKS_PERIOD


def supervisor_module(
    runtime: Supervisor, clock: Clock, find_setting: Callable[[str], Setting | None]
) -> ModuleType:
    def get_setting(key: str, default: object = None) -> object:
        setting = find_setting(key)
        if setting is None:
            return default
        if setting.is_quoted:
            return setting.text
        if setting.text in ("true", "false"):
            return setting.text == "true"
        with suppress(ValueError):
            return int(setting.text, 0)
        raise ValueError("Invalid value")

    return module(
        "supervisor",
        RunReason=RunReason,
        SafeModeReason=SafeModeReason,
        runtime=runtime,
        reload=_reload,
        ticks_ms=lambda: ticks_at(read_clock(clock)),
        get_setting=get_setting,
        # These change what a computer or a screen shows, and nothing that a program can see.
        status_bar=SimpleNamespace(console=True, display=True),
        reset_terminal=lambda x_pixels, y_pixels: None,
        set_usb_identification=lambda manufacturer=None, product=None, vid=-1, pid=-1: None,
    )


def _reload() -> NoReturn:
    raise Reload
