"""Runs on MicroPython: just enough hardware to boot the firmware and play a script on it.

The simulator is the strict one. This is only small, and allocates nothing while a script waits or
presses buttons, so that whatever the heap shows is the firmware's doing.
"""

import gc
import sys
from array import array

import micropython

# MicroPython doubles its table of names when that is full, where CircuitPython adds a little. After
# so many names it has room for all of the firmware's, so that no test meets such a jump.
_NAMES = 1300


class Module:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


class Finished(BaseException):
    pass


def rethrow(error):
    """Where the firmware would print an error and restart, a test should fail."""
    raise error


def nothing(*arguments, **keywords):
    pass


class Pin:
    """Serves as its own DigitalInOut."""

    def __init__(self):
        self.value, self.opened = True, None

    def switch_to_output(self, value=False):
        self.value = value

    def switch_to_input(self, pull):
        pass

    deinit = nothing


def open_pin(pin):
    pin.opened = bytearray(16)  # a real DigitalInOut takes some heap
    return pin


class I2C:
    """A bus on which every address answers, and shares one RAM."""

    ram = bytearray(256)
    frames = 0

    def __init__(self, scl, sda, frequency=0):
        pass

    def try_lock(self):
        return True

    def unlock(self):
        pass

    deinit = unlock

    def writeto(self, address, data, start=0, end=0):
        Board.writes += 1
        I2C.frames += len(data) == 17
        for index in range(1, len(data)):
            self.ram[data[0] + index - 1] = data[index]

    def writeto_then_readfrom(self, address, data, answer, out_end=1, in_start=0):
        for index in range(in_start, len(answer)):
            answer[index] = self.ram[(data[0] + index - in_start) % len(self.ram)]


class SPI:
    __init__ = deinit = try_lock = configure = nothing

    def write(self, data):
        Board.writes += 1


class UART:
    """Pad 1 wired to the board's own pad 2, which makes a ring of one. A test may cut the lead."""

    is_joined = True
    others = 0  # more boards of 5x5, which add dark tiles to a JOIN and take theirs from a PICTURE
    symbols = bytearray(128)

    def __init__(self, tx, rx, baudrate=9600, timeout=1, receiver_buffer_size=64):
        self.buffer = bytearray(receiver_buffer_size)
        self.first = self.in_waiting = 0
        self.length = 0

    deinit = nothing

    def write(self, data):
        """This allocates nothing, which would be charged to the firmware."""
        if not UART.others:
            self.deliver(data[0])
        elif data[0] == 0xE0:
            self.length = 0
        elif data[0] == 0xE1:
            self.pass_round(UART.symbols, self.length - 4)
        else:
            UART.symbols[self.length] = data[0] & 31
            self.length += 1

    def pass_round(self, symbols, length):
        if symbols[0] == 2:
            symbols[5] += UART.others
        total = length + 6 * UART.others if symbols[0] == 2 else 7 if symbols[0] == 3 else length
        remainder = 1
        self.deliver(0xE0)
        for place in range(total + 4):
            symbol = symbols[place] if place < min(length, total) else 0
            remainder = (32 * remainder + symbol) % 999_983
            if place < total:
                self.deliver(0xC0 | symbol)
        for shift in range(15, -1, -5):
            self.deliver(0xC0 | (654_321 - remainder) % 999_983 >> shift & 31)
        self.deliver(0xE1)

    def deliver(self, byte):
        if UART.is_joined and self.in_waiting < len(self.buffer):
            self.buffer[(self.first + self.in_waiting) % len(self.buffer)] = byte
            self.in_waiting += 1

    def readinto(self, into):
        count = min(len(into), self.in_waiting)
        for index in range(count):
            into[index] = self.buffer[(self.first + index) % len(self.buffer)]
        self.first = (self.first + count) % len(self.buffer)
        self.in_waiting -= count
        return count or None


class RGBMatrix(array):
    deinit = nothing

    def refresh(self):
        Board.writes += 1


def neopixel_write(pin, data):
    Board.writes += 1
    if Board.is_microbit and not Board.pulses:  # an nRF keeps 16 bytes for each byte that it sends
        Board.pulses = bytearray(16 * len(data) + 4)


