"""Puts questions in the terminal, until it gets an answer that it can use."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from blessed import Terminal

from ledlife_tools.errors import UserError
from ledlife_tools.setting_up.views import View, drawn

_Value = TypeVar("_Value")


class QuitError(Exception):
    """The user has chosen to stop."""


def ask(question: str, understand: Callable[[str], _Value], views: Sequence[View] = ()) -> _Value:
    """`understand` raises ValueError, with what to type, for an answer that will not do."""
    if views:
        print(*drawn(views, Terminal()), sep="\n")
    print("\n" + question)
    while True:
        try:
            answer = input("> ").strip().lower()
        except EOFError:
            raise UserError("the input ended before the last answer") from None
        if answer in ("q", "quit"):
            raise QuitError
        try:
            return understand(answer)
        except ValueError as error:
            print(f"{error}; or q to quit.")


def choose(question: str, views: Sequence[View], others: Mapping[str, str]) -> int | str:
    """Return the index of a view, or the letter of one of the other answers."""
    numbers = [str(number) for number in range(1, len(views) + 1)]
    hints = [f"Type 1 to {len(views)}", *(f"{key} if {text}" for key, text in others.items())]

    def understand(answer: str) -> int | str:
        if answer not in (*numbers, *others):
            raise ValueError(", or ".join(hints))
        return numbers.index(answer) if answer in numbers else answer

    return ask(f"{question}\n{', or '.join(hints)}.", understand, views)


def agree(question: str, views: Sequence[View] = ()) -> bool:
    def understand(answer: str) -> bool:
        if answer not in ("y", "yes", "n", "no"):
            raise ValueError("Type y or n")
        return answer.startswith("y")

    return ask(f"{question} Type y or n.", understand, views)
