"""A display on I2C wires, which may be missing at first or lose its power at any time."""

from ledlife.displays import Display
from ledlife.system.buses import open_i2c
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

_CHECK_MS = 500


class I2CDisplay(Display):
    frequency = 100_000
    advice = ""  # what else to try when a chip is missing
    address: int  # of the chip that is being spoken to
    _bus: "I2C"
    _is_connected = _is_ready = _is_lost = False

    def __init__(self, wirings: "list[tuple[str, str]]") -> None:
        """`wirings` are the pairs of SCL and SDA that the chips may be on, the likeliest first."""
        drop_init_after_start_up(I2CDisplay)
        self._wirings = wirings
        self._connect()  # here a wrong pin is an error, where a silent chip is not
        self.check()

    if TYPE_CHECKING:  # each chip has its own; they raise OSError if it does not answer

        def set_up(self, bus: I2C) -> None:
            """Start the chips, with the picture that they should have."""

        def write_picture(self) -> None: ...

        def revive(self) -> None:
            """Put right what a loss of power between two checks would have undone."""

    def _connect(self) -> bool:
        for scl, sda in self._wirings:
            if not self._is_connected:
                self._wires = scl, sda
                try:
                    self._bus = open_i2c(scl, sda, self.frequency)
                    self._is_connected = True
                except RuntimeError:  # no pull-up resistors: they may be on the missing display
                    pass
        return self._is_connected

    def transfer(self, data: "bytes | bytearray", answer: "bytearray | None" = None) -> None:
        """For an `answer`, read back what `data` would set. Both start with a register's number."""
        bus = self._bus
        is_ours = bus.try_lock()  # if a program holds the lock, it is between two of its messages
        try:
            if answer:
                bus.writeto_then_readfrom(self.address, data, answer, out_end=1, in_start=1)
            else:
                bus.writeto(self.address, data)
        finally:
            if is_ours:
                bus.unlock()

    def send(self) -> None:
        if self._is_ready:
            try:
                self.write_picture()
            except OSError:
                self._lose()

    def tick(self, elapsed_ms: int) -> None:
        self._waited_ms += elapsed_ms
        if self._waited_ms >= _CHECK_MS:
            self.check()

    def check(self) -> None:
        """Put the chips right, or look for them if they are missing."""
        self._waited_ms = 0
        try:
            if self._is_ready:
                self.revive()
            elif self._connect():
                self.set_up(self._bus)
                if self._is_lost:
                    print("display found")
                self._is_ready, self._is_lost = True, False
            else:
                self._lose()
        except (OSError, ValueError):  # the second is from Adafruit's driver
            self._lose()

    def _lose(self) -> None:
        if not self._is_lost:
            message = "display missing at {}: check its power, SCL on {} and SDA on {}"
            print(message.format(hex(self.address), *self._wires) + self.advice)
        self._is_ready, self._is_lost = False, True
