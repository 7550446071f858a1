"""Drives and FAT images for the tests of `ledlife flash`. Images go through mtools only."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from ledlife_sim.board.firmware import driver_source
from ledlife_sim.board.settings_file import read_values
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.bytecode import compile_module
from ledlife_tools.flashing.stamps import stamp

GLIDER = b"x = 3, y = 3\nbo$2bo$3o!\n"


def boot_out(board_id, version="10.2.1"):
    banner = f"Adafruit CircuitPython {version} on 2026-01-01; A board with a chip"
    return f"{banner}\r\nBoard ID:{board_id}\r\nUID:0123456789ABCDEF\r\n".encode()


def fill(folder, files):
    folder.mkdir(exist_ok=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def circuitpy(folder, files=(), board_id="raspberry_pi_pico"):
    return fill(folder, {"boot_out.txt": boot_out(board_id), **dict(files)})


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def compiled_driver(module="ht16k33"):
    """Return a module of Adafruit's HT16K33 driver as their bundle has it."""
    source = driver_source("adafruit_ht16k33")[f"lib/adafruit_ht16k33/{module}.py"]
    return compile_module(f"{module}.py", source)


def compiled(files):
    """Return a micro:bit's flashed folder as it is on a board that takes bytecode."""
    values = read_values(files.get("settings.toml", b""))
    source, bytecode = bundle("microbit_v2", values), bundle("microbit_v2", values, compiled=True)
    assert "lib/ledlife/main.mpy" in bytecode
    others = {path: content for path, content in files.items() if path not in source}
    return others | {path: stamp(content) for path, content in bytecode.items()}


def run_tool(name, *arguments):
    program = shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")
    if not program:
        pytest.skip(f"needs `{name}`, from dosfstools or mtools")
    command = [program, *map(str, arguments)]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(command, capture_output=True, check=True, env=environment).stdout.decode()


def format_like_a_microbit(image, files):
    run_tool("mkfs.fat", "-C", "-a", "-F12", "-f1", "-r128", "-s1", image, 60)
    with tempfile.TemporaryDirectory() as folder:
        run_tool("mcopy", "-s", "-i", image, *fill(Path(folder), files).iterdir(), "::")


def files_in_image(image):
    with tempfile.TemporaryDirectory() as folder:
        run_tool("mcopy", "-s", "-i", image, "::*", folder)
        return files_in(Path(folder))
