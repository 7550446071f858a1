"""The progress bar of long runs."""

import sys
from typing import Self

DELAY_SECONDS = 1


class Progress:
    """Counts generations. On a terminal a bar shows after a second, and goes at the end."""

    def __init__(self, generations: int) -> None:
        self._bar = None
        if sys.stderr.isatty():
            from tqdm import tqdm  # takes longer to import than a short run takes

            self._bar = tqdm(
                total=generations,
                unit=" generations",
                unit_scale=True,
                miniters=1,
                delay=DELAY_SECONDS,
                leave=False,
            )

    def add(self, generations: int) -> None:
        if self._bar is not None:
            self._bar.update(generations)

    def make_way(self) -> None:
        """Take the bar away if what is about to be printed would land on it."""
        if sys.stdout.isatty():
            self.__exit__()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()
