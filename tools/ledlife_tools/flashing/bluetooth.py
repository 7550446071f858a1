"""Turns off a micro:bit's Bluetooth workflow, which offers its files to any phone in range.

boot.py does that too, but CircuitPython 10.3 and later read this setting before it runs.
"""

import re
from codecs import BOM_UTF8

_STATEMENT = b"CIRCUITPY_BLE_WORKFLOW = false"
_USERS_OWN = re.compile(rb"""(?:^|[\r\n])[ \t]*["']?CIRCUITPY_BLE_WORKFLOW["']?[ \t]*=""")


def without_bluetooth(toml: bytes) -> bytes:
    """Return a settings.toml with the line in it, unless it has a value already or is no text."""
    body = toml.removeprefix(BOM_UTF8)
    if _USERS_OWN.search(body) or b"\0" in body or body.startswith(b"{"):
        return toml
    newline = b"\r\n" if b"\r\n" in body else b"\n"
    # CircuitPython takes a byte-order mark for part of the first key, and stops at a [table].
    start = b"" if body == toml else BOM_UTF8 + newline
    return start + _STATEMENT + newline + body
