"""What crosses a lead, between small programs that know nothing of the firmware."""

import pytest

from ledlife_sim import FirmwareError, Machine, Ring

OPEN = """
import board, busio, microcontroller, time
uart = busio.UART(board.P1, board.P2, baudrate={baud}, timeout=0, receiver_buffer_size={room})
is_first = microcontroller.cpu.uid[0] == 1
"""
SEND_AND_LISTEN = """
if is_first:
    {sending}
time.sleep(1)
print(*(uart.read() or b""))
"""
ONE_BY_ONE = "for byte in {data!r}: uart.write(bytes([byte]))"
AT_ONCE = "uart.write({data!r})"
TOP_BITS_SET = bytes(range(0xC0, 0x100))
EVERY_BYTE = bytes(range(256))
APART = [(0.03, -0.03), (-0.03, 0.03)]


def pair(sending, data, *, baud=230400, room=2000, errors=(0,)):
    code = OPEN.format(baud=baud, room=room)
    code += SEND_AND_LISTEN.format(sending=sending.format(data=data))
    return Ring(2, code=code, clock_errors=errors)


def heard(ring):
    with ring:
        ring.wait(2000)
        return bytes(map(int, ring.board(2).read_serial()[-1].text.split()))


def printed(board):
    return [line.text for line in board.read_serial()]


@pytest.mark.parametrize("errors", [(0,), (0.015, -0.015), (-0.015, 0.015), (0.08,)])
def test_boards_whose_clocks_are_close_exchange_any_bytes(errors):
    assert heard(pair(AT_ONCE, EVERY_BYTE, errors=errors)) == EVERY_BYTE


@pytest.mark.parametrize("errors", APART)
def test_six_percent_apart_spaced_bytes_with_their_top_bits_set_arrive(errors):
    assert heard(pair(ONE_BY_ONE, TOP_BITS_SET, errors=errors)) == TOP_BITS_SET


@pytest.mark.parametrize("baud", [9600, 230400])
def test_a_slower_receiver_misses_start_bits_that_follow_at_once_at_any_rate(baud):
    assert heard(pair(AT_ONCE, TOP_BITS_SET, baud=baud, errors=APART[0])) != TOP_BITS_SET


def test_a_slower_receiver_takes_the_stop_bit_for_the_top_bit():
    data = bytes(range(0x40))
    got = heard(pair(ONE_BY_ONE, data, errors=(0.035, -0.03)))
    assert got == bytes(byte | 0x80 for byte in data)


def test_a_faster_receiver_takes_the_bit_before_for_the_top_bit():
    assert heard(pair(ONE_BY_ONE, b"\x80\x81", errors=(-0.035, 0.03))) == b"\x00\x01"


def test_a_full_buffer_drops_what_comes_later():
    assert heard(pair(AT_ONCE, EVERY_BYTE, room=10)) == EVERY_BYTE[:10]


def test_a_cut_inside_a_byte_garbles_it_and_loses_the_rest():
    ring = pair(AT_ONCE, bytes(5), baud=1200)
    ring.wait(8.333 * 2.5)  # after the start bit and four more of the third byte
    ring.cut(1)
    assert heard(ring) == b"\x00\x00\xf0"


def test_a_lead_joined_inside_a_byte_carries_the_rest():
    ring = pair(AT_ONCE, bytes(5), baud=1200)
    ring.cut(1)
    ring.wait(8.333 * 3.5)
    ring.join(1)
    assert heard(ring)[0] not in (0, 0xFF)


def test_a_board_that_is_switched_off_stops_inside_its_write():
    ring = pair(AT_ONCE, bytes(5), baud=1200)
    ring.wait(8.333 * 2.5)
    ring.switch_off(1)
    assert heard(ring) == b"\x00\x00\xf0"


def disturbed(**faults):
    ring = pair(ONE_BY_ONE, b"\xc5" * 1000)
    ring.disturb(1, **faults)
    return heard(ring)


