"""A board's file system, reached through its REPL. Names and contents go only as literals."""

from collections.abc import Callable
from stat import S_ISDIR

from ledlife_tools.flashing.repl import RawRepl, pieces
from ledlife_tools.flashing.store import Space

_READ_BYTES = 256

# A flash that was cut short may have left its file open, and the user may have changed folder.
_PREPARE = """\
import os
try:_f.close()
except NameError:pass
if 'boot_out.txt' in os.listdir('/'):os.chdir('/')
def _ls(d):return [(n,os.stat(d+n)[0],os.stat(d+n)[6]) for n in os.listdir(d[:-1])]"""


class RemoteFiles:
    read_only_cure = "a board with a CIRCUITPY drive takes files only there, so leave out --port"

    def __init__(self, repl: RawRepl, port: str) -> None:
        self.name = f"the board on {port}"
        self._repl = repl
        repl.run(_PREPARE)

    def entries(self, folder: str) -> dict[str, int | None]:
        listing = self._repl.evaluate(f"_ls({(folder or '.') + '/'!a})")
        return {name: None if S_ISDIR(mode) else size for name, mode, size in listing}

    def space(self) -> Space:
        _, cluster, _, free, *_ = self._repl.evaluate("os.statvfs(os.getcwd())")
        return Space(free * cluster, cluster)

    def read(self, path: str) -> bytes:
        self._repl.run(f"_f=open({path!a},'rb')")
        content = b""
        while piece := self._repl.evaluate(f"_f.read({_READ_BYTES})"):
            content += piece
        self._repl.run("_f.close()")
        return content

    def write(self, path: str, content: bytes, advance: Callable[[int], object]) -> None:
        self._repl.run(f"_f=open({path!a},'wb');w=_f.write")
        try:
            for code, size in pieces("w({})", content):
                self._repl.run(code)
                advance(size)
        except OSError:
            self._repl.run("_f.close()")
            raise
        self._repl.run("_f.close()")

    def rename(self, old: str, new: str) -> None:
        self._repl.run(f"os.rename({old!a},{new!a})")

    def remove(self, path: str) -> None:
        self._repl.run(f"os.remove({path!a})")

    def make_folder(self, path: str) -> None:
        self._repl.run(f"os.mkdir({path!a})")

    def remove_folder(self, path: str) -> None:
        self._repl.run(f"os.rmdir({path!a})")
