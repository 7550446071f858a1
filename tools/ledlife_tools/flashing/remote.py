"""Flashes a board through its REPL. No file's name or content is ever run as code there."""

from collections.abc import Callable
from contextlib import suppress
from stat import S_ISDIR

from ledlife_sim.board.boards import Board
from ledlife_tools.build.bytecode import takes_bytecode
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import identity
from ledlife_tools.flashing.install import Progress, install
from ledlife_tools.flashing.repl import BoardError, Line, RawRepl
from ledlife_tools.flashing.request import Request
from ledlife_tools.flashing.store import Space

_READ_BYTES, _WRITE_BYTES = 1024, 2048

# No file stays open between jobs. A timer would flush it, and the board is deaf while it does.
_FILE_FUNCTIONS = b"""\
import os
if 'boot_out.txt' in os.listdir('/'):os.chdir('/')
def _ls(d):return [(n,os.stat(d+n)[0],os.stat(d+n)[6]) for n in os.listdir(d[:-1])]
def _get(p,at,n):
 with open(p,'rb') as f:f.seek(at);return f.read(n)
def _put(p,mode):
 with open(p,mode) as f:f.write(_d)"""


def flash_line(line: Line, named: Board | None, request: Request, progress: Progress) -> bool:
    """Do `install`, and restart the board. If anything goes wrong, it runs its own program."""
    repl = RawRepl(line)
    try:
        repl.wake()
        return _flash(repl, str(line.port), named, request, progress)
    except BaseException as error:
        repl.leave()
        if isinstance(error, OSError):
            advice = "plug the board in again, and flash again"
            raise UserError(f"{line.port} failed ({error}): {advice}") from None
        raise


def _flash(
    repl: RawRepl, port: str, named: Board | None, request: Request, progress: Progress
) -> bool:
    try:
        board_id = str(repl.evaluate("__import__('board').board_id"))
    except BoardError:
        raise identity.micropython_error(port, named.board_id if named else MICROBIT) from None
    identity.check_named(board_id, named, port)
    print(f"Flashing {identity.title(board_id)} on {port}; this can take a minute.", flush=True)
    files = RemoteFiles(repl, port)
    version = None
    with suppress(BoardError):
        version = identity.version_in(files.read(identity.BOOT_OUT))
    identity.mention_old_version(board_id, version)
    compiled = takes_bytecode(repl.evaluate("getattr(__import__('sys').implementation,'_mpy',0)"))
    why_source = identity.why_source(version) if board_id == MICROBIT and not compiled else ""
    has_new_display = install(files, board_id, request, progress, compiled, why_source)
    repl.reset()
    return has_new_display


class RemoteFiles:
    read_only_advice = "a board with a CIRCUITPY drive takes files only there, so leave out --port"

    def __init__(self, repl: RawRepl, port: str) -> None:
        self.name = f"the board on {port}"
        self._repl = repl
        repl.evaluate("exec(_d,globals())", _FILE_FUNCTIONS)

    def entries(self, folder: str) -> dict[str, int | None]:
        listing = self._repl.evaluate(f"_ls({(folder or '.') + '/'!a})")
        return {name: None if S_ISDIR(mode) else size for name, mode, size in listing}

    def is_link(self, path: str) -> bool:
        return False

    def space(self) -> Space:
        _, cluster, _, free, *_ = self._repl.evaluate("os.statvfs(os.getcwd())")
        return Space(free * cluster, cluster)

    def read(self, path: str) -> bytes:
        content = b""
        while True:
            piece: bytes = self._repl.evaluate(f"_get({path!a},{len(content)},{_READ_BYTES})")
            content += piece
            if len(piece) < _READ_BYTES:
                return content

    def write(self, path: str, content: bytes, advance: Callable[[int], object]) -> None:
        for start in range(0, len(content) or 1, _WRITE_BYTES):
            piece = content[start : start + _WRITE_BYTES]
            self._repl.evaluate(f"_put({path!a},{'ab' if start else 'wb'!a})", piece)
            advance(len(piece))

    def rename(self, old: str, new: str) -> None:
        self._repl.evaluate(f"os.rename({old!a},{new!a})")

    def remove(self, path: str) -> None:
        self._repl.evaluate(f"os.remove({path!a})")

    def make_folder(self, path: str) -> None:
        self._repl.evaluate(f"os.mkdir({path!a})")

    def remove_folder(self, path: str) -> None:
        self._repl.evaluate(f"os.rmdir({path!a})")
