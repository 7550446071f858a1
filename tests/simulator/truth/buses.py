import board
import busio
from trying import attempt

attempt(busio.I2C, board.GP4, board.GP5)
with busio.I2C(board.GP5, board.GP4) as bus:
    attempt(bus.scan)
    print(bus.try_lock(), bus.try_lock(), bus.probe(0x70), bus.probe(0x71))
    attempt(bus.writeto, 0x71, b"ab")
attempt(bus.try_lock)
attempt(busio.SPI, board.GP18)
attempt(busio.SPI, board.GP18, MISO=board.GP12)
with busio.SPI(board.GP18, board.GP19, board.GP16) as spi:
    attempt(spi.write, b"a")
    spi.try_lock()
    attempt(spi.configure, polarity=2)
    attempt(spi.write_readinto, b"ab", bytearray(1))
attempt(busio.UART)
attempt(busio.UART, board.GP1, board.GP0)
attempt(busio.UART, board.GP0, board.GP9)
with busio.UART(board.GP0, board.GP1, timeout=0.01) as uart:
    print(uart.write(b"abc"), uart.in_waiting, uart.read(1), uart.readline())
