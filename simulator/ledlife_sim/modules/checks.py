"""How CircuitPython's built-in classes behave, and how they check their arguments, in its words."""

from enum import Enum
from typing import Any, NoReturn, Self, TypeVar

from ledlife_sim.board.pins import Pin
from ledlife_sim.board.real_modules import NotSimulatedError

DEINITIALISED = "Object has been deinitialized and can no longer be used. Create a new object."

Class = TypeVar("Class", bound=type)


def integer(value: Any) -> int:
    if type(value) is int:
        return value
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return int(value)


def number(value: Any) -> float:
    if not isinstance(value, (int, float)):  # a tuple is quicker than a union
        raise TypeError(f"can't convert {type(value).__name__} to float")
    return value


def in_range(name: str, value: Any, least: int, most: int) -> int:
    if not least <= integer(value) <= most:
        raise ValueError(f"{name} must be {least}-{most}")
    return int(value)


def at_least(name: str, value: Any, least: int) -> int:
    if integer(value) < least:
        raise ValueError(f"{name} must be >= {least}")
    return int(value)


def free_pin(name: str, value: object) -> Pin:
    if not isinstance(value, Pin):
        raise TypeError(f"{name} must be of type Pin, not {type(value).__name__}")
    if value.is_claimed:
        raise ValueError(f"{value.label} in use")
    return value


def as_bytes(buffer: Any) -> bytes:
    """On a board, text is a buffer too."""
    try:
        return buffer.encode() if isinstance(buffer, str) else memoryview(buffer).tobytes()
    except TypeError:
        raise TypeError("object with buffer protocol required") from None


class Constant(Enum):
    """It prints as on a board, such as `supervisor.RunReason.STARTUP`."""

    def __repr__(self) -> str:
        return f"{self.__module__.rpartition('.')[2]}.{type(self).__name__}.{self.name}"

    __str__ = __repr__


class Peripheral:
    """Something that holds pins until `deinit`. With slots, it refuses a misspelt attribute."""

    __slots__ = ("_pins",)

    _pins: tuple[Pin, ...]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        pins, self._pins = self._pins, ()
        for pin in pins:
            pin.release()

    def _check_in_use(self) -> None:
        if not self._pins:
            raise ValueError(DEINITIALISED)


def bound(template: Class, **shared: object) -> Class:
    """Return a class for one run of a program, whose objects find these values as attributes."""
    names = {"_" + name: value for name, value in shared.items()} | {"__slots__": ()}
    made: Any = type(template.__name__, (template,), names)
    return made  # type: ignore[no-any-return]


class _NotSimulated:
    def __init__(self, name: str) -> None:
        vars(self)["_name"] = name

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise NotSimulatedError(
            f"the board has '{vars(self)['_name']}', but the simulator does not"
        )

    __call__ = __setattr__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # Python's own tools look for these
            raise AttributeError(name)
        self._refuse()

    def __instancecheck__(self, value: object) -> bool:
        return False


def not_simulated(module_name: str, *names: str) -> dict[str, object]:
    """Return names that a board has. A library may import them, and any use of one says so."""
    return {name: _NotSimulated(f"{module_name}.{name}") for name in names}
