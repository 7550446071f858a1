"""The serial console as a program finds it: `print`, `input`, `sys.stdin` and `traceback`."""

from types import ModuleType, SimpleNamespace
from typing import Any

from ledlife_sim.board.serial_port import SerialPort
from ledlife_sim.circuit import Circuit
from ledlife_sim.faults import as_a_board_prints
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import as_bytes


class Console:
    def __init__(self, circuit: Circuit, serial: SerialPort) -> None:
        self._circuit, self._serial = circuit, serial

    def print(
        self,
        *values: object,
        sep: str | None = " ",
        end: str | None = "\n",
        file: Any = None,
        flush: bool = False,
    ) -> None:
        text = (" " if sep is None else sep).join(map(str, values)) + ("\n" if end is None else end)
        if file is None:
            self._write(text)
            return
        if not self._circuit.board.has_usb:  # the micro:bit's build, which has no `io`
            raise TypeError("this board's print takes no file: use file.write")
        file.write(text)
        if flush and hasattr(file, "flush"):
            file.flush()

    def input(self, prompt: object = "") -> str:
        self._write(str(prompt))
        self._circuit.clock.note_idle()
        line = self._read_line()[:-1]
        self.print(line)
        return line

    def read_available(self, count: int) -> bytes:
        return self._serial.read(max(1, min(count, self._serial.available())))

    def streams(self) -> dict[str, object]:
        """Return `sys.stdin`, `sys.stdout` and `sys.stderr`."""
        stdin = SimpleNamespace(read=self._read, readline=self._read_line)
        stdout = SimpleNamespace(write=self._write_buffer)
        if self._circuit.board.is_linux:
            stdin.fileno = lambda: 0
            stdout.flush = lambda: None
        else:
            stdin.readinto = self._read_into
        return {"stdin": stdin, "stdout": stdout, "stderr": stdout}

    def traceback_module(self) -> ModuleType:
        def print_exception(*arguments: Any, file: Any = None, **options: Any) -> None:
            self.print(*_format_exception(*arguments, **options), end="", file=file)

        return module(
            "traceback", format_exception=_format_exception, print_exception=print_exception
        )

    def select_module(self) -> ModuleType:
        """As much of a computer's `select` as tells whether something has been typed."""

        def select(inputs: list[object], *others: object) -> tuple[list[object], ...]:
            return inputs if self._serial.available() else [], [], []

        return module("select", select=select)

    def _write(self, text: str) -> None:
        self._serial.write(text)
        self._circuit.screen.print(text)

    def _write_buffer(self, content: object) -> int:
        data = as_bytes(content)
        self._write(data.decode(errors="replace"))
        return len(data)

    def _read(self, count: int) -> str:
        return self._serial.read(count).decode(errors="replace")

    def _read_line(self) -> str:
        return b"".join(iter(lambda: self._serial.read(1), b"\n")).decode(errors="replace") + "\n"

    def _read_into(self, buffer: bytearray) -> int:
        buffer[:] = self._serial.read(len(buffer))
        return len(buffer)


def _format_exception(
    exc: Any,
    /,
    value: BaseException | None = None,
    tb: object = None,
    limit: int | None = None,
    chain: bool = True,
) -> list[str]:
    """A board gives a list of one text."""
    heading, *lines = as_a_board_prints(value or exc).splitlines(keepends=True)
    places = [line for line in lines if line.startswith('  File "')]
    message = lines[len(places) :]
    if limit is not None:
        places = places[:limit] if limit >= 0 else places[limit:]
    return ["".join([heading, *places, *message] if places else message)]