def test_faults_come_at_their_rates_and_repeat_with_their_seed():
    lost = disturbed(lost=0.2)
    assert set(lost) == {0xC5}
    assert 750 < len(lost) < 850
    damaged = disturbed(damaged=0.1, seed=4)
    assert len(damaged) == 1000
    assert 60 < sum(byte != 0xC5 for byte in damaged) < 140
    assert damaged == disturbed(damaged=0.1, seed=4) != disturbed(damaged=0.1, seed=5)


def test_stray_bytes_reach_a_loose_pad():
    ring = pair(AT_ONCE, b"lost")
    ring.cut(1)
    ring.disturb(stray=200)
    assert 150 < len(heard(ring)) < 250


@pytest.mark.parametrize("faults", [{"lost": 2}, {"damaged": -1}, {"stray": -5}])
def test_impossible_faults_are_refused(faults):
    with pair(AT_ONCE, b"") as ring, pytest.raises(ValueError, match="not"):
        ring.disturb(**faults)


RELAY = """
byte = bytearray(1)
began = time.monotonic_ns()
if is_first:
    uart.write(b"\\xff")
while not uart.readinto(byte):
    pass
took = time.monotonic_ns() - began
if not is_first:
    uart.write(byte)
print(took // 1000)
"""


@pytest.mark.parametrize("step_ms", [0.1, 100])
def test_each_hop_takes_the_wires_time_however_time_is_stepped(step_ms):
    with Ring(6, code=OPEN.format(baud=9600, room=8) + RELAY, clock_errors=[0]) as ring:
        while ring.ms < 20:
            ring.wait(step_ms)
        times = [int(printed(board)[0]) for board in ring.boards]
    for hops, us in enumerate([*times[1:], times[0]], 1):
        assert hops * 990 < us < hops * 1100


def test_reads_and_writes_answer_as_on_the_emulated_board():
    code = """
print(uart.readinto(bytearray(2)), uart.read(), uart.read(0), uart.readline(), uart.write(b""))
print(uart.write(b"abcdef", 2, 3), uart.read(2), uart.readline(), uart.readinto(bytearray(0)))
uart.write(b"ab\\ncd")
into = bytearray(2)
print(uart.in_waiting, uart.readline(), uart.readinto(into, 1), bytes(into), uart.read())
print(uart.write(b"abcdef", 2), uart.read())
"""
    with Ring(1, code=OPEN.format(baud=230400, room=64) + code) as ring:
        ring.wait(50)
        assert printed(ring.board(1)) == [
            "None None b'' None 0",
            "3 b'cd' b'e' 0",
            r"5 b'ab\n' 1 b'c\x00' b'd'",
            "2 b'ab'",
        ]


def test_a_read_waits_for_its_bytes_and_no_longer():
    code = """
uart.timeout = 1
if is_first:
    time.sleep(0.3)
    uart.write(b"hi")
print(uart.read(2))
"""
    with Ring(2, code=OPEN.format(baud=230400, room=8) + code, clock_errors=[0]) as ring:
        ring.wait(1400)
        lines = [board.read_serial()[0] for board in ring.boards]
    assert [(line.ms // 10, line.text) for line in lines] == [(130, "None"), (30, "b'hi'")]


def test_a_lone_board_has_loose_pads():
    with Machine(code=OPEN.format(baud=9600, room=8) + "print(uart.write(b'a'), uart.read())") as m:
        m.wait(20)
        assert printed(m) == ["1 None"]


def test_a_microbit_has_one_uart_at_a_time():
    again = "uart.deinit()\nbusio.UART(board.P1, board.P2)\nprint('open')\nbusio.UART(board.P0)"
    with Machine(code=OPEN.format(baud=9600, room=8) + again) as machine:
        with pytest.raises(FirmwareError, match=r"RuntimeError.*UART"):
            machine.wait(20)
        assert printed(machine) == ["open"]
