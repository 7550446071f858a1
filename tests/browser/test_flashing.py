"""What the page gives a real board is what `ledlife flash` gives it."""

import io
import zipfile

import pytest
import serial
from intelhex import IntelHex
from playwright.sync_api import expect

from flash_helpers import (
    boot_out,
    circuitpy,
    compiled,
    files_in,
    files_in_image,
    format_like_a_microbit,
)
from serial_board import SerialBoard
from visitor import serving

CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
PROGRAM = "from ledlife.kit import Kit\nKit().wait()  # mine, ünchanged\n"

# Chromium's private file system stands in for the drive that a visitor would pick.
_FAKE_DRIVE = """async (files) => {
  const root = await navigator.storage.getDirectory();
  const drive = await root.getDirectoryHandle(crypto.randomUUID(), { create: true });
  for (const [name, text] of Object.entries(files)) {
    const stream = await (await drive.getFileHandle(name, { create: true })).createWritable();
    await stream.write(text);
    await stream.close();
  }
  window.showDirectoryPicker = async () => drive;
}"""
_READ_DRIVE = """async () => {
  const files = {};
  async function read(folder, prefix) {
    for await (const entry of folder.values()) {
      const path = prefix + entry.name;
      if (entry.kind === "directory") await read(entry, `${path}/`);
      else files[path] = [...new Uint8Array(await (await entry.getFile()).arrayBuffer())];
    }
  }
  await read(await showDirectoryPicker(), "");
  return files;
}"""
_FAKE_PORT = """() => {
  let isOpen = true;
  navigator.serial.requestPort = async () => ({
    open: async () => {},
    close: async () => { isOpen = false; window.portWasClosed = true; },
    writable: new WritableStream({ write: (data) => toBoard([...data]) }),
    readable: new ReadableStream({
      async pull(stream) {
        let data = [];
        while (isOpen && !data.length) data = await fromBoard();
        if (isOpen) stream.enqueue(new Uint8Array(data));
      },
    }),
  });
}"""


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def flashed(ledlife, tmp_path):
    """Return the files that `ledlife flash` puts in a folder."""

    def flash(*flags):
        assert ledlife("flash", "--drive", tmp_path / "drive", *flags).status == 0
        return files_in(tmp_path / "drive")

    return flash


@pytest.fixture
def base(tmp_path):
    """A made-up CircuitPython."""
    memory = IntelHex()
    memory.puts(0x27000, b"Adafruit CircuitPython 10.2.1 on 2026-01-01\0microbit_v2\0")
    memory.write_hex_file(str(tmp_path / "base.hex"))
    return tmp_path / "base.hex"


def drawing_file(folder, side):
    path = folder / "drawing.rle"
    path.write_bytes(b"x = %d, y = %d, rule = B3/S23:T%d,%d\nbo$2bo$3o!\n" % ((side,) * 4))
    return path


@pytest.mark.parametrize(
    ("board", "settings"),
    [("pico", []), ("interstate75", ["palette=fire", "trail=2"]), ("raspberry-pi", ["seed=3"])],
)
def test_the_zip_holds_the_flashed_folder(visitor, flashed, board, settings):
    visitor.follow("&".join([f"board={board}", *settings])).press("Put it on a board")
    files = unzipped(visitor.download("Download ledlife.zip"))
    assert files == flashed("--board", board, *(f"--set={each}" for each in settings))


def test_the_zip_holds_the_drawing_and_the_visitors_code(visitor, flashed, tmp_path):
    (tmp_path / "mine.py").write_bytes(PROGRAM.encode())
    visitor.follow("board=pico").draw(CELLS)
    visitor.type_code(PROGRAM)
    visitor.press("Run my code")
    visitor.press("Put it on a board")
    flags = "--pattern", drawing_file(tmp_path, 8), "--code", tmp_path / "mine.py"
    assert unzipped(visitor.download("Download ledlife.zip")) == flashed("--board=pico", *flags)


def test_the_hex_is_the_flashed_one(visitor, ledlife, base, tmp_path):
    drawing, out = drawing_file(tmp_path, 5), tmp_path / "out.hex"
    ledlife("flash", "--hex", base, "-o", out, "--set=seed=7", "--pattern", drawing)
    visitor.draw(CELLS)
    visitor.press("Put it on a board")
    for path, outcome in (drawing, "not an Intel HEX file"), (base, "is right"):
        visitor["#steps input"].set_input_files(path)
        expect(visitor["#outcome"]).to_contain_text(outcome)
    assert visitor.download("Download ledlife.hex") == out.read_bytes()


def test_a_page_built_with_circuitpython_asks_for_no_file(newcomer, ledlife, base, tmp_path):
    ledlife("web", "--out", tmp_path / "site", "--hex", base)
    ledlife("flash", "--hex", base, "-o", tmp_path / "out.hex")
    with serving(tmp_path / "site") as address:
        visitor = newcomer(address).arrive()
        visitor.press("Put it on a board")
        assert visitor.download("Download ledlife.hex") == (tmp_path / "out.hex").read_bytes()


def copy_to_drive(visitor, files):
    visitor.page.evaluate(_FAKE_DRIVE, {name: text.decode() for name, text in files.items()})
    visitor.press("Put it on a board")
    visitor.button("Copy to the drive").click()
    expect(visitor["#outcome"]).not_to_be_empty()
    return {path: bytes(data) for path, data in visitor.page.evaluate(_READ_DRIVE).items()}


def test_a_drive_is_flashed_and_keeps_the_users_files(visitor, flashed, tmp_path):
    theirs = {"code.py": b"print('mine')", "settings.toml": b'WIFI = "home"\n'}
    before = files_in(circuitpy(tmp_path / "drive", theirs))
    after = copy_to_drive(visitor.follow("board=pico&speed=9"), before)
    assert after == flashed("--set=speed=9") and after["code-backup1.py"] == theirs["code.py"]


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"code.py": b"homework"}, "pick the CIRCUITPY drive"),
        ({"boot_out.txt": boot_out("matrixportal_m4")}, "pick that board on this page"),
    ],
)
def test_the_wrong_folder_is_left_alone(visitor, files, advice):
    assert copy_to_drive(visitor.follow("board=pico"), files) == files
    expect(visitor["#outcome"]).to_contain_text(advice)


def test_a_microbit_is_flashed_over_its_serial_port(visitor, flashed, micropython, tmp_path):
    image, new = tmp_path / "flash.img", {"boot_out.txt": boot_out("microbit_v2")}
    format_like_a_microbit(image, new)
    board = SerialBoard(micropython, image)
    try:
        with serial.Serial(board.port, timeout=0.002) as line:
            visitor.page.expose_function("toBoard", lambda data: line.write(bytes(data)))
            visitor.page.expose_function("fromBoard", lambda: [*line.read(line.in_waiting or 1)])
            visitor.page.evaluate(_FAKE_PORT)
            visitor.press("Put it on a board")
            visitor.button("Send over USB").click()
            while not visitor["#outcome"].text_content():  # the relay runs only in our calls
                visitor.page.wait_for_timeout(500)
    finally:
        board.switch_off()
    assert "The board is restarting" in visitor["#outcome"].text_content()
    assert visitor.page.evaluate("portWasClosed")
    assert files_in_image(image) == new | compiled(flashed("--board=microbit", "--set=seed=7"))
