import array
import struct

from trying import attempt

WIDTH = const(4)  # noqa: F821 (the compiler knows it, with no import)
print(WIDTH)


def refusal(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        print(repr(error).split("(")[0])


for layout in ("l", "L", "bl", "2L", "<L", "=bl", "i", "bq", "4s", "bxh", "?", "c", "e", "B B"):
    attempt(struct.calcsize, layout)
attempt(struct.pack, "L", 1)
attempt(struct.pack, ">hf", -2, 1.5)
attempt(struct.unpack, "l", b"\xff\xff\xff\xff")
attempt(struct.pack, "4s", "ab")
attempt(struct.pack, "4s", array.array("H", [1, 2]))
attempt(struct.unpack, "2s", "ab")
attempt(struct.unpack_from, "<H", b"abc", 1)
attempt(struct.unpack_from, "<H", b"abc", offset=-2)
attempt(struct.unpack, "<H", b"abc")
attempt(struct.unpack_from, "<H", b"a")
attempt(struct.pack, "BB", 1)
refusal(struct.pack_into, "<H", bytearray(1), 0, 1)
for layout, value in (("B", 256), ("b", 200), ("B", -1), ("<H", 1 << 16), ("B", 1.5)):
    refusal(struct.pack, layout, value)
