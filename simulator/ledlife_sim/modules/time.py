"""`time` and `rtc`. The date starts at 2000-01-01, as on a board with no battery."""

import calendar
import time
from collections import namedtuple
from collections.abc import Callable
from types import ModuleType
from typing import Any, Self

from ledlife_sim.board.clock import Clock
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import integer, number

YEAR_2000 = 946_684_800  # in seconds from 1970

_CLOCK_READ_US = 2  # so that a loop on the clock lets time pass
_FIELDS = "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst"


def read_clock(clock: Clock) -> int:
    clock.poll(_CLOCK_READ_US)
    return clock.us


class struct_time(namedtuple("struct_time", _FIELDS)):  # type: ignore[misc]  # noqa: N801
    __slots__ = ()

    def __new__(cls, value: Any, /) -> Self:
        if not isinstance(value, tuple | list):
            raise TypeError(f"object '{type(value).__name__}' isn't a tuple or list")
        if len(value) != len(cls._fields):
            raise ValueError("value length must be 9")
        return tuple.__new__(cls, value)


def _date_at(seconds: int) -> struct_time:
    return struct_time((*time.gmtime(seconds)[:8], -1))


def _seconds_at(date: Any) -> int:
    """A field that is out of its range carries over, so that the 32nd of January is in February."""
    if not isinstance(date, tuple):
        raise TypeError(f"value must be of type struct_time, not {type(date).__name__}")
    if len(date) != 9:
        raise TypeError(f"function takes 9 positional arguments but {len(date)} were given")
    year, month, *others = map(integer, date[:6])
    years, month = divmod(month - 1, 12)
    return calendar.timegm((year + years, month + 1, *others))


class RealTimeClock:
    """`rtc.RTC()`. It runs on from one program to the next."""

    __slots__ = ("_at_power_up_us", "_clock", "calibration")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._at_power_up_us = YEAR_2000 * 1_000_000
        self.calibration = 0

    @property
    def datetime(self) -> struct_time:
        return _date_at((self._at_power_up_us + read_clock(self._clock)) // 1_000_000)

    @datetime.setter
    def datetime(self, date: struct_time) -> None:
        self._at_power_up_us = _seconds_at(date) * 1_000_000 - self._clock.us


def _sleeper(clock: Clock, before_sleep: Callable[[], None]) -> Callable[[float], None]:
    def sleep(seconds: float, /) -> None:
        ms = int(1000 * number(seconds) + 0.5)
        if ms < 0:
            raise ValueError("seconds must be >= 0")
        before_sleep()
        clock.sleep(ms * 1000 or _CLOCK_READ_US)

    return sleep


def time_modules(
    clock: Clock, own_rtc: RealTimeClock, before_sleep: Callable[[], None], started_us: int
) -> list[ModuleType]:
    source: Any = own_rtc

    def set_time_source(rtc: object) -> None:
        nonlocal source
        source = rtc

    def now() -> int:
        return _seconds_at(source.datetime)

    def monotonic() -> float:
        """A board's float has 22 bits, so its steps grow coarser from the second hour on."""
        ms = (read_clock(clock) - started_us) // 1000
        lost_bits = max(0, ms.bit_length() - 22)
        return (ms >> lost_bits << lost_bits) / 1000

    def localtime(seconds: float | None = None, /) -> struct_time:
        if seconds is not None and not YEAR_2000 <= number(seconds) < 1 << 31:
            raise OverflowError("timestamp out of range for platform time_t")
        return _date_at(now() if seconds is None else int(seconds))

    def mktime(date: tuple[int, ...], /) -> int:
        seconds = _seconds_at(date)
        if date[0] < 2000:
            raise OverflowError("tm_year out of range")
        return seconds

    return [
        module("rtc", RTC=lambda: own_rtc, set_time_source=set_time_source),
        module(
            "time",
            sleep=_sleeper(clock, before_sleep),
            monotonic=monotonic,
            monotonic_ns=lambda: (read_clock(clock) - started_us) * 1000,
            time=now,
            localtime=localtime,
            mktime=mktime,
            struct_time=struct_time,
        ),
    ]


def computers_time_module(clock: Clock, before_sleep: Callable[[], None]) -> ModuleType:
    """Python's own `time`, on the virtual clock and in UTC, for a Raspberry Pi computer."""

    def now() -> float:
        return YEAR_2000 + read_clock(clock) / 1e6

    def gmtime(seconds: float | None = None) -> time.struct_time:
        return time.gmtime(now() if seconds is None else seconds)

    clocks: dict[str, object] = {}
    for name in ("monotonic", "perf_counter"):
        clocks[name] = lambda: read_clock(clock) / 1e6
        clocks[name + "_ns"] = lambda: read_clock(clock) * 1000
    clocks.update(
        sleep=_sleeper(clock, before_sleep),
        time=now,
        time_ns=lambda: (YEAR_2000 * 1_000_000 + read_clock(clock)) * 1000,
        gmtime=gmtime,
        localtime=gmtime,
        mktime=lambda date: float(calendar.timegm(date)),
        asctime=lambda date=None: time.asctime(date or gmtime()),
        ctime=lambda seconds=None: time.asctime(gmtime(seconds)),
        strftime=lambda layout, date=None: time.strftime(layout, date or gmtime()),
    )
    return module("time", **vars(time) | clocks)
