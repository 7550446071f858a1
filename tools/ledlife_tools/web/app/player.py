"""A running board, and the project that would bring back what it shows."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ledlife.game.evolution import TEXT
from ledlife.rule import LIFE
from ledlife.system.settings import PARSERS
from ledlife_sim import Machine, Ring
from ledlife_sim.board.boards import Board
from ledlife_sim.chips.accelerometer import SHAKE_MS
from ledlife_sim.frontends.link import Status
from ledlife_sim.frontends.ring_controls import RingControls, controls_for
from ledlife_sim.picture import DARK, Picture
from ledlife_sim.setups import spell_size
from ledlife_tools.flashing.heap import with_ample_heap
from ledlife_tools.program import describe_fault
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.project import DRAWING, Project
from ledlife_tools.web.app.ring import join_up

CODE = Path("code.py")

_EDITED = "drawing"  # what the game calls a world that has been drawn on
_SLICE_MS = 100  # longer than a tick, so that each tick resumes the firmware only once
_REACTION_MS = 400  # what happens later than this after a button moved is the game's own doing


def _power_up(
    project: Project, board: Board, settings: dict[str, str], files: dict[str, str]
) -> Machine:
    """Return the board, or the first of a ring that has been joined."""
    if not project.ring:
        return Machine(board, settings, files=files, keep_mistakes=True).settle()
    alone = {key: text for key, text in settings.items() if key != "pattern"}  # it may not fit one
    ring = Ring(len(project.ring.tiles), alone, board=board, files=files, keep_mistakes=True)
    if ring.board(1).settle().is_in_game:
        join_up(ring)
    return ring.board(1)


def _count_lit(picture: Picture) -> int:
    return sum(len(row) - row.count(DARK) for row in picture.pixels)


class Player:
    def __init__(self, project: Project, code: str | None, runs: bool = False) -> None:
        """Boot the game, or the visitor's code. With `runs`, press Play once it has caught up."""
        self.project = project
        settings = dict(project.settings)
        if project.soup is not None and "pattern" not in settings:
            settings["seed"] = str(project.soup)
        if project.earlier_rules:
            settings["rule"] = project.earlier_rules[0][0]
        if project.is_paused and code is None:
            settings["autorun"] = "0"
        files = {} if code is None else {"code.py": code}
        if project.drawing:
            files["patterns/" + DRAWING] = project.drawing.rle()
        # The page itself warns when the game would not fit. Other code finds the real heap.
        is_real_heap = code is not None and not project.shortage(code)
        board = project.board if is_real_heap else with_ample_heap(project.board)
        self.machine = _power_up(project, board, settings, files)
        describe = partial(describe_fault, path=CODE)
        self.controls = controls = controls_for(self.machine, _SLICE_MS, describe)
        self.ring = controls if isinstance(controls, RingControls) else None
        self.controls.catch_up()
        if self.ring:
            runs = runs or (project.runs_by_itself and not project.is_paused)
            self._show_start_on_ring(settings)
        else:
            self._show_chosen_start()
        self._noted = self.controls.status
        self._runs_from: int | None = None  # the generation at which to press Play
        self._button_ms = self._shaken_until_ms = self.machine.ms
        self.remark = ""  # on something that the LEDs alone do not explain
        self._was_lit = False
        if status := self.controls.status:
            self._speed = status.speed
            self._take_start(status)
            if project.earlier_rules:
                self._replay_rules(project)
            if runs or (status.running and project.generation):  # `step` pauses the game
                self._runs_from = project.generation
            if steps := project.generation - self._status.generation:
                self.controls.ask(f"step {steps}")
            self.follow()

    @property
    def is_running(self) -> bool:
        status = self.controls.status
        return bool(status and status.running) or self._runs_from is not None

    @property
    def can_go_back(self) -> bool:
        """Back stops at the start, or where the rule was last changed."""
        first = max((end for _, end in self.project.earlier_rules), default=0)
        return self._status.generation + self._status.steps_left > first

    def close(self) -> None:
        (self.ring.ring if self.ring else self.machine).close()

    def advance(self) -> None:
        before = self.controls.status
        self.controls.advance()
        status = self.controls.status
        if self.controls.held or self.machine.ms < self._shaken_until_ms:
            self._button_ms = self.machine.ms
        is_unasked = self.machine.ms - self._button_ms > _REACTION_MS
        has_gone_on = before and status and status.running and status.origin != before.origin
        if status and has_gone_on and is_unasked and "playlist" not in self.project.settings:
            what = f"went on to {status.pattern}" if status.pattern else "sowed a new soup"
            self.remark = f"The last world died out or repeated, so the game {what} by itself."

    def population(self, picture: Picture) -> int:
        """The status is a moment old, so during a run count the LEDs, if they are the very cells.

        Asking at each generation would take more time than a micro:bit's serial line has.
        """
        if self.ring and not self.ring.is_one_world:  # the status is of only one board
            return _count_lit(picture)
        status, settings = self._status, self.project.settings
        has_afterglow = any(PARSERS[key](settings.get(key, "0")) for key in ("trail", "fade"))
        has_black = "000000" in settings.get("palette", "")
        width, height = panel = self.project.panel_size
        is_whole = (
            status.world == spell_size(panel) and self.controls.wall.led_count == width * height
        )
        if not status.running or has_afterglow or has_black or not is_whole:
            return status.population
        lit = _count_lit(picture)
        if self._was_lit and not lit:  # all have died, or the brightness is 0
            self.controls.catch_up()
        self._was_lit = lit > 0
        return lit or self._status.population

    def hold(self, holder: str, buttons: str, held_ms: int) -> None:
        missing = {*"AB"} - {*self.machine.setup.buttons}
        self.controls.hold(holder, "".join(c for c in buttons if c not in missing), held_ms)
        self._button_ms = self.machine.ms

    def shake(self) -> None:
        if not self.machine.can_shake:
            return
        self.controls.shake()
        self._shaken_until_ms = self.machine.ms + SHAKE_MS
        is_heeded = PARSERS["shake"](self.project.settings.get("shake", "0"))
        self.remark = (
            "" if is_heeded else "For a shake to sow a soup, turn on Shake under Settings."
        )

    def change_speed(self, project: Project, speed: str) -> None:
        """Go on as a project that differs only in its speed, with no restart."""
        self.controls.ask(f"speed {speed}")
        self._speed = self._status.speed
        self.project = project

    def follow(self, may_be_edited: bool = False, even_if_running: bool = False) -> None:
        """Bring the project up to date with the last status.

        While the game runs, the project stays where it was last paused.
        """
        if not (self.controls.status and self._noted) or (self.ring and not self.ring.is_one_world):
            return
        self._run_if_due()
        status, noted = self._status, self._noted
        if status.speed != self._speed:
            self._speed = status.speed
            self._set("speed", self._speed)
        if self.project.is_paused == self.is_running:
            self.project = replace(self.project, is_paused=not self.is_running)
        if status.running and not even_if_running:
            return
        self._noted = status
        is_new_start = status.origin != noted.origin
        # An edit brings the count back to generation 0.
        has_changed = may_be_edited or noted.generation > 0 or status.population != noted.population
        if status.pattern == _EDITED and (is_new_start or (has_changed and not status.generation)):
            self._take_drawing()
        elif is_new_start:
            self._take_start(status)
        target, project = status.generation + status.steps_left, self.project
        if "playlist" in project.settings and "pattern" not in project.settings:
            target = 0  # a playlist comes back at its start
        if project.earlier_rules and target < project.earlier_rules[-1][1]:
            self.project = replace(project, earlier_rules=())  # it has started again
        if target != project.generation:
            self.project = replace(self.project, generation=target)

    def send(self, line: str) -> None:
        """Send a line that the visitor typed. Only that changes a setting of a game under way."""
        before = self.controls.status
        self.controls.send(line)
        self.controls.catch_up()
        status = self.controls.status
        command, _, argument = line.removeprefix("@").strip().partition(" ")
        command = command.lower()
        if status and command == "text" and status.pattern == TEXT and argument.strip():
            with suppress(ValueError):
                self.project = self.project.with_setting("text", argument)
        if before and command == "brightness":  # which the status leaves out
            with suppress(ValueError):  # the game has refused it too
                self._set("brightness", str(PARSERS["brightness"](argument.strip())))
        if before and status and command == "rule":
            if status.rule != before.rule:
                self._set("rule", status.rule)
            if status.rule != before.rule and status.generation:
                self._note_earlier_rule(before.rule, status.generation)
        self.follow(True, even_if_running=bool(self.project.earlier_rules))

    @property
    def _status(self) -> Status:
        assert self.controls.status
        return self.controls.status

    def _show_chosen_start(self) -> None:
        """A text or a playlist comes first at power-up, but the visitor may have moved on."""
        project, status = self.project, self.controls.status
        pattern = project.settings.get("pattern")
        if status and pattern and "playlist" in project.settings:
            self.controls.ask(f"load {pattern}")
        elif status and status.pattern == TEXT and project.soup is not None:
            self.controls.ask(f"seed {project.soup}")

    def _show_start_on_ring(self, settings: dict[str, str]) -> None:
        """A ring joins with what its boards happened to show, which no link could bring back."""
        if not (status := self.controls.status):
            return
        if pattern := settings.get("pattern"):
            self.controls.ask(f"load {pattern}")
        if not pattern or self._status.pattern != pattern:  # it may not have fitted
            if "playlist" in settings:
                return
            if "text" in settings and self.project.soup is None:
                self.controls.ask(f"text {settings['text']}")
            else:
                self.controls.ask(f"seed {settings.get('seed', status.seed)}")
        self.controls.ask("pause")

    def _run_if_due(self) -> None:
        status = self._status
        if self._runs_from is not None and not status.steps_left:
            if status.generation == self._runs_from:  # or else the visitor has stopped the replay
                self.controls.ask("run")
            self._runs_from = None

    def _note_earlier_rule(self, rule: str, generation: int) -> None:
        earlier = self.project.earlier_rules
        if not earlier or earlier[-1][1] < generation:
            self.project = replace(self.project, earlier_rules=(*earlier, (rule, generation)))

    def _replay_rules(self, project: Project) -> None:
        later_rules = [rule for rule, _ in project.earlier_rules[1:]]
        later_rules.append(project.settings.get("rule", LIFE))
        for (_, end), rule in zip(project.earlier_rules, later_rules, strict=True):
            self.controls.ask(f"step {end - self._status.generation}")
            while self._status.steps_left:
                self.machine.wait(_SLICE_MS)
                self.controls.catch_up()
            self.controls.ask(f"rule {rule}")
        self.project = replace(self.project, earlier_rules=project.earlier_rules)

    def _take_start(self, status: Status) -> None:
        """A text, or a playlist's own entry, comes back by itself, so no start is noted for it."""
        settings = self.project.settings
        is_entry = "playlist" in settings and status.pattern != settings.get("pattern")
        if is_entry or status.pattern == TEXT:
            self.project = self.project.showing(None)
        else:
            soup = None if status.pattern else status.seed
            self.project = self.project.showing(status.pattern, soup)

    def _set(self, name: str, text: str) -> None:
        self.project = replace(self.project, settings={**self.project.settings, name: text})

    def _take_drawing(self) -> None:
        generation, was_running = self._status.generation, self._status.running
        if generation:  # it was made and then played before it could be taken
            self.controls.ask("reset")
        content = self.controls.rle().encode()
        if generation:
            self.controls.ask(f"step {generation}")
            self._runs_from = generation if was_running else None
        drawing = Drawing.read("your drawing", content)
        self.controls.write_file("patterns/" + DRAWING, content)
        self.project = replace(self.project.showing(DRAWING), drawing=drawing)
