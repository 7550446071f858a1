"""A ring's leads: messages leave by pad 1, and come in on pad 2. One that is damaged never counts.

Neighbours' clocks may be 6% apart. A receiver times all of a byte from its start bit, so by the
seventh bit it is nearly half a bit out, and it may still be busy when the next byte starts. So each
byte is sent by itself, with a pause after it, and carries only five bits, which are a *symbol*:

    start  s s s s s  mark  1 1  stop          the mark is set in the bytes that frame a message

    BEGIN  symbol ... symbol  four symbols of check  END

Read as the digits of one number, and divided by a prime, the symbols and their check leave a fixed
remainder. That catches any two wrong symbols, and all but one in a million of other damage.
"""

from ledlife.inputs import Source
from ledlife.system.memory import drop_init_after_start_up
from ledlife.system.pins import find_pin

NEEDED_BY = ("ring",)

SYMBOL_BITS = 5
SYMBOL_MASK = 31

_BAUD = 460_800
_SYMBOL = 0xC0
_BEGIN = 0xE0
_END = 0xE1
_GLITCH = 0xFF  # what a spike on an idle lead is read as
_PRIME = 999_983
_REMAINDER = 654_321  # with a small one, a 0 could be lost or added near the end unnoticed
_CHECK_SYMBOLS = 4
_REPEAT_MS = 400
_PATIENCE = 4  # empty reads; the next byte of a message comes sooner than that
_MOST_UNEXPLAINED = 150  # bytes: a few lost pictures, or some seconds of lost greetings


class Link(Source):
    def __init__(self, longest: int) -> None:
        """A message has up to so many symbols. Raises ValueError if a pad is in use."""
        drop_init_after_start_up(Link)
        import busio

        self.message = bytearray(longest + _CHECK_SYMBOLS)
        self._uart = busio.UART(
            find_pin("P1"), find_pin("P2"), baudrate=_BAUD, timeout=0,
            receiver_buffer_size=longest + 56,
        )  # fmt: skip
        self._write = self._uart.write  # bound once, since that allocates
        self._bytes, self._byte = bytearray(32), bytearray(1)
        self._place = self._count = 0  # in the bytes that were last read
        self._length = -1  # of the message so far, or -1 outside one
        self._remainder = 0
        self.repeat(None, 0)
        # Bytes that look like a neighbour's raise this, and those of a good message lower it more.
        self._unexplained = 0

    def repeat(self, message: "bytearray | None", length: int) -> None:
        """Send this again whenever long work keeps the board from sending anything."""
        self._repeated, self._repeated_length = message, length
        self._quiet_ms = 0

    def poll(self, elapsed_ms: int) -> None:
        if self._repeated:
            self._quiet_ms += elapsed_ms
            if self._quiet_ms >= _REPEAT_MS:
                self._quiet_ms = 0
                self.send(self._repeated, self._repeated_length)

    def is_damaging(self) -> bool:
        """Do messages keep coming in damaged? Noise on a loose pad does not count. Ask seldom."""
        is_damaging = self._unexplained >= _MOST_UNEXPLAINED
        self._unexplained = min(self._unexplained, _MOST_UNEXPLAINED) * 9 // 10
        return is_damaging

    def receive(self) -> int:
        """Return the length of a good `message`, which stays until the next call, or else 0.

        Once one has begun this stays with it, as the next board is waiting.
        """
        data, message = self._bytes, self.message
        length, remainder = self._length, self._remainder
        place, count = self._place, self._count
        unexplained, found = self._unexplained, 0
        patience = 1
        while not found and (place < count or patience):
            if place == count:
                place, count = 0, self._uart.readinto(data) or 0
                patience -= 1
                continue
            byte = data[place]
            place += 1
            unexplained += 1
            if _SYMBOL <= byte < _BEGIN and 0 <= length < len(message):
                message[length] = symbol = byte & SYMBOL_MASK
                remainder = (remainder << SYMBOL_BITS | symbol) % _PRIME
                length += 1
                patience = _PATIENCE
            elif byte == _BEGIN:
                length, remainder = 0, 1
            else:
                if byte == _END and remainder == _REMAINDER and length > _CHECK_SYMBOLS:
                    found = length - _CHECK_SYMBOLS
                    unexplained -= length + length // 4 + 2
                elif byte < _SYMBOL or byte == _GLITCH:
                    unexplained -= 2
                length, patience = -1, 0
        self._length, self._remainder = length, remainder
        self._place, self._count = place, count
        self._unexplained = max(unexplained, 0)
        return found

    def send(self, message: bytearray, length: int) -> None:
        """This waits for the wire, and allocates nothing."""
        write, byte = self._write, self._byte
        byte[0] = _BEGIN
        write(byte)
        remainder = 1
        for place in range(length):
            symbol = message[place]
            remainder = (remainder << SYMBOL_BITS | symbol) % _PRIME
            byte[0] = _SYMBOL | symbol
            write(byte)
        for _ in range(_CHECK_SYMBOLS):
            remainder = (remainder << SYMBOL_BITS) % _PRIME
        check = (_REMAINDER - remainder) % _PRIME
        for place in range(_CHECK_SYMBOLS - 1, -1, -1):
            byte[0] = _SYMBOL | check >> SYMBOL_BITS * place & SYMBOL_MASK
            write(byte)
        byte[0] = _END
        write(byte)
