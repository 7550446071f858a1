"""A simulated board's console, as the serial line or the pty that a real board would be on."""

import os
import select
import threading
import time

import pytest


class MachineLine:
    """Virtual time passes whenever the line is read. `machine` may be replaced, as by a reload."""

    port = "the simulated port"
    in_waiting = 0

    def __init__(self, machine):
        self.machine = machine
        self.received = b""

    def write(self, data):
        self.received += data
        self.machine.type(data)

    def read(self, size):
        self.machine.wait(20)
        return "".join(line.text + "\r\n" for line in self.machine.read_serial()).encode()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pass


class PtyBoard:
    """Answers each line that comes over a pty with `answer(line)`; None pulls the cable."""

    def __init__(self, answer):
        tty = pytest.importorskip("tty", reason="needs a pty")
        self._cable, self._end = os.openpty()
        tty.setraw(self._end)
        self.port, self.received = os.ttyname(self._end), b""
        self._answer, self._is_on = answer, True
        self._thread = threading.Thread(target=self._serve)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._is_on = False
        self._thread.join()

    def _serve(self):
        answered = 0
        while self._is_on:
            if select.select([self._cable], [], [], 0.01)[0]:
                self.received += os.read(self._cable, 4096)
            for line in self.received.split(b"\r")[answered:-1]:
                answered += 1
                if (reply := self._answer(line)) is None:
                    self._is_on = False
                    break
                os.write(self._cable, reply)
        time.sleep(0.01)
        os.close(self._cable)
        os.close(self._end)
