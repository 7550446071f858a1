"""A pytest fixture. To use it, import `boot` in a conftest.py."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from ledlife_sim.machine import Machine


@pytest.fixture
def boot() -> Iterator[Callable[..., Machine]]:
    """Makes machines, from the arguments of `Machine`, and switches them off after the test."""
    with ExitStack() as machines:

        def make(*arguments: Any, **options: Any) -> Machine:
            return machines.enter_context(Machine(*arguments, **options))

        yield make
