"""The modules that CircuitPython builds into each board, whether or not the simulator has them.

A test compares these with `circuitpython-stubs`.
"""

from functools import cache

from ledlife_sim.board.boards import Board


class NotSimulatedError(ImportError):
    """The board has it and the simulator does not. The program may well be right."""


_EVERYWHERE = """
    __future__ analogio array audiobusio audiocore audiomixer board builtins busio collections
    digitalio gc math microcontroller micropython neopixel_write nvm onewireio os pulseio pwmio
    rainbowio random rotaryio rtc storage struct supervisor sys time touchio"""
_WITH_USB = f"""{_EVERYWHERE}
    _asyncio _pixelmap adafruit_bus_device adafruit_pixelbuf atexit audiomp3 binascii bitbangio
    bitmaptools busdisplay countio displayio epaperdisplay errno fontio fourwire framebufferio
    getpass gifio i2cdisplaybus io json keypad locale re rgbmatrix sdcardio select terminalio
    tilepalettemapper traceback usb_cdc usb_hid usb_midi warnings watchdog zlib"""
_FULL = f"{_WITH_USB} codeop jpegio msgpack synthio vectorio"
_ROOMY = f"{_FULL} aesio bitmapfilter hashlib keypad_demux lvfontio memorymap sharpdisplay ulab"
_RP2 = f"""{_ROOMY}
    _bleio analogbufio audiodelays audiofilewriter audiofilters audiofreeverb audioi2sin audiopwmio
    audiospeed bitops floppyio i2ctarget imagecapture paralleldisplaybus qrio rp2pio usb_audio
    usb_video"""
_WIFI = "ipaddress mdns socketpool ssl wifi"
_ESP32 = f"""{_ROOMY} {_WIFI}
    _eve alarm analogbufio audioi2sin canio espidf espnow espulp frequencyio max3421e ps2io usb"""
_SAMD51 = "_bleio alarm audioio frequencyio i2ctarget ps2io samd spitarget"
_SMALL_RP2040 = f"{_RP2} alarm usb usb_host"
_BUILT_IN = {
    "microbit_v2": f"{_EVERYWHERE} _bleio alarm audiopwmio",
    "raspberry_pi_pico": f"{_SMALL_RP2040} _eve picodvi",
    "raspberry_pi_pico_w": f"{_RP2} {_WIFI} _eve alarm cyw43",
    "raspberry_pi_pico2": f"{_RP2} _eve picodvi usb usb_host",
    "raspberry_pi_pico2_w": f"{_RP2} {_WIFI} _eve cyw43 picodvi usb usb_host",
    "adafruit_feather_rp2040": _SMALL_RP2040,
    "adafruit_qtpy_rp2040": _SMALL_RP2040,
    "seeeduino_xiao_rp2040": _SMALL_RP2040,
    "elecfreaks_picoed": f"{_SMALL_RP2040} _eve",
    "pimoroni_interstate75": f"{_SMALL_RP2040} _eve",
    "clue_nrf52840_express": f"{_ROOMY} _bleio alarm audiopwmio paralleldisplaybus usb_audio",
    "bpi_bit_s2": f"{_ESP32} audiofilewriter audioio espcamera paralleldisplaybus qrio",
    "waveshare_esp32_s3_matrix": f"""{_ESP32}
        _bleio espcamera paralleldisplaybus qrio sdioio usb_audio""",
    "adafruit_matrixportal_s3": f"{_ESP32} _bleio dualbank sdioio usb_audio",
    "matrixportal_m4": f"{_FULL} {_SAMD51}",
    "feather_m4_express": f"{_WITH_USB} {_SAMD51} _eve aesio paralleldisplaybus sharpdisplay ulab",
}
_FROZEN = {
    "bpi_bit_s2": "neopixel",
    "elecfreaks_picoed": """adafruit_is31fl3731 adafruit_motor adafruit_ticks asyncio
        elecfreaks_music neopixel picoed""",
    "matrixportal_m4": """adafruit_connection_manager adafruit_esp32spi adafruit_portalbase
        adafruit_requests neopixel""",
    "waveshare_esp32_s3_matrix": "neopixel",
}
_BLINKA = """
    analogio bitbangio board busio digitalio keypad microcontroller micropython neopixel_write
    onewireio pulseio pwmio rainbowio rotaryio usb_hid"""


def real_modules(board: Board) -> frozenset[str]:
    """A board that is not listed may have any that some board has."""
    return _names(board.board_id, board.is_linux) | board.modules


def frozen_libraries(board: Board) -> list[str]:
    """Return the libraries that come with the board's CircuitPython."""
    return _FROZEN.get(board.board_id, "").split()


@cache
def _names(board_id: str, is_linux: bool) -> frozenset[str]:
    text = _BLINKA if is_linux else _BUILT_IN.get(board_id) or " ".join(_BUILT_IN.values())
    return frozenset(text.split())