def mem_free():
    if Board.ballast and not Board.free_at_sizing:  # or stale pointers keep start-up's garbage
        micropython.heap_lock()
        wipe_stack(8)
        micropython.heap_unlock()
        gc.collect()
    free = gc.mem_free()
    Board.free_at_sizing = Board.free_at_sizing or free
    return free


# With the heap locked, a call's frame is made on the C stack and filled with zeros. The list is
# never built: it only makes each frame large.
wipe_stack = eval("lambda n: n and wipe_stack(n - 1) and [" + "n," * 300 + "]")


def limit_heap(size):
    """Take all of the heap for good, but for one stretch of this size."""
    gc.collect()
    stretch = [bytearray(size)]
    for number in range(_NAMES):
        hasattr(Board, f"{number}#")
    for length in (4096, 256, 0):
        try:
            while True:
                Board.ballast = Board.ballast, bytes(length) if length else None
        except MemoryError:
            pass
    stretch[0] = None
    micropython.heap_lock()
    wipe_stack(20)  # or old pointers into the stretch could keep the firmware's garbage alive
    micropython.heap_unlock()


def fragment_heap():
    """Keep every sixteenth block that is free. A tuple of one takes one block."""
    gc.collect()
    rest = None
    try:
        while True:
            Board.ballast = (Board.ballast,)
            for _ in range(15):
                rest = (rest,)
    except MemoryError:
        pass


class Pins(Module):
    """Has a pin of any name."""

    def __getattr__(self, name):
        setattr(self, name, Pin())
        return getattr(self, name)


class BitmapTools:
    """Draws nothing. `nothing` itself would allocate, for its arguments."""

    def replace_color(self, bitmap, old, new):
        pass

    def blit(self, bitmap, source, x, y, skip_source_index):
        pass

    def arrayblit(self, bitmap, data, x1, y1, x2, y2, skip_index=None):
        pass

    def false_color(self, bitmap, palette, mask=None):
        pass

    def bit_transpose(self, source, target, width):
        pass


