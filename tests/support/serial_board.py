"""A micro:bit on a pty: a real MicroPython REPL on a FAT image, behind a 64-byte buffer.

Like the real one, it flushes unsaved writes on a timer, and is deaf while it erases the page.
"""

import os
import re
import select
import subprocess
import threading
import time

import pytest

BUFFER_BYTES = 64
_UART_BYTES = 4  # all that is kept while the processor is halted
_BURSTS_A_SECOND = 20

# The image becomes the root, so that the REPL can reach none of the computer's files.
_POWER_UP = """
import sys, vfs
class Flash:
    file = open({image!r}, "r+b")
    note = open({note!r}, "wb")
    def set_unsaved(self, is_unsaved):
        self.note.seek(0)
        self.note.write(bytes([is_unsaved]))
    def readblocks(self, number, buffer):
        self.file.seek(512 * number)
        self.file.readinto(buffer)
    def writeblocks(self, number, buffer):
        self.file.seek(512 * number)
        self.file.write(buffer)
        self.set_unsaved(True)
    def ioctl(self, request, argument):
        if request == 3:  # sync
            self.set_unsaved(False)
        return {{4: 120, 5: 512}}.get(request, 0)
vfs.umount("/")
vfs.mount(vfs.VfsFat(Flash()), "/", readonly={read_only})
class board:
    board_id = {board_id!r}
class microcontroller:
    reset = lambda: print("hard reset")
if {mpy} is not None:
    class other_sys:
        class implementation:
            _mpy = {mpy}
    sys.modules.update(sys=other_sys)
if board.board_id:
    sys.modules.update(board=board, microcontroller=microcontroller)
"""


class SerialBoard:
    """`program` is what runs at first: "game" stops at Ctrl-C; "chatty" and "silent" never do.

    `mpy` is the format of bytecode that it claims, in place of MicroPython's own.
    """

    def __init__(
        self, micropython, image, program="game", board_id="microbit_v2", read_only=False, mpy=None
    ):
        tty = pytest.importorskip("tty", reason="needs a pty")
        self.received = self.printed = b""
        self.dropped = 0
        self.deaf_after = float("inf")  # bytes received
        self.garble = self.garble_answer = lambda data: data
        self._program = program
        self._cable, port = os.openpty()
        self._uart, console = os.openpty()
        self._ends = [self._cable, port, self._uart, console]
        tty.setraw(port)
        tty.setraw(console)
        self.port = os.ttyname(port)
        self._note, self._bursts = image.with_suffix(".unsaved"), 0
        code = _POWER_UP.format(
            image=str(image), note=str(self._note), board_id=board_id, read_only=read_only, mpy=mpy
        )
        self._process = subprocess.Popen(
            [micropython, "-i", "-c", code], stdin=console, stdout=console, stderr=console
        )
        greeting = b""
        while not greeting.endswith(b">>> "):
            assert select.select([self._uart], [], [], 20)[0], greeting
            greeting += os.read(self._uart, 4096)
        self._is_on = True
        self._thread = threading.Thread(target=self._relay)
        self._thread.start()

    def switch_off(self):
        if self._is_on:
            self._is_on = False
            self._thread.join()
            self._process.kill()
            self._process.wait()
            for end in self._ends:
                os.close(end)

    def wait_for(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.005)

    def _relay(self):
        while self._is_on:
            ready = select.select([self._cable, self._uart], [], [], 0.02)[0]
            if self._cable in ready:
                time.sleep(0.0001)  # a busy board lets bytes pile up
                burst = os.read(self._cable, 4096)
                self._bursts += 1
                is_erasing = (
                    not self._bursts % _BURSTS_A_SECOND and self._note.read_bytes() == b"\1"
                )
                room = _UART_BYTES if is_erasing else BUFFER_BYTES
                self.dropped += len(burst[room:])
                self._receive(burst[:room])
            if self._uart in ready:
                # The micro:bit's build has no names for error numbers.
                text = re.sub(rb"\[Errno (\d+)\] \w+", rb"\1", os.read(self._uart, 4096))
                self.printed += text
                os.write(self._cable, self.garble_answer(text))
            if self._program == "chatty":
                os.write(self._cable, b"21.5 C\r\n")

    def _receive(self, data):
        self.received += data
        if self._program == "game" and b"\x03" in data:
            os.write(self._cable, b"Code done running.\r\nPress any key to enter the REPL.\r\n")
            self._program, data = "any key", data.partition(b"\x03")[2]
        if self._program == "any key" and data:
            self._program, data = None, data[1:]
        if not self._program and len(self.received) <= self.deaf_after:
            os.write(self._uart, self.garble(data))
