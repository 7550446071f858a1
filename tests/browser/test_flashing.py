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
# It has one overrun, after which a real port has a new stream too.
_FAKE_PORT = """() => {
  let [isOpen, reads, readable] = [true, 0, undefined];
  navigator.serial.requestPort = async () => ({
    open: async () => {},
    close: async () => { isOpen = false; window.portWasClosed = true; },
    writable: new WritableStream({ write: (data) => toBoard([...data]) }),
    get readable() {
      readable ??= new ReadableStream({
        async pull(stream) {
          let data = [];
          while (isOpen && !data.length) data = await fromBoard();
          if (++reads === 20) {
            readable = undefined;
            stream.error(new DOMException("Bytes were lost.", "BufferOverrunError"));
          } else if (isOpen) stream.enqueue(new Uint8Array(data));
        },
      });
      return readable;
    },
  });
}"""
_DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.getElementById("steps").dispatchEvent(event);
}"""
# The second write waits for `unplug()`, and from then on every write fails.
_UNPLUGGABLE = """() => {
  const { createWritable } = FileSystemFileHandle.prototype;
  const unplugged = new Promise((done) => { window.unplug = done; });
  let writes = 0;
  window.plugIn = () => { FileSystemFileHandle.prototype.createWritable = createWritable; };
  FileSystemFileHandle.prototype.createWritable = async function () {
    if (++writes < 2) return createWritable.call(this);
    await unplugged;
    throw new DOMException("The device is gone.", "InvalidStateError");
  };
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
    files = unzipped(visitor.download("No: download ledlife.zip"))
    wanted = flashed("--board", board, *(f"--set={each}" for each in settings))
    assert files == {"settings.toml": b""} | wanted


def test_the_zip_holds_the_drawing_and_the_visitors_code(visitor, flashed, tmp_path):
    (tmp_path / "mine.py").write_bytes(PROGRAM.encode())
    visitor.follow("board=pico").draw(CELLS)
    visitor.type_code(PROGRAM)
    visitor.press("Run my code")
    visitor.press("Put it on a board")
    flags = "--pattern", drawing_file(tmp_path, 8), "--code", tmp_path / "mine.py"
    assert unzipped(visitor.download("No: download ledlife.zip")) == flashed("--board=pico", *flags)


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
        visitor.page.evaluate(
            "() => { const plain = fetch; window.fetch = () => {"
            " window.fetch = plain; return Promise.reject(new TypeError('Failed to fetch')); }; }"
        )
        visitor.button("Download ledlife.hex").click()
        expect(visitor["#outcome"]).to_contain_text("Check your connection")
        assert visitor.download("Download ledlife.hex") == (tmp_path / "out.hex").read_bytes()


def copy_to_drive(visitor, files):
    visitor.page.evaluate(_FAKE_DRIVE, {name: text.decode() for name, text in files.items()})
    visitor.press("Put it on a board")
    visitor.button("Copy to the drive").click()
    expect(visitor["#outcome"]).not_to_be_empty()
    return drive_files(visitor)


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


def drive_files(visitor):
    return {path: bytes(data) for path, data in visitor.page.evaluate(_READ_DRIVE).items()}


def test_a_second_copy_and_a_copy_that_fails_behind_a_closed_dialog(anywhere):
    page, wifi = anywhere, b'WIFI = "home"\n'
    page.follow("board=pico&rule=B36/S23").draw(CELLS)
    ours = {"boot_out.txt": boot_out("raspberry_pi_pico"), "settings.toml": wifi}
    assert b"B36/S23" in copy_to_drive(page, ours)["settings.toml"]
    expect(page["#outcome"]).to_contain_text("30 seconds")
    expect(page["#steps"]).to_contain_text("button A between GP14 (pin 19) and GND")
    page.press("Close")
    page.follow("board=pico").press("Put it on a board")
    page.button("Copy to the drive").click()
    expect(page["#outcome"]).to_contain_text("Rule B36/S23")
    before = drive_files(page)
    assert before["settings.toml"] == wifi

    page.press("Close")
    page.follow("board=pico&display=max7219&speed=9").press("Put it on a board")
    page.page.evaluate(_UNPLUGGABLE)
    page.button("Copy to the drive").click()
    page.page.keyboard.press("Escape")
    expect(page["#flash"]).to_be_hidden()
    page.page.evaluate("unplug()")
    expect(page["#outcome.bad"]).to_be_visible()
    expect(page["#outcome"]).to_contain_text("try again")
    page.page.evaluate("plugIn()")
    assert drive_files(page)["code.py"] == before["code.py"]


def test_the_dialog_offers_the_drawing_and_the_code_and_warns_of_a_fault(anywhere):
    page, code = anywhere, "from ledlife.kit import Kit\nKit().load('drawing.rle')\n1 / 0"
    page.follow("board=pico").draw(CELLS)
    page.page.evaluate("import('./script/python.js').then(({ call }) => call('command', 'seed'))")
    page.type_code(code)
    page.press("Put it on a board")
    page.page.get_by_role("radio", name="your drawing").check()
    expect(page["#cargo"]).to_contain_text("starting with your drawing")
    assert b"drawing.rle" in unzipped(page.download("No: download ledlife.zip"))["settings.toml"]
    page.page.get_by_role("radio", name="your code in the editor").check()
    expect(page["#doubt"]).to_contain_text("line 3")
    files = unzipped(page.download("No: download ledlife.zip"))
    assert files["code.py"] == code.encode() and "patterns/drawing.rle" in files
    expect(page["#outcome.bad"]).to_contain_text("line 3")


def test_a_hex_that_is_dropped_on_the_dialog_is_taken(anywhere, base):
    first = anywhere.rows
    anywhere.press("Put it on a board")
    anywhere.page.evaluate(_DROP, ["dropped.hex", base.read_text()])
    expect(anywhere["#outcome"]).to_contain_text("dropped.hex is right")
    assert anywhere.download("Download ledlife.hex").startswith(b":") and anywhere.rows == first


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
