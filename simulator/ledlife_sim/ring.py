"""Micro:bits on one clock, each with a lead from its pad 1 to the next one's pad 2."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import cycle
from os import PathLike
from typing import Any, Self

from ledlife_sim.board.boards import BOARDS, Board, Specimen
from ledlife_sim.board.lead import Faults, Lead
from ledlife_sim.machine import FirmwareError
from ledlife_sim.picture import Picture
from ledlife_sim.ring_board import RingBoard
from ledlife_sim.ring_plan import MOST_BOARDS, RING_BOARD, wall_of_ring

__tracebackhide__ = True  # from pytest's reports

_LONGEST_STEP_US = 1_000_000  # after which the leads let go of what they have carried
_EYE_STEP_MS = 2


@dataclass
class _Watcher:
    callback: Callable[[], object]
    every_us: int
    due_us: int


class Ring:
    """Powers up each board, and then joins the leads. Boards are counted from 1 along the leads.

    LIFE_RING is set, and the other arguments of `Machine` hold for every board. `clock_errors`
    are handed out in turn: with 0.03, a board's serial line runs 3% fast. With a `seed`, the
    boards' random numbers, which differ from each other, are the same in every run.
    """

    def __init__(
        self,
        count: int,
        settings: Mapping[str, object] | None = None,
        *,
        code: str | PathLike[str] | None = None,
        drive: str | PathLike[str] | None = None,
        files: Mapping[str, str | bytes] | None = None,
        clock_errors: Sequence[float] = (0.03, -0.03),
        seed: int | None = None,
        bounce_ms: float = 0,
        keep_mistakes: bool = False,
        board: Board = BOARDS[RING_BOARD],
    ) -> None:
        if not 1 <= count <= MOST_BOARDS:
            raise ValueError(f"a ring has 1 to {MOST_BOARDS} boards, not {count}")
        if not (clock_errors and all(abs(error) < 1 for error in clock_errors)):
            raise ValueError(f"clock_errors are shares, such as (0.03, -0.03), not {clock_errors}")
        if board.name != RING_BOARD:
            raise ValueError(f"only micro:bits make a ring, and this is the {board.title}")
        self.boards: list[RingBoard] = []
        self.mistakes: list[FirmwareError] = []  # of all boards, with `keep_mistakes`
        self.first = 1  # the board that was last number 1, and so stands as tile 1
        self._watchers: list[_Watcher] = []
        chance = random.Random(seed)
        with ExitStack() as started:
            for serial_number, error in zip(range(count), cycle(clock_errors), strict=False):
                specimen = Specimen(serial_number, error, chance.getrandbits(64))
                member = RingBoard(
                    self,
                    replace(board, specimen=specimen),
                    settings={"ring": 1, **(settings or {})},
                    code=code,
                    drive=drive,
                    files=files,
                    bounce_ms=bounce_ms,
                    keep_mistakes=keep_mistakes,
                )
                self.boards.append(started.enter_context(member))
            self._run_until(max(member._clock.us for member in self.boards))
            self._started = started.pop_all()
        self.wall = wall_of_ring(self.boards[0].setup, count)
        for number, member in enumerate(self.boards, 1):
            member._take_place(self._lead(number))
            self.join(number)

    def __repr__(self) -> str:
        return f"<ring of {len(self.boards)} at {self.ms} ms>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        for board in self.boards:
            board._lead_in.cut()  # so that each can run to its end by itself
        self._started.__exit__(*error)
        for board in self.boards:
            board._hear()

    def close(self) -> None:
        """Switch all off. An error that a board is still pausing over is raised."""
        self.__exit__(None, None, None)

    @property
    def ms(self) -> int:
        return self.boards[0].to_ms(self._us)

    def board(self, number: int) -> RingBoard:
        if not 1 <= number <= len(self.boards):
            raise ValueError(f"this ring has boards 1 to {len(self.boards)}, and no board {number}")
        return self.boards[number - 1]

    def wait(self, ms: float) -> None:
        end_us = self._us + round(ms * 1000)
        while (now_us := self._us) < end_us:
            due = (watcher.due_us for watcher in self._watchers)
            self._run_until(min(end_us, now_us + _LONGEST_STEP_US, *due))
            now_us = self._us
            for watcher in self._watchers:
                if watcher.due_us <= now_us:
                    watcher.due_us = now_us + watcher.every_us
                    watcher.callback()

    def watch(self, callback: Callable[["Ring"], object], every_ms: float) -> None:
        """Call `callback(ring)` at intervals from now on. It must not let time pass."""
        every_us = max(1, round(every_ms * 1000))
        self._watchers.append(_Watcher(lambda: callback(self), every_us, self._us + every_us))

    def look(self) -> Picture:
        """Return what an eye sees: every board as its tile, joined or not, with no gaps."""
        since_us = self._us
        while not all(board.panel.is_seen_whole(since_us) for board in self.boards):
            self.wait(_EYE_STEP_MS)
        return self.glance()

    def glance(self) -> Picture:
        """Return the last whole pictures, without letting time pass."""
        return self.wall.join([board.glance() for board in self.as_tiles])

    @property
    def as_tiles(self) -> list[RingBoard]:
        """The boards along the leads, from the one that stands as tile 1."""
        return self.boards[self.first - 1 :] + self.boards[: self.first - 1]

    def tap(self, buttons: str, board: int = 1) -> None:
        self.board(board).tap(buttons)

    def hold(self, buttons: str, ms: float, board: int = 1) -> None:
        self.board(board).hold(buttons, ms)

    def down(self, buttons: str, board: int = 1) -> None:
        self.board(board).down(buttons)

    def up(self, buttons: str, board: int = 1) -> None:
        self.board(board).up(buttons)

    def send(self, line: str, board: int = 1) -> None:
        self.board(board).send(line)

    def reset(self, board: int) -> None:
        self.board(board).reset()

    def switch_off(self, board: int) -> None:
        self.board(board).switch_off()

    def switch_on(self, board: int) -> None:
        self.board(board).switch_on()

    def cut(self, board: int) -> None:
        """Take off the lead that leaves this board."""
        self._lead(board).cut()

    def join(self, board: int) -> None:
        self._lead(board).join(self.board(board)._clock)

    def is_joined(self, board: int) -> bool:
        return self._lead(board).is_joined

    def disturb(
        self,
        board: int | None = None,
        *,
        stray: float = 0,
        lost: float = 0,
        damaged: float = 0,
        seed: int = 0,
    ) -> None:
        """From now on, give faults to the lead that leaves this board, or to every lead.

        `stray` is in bytes a second, which also reach a loose pad. `lost` and `damaged` are shares
        of the bytes sent, from 0 to 1. With none of them, the lead is sound again.
        """
        for number in range(1, len(self.boards) + 1) if board is None else (board,):
            self._lead(number).disturb(Faults(stray, lost, damaged, seed * MOST_BOARDS + number))

    @property
    def _us(self) -> int:
        return min(board._clock.us for board in self.boards)

    def _lead(self, board: int) -> Lead:
        self.board(board)
        return self.boards[board % len(self.boards)]._lead_in

    def _run_until(self, us: int) -> None:
        """A board gives way when it listens to one that is behind it. The last never has to."""
        while behind := [board for board in self.boards if board._clock.us < us]:
            for board in behind:
                board._runner.run_until(us)
        for number, board in enumerate(self.boards, 1):
            board._lead_in.deliver()
            if board._hear():
                self.first = number
