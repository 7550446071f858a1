"""List the built-in patterns."""

import argparse

from ledlife.patterns.gallery import GALLERY
from ledlife_tools.formats.files import read_pattern
from ledlife_tools.life.catalogue import CATALOGUE

_ROW = "{:16}{:29}{:7}{:8}{:8}{}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command has no arguments."""


def main(options: argparse.Namespace) -> None:
    print(_ROW.format("NAME", "KIND", "SIZE", "WRAP", "DEAD", "FOUND BY"))
    for name, rle, *least in GALLERY:
        pattern, (kind, remark, credit) = read_pattern(rle), CATALOGUE[name]
        sizes = [(pattern.width, pattern.height), least[:2], least[2:]]
        columns = [f"{width}x{height}" if width else "-" for width, height in sizes]
        print(_ROW.format(name, f"{kind}, {remark}".rstrip(", "), *columns, credit).rstrip())
    print("\nWRAP and DEAD: the smallest world with such edges in which A+B offers the pattern.")
