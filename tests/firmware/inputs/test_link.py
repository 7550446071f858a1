"""A ring's coding, on a lead that a test can spoil: no damaged message ever counts."""

import random
import sys
from types import SimpleNamespace

import pytest

from ledlife.inputs import link

LONGEST = 103


class Lead:
    """Stands for the UART. What is written can be read back."""

    def __init__(self, *pins, **options):
        self.bytes = bytearray()

    def write(self, data):
        self.bytes += data

    def readinto(self, buffer):
        taken, self.bytes = self.bytes[: len(buffer)], self.bytes[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken) or None


@pytest.fixture
def wire(monkeypatch):
    """Return functions that code a message, and that list the messages in some bytes."""
    lead = Lead()
    monkeypatch.setitem(sys.modules, "busio", SimpleNamespace(UART=lambda *_, **options: lead))
    monkeypatch.setattr(link, "find_pin", str)
    end = link.Link(LONGEST)

    def code(message):
        end.send(bytearray(message), len(message))
        sent, lead.bytes = bytes(lead.bytes), bytearray()
        return sent

    def decode(data):
        lead.bytes, messages = bytearray(data), []
        for _ in range(len(data) // 7 + 2):  # the shortest message has 7 bytes
            if length := end.receive():
                messages.append(bytes(end.message[:length]))
        return messages

    return code, decode


def messages(count, longest):
    chance = random.Random(0)
    for _ in range(count):
        yield bytes(chance.choices([0, 0, *range(32)], k=chance.randint(1, longest)))


def test_messages_come_whole_and_in_order_in_bytes_whose_late_bits_are_all_high(wire):
    code, decode = wire
    sent = [*messages(50, LONGEST)]
    data = b"".join(map(code, sent))
    assert decode(data) == sent and min(data) >= 0b11000000


def test_no_lost_added_or_changed_byte_makes_another_message_or_spoils_the_next(wire):
    code, decode = wire
    after = code(b"\1\2")
    for message in messages(100, 4):
        data = code(message)
        for place in range(len(data)):
            for middle in b"", b"\xc0", b"\xdf", b"\xe0", b"\xe1", b"\xff":
                for rest in data[place:], data[place + 1 :]:
                    heard = decode(data[:place] + middle + rest + after)
                    assert heard in ([b"\1\2"], [message, b"\1\2"])
