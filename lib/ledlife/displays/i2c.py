"""A display on I2C wires, which may be missing at first or lose its power at any time."""

from ledlife.displays import Display, find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adafruit_bus_device.i2c_device import I2CDevice
    from busio import I2C

_CHECK_MS = 500


class I2CDisplay(Display):
    frequency = 100_000
    advice = ""  # what else to try when a chip is missing

    def __init__(self, wirings: "list[tuple[str, str]]", addresses: "list[int]") -> None:
        """`wirings` are the pairs of SCL and SDA that the chips may be on, the likeliest first."""
        from adafruit_bus_device.i2c_device import I2CDevice

        self._device_class = I2CDevice
        self._wirings, self._addresses = wirings, addresses
        self._asked = addresses[0]
        self._ready = self._lost = False
        self._waited_ms = 0
        self._bus = self._connect()
        self._check()

    if TYPE_CHECKING:  # each chip has its own; they raise OSError if it does not answer

        def set_up(self, bus: I2C) -> None:
            """Start the chips, with the picture that they should have."""

        def write_picture(self) -> None: ...

        def revive(self) -> None:
            """Put right what a loss of power between two checks would have undone."""

    def _connect(self) -> "I2C | None":
        import busio

        for self._wires in self._wirings:  # noqa: B020
            scl, sda = self._wires
            try:
                return busio.I2C(find_pin(scl), find_pin(sda), frequency=self.frequency)
            except RuntimeError:  # no pull-up resistors: they may be on the missing display
                pass
        return None

    def chip(self, index: int) -> "I2CDevice":
        self._asked = self._addresses[index]
        return self._chips[index]

    def write(self, index: int, data: "bytes | bytearray") -> None:
        with self.chip(index) as chip:  # type: ignore[call-arg]
            chip.write(data)

    def send(self) -> None:
        if self._ready:
            try:
                self.write_picture()
            except OSError:
                self._lose()

    def tick(self, elapsed_ms: int) -> None:
        self._waited_ms += elapsed_ms
        if self._waited_ms >= _CHECK_MS:
            self._check()

    def _check(self) -> None:
        self._waited_ms = 0
        try:
            if self._ready:
                self.revive()
            else:
                self._find()
        except (OSError, ValueError):  # the second is from a chip that does not answer a probe
            self._lose()

    def _find(self) -> None:
        self._bus = self._bus or self._connect()
        if not self._bus:
            raise OSError
        self._chips: list[I2CDevice] = []
        for self._asked in self._addresses:  # noqa: B020
            self._chips.append(self._device_class(self._bus, self._asked))
        self.set_up(self._bus)
        if self._lost:
            print("display found")
        self._ready, self._lost = True, False

    def _lose(self) -> None:
        if not self._lost:
            scl, sda = self._wires
            print(
                f"display missing at {hex(self._asked)}: check its power, and that SCL is on "
                + f"{scl} and SDA on {sda}{self.advice}"
            )
        self._ready, self._lost = False, True
