"""`pytest --linked`: each micro:bit runs the text that is compiled for the real one.

That is the firmware joined and minified, with only the files that the manifest ships.
"""

from contextlib import suppress

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.settings_file import read_values, with_values
from ledlife_tools.build import bundle
from ledlife_tools.build.manifest import MICROBIT, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.formats.files import load_content
from ledlife_tools.formats.plain import plain_rle
from rigs import SLOWNESS, slow_firmware, slowed


class _Uncompiled:
    """Prepared files for `bundle`, in which each .mpy holds the source that it is made from."""

    def get(self, name):
        form, path = name.split("/", 1)
        return bundle._make(form, path.replace(".mpy", ".py"))


def is_microbit(board):
    board = BOARDS.get(board) if isinstance(board, str) else board
    return getattr(board, "board_id", None) == MICROBIT


def linked_files(values, program=None):
    """Return a micro:bit's code for these settings, and for a user's program if there is one."""
    imports = None if program is None else imports_of(program)
    files = bundle.bundle(MICROBIT, values, imports=imports, compiled=True, prepared=_Uncompiled())
    return {path.replace(".mpy", ".py"): text for path, text in files.items()}


def as_flashed(settings, files):
    """Return all of a micro:bit's files, given the `settings` and `files` that a test asks for."""
    if SLOWNESS in files:
        statement_us = int(files[SLOWNESS])
        others = dict(files.items() - slow_firmware(statement_us).items())
        flashed = as_flashed(settings, others)
        return flashed | slowed(flashed, statement_us)
    if edits := [path for path in files if path.startswith("lib/ledlife/")]:
        raise ValueError(f"the linked build has no {edits[0]} to change: mark the test not_linked")
    files = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    for path in files:
        if path.startswith("patterns/"):
            with suppress(UserError):  # what `flash` refuses is left for the board to refuse too
                files[path] = plain_rle(load_content(path, files[path]))
    values = read_values(with_values(files.get("settings.toml", b""), settings))
    return linked_files(values, files.get("code.py")) | files
