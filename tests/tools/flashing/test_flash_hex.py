"""The HEX route. The base is made up here; dosfstools and mtools judge the file system."""

import io
import struct
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from intelhex import IntelHex

from flash_helpers import compiled, files_in, files_in_image, fill, run_tool
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.fat import build_image
from ledlife_tools.flashing.firmware_image import image_takes_bytecode

START, END = 0x6F000, 0x7E000
EMPTY_BOOT_OUT = {"boot_out.txt": b""}
FIRMWARE = {
    0: bytes(range(256)),
    0x27000: b"Adafruit CircuitPython 10.2.1 on 2026-01-01\0microbit_v2\0",
    0x10001014: b"\xff\xfe\xfd\xfc",  # the chip's settings, far above its flash
}


def hex_of(segments):
    memory, text = IntelHex(), io.StringIO()
    for address, data in segments.items():
        memory.puts(address, data)
    memory.write_hex_file(text)
    return text.getvalue().encode()


BASE = hex_of(FIRMWARE)


@pytest.fixture
def command(tmp_path):
    def make(base, out="out.hex"):
        fill(tmp_path, {"base.hex": base})
        return "flash", "--hex", tmp_path / "base.hex", "-o", tmp_path / out

    return make


@pytest.mark.slow
def test_the_hex_holds_the_base_and_the_files_of_the_drive_route(ledlife, command, tmp_path):
    pattern = fill(tmp_path, {"A rather long näme.rle": b".O\nOO\n"}) / "A rather long näme.rle"
    flags = ["--set=display=ht16k33-8x8", "--pattern", pattern]
    assert "MICROBIT drive" in ledlife(*command(BASE), *flags).out
    memory = IntelHex(str(tmp_path / "out.hex"))
    segments = {start: memory.gets(start, end - start) for start, end in memory.segments()}
    volume = segments.pop(START)
    assert (segments, len(volume)) == (FIRMWARE, END - START)
    # CircuitPython silently formats a volume that lacks one of these.
    assert (volume[0], volume[54:57], volume[510:512]) == (0xEB, b"FAT", b"\x55\xaa")
    image = fill(tmp_path, {"image": volume}) / "image"
    assert "110 data clusters" in run_tool("fsck.fat", "-nv", image)
    ledlife("flash", "--board=microbit", "--drive", tmp_path / "staged", *flags)
    assert files_in_image(image) == compiled(files_in(tmp_path / "staged")) | EMPTY_BOOT_OUT


def constants(version, mpy, shift=0):
    """Return `sys.implementation` and its version, as CircuitPython's build lays them out."""
    start, type_at, text_at, name = 0x50000 + shift, 0x40000, 0x40100, 0x1236
    numbers = [number * 2 + 1 for number in (*version, 0)]
    version_tuple = [type_at, 4, *numbers, name]
    implementation = [type_at, 5, name, start, text_at, mpy * 2 + 1, text_at, text_at]
    return {start: struct.pack("<14I", *version_tuple, *implementation)}


@pytest.mark.parametrize(
    ("version", "segments", "takes_it"),
    [
        ((11, 0), constants((11, 0), 0x0306), True),
        ((12, 4), constants((12, 4), 0x1C06), True),
        ((11, 0), constants((11, 0), 0x0007), False),
        ((10, 3), constants((10, 3), 0x0007), False),
        ((8, 2), constants((8, 2), 0x0205), False),
        ((11, 0), constants((11, 0), 0x0306) | constants((11, 0), 0x0007, shift=256), False),
        ((11, 0), constants((11, 0), 0x0306, shift=1), False),
        ((11, 0), constants((11, 1), 0x0306), False),
        ((11, 0), {}, False),
        ((10, 3), {}, True),
        ((8, 2), {}, False),
        (None, constants((11, 0), 0x0306), False),
    ],
)
def test_an_image_is_judged_by_its_format_or_else_a_known_version(version, segments, takes_it):
    assert image_takes_bytecode(segments, version) == takes_it


@pytest.mark.parametrize(("mpy", "suffix"), [(0x0306, ".mpy"), (0x0007, ".py")])
@pytest.mark.slow
def test_bytecode_goes_only_to_a_version_that_takes_it(ledlife, command, tmp_path, mpy, suffix):
    firmware = {address: data.replace(b"10.2.1", b"11.0.0") for address, data in FIRMWARE.items()}
    base = hex_of(firmware | constants((11, 0), mpy))
    assert ledlife(*command(base)).status == 0
    volume = IntelHex(str(tmp_path / "out.hex")).gets(START, END - START)
    files = files_in_image(fill(tmp_path, {"image": volume}) / "image")
    assert {Path(path).suffix for path in files if "/" in path and files[path]} == {suffix}


@pytest.mark.slow
def test_an_output_that_is_a_link_is_written_through(ledlife, command, tmp_path):
    (tmp_path / "out.hex").symlink_to(fill(tmp_path, {"class/life.hex": b""}) / "class/life.hex")
    assert ledlife(*command(BASE)).status == 0
    assert (tmp_path / "out.hex").is_symlink() and (tmp_path / "class/life.hex").stat().st_size


