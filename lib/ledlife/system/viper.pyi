# The names that the viper compiler knows by itself, described for the type checker.
# ruff: noqa: N801
from typing import Any

micropython: Any
uint = int

class ptr8:
    def __init__(self, address: int) -> None: ...
    def __int__(self) -> int: ...
    def __getitem__(self, index: int) -> int: ...
    def __setitem__(self, index: int, value: int) -> None: ...

ptr16 = ptr8
ptr32 = ptr8
