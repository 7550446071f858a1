"""The modules that the firmware imports. Each boot gets its own."""

from types import ModuleType


def module(name: str, /, **contents: object) -> ModuleType:
    made = ModuleType(name)
    vars(made).update(contents)
    return made
