"""Compiles modules to CircuitPython's .mpy files, which a board loads without compiling them.

PyPI has only MicroPython's compiler. Its files are CircuitPython's own, but for their first byte.
"""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

MAGIC = b"C\x06"  # CircuitPython, and format 6

_FIRST_VERSION, _LAST_VERSION = (9, 2), (10, 3)  # whose opcodes were compared with the compiler's
_COMPILER_FORMAT = b"mpy v6.3"


def takes_bytecode(version: tuple[int, int] | None) -> bool:
    return version is not None and _FIRST_VERSION <= version <= _LAST_VERSION


@cache
def has_compiler() -> bool:
    try:
        return _COMPILER_FORMAT in _run("--version")
    except (ImportError, OSError, SyntaxError):
        return False


@cache
def compile_module(path: str, source: bytes, *flags: str) -> bytes:
    """Return the .mpy file of some source. Tracebacks, and a SyntaxError, call it `path`."""
    with tempfile.TemporaryDirectory() as name:
        given, made = Path(name, "module.py"), Path(name, "module.mpy")
        given.write_bytes(source)
        _run(*flags, "-s", path, "-o", str(made), str(given))
        return MAGIC[:1] + made.read_bytes()[1:]


def _run(*arguments: str) -> bytes:
    import mpy_cross  # PyPI does not have it for every computer

    with mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        printed: bytes = process.stdout.read()
    if process.returncode:
        raise SyntaxError(printed.decode(errors="replace"))
    return printed