@pytest.mark.slow
def test_records_are_short_and_their_addresses_rise(ledlife, command, tmp_path):
    ledlife(*command(BASE))
    records = [bytes.fromhex(line[1:]) for line in (tmp_path / "out.hex").read_text().split()]
    addresses, page = [], b"\0\0"
    for record in records:
        if record[3] == 4:
            page = record[4:6]
        elif record[3] == 0:
            addresses.append(page + record[1:3])
    assert max(record[0] for record in records) == 16
    assert len(addresses) > (END - START) // 16 and addresses == sorted(addresses)


@pytest.mark.slow
def test_a_base_is_read_however_it_was_saved(ledlife, command, tmp_path):
    ledlife(*command(BASE, "clean.hex"))
    ledlife(*command(b"\xef\xbb\xbf" + BASE.lower().replace(b"\n", b" \r\n\r\n")))
    assert (tmp_path / "out.hex").read_bytes() == (tmp_path / "clean.hex").read_bytes()


@pytest.mark.parametrize(
    ("base", "cause"),
    [
        (BASE[: BASE.rindex(b":")], "truncated"),
        (BASE[:333], "truncated"),
        (BASE.replace(b"0A0B", b"0A0C"), "damaged"),
        (BASE.replace(b"0A0B", "0Aé".encode()), "damaged"),
        (b"", "not an Intel HEX"),
        (b"UF2\nWQ]\x9e\0", "not an Intel HEX"),
        (b":" * 5_000_000, "over the limit"),
        (hex_of({0: b"Adafruit CircuitPython 10.2.1\0clue_nrf52840_express"}), "not CircuitPython"),
        (hex_of(FIRMWARE | {START - 1: b"ab"}), "overlaps"),
        (hex_of(FIRMWARE | {END - 1: b"a"}), "overlaps"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_base_is_refused_and_the_output_stays(refusal, command, tmp_path, base, cause):
    fill(tmp_path, {"out.hex": b"the last one"})
    line = refusal(*command(base))
    assert cause in line and "circuitpython.org/board/microbit_v2" in line
    assert files_in(tmp_path) == {"base.hex": base, "out.hex": b"the last one"}


@pytest.mark.parametrize(
    ("out", "flags", "cause"),
    [
        ("base.hex", [], "is an input"),
        ("MICROBIT", [], "name a file"),
        ("MICROBIT/out.hex", [], "drag it on"),
        ("missing/out.hex", [], "folder that exists"),
        ("out.hex", ["--board=pico"], "for the micro:bit"),
    ],
)
def test_a_bad_output_is_refused(refusal, command, tmp_path, out, flags, cause):
    fill(tmp_path, {"MICROBIT/MICROBIT.HTM": b""})
    assert cause in refusal(*command(BASE, out), *flags)
    assert files_in(tmp_path) == {"base.hex": BASE, "MICROBIT/MICROBIT.HTM": b""}


@settings(max_examples=25)
@given(
    st.dictionaries(
        st.from_regex(r"(lib/(deep/)?)?[a-c]([a-c1é _.-]{0,40}[a-c])?", fullmatch=True),
        st.sampled_from([0, 1, 511, 512, 513, 1500]),
        min_size=1,
        max_size=24,
    )
)
@pytest.mark.slow
def test_any_files_come_out_of_the_image_as_they_went_in(sizes):
    files = {path: (path.encode() * size)[:size] for path, size in sizes.items()}
    with tempfile.TemporaryDirectory() as folder:
        image = fill(Path(folder), {"image": build_image(files)}) / "image"
        run_tool("fsck.fat", "-n", image)
        assert files_in_image(image) == files | EMPTY_BOOT_OUT


def test_the_image_keeps_one_cluster_for_boot_out(tmp_path):
    image = fill(tmp_path, {"image": build_image({"big": bytes(109 * 512)})}) / "image"
    assert "109/110 clusters" in run_tool("fsck.fat", "-n", image)
    with pytest.raises(UserError, match="holds 56,320"):
        build_image({"big": bytes(109 * 512 + 1)})


@pytest.mark.slow
def test_a_version_that_takes_no_bytecode_is_named_as_the_cause(refusal, command):
    firmware = {address: data.replace(b"10.2.1", b"11.0.0") for address, data in FIRMWARE.items()}
    base = hex_of(firmware | constants((11, 0), 0x0007))
    line = refusal(*command(base), "--set=world=128x128")
    assert "CircuitPython 11.0 takes no bytecode" in line and "--hex" not in line


@pytest.mark.parametrize("flag", ["--code", "--pattern"])
def test_the_output_is_never_written_over_an_input(refusal, command, tmp_path, flag):
    content = {"--code": b"print(1)\n", "--pattern": b"x = 3, y = 1\n3o!\n"}[flag]
    mine = fill(tmp_path, {"mine": content}) / "mine"
    assert "is an input" in refusal(*command(BASE, "mine"), flag, mine)
    assert mine.read_bytes() == content


@pytest.mark.slow
def test_two_flashes_in_one_folder_do_not_meet(ledlife, command, tmp_path, monkeypatch):
    fill(tmp_path, {"ledlife.tmp": b"mine"})
    waiting = [command(BASE, "second.hex")]
    monkeypatch.setattr("os.fsync", lambda descriptor: waiting and ledlife(*waiting.pop()))
    assert ledlife(*command(BASE)).status == 0
    files = files_in(tmp_path)
    assert files.keys() == {"base.hex", "out.hex", "second.hex", "ledlife.tmp"}
    assert files["out.hex"] == files["second.hex"] and files["ledlife.tmp"] == b"mine"