def bitmap(width, height, colours):
    memory = bytes(width * height * {2: 1, 256: 8, 65536: 16}[colours] // 8)
    return array("H" if colours > 256 else "B", memory)


def palette(count):
    return [0] * count


class Board:
    writes = 0  # to the LEDs, by any means
    free_at_sizing = 0  # the firmware first asks what is free just before it makes its world
    is_microbit = pulses = ballast = None

    def __init__(self, board_id, script):
        self.board_id = board_id
        Board.is_microbit = board_id == "microbit_v2"
        self.a, self.b = Pin(), Pin()
        self.rows, self.columns = [[Pin() for _ in range(5)] for _ in range(2)]
        for row in self.rows:
            row.value = False
        self.scanned = bytearray(5)
        self.typed = b""
        self.runtime = Module(serial_bytes_available=0)
        self.ms, self.us = (1 << 29) - 2000, 0  # the clock soon wraps
        self.wait_ms = 300  # for the first picture
        self.clock_read_us = 50
        self.sleeps = {}
        steps = [step.split(" ", 1) if " " in step else (step, "") for step in script.split(";")]
        self.player = self.play(steps)

    def install(self):
        pins = {"BTN_A": self.a, "GP14": self.a, "BUTTON_A": self.a, "BUTTON_UP": self.a}
        pins.update(D5=self.a, D6=self.b)
        pins.update(BTN_B=self.b, GP15=self.b, BUTTON_B=self.b, BUTTON_DOWN=self.b)
        for n in range(5):
            pins[f"ROW{n + 1}"], pins[f"COL{n + 1}"] = self.rows[n], self.columns[n]
        processor_pins = Module(P0_02=Pin()) if Board.is_microbit else Module()
        cpu = Module(uid=bytearray(range(8)))
        if not (Board.is_microbit or self.board_id == "matrixportal_m4"):
            sys.modules.update(bitmapfilter=BitmapTools(), bitops=BitmapTools())
        sys.modules.update(
            bitmaptools=BitmapTools(),
            board=Pins(board_id=self.board_id, **pins),
            busio=Module(I2C=I2C, SPI=SPI, UART=UART),
            digitalio=Module(DigitalInOut=open_pin, Pull=Module(UP=1, DOWN=2)),
            displayio=Module(Bitmap=bitmap, Palette=palette, release_displays=nothing),
            gc=Module(collect=gc.collect, mem_free=mem_free),
            microcontroller=Module(Pin=Pin, pin=processor_pins, cpu=cpu, delay_us=self.delay_us),
            neopixel_write=Module(neopixel_write=neopixel_write),
            rgbmatrix=Module(
                RGBMatrix=lambda width, height, **pins: RGBMatrix("H", bytes(2 * width * height))
            ),
            supervisor=Module(ticks_ms=self.ticks_ms, runtime=self.runtime, reload=nothing),
            traceback=Module(print_exception=rethrow),
            sys=Module(path=sys.path, modules=sys.modules, stdin=self, platform="RP2040"),
            time=Module(sleep=self.sleep),
        )

    def ticks_ms(self):
        self.pass_time(self.clock_read_us)
        return self.ms

    def sleep(self, seconds):
        if seconds not in self.sleeps:  # here, though not on a board, float arithmetic allocates
            self.sleeps[seconds] = int(seconds * 1_000_000)
        self.pass_time(self.sleeps[seconds])

    def delay_us(self, us):
        for y in range(5):
            if self.rows[y].value:
                Board.writes += 1
                self.scanned[y] = 0
                for x in range(5):
                    self.scanned[y] |= (not self.columns[x].value) << x
        self.pass_time(us)

    def pass_time(self, us):
        self.us += us
        self.ms = (self.ms + self.us // 1000) % (1 << 29)
        self.wait_ms -= self.us // 1000
        self.us %= 1000
        if self.wait_ms <= 0:
            self.wait_ms = next(self.player)

    def readinto(self, buffer):
        buffer[0] = self.typed[-self.runtime.serial_bytes_available]
        self.runtime.serial_bytes_available -= 1

    def picture(self):
        if any(name.endswith(".scanned") for name in sys.modules):
            lit = [[self.scanned[y] >> x & 1 for x in range(5)] for y in range(5)]
        else:  # an 8x8 backpack, whose columns are wired one round
            lit = [[I2C.ram[2 * y] >> (x - 1) % 8 & 1 for x in range(8)] for y in range(8)]
        return ["".join(".#"[pixel] for pixel in row) for row in lit]

    def play(self, steps):
        """Play the simulator's steps and a few more, and yield each wait."""
        for verb, argument in steps:
            if verb in ("A", "B", "A+B"):
                self.a.value, self.b.value = "A" not in verb, "B" not in verb
                yield 80
                self.a.value = self.b.value = True
                yield 120
            elif verb in ("down", "up"):
                (self.a if argument == "A" else self.b).value = verb == "up"
            elif verb == "wait":
                yield int(argument)
            elif verb == "send":
                self.typed = bytes(argument + "\r", "utf-8")
                self.runtime.serial_bytes_available = len(self.typed)
                yield 200
            elif verb == "look":
                yield 20
                print("leds", *self.picture())
            elif verb == "frames":  # let time race until a backpack has had so many
                I2C.frames, self.clock_read_us = 0, 8000
                while I2C.frames < int(argument):
                    yield 1000
            elif verb == "lock":  # from here on, to allocate is a MemoryError
                micropython.heap_lock()
            elif verb == "unlock":
                micropython.heap_unlock()
            elif verb in ("cut", "join"):
                UART.is_joined = verb == "join"
            elif verb == "others":
                UART.others = int(argument)
            elif verb == "writes":
                print("writes", Board.writes)
            elif verb == "heap":
                gc.collect()
                print("heap", gc.mem_alloc())
            elif verb == "fragment":
                fragment_heap()
            elif verb == "free":
                gc.collect()
                print("free", Board.free_at_sizing, gc.mem_free())
            else:
                raise SystemExit("unknown step " + verb)
        raise Finished


def boot(folder):
    """Run the drive in `folder`, until the script of the installed board ends."""
    sys.path.insert(0, folder)
    try:
        for name in ("/boot.py", "/code.py"):
            with open(folder + name) as file:
                exec(file.read(), {"__name__": "__main__"})
    except Finished:
        pass
    finally:
        micropython.heap_lock()
        while micropython.heap_unlock():  # locks nest; a traceback needs the heap
            pass
