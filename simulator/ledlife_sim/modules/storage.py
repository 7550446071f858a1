"""A board's drive as a program finds it: `open`, `os` and `storage`."""

import posixpath
import stat
from collections import namedtuple
from contextlib import suppress
from random import Random
from types import ModuleType

from ledlife_sim.board.boards import Board
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.drive import Drive, board_error
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import not_simulated
from ledlife_sim.modules.environment import find_setting
from ledlife_sim.modules.file import FileIO, TextIOWrapper
from ledlife_sim.modules.ports import VERSION, build_of
from ledlife_sim.modules.time import YEAR_2000

_NO_FILE, _NO_ACCESS, _EXISTS, _NOT_A_FOLDER, _IS_A_FOLDER = 2, 13, 17, 20, 21
_INVALID, _FULL, _READ_ONLY = 22, 28, 30
_BLOCK = 512
_WRITE_US = 100  # flash is far slower; this only lets time pass in a loop that writes
_NOT_IN_NAMES = set('"*:<>?|')

_Uname = namedtuple("_Uname", "sysname nodename release version machine")


class Volume:
    """`storage.getmount("/")`. Without USB, a drive is the program's from the start."""

    def __init__(self, board: Board, drive: Drive, clock: Clock, noise: Random) -> None:
        self.label = "CIRCUITPY"
        self._noise = noise
        self._board, self._drive, self._clock = board, drive, clock
        self._build = build_of(board)
        self._is_writable = not board.has_usb
        self._folder = "/"
        self._blocks: dict[str, int] = {}  # taken by each file that a program has written
        self._open_files: set[FileIO] = set()

    @property
    def readonly(self) -> bool:
        return not self._is_writable

    def end_run(self) -> None:
        while self._open_files:
            self._open_files.pop().close()
        self._folder = "/"

    def restart(self) -> None:
        self._is_writable = not self._board.has_usb

    def modules(self) -> list[ModuleType]:
        release, chip = ".".join(map(str, VERSION)), self._build.port.chip
        return [
            module(
                "os",
                sep="/",
                chdir=self._change_folder,
                getcwd=lambda: self._folder,
                getenv=self._getenv,
                listdir=lambda path="": self._drive.list(self._whole(path)),
                mkdir=self._make_folder,
                remove=self._remove_file,
                unlink=self._remove_file,
                rename=self._rename,
                rmdir=self._remove_folder,
                stat=self._stat,
                statvfs=self._statvfs,
                sync=lambda: None,
                uname=lambda: _Uname(chip, chip, release, release, self._build.machine),
                urandom=self._noise.randbytes,
                **not_simulated("os", "utime"),
            ),
            module(
                "storage",
                remount=self._remount,
                getmount=self._get_mount,
                disable_usb_drive=lambda: None,  # no computer holds it
                enable_usb_drive=lambda: None,
                **not_simulated("storage", "VfsFat", "erase_filesystem", "mount", "umount"),
            ),
        ]

    def open(
        self, file: str, mode: str = "r", buffering: int = -1, encoding: str | None = None
    ) -> FileIO:
        if set(mode) - set("rwxa+bt") or sum(map(mode.count, "rwxa")) != 1:
            raise ValueError("Invalid mode")
        is_writing = bool(set(mode) & set("wxa+"))
        path = self._to_change(file) if is_writing else self._whole(file)
        exists = self._drive.find(path) is not None
        if self._drive.is_folder(path) or ("r" in mode and not exists):
            raise board_error(_NO_FILE, file)
        if "x" in mode and exists:
            raise board_error(_EXISTS, file)
        if "w" in mode or not exists:
            self._check_new_name(path)
            self._take_room(path, 0)
            self._drive.write(path, b"")

        def save(content: bytes) -> None:
            self._drive.write(path, content)

        opened = (FileIO if "b" in mode else TextIOWrapper)(
            self._drive.read(path), mode, lambda size: self._take_room(path, size), save
        )
        if is_writing:
            self._open_files = {each for each in self._open_files if not each._data.closed}
            self._open_files.add(opened)
        return opened

    def _remount(
        self,
        mount_path: str,
        readonly: bool = False,
        *,
        disable_concurrent_write_protection: bool = False,
    ) -> None:
        self._get_mount(mount_path)
        self._is_writable = not readonly or bool(disable_concurrent_write_protection)

    def _get_mount(self, mount_path: str) -> "Volume":
        if self._whole(mount_path) != "/":
            raise board_error(_INVALID)
        return self

    def _getenv(self, key: str, default: object = None) -> object:
        if not self._board.has_usb:
            raise NotImplementedError("this board's build cannot read settings.toml")
        with suppress(ValueError):
            if setting := find_setting(self._drive, key):
                return setting.text
        return default

    def _whole(self, path: str) -> str:
        """Every use of a path comes by here, so a loop that waits for a file lets time pass."""
        self._clock.poll(0)
        if not isinstance(path, str):
            raise TypeError(f"can't convert '{type(path).__name__}' object to str implicitly")
        return posixpath.normpath("/" + posixpath.join(self._folder, path).lstrip("/"))

    def _to_change(self, path: str) -> str:
        if not self._is_writable:
            raise board_error(_READ_ONLY)
        return self._whole(path)

    def _check_new_name(self, path: str) -> None:
        if _NOT_IN_NAMES & set(path):
            raise board_error(_INVALID, path)
        if not self._drive.is_folder(posixpath.dirname(path)):
            raise board_error(_NO_FILE, path)

    def _take_room(self, path: str, size: int) -> None:
        self._clock.poll(_WRITE_US)
        blocks = len(range(0, size, _BLOCK))
        if blocks - self._blocks.get(path.lower(), 0) > self._free_blocks():
            raise board_error(_FULL)
        self._blocks[path.lower()] = blocks

    def _free_blocks(self) -> int:
        """The files that were booted count for nothing, as a board gets them minified."""
        return self._build.port.drive_blocks - sum(self._blocks.values())

    def _change_folder(self, path: str) -> None:
        if not self._drive.is_folder(self._whole(path)):
            raise board_error(_NO_FILE, path)
        self._folder = self._whole(path)

    def _make_folder(self, path: str) -> None:
        path = self._to_change(path)
        if self._drive.find(path) is not None:
            raise board_error(_EXISTS)
        self._check_new_name(path)
        self._drive.make_folder(path)

    def _remove_file(self, path: str) -> None:
        path = self._to_change(path)
        if self._drive.is_folder(path):
            raise board_error(_IS_A_FOLDER)
        self._drive.remove(path)
        self._blocks.pop(path.lower(), None)

    def _remove_folder(self, path: str) -> None:
        path = self._to_change(path)
        if self._drive.find(path) and not self._drive.is_folder(path):
            raise board_error(_NOT_A_FOLDER)
        if self._drive.list(path):
            raise board_error(_NO_ACCESS)
        self._drive.remove(path)

    def _rename(self, old_path: str, new_path: str) -> None:
        old, new = self._to_change(old_path), self._whole(new_path)
        if self._drive.find(old) is None:
            raise board_error(_NO_FILE)
        self._check_new_name(new)
        if new.lower().startswith(old.lower().rstrip("/") + "/"):
            raise board_error(_INVALID)
        if self._drive.find(new) not in (None, self._drive.find(old)):
            self._remove_file(new)
        self._drive.move(old, new)
        self._blocks[new.lower()] = self._blocks.pop(old.lower(), 0)

    def _stat(self, path: str) -> tuple[int, ...]:
        path = self._whole(path)
        is_folder = self._drive.is_folder(path)
        kind, size = (stat.S_IFDIR, 0) if is_folder else (stat.S_IFREG, self._drive.size(path))
        return kind, 0, 0, 0, 0, 0, size, *[0 if path == "/" else YEAR_2000] * 3

    def _statvfs(self, path: str) -> tuple[int, ...]:
        free = self._free_blocks()
        return _BLOCK, _BLOCK, self._build.port.drive_blocks, free, free, 0, 0, 0, 0, 255
