"""Fills a machine's drive: the firmware or a folder, then the user's program, then the settings."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from textwrap import dedent

from ledlife_sim.board import settings_file
from ledlife_sim.board.boards import Board
from ledlife_sim.board.drive import Drive
from ledlife_sim.board.firmware import firmware_source
from ledlife_sim.board.writable_drive import WritableDrive
from ledlife_sim.sources import files_beside, read_source

_LOOKS_LIKE_A_PATH = re.compile(r"[^\n]*\.py")
_WITH_CODE_PY = "boot.py", "settings.toml"


def fill_drive(
    board: Board,
    folder: str | PathLike[str] | None,
    code: str | PathLike[str] | None,
    files: Mapping[str, str | bytes],
    settings: Mapping[str, object],
) -> tuple[Drive, dict[str, str]]:
    """Return the drive, and where on the computer the program's files came from."""
    bundled = {} if folder else firmware_source()
    drive = Drive(bundled, Path(folder) if folder else None, ignores_case=not board.is_linux)
    program, origins = _program(code, board)
    if folder:
        program.pop("settings.toml", None)  # the folder has its own
    for path, content in {**program, **files}.items():
        drive.write(path, content.encode() if isinstance(content, str) else content)
    if settings:
        has_settings = drive.find("settings.toml") and not drive.is_folder("settings.toml")
        stored = drive.read("settings.toml") if has_settings else b""
        drive.write("settings.toml", settings_file.with_values(stored, settings))
    return WritableDrive(drive) if board.is_linux else drive, origins


def is_path(code: str | PathLike[str]) -> bool:
    """Text names a file if it is one line that ends in .py."""
    return not isinstance(code, str) or bool(_LOOKS_LIKE_A_PATH.fullmatch(code))


def _program(
    code: str | PathLike[str] | None, board: Board
) -> tuple[dict[str, bytes], dict[str, str]]:
    if code is None:
        return {}, {}
    if not is_path(code):
        return {"code.py": dedent(str(code)).encode()}, {}
    path = Path(code)
    if not path.is_file():
        raise FileNotFoundError(f"there is no program at {str(path.absolute())!r}")
    files = files_beside(path, board)
    if path.name == "code.py":  # then its folder is laid out as a board's drive
        for other in filter(Path.is_file, map(path.with_name, _WITH_CODE_PY)):
            files[other.name] = read_source(other)
        if "boot.py" in files:
            files |= files_beside(path.with_name("boot.py"), board)
    origins = {name: str(path.parent / name) for name in files}
    return files | {"code.py": read_source(path)}, origins | {"code.py": str(path)}
