"""A running board, and the project that would bring back what it shows."""

from contextlib import suppress
from dataclasses import replace

from ledlife_sim import FirmwareError, Machine
from ledlife_sim.frontends.controls import Controls
from ledlife_sim.frontends.link import Status
from ledlife_tools.flashing.heap import with_ample_heap
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.project import DRAWING, Project

_EDITED = "drawing"  # what the game calls a world that has been drawn on
_SLICE_MS = 100  # longer than a tick, so that each tick resumes the firmware only once


class Player:
    def __init__(self, project: Project, code: str | None) -> None:
        """Boot the game, or the visitor's code."""
        self.project = project
        settings = dict(project.settings)
        if project.soup is not None and "pattern" not in settings:
            settings["seed"] = str(project.soup)
        files = {} if code is None else {"code.py": code}
        if project.drawing:
            files["patterns/" + DRAWING] = project.drawing.rle()
        # The page itself warns when the game would not fit. Other code finds the real heap.
        is_real_heap = code is not None and not project.shortage(code)
        board = project.board if is_real_heap else with_ample_heap(project.board)
        self.machine = Machine(board, settings, files=files)
        self.controls = Controls(self.machine, _SLICE_MS)
        self.controls.catch_up()
        self._noted = self.controls.status
        self._first_generation = 0  # the board's count at the project's generation 0
        self._is_to_run_on = False  # `step` pauses even a board that runs by itself
        if status := self.controls.status:
            self._speed = status.speed
            self._take_start(status)
            if project.generation:
                self.controls.ask(f"step {project.generation}")
                self._is_to_run_on = status.running
                self.follow()

    def close(self) -> None:
        with suppress(FirmwareError), self.machine:
            pass

    def advance(self) -> None:
        self.controls.advance()
        status = self.controls.status
        if self._is_to_run_on and status and not status.steps_left:
            self._is_to_run_on = False
            self.controls.ask("run")

    def follow(self, may_be_edited: bool = False, even_if_running: bool = False) -> None:
        """Bring the project up to date with the last status.

        While the game runs, the project stays where it was last paused.
        """
        status, noted = self.controls.status, self._noted
        if not (status and noted):
            return
        if status.speed != self._speed:
            self._speed = status.speed
            self._set("speed", self._speed)
        is_new_start = status.origin != noted.origin or status.generation < self._first_generation
        is_new_rule = status.rule != noted.rule and status.origin == noted.origin
        if status.running and not (even_if_running or is_new_rule):
            return
        if is_new_rule:  # the game goes on from this picture
            self._set("rule", status.rule)
        # An edit brings the count back to generation 0.
        has_changed = may_be_edited or noted.generation > 0 or status.population != noted.population
        is_redrawn = is_new_start or (has_changed and status.generation == 0)
        if is_new_rule or (status.pattern == _EDITED and is_redrawn):
            self._take_drawing(status)
        elif is_new_start:
            self._take_start(status)
        self._noted = status
        target = status.generation + status.steps_left - self._first_generation
        if target != self.project.generation:
            self.project = replace(self.project, generation=target)

    def _take_start(self, status: Status) -> None:
        self._first_generation = 0
        self.project = self.project.showing(status.pattern, None if status.pattern else status.seed)

    def _set(self, name: str, text: str) -> None:
        self.project = replace(self.project, settings={**self.project.settings, name: text})

    def _take_drawing(self, status: Status) -> None:
        self._first_generation = status.generation
        content = self.controls.rle().encode()
        self.machine.write_file("patterns/" + DRAWING, content)
        drawing = Drawing.read(DRAWING, content)
        self.project = replace(self.project.showing(DRAWING), drawing=drawing)
