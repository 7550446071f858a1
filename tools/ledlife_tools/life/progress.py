"""The progress bar of long runs."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress_bar(generations: int) -> "tqdm[NoReturn]":
    """Return a bar that shows after a second, unless output is piped, and goes when it closes."""
    piped = not (sys.stdout.isatty() and sys.stderr.isatty())
    return tqdm(total=generations, unit=" generations", delay=1, leave=False, disable=piped)
