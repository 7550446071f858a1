"""Compiles modules to CircuitPython's .mpy files, which a board loads without compiling them.

PyPI has only MicroPython's compiler. Its files are CircuitPython's own, but for their first byte.
"""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

MAGIC = b"C\x06"  # CircuitPython, and format 6
_COMPILER_FORMAT = b"mpy v6.3"


def takes_bytecode(mpy: int) -> bool:
    """Does a CircuitPython with this `sys.implementation._mpy` load our bytecode?

    Its low byte is the format. The rest matters only to machine code (py/persistentcode.c).
    """
    return mpy & 0xFF == MAGIC[1]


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
