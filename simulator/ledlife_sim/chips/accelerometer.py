"""The micro:bit's LSM303AGR and the MatrixPortals' LIS3DH, as far as their registers are alike."""

import math
import struct

from ledlife_sim.board.clock import Clock

ADDRESS = 0x19
SHAKE_MS = 1000  # a swing, and then the stillness that parts it from the next

_SWING_US = 500_000
_SWING_PERIOD_US = 250_000
_SWING_G = 2.5
_WHO_AM_I, _CTRL_1, _CTRL_4, _STATUS, _OUT_X = 0x0F, 0x20, 0x23, 0x27, 0x28
_NEXT_REGISTERS_TOO = 0x80
_RATES_HZ = (0, 1, 10, 25, 50, 100, 200, 400, 1620, 1344)
_G_A_COUNT = (0.00098, 0.00195, 0.0039, 0.01172)  # of 12 bits, in the ranges 2, 4, 8 and 16 g
_REBOOT = 0x24, 0x80  # a register, and a bit that clears itself


class Accelerometer:
    """It lies flat and still, until it is shaken along X."""

    is_powered = True

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._registers = bytearray(128)
        self._registers[_WHO_AM_I], self._registers[_CTRL_1] = 0x33, 0x07  # asleep
        self._pointer = 0
        self._still_from_us = 0

    def shake(self) -> None:
        self._still_from_us = self._clock.us + _SWING_US

    def write(self, data: bytes) -> None:
        if data:
            self._pointer = data[0]
        for register, byte in zip(self._next(len(data) - 1), data[1:], strict=True):
            if register != _WHO_AM_I:
                self._registers[register] = byte
        self._registers[_REBOOT[0]] &= ~_REBOOT[1]

    def read(self, count: int) -> bytes:
        self._sample()
        return bytes(self._registers[register] for register in self._next(count))

    def _next(self, count: int) -> list[int]:
        step = 1 if self._pointer & _NEXT_REGISTERS_TOO else 0
        return [(self._pointer + step * index) & 0x7F for index in range(count)]

    def _sample(self) -> None:
        rate = self._registers[_CTRL_1] >> 4
        if not 0 < rate < len(_RATES_HZ):
            return
        period_us = 1_000_000 // _RATES_HZ[rate]
        left_us = max(0, self._still_from_us - self._clock.us // period_us * period_us)
        swing = _SWING_G * math.sin(math.tau * left_us / _SWING_PERIOD_US)
        g_a_count = _G_A_COUNT[self._registers[_CTRL_4] >> 4 & 3]
        counts = [max(-2048, min(2047, round(force / g_a_count))) for force in (swing, 0, -1)]
        struct.pack_into("<3h", self._registers, _OUT_X, *(count << 4 for count in counts))
        self._registers[_STATUS] = 0x0F  # a new reading on each axis
