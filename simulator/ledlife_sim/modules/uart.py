"""`busio.UART`, with nothing on the other end: a write takes its time, and a read times out."""

from typing import Any

from ledlife_sim.board.clock import Clock
from ledlife_sim.board.pins import Pin, claim
from ledlife_sim.modules.checks import Constant, Peripheral, as_bytes, free_pin, in_range, number
from ledlife_sim.modules.ports import Port, rp2_number

_POLL_US = 5


class Parity(Constant):
    ODD, EVEN = range(2)


class UART(Peripheral):
    __slots__ = ("_frame_bits", "_rx", "_tx", "baudrate", "timeout")

    Parity = Parity
    _clock: Clock
    _port: Port

    def __init__(
        self,
        tx: Pin | None = None,
        rx: Pin | None = None,
        *,
        rts: Pin | None = None,
        cts: Pin | None = None,
        rs485_dir: Pin | None = None,
        rs485_invert: bool = False,
        baudrate: int = 9600,
        bits: int = 8,
        parity: object = None,
        stop: int = 1,
        timeout: float = 1,
        receiver_buffer_size: int = 64,
    ) -> None:
        given = {"tx": tx, "rx": rx, "cts": cts, "rts": rts, "rs485_dir": rs485_dir}
        pins = [free_pin(name, pin) for name, pin in given.items() if pin is not None]
        if tx is None and rx is None:
            raise ValueError("tx and rx cannot both be None")
        if len(set(pins)) < len(pins) or not self._has_controller_for(tx, rx, cts, rts):
            raise ValueError("Invalid pins")
        self._frame_bits = 1 + in_range("bits", bits, 5, 9) + in_range("stop", stop, 1, 2)
        self._frame_bits += 1 if parity else 0
        in_range("receiver_buffer_size", receiver_buffer_size, 1, 0xFFFF)
        if not 0 <= number(timeout) <= 100:
            raise ValueError("timeout must be 0-100")
        self.baudrate, self.timeout = baudrate, float(timeout)
        claim(*pins)
        self._pins, self._tx, self._rx = tuple(pins), tx, rx
        if tx:
            tx.drive(1)  # a line at rest is high

    @property
    def in_waiting(self) -> int:
        self._check_in_use()
        self._clock.poll(_POLL_US)
        return 0

    def write(self, buf: Any, /) -> int:
        self._check_wired("tx", self._tx)
        count = len(as_bytes(buf))
        self._clock.poll(count * self._frame_bits * 1_000_000 // self.baudrate)
        return count

    def read(self, nbytes: int | None = None, /) -> bytes | None:
        self._check_wired("rx", self._rx)
        self._clock.poll(_POLL_US + round(self.timeout * 1_000_000))
        return None

    def readline(self) -> bytes | None:
        return self.read()

    def readinto(self, buf: bytearray, /) -> int | None:
        self.read(len(buf))
        return None

    def reset_input_buffer(self) -> None:
        self._check_in_use()

    def _check_wired(self, name: str, pin: Pin | None) -> None:
        self._check_in_use()
        if pin is None:
            raise ValueError(f"No {name} pin")

    def _has_controller_for(self, *pins: Pin | None) -> bool:
        """An RP2's pins are TX, RX, CTS and RTS in turn. An RP2350 has TX and RX on those too."""
        if self._port.family != "raspberrypi":
            return True
        numbers = {role: rp2_number(pin.name) for role, pin in enumerate(pins) if pin}
        period = 2 if self._port.platform == "RP2350" else 4
        controllers = {(each + 4) // 8 % 2 for each in numbers.values()}
        return len(controllers) == 1 and all(
            each % (period if role < 2 else 4) == role for role, each in numbers.items()
        )
