"""A display on I2C wires, which may be missing at first or lose its power at any time."""

import busio

from ledlife.displays import Display, find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adafruit_bus_device.i2c_device import I2CDevice

_CHECK_MS = 500


def open_bus(scl: str, sda: str, frequency: int = 100_000) -> busio.I2C:
    """Raises RuntimeError if it finds no pull-up resistors, which may be on the missing display."""
    return busio.I2C(find_pin(scl), find_pin(sda), frequency=frequency)


def write(device: "I2CDevice", data: "bytes | bytearray") -> None:
    with device:  # type: ignore[call-arg]
        device.write(data)


class I2CDisplay(Display):
    def __init__(self) -> None:
        self._bus: busio.I2C | None = None
        self._frame = bytearray()
        self._ready = self._lost = False
        self._waited_ms = 0
        self._check()

    if TYPE_CHECKING:  # each chip has its own; they raise OSError if it does not answer

        def connect(self) -> busio.I2C: ...

        def set_up(self, bus: busio.I2C) -> None: ...

        def send(self, frame: bytearray) -> None: ...

        def revive(self) -> None:
            """Put right what a loss of power between two checks would have undone."""

    def show(self, frame: bytearray, follows: bool) -> None:
        self._frame = frame
        self.note(frame, follows)
        self._send()

    def _send(self) -> None:
        if self._ready:
            try:
                self.send(self._frame)
            except OSError as error:
                self._lose(error)

    def tick(self, elapsed_ms: int) -> None:
        self._waited_ms += elapsed_ms
        if self._waited_ms >= _CHECK_MS:
            self._waited_ms = 0
            self._check()

    def _check(self) -> None:
        try:
            if self._ready:
                self.revive()
                return
            self._bus = self._bus or self.connect()
            self.set_up(self._bus)
        except (OSError, RuntimeError, ValueError) as error:
            self._lose(error)
            return
        if self._lost:
            print("display found")
        self._ready, self._lost = True, False
        if self._frame:
            self._send()

    def _lose(self, error: Exception) -> None:
        if not self._lost:
            print(f"display missing ({error}); check its wiring and address")
        self._ready, self._lost = False, True
