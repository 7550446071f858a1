"""What CircuitPython offers on each processor, and calls each board, from its source."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ledlife_sim.board.boards import Board

VERSION = 10, 2, 1


@dataclass(frozen=True)
class Port:
    """Pins go by the processor's names. `None` stands for any pin."""

    family: str = ""  # the folder of CircuitPython's ports/
    platform: str = "Simulated"
    chip: str = "simulated"
    cpu_hz: int = 120_000_000
    cores: int = 1
    uid_bytes: int = 8
    nvm_bytes: int = 4096
    drive_blocks: int = 4000  # of 512 bytes; measured on a Pico and a micro:bit
    adc_pins: Collection[str] | None = None
    adc_bits: int = 12
    dac_pins: Collection[str] | None = None
    pins_without_pwm: Collection[str] = ()
    pwm_hz: range = range(1, 60_000_001)
    pwm_timers: int = 32  # each has one frequency
    pwm_timer_channels: int = 4
    pwm_channels: int = 32


def _numbered(prefix: str, numbers: range, digits: int = 1) -> tuple[str, ...]:
    return tuple(f"{prefix}{number:0{digits}}" for number in numbers)


_RP2040 = Port(
    "raspberrypi", "RP2040", "rp2040", 125_000_000, cores=2, drive_blocks=2003,
    adc_pins=_numbered("GPIO", range(26, 30)), dac_pins=(),
    pins_without_pwm=_numbered("CYW", range(3)), pwm_hz=range(1, 62_500_001),
)  # fmt: skip
_RP2350 = replace(
    _RP2040, platform="RP2350", chip="rp2350a", cpu_hz=150_000_000, drive_blocks=6000,
    pwm_hz=range(1, 75_000_001),
)  # fmt: skip
_NRF52840 = Port(
    "nordic", "nRF52840", "nRF52840", 64_000_000, nvm_bytes=8192,
    adc_pins=_numbered("P0_", range(2, 6), 2) + _numbered("P0_", range(28, 32)), adc_bits=14,
    dac_pins=(), pwm_hz=range(4, 4_000_001), pwm_timers=4,
)  # fmt: skip
_NRF52833 = replace(_NRF52840, platform="nRF52833", chip="nRF52833", nvm_bytes=0, drive_blocks=110)
_ESP32_S2 = Port(
    "espressif", "Espressif", "ESP32S2", 240_000_000, uid_bytes=6, nvm_bytes=8192,
    adc_pins=_numbered("GPIO", range(1, 21)), dac_pins=("GPIO17", "GPIO18"),
    pwm_hz=range(1, 40_000_001), pwm_timers=4, pwm_timer_channels=8, pwm_channels=8,
)  # fmt: skip
_ESP32_S3 = replace(_ESP32_S2, chip="ESP32S3", dac_pins=())
_SAMD51 = Port(
    "atmel-samd", "MicroChip SAMD51", "samd51j19", uid_bytes=16, nvm_bytes=256,
    adc_pins=_numbered("PA", range(2, 12), 2) + _numbered("PB", range(10), 2),
    dac_pins=("PA02", "PA05"), pins_without_pwm=("PA02", "PA03"),
)  # fmt: skip
_LINUX = Port("linux", adc_pins=(), dac_pins=())


@dataclass(frozen=True)
class Build:
    """CircuitPython as it is built for one board."""

    title: str
    port: Port
    buses: tuple[str, ...] = ()  # functions of `board`, other than for I2C

    @property
    def machine(self) -> str:
        return f"{self.title} with {self.port.chip}"


_BOTH = "SPI", "UART"
_BUILDS = {
    "microbit_v2": Build("micro:bit v2", _NRF52833),
    "clue_nrf52840_express": Build("Adafruit CLUE nRF52840 Express", _NRF52840, _BOTH),
    "raspberry_pi_pico": Build("Raspberry Pi Pico", _RP2040),
    "raspberry_pi_pico_w": Build("Raspberry Pi Pico W", _RP2040),
    "raspberry_pi_pico2": Build("Raspberry Pi Pico 2", _RP2350),
    "raspberry_pi_pico2_w": Build("Raspberry Pi Pico 2 W", _RP2350),
    "adafruit_feather_rp2040": Build("Adafruit Feather RP2040", _RP2040, _BOTH),
    "adafruit_qtpy_rp2040": Build("Adafruit QT Py RP2040", _RP2040, _BOTH),
    "seeeduino_xiao_rp2040": Build("Seeeduino XIAO RP2040", _RP2040, _BOTH),
    "elecfreaks_picoed": Build("ELECFREAKS PICO:ED", _RP2040),
    "pimoroni_interstate75": Build("Pimoroni Interstate 75", _RP2040),
    "bpi_bit_s2": Build("BPI-Bit-S2", _ESP32_S2, _BOTH),
    "waveshare_esp32_s3_matrix": Build("Waveshare ESP32-S3-Matrix", _ESP32_S3, ("UART",)),
    "adafruit_matrixportal_s3": Build("Adafruit MatrixPortal S3", _ESP32_S3, ("UART",)),
    "matrixportal_m4": Build("Adafruit Matrix Portal M4", _SAMD51, _BOTH),
    "feather_m4_express": Build("Adafruit Feather M4 Express", _SAMD51, _BOTH),
}


def build_of(board: Board) -> Build:
    """Of a board that is not listed nothing is known, so its pins can do everything."""
    unknown = Build(board.title, _LINUX if board.is_linux else Port(), _BOTH)
    return _BUILDS.get(board.board_id, unknown)


def rp2_number(pin_name: str) -> int:
    """Return an RP2's number for a pin, or -1 for one of its radio's."""
    return int(pin_name[4:]) if pin_name.startswith("GPIO") else -1
