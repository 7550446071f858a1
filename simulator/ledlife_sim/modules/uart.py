"""`busio.UART`. Its pins are loose, unless a `Ring` has put leads on them."""

import math
from dataclasses import replace
from typing import Any

from ledlife_sim.board.lead import Framing, Lead, Receiver
from ledlife_sim.board.pins import Pin, claim
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules.checks import (
    Constant,
    Peripheral,
    as_bytes,
    at_least,
    free_pin,
    in_range,
    integer,
    number,
)
from ledlife_sim.modules.ports import Port, rp2_number

_WRITE_US, _READ_US = 30, 28  # a call in a loop on an emulated micro:bit, beside the wire's time
_WAIT_STEP_US = 200
_NORDIC_UARTS = 2
_NORDIC_RATES = (
    1200, 2400, 4800, 9600, 14400, 19200, 28800, 31250, 38400, 56000, 57600, 76800, 115200, 230400,
    250000, 460800, 921600, 1_000_000,
)  # fmt: skip


class Parity(Constant):
    ODD, EVEN = range(2)


class UART(Peripheral):
    __slots__ = ("_baudrate", "_framing", "_lead_in", "_receiver", "_timeout", "_tx")

    Parity = Parity
    _circuit: Circuit
    _port: Port
    _opened: "list[UART]"  # in this run of the program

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
        self._framing = Framing(
            self._bit_us(baudrate),
            in_range("bits", bits, 5, 9),
            {Parity.ODD: 1, Parity.EVEN: 0}[parity] if isinstance(parity, Parity) else None,
            in_range("stop", stop, 1, 2),
        )
        capacity = in_range("receiver_buffer_size", receiver_buffer_size, 1, 0xFFFF)
        self._baudrate, self.timeout = baudrate, timeout
        if self._port.family == "nordic":
            self._check_as_nordic(has_rs485=bool(rs485_dir or rs485_invert))
        claim(*pins)
        self._pins, self._tx = tuple(pins), tx
        self._opened.append(self)
        self._receiver = Receiver(self._framing, capacity, self._circuit.clock.us)
        self._lead_in: Lead | None = None
        if rx:
            self._lead_in = self._circuit.lead_into(rx)
            self._lead_in.receiver = self._receiver
        if tx:
            tx.drive(1)  # a line at rest is high

    def deinit(self) -> None:
        if self._pins:
            self._opened.remove(self)
        super().deinit()

    @property
    def baudrate(self) -> int:
        return self._baudrate

    @baudrate.setter
    def baudrate(self, baudrate: int) -> None:
        self._listen()
        self._framing = replace(self._framing, bit_us=self._bit_us(baudrate))
        self._baudrate, self._receiver.framing = baudrate, self._framing

    @property
    def timeout(self) -> float:
        return self._timeout

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        if not 0 <= number(seconds) <= 100:
            raise ValueError("timeout must be 0-100")
        self._timeout = float(seconds)

    @property
    def in_waiting(self) -> int:
        return len(self._listen())

    def write(self, buf: Any, /, *piece: int) -> int:
        """After the buffer may come a count, or else a start and a count."""
        self._check_in_use()
        if self._tx is None:
            raise ValueError("No tx pin")
        data, clock = as_bytes(buf), self._circuit.clock
        if piece:
            start, count = map(integer, (0, *piece)[-2:])
            data = data[start:] if count < 0 else data[start : start + count]
        clock.poll(_WRITE_US)
        if lead := self._circuit.leads_out.get(self._tx):
            lead.send(data, clock.us, self._framing)
        clock.spend(math.ceil(len(data) * self._framing.byte_us))
        return len(data)

    def read(self, nbytes: int = -1, /) -> bytes | None:
        if integer(nbytes) >= 0:
            return self._take(nbytes) or (None if nbytes else b"")
        data = b""
        while more := self._take(256):
            data += more
        return data or None

    def readline(self, size: int = -1, /) -> bytes | None:
        line = b""
        while len(line) != size and not line.endswith(b"\n") and (byte := self._take(1)):
            line += byte
        return line or None

    def readinto(self, buf: bytearray, nbytes: int = -1, /) -> int | None:
        into = memoryview(buf).cast("B")
        count = len(into) if nbytes < 0 else min(nbytes, len(into))
        data = self._take(count)
        into[: len(data)] = data
        return len(data) or (None if count else 0)

    def reset_input_buffer(self) -> None:
        self._listen().clear()

    def _listen(self, us: int = _READ_US) -> bytearray:
        """Return the buffer, as it is after so long."""
        self._check_in_use()
        self._circuit.clock.poll(us)
        if self._lead_in:
            self._lead_in.listen()
        return self._receiver.received

    def _take(self, count: int) -> bytes:
        """Wait for so many bytes, or until the timeout."""
        received, clock = self._listen(), self._circuit.clock
        if not self._lead_in:
            raise ValueError("No rx pin")
        end_us = clock.us + round(self._timeout * 1_000_000)
        while len(received) < count and clock.us < end_us:
            self._listen(min(_WAIT_STEP_US, end_us - clock.us))
        data = bytes(received[:count])
        del received[:count]
        return data

    def _bit_us(self, baudrate: int) -> float:
        rate = at_least("baudrate", baudrate, 1)
        if self._port.family == "nordic":
            rate = next((each for each in _NORDIC_RATES if each >= rate), _NORDIC_RATES[-1])
        return 1e6 / rate / (1 + self._circuit.board.specimen.clock_error)

    def _check_as_nordic(self, has_rs485: bool) -> None:
        if self._framing.data_bits != 8:
            raise ValueError("bits must be 8")
        if has_rs485:
            raise NotImplementedError("RS485")
        if self._opened and not self._circuit.board.has_usb:
            raise RuntimeError("the console has the only other UART, and a board would soon hang")
        if len(self._opened) >= _NORDIC_UARTS:
            raise ValueError("All UART peripherals are in use")
        if self._framing.parity == 1:
            raise ValueError("Odd parity is not supported")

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
