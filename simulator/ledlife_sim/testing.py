"""A pytest plugin, which gives every test the fixture `boot`."""

import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

import pytest

from ledlife_sim.loading import is_path
from ledlife_sim.machine import Machine


def _import_pythons_own_code_module() -> None:
    """Otherwise pdb, which pytest imports, would find a project's code.py and run it."""
    spec = PathFinder.find_spec("code", [sysconfig.get_path("stdlib")])
    if "code" not in sys.modules and spec and spec.loader:
        sys.modules["code"] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules["code"])


_import_pythons_own_code_module()


@pytest.fixture
def boot(request: pytest.FixtureRequest) -> Iterator[Callable[..., Machine]]:
    """Makes machines, from the arguments of `Machine`, and switches them off after the test.

    A program that is not in the current folder is looked for beside the test, and then above it.
    """
    with ExitStack() as machines:

        def make(*arguments: Any, **options: Any) -> Machine:
            __tracebackhide__ = True
            if (code := options.get("code")) is not None and is_path(code):
                places = (folder / code for folder in (Path(), *request.path.parents))
                options["code"] = next(filter(Path.is_file, places), code)
            return machines.enter_context(Machine(*arguments, **options))

        yield make
