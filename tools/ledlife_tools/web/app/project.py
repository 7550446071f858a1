"""All that a visitor has chosen, apart from code. A link holds one, and a board starts from one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from ledlife.patterns.gallery import GALLERY
from ledlife.rule import LIFE
from ledlife.system.numbers import parse_number
from ledlife.system.settings import PARSERS
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.settings_file import parsed
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.chips.model import Setup
from ledlife_sim.ring_plan import MOST_BOARDS, wall_of_ring
from ledlife_sim.setups import set_up
from ledlife_sim.tiles import Wall
from ledlife_tools.flashing.heap import with_ample_heap
from ledlife_tools.flashing.playlist import check_playlist
from ledlife_tools.settings.hardware import SettingError, check_hardware
from ledlife_tools.settings.kinds import kind_of
from ledlife_tools.settings.options import check_setting, suggest
from ledlife_tools.settings.power import power_problem
from ledlife_tools.simulated.shortage import find_shortage
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.wording import without_flags

DRAWING = "drawing.rle"  # its name in patterns/
GALLERY_NAMES = [entry[0] for entry in GALLERY]
DISPLAY_KEYS = {key for model in DISPLAYS.values() for key in model.settings}

USUAL_BOARDS = 3  # in a ring

# After a change to one of these, the same number of generations would lead somewhere else.
_SHAPING = {"rule", "edges", "seed", "density", "pattern", "text", "playlist"}
_OTHER_STARTS = "seed", "text", "playlist"  # a pattern would hide what one of these asks for
_OF_ONE_DISPLAY = "panel", "tiles", "wiring", "order", "address"


@dataclass(frozen=True)
class Project:
    board: Board = BOARDS["microbit"]
    settings: Mapping[str, str] = field(default_factory=dict)  # every one of them valid
    drawing: Drawing | None = None  # kept, even while something else is on show
    soup: int | None = None  # the one on show, if the settings name no pattern
    generation: int = 0
    # For a rule that was changed on the way: each earlier one, and the generation that it led to.
    earlier_rules: tuple[tuple[str, int], ...] = ()
    is_paused: bool = False  # even if the board would run by itself
    boards: int = USUAL_BOARDS  # in a ring, unless its tiles say how many

    @property
    def choices(self) -> object:
        """What the visitor has made, leaving out how far it has been played."""
        return self.board.name, self.settings, self.drawing, self.boards

    @property
    def shows_drawing(self) -> bool:
        return self.settings.get("pattern") == DRAWING

    @property
    def runs_by_itself(self) -> bool:
        autorun = self.settings.get("autorun")
        if autorun:
            return bool(PARSERS["autorun"](autorun))
        return "playlist" in self.settings or not self.setup.buttons

    @cached_property
    def setup(self) -> Setup:
        """Too little memory is no fault here: see `shortage`."""
        return set_up(with_ample_heap(self.board), self.settings)

    @cached_property
    def ring(self) -> Wall | None:
        """How the boards stand, if there are several."""
        if self.setup.ring and not self.setup.has_ring_tiles:
            return wall_of_ring(self.setup, self.boards)
        return self.setup.ring

    @property
    def asks_for_boards(self) -> bool:
        return self.ring is not None and not self.setup.has_ring_tiles

    @property
    def display_keys(self) -> set[str]:
        """Those of `DISPLAY_KEYS` that have a use here."""
        return {*self.setup.model.settings, *(["tiles"] if self.ring else [])}

    def shortage(self, code: str | None) -> str:
        """Return why the real board has too little memory for this, or nothing."""
        program = None if code is None else code.encode(errors="replace")
        return without_flags(find_shortage(self.board, self.settings, self.patterns, program))

    @cached_property
    def power_problem(self) -> str:
        """Why the supply could not light a real display, or nothing. The page plays it anyway."""
        return without_flags(power_problem(self.board, self.settings))

    @property
    def patterns(self) -> dict[str, bytes]:
        """The pattern files that a real board would get."""
        if "playlist" in self.settings and self.has_room_for_drawing:
            return self._drawing_file  # A+B offers it, even if no entry names it
        return self._drawing_file if self.shows_drawing else {}

    @property
    def has_room_for_drawing(self) -> bool:
        if not self.drawing:
            return False
        has_own_world = bool(self.drawing.grid) and "world" not in self.settings
        return has_own_world or self.drawing.fits(self.world_size)

    @property
    def _drawing_file(self) -> dict[str, bytes]:
        return {DRAWING: self.drawing.rle().encode()} if self.drawing else {}

    @property
    def pattern_names(self) -> list[str]:
        return [DRAWING, *GALLERY_NAMES] if self.drawing else GALLERY_NAMES

    @property
    def panel_size(self) -> tuple[int, int]:
        """As the panel is mounted."""
        width, height = (self.ring or self.setup).size
        return (height, width) if int(self.settings.get("rotation", 0)) % 180 else (width, height)

    @property
    def world_size(self) -> tuple[int, int]:
        world = self.settings.get("world")
        return PARSERS["world"](world) if world else self.panel_size

    def showing(self, pattern: str | None, soup: int | None = None) -> Self:
        settings = {key: text for key, text in self.settings.items() if key != "pattern"}
        settings |= {"pattern": pattern} if pattern else {}
        return replace(self, settings=settings, soup=soup, generation=0, earlier_rules=())

    def with_settings(self, texts: Mapping[str, str]) -> tuple[Self, dict[str, str]]:
        """Return it with those of these settings that can work, and why the others cannot."""
        settings, faults = {}, {}
        for name, text in texts.items():
            try:
                if text.strip():
                    settings[name] = self._checked(name, text)
            except ValueError as error:
                faults[name] = str(error)
        project = replace(self, settings=settings)
        while found := project._hardware_faults():
            faults |= found
            settings = {name: text for name, text in settings.items() if name not in found}
            project = replace(self, settings=settings)
        return project, faults

    def with_setting(self, name: str, text: str) -> Self:
        """Change one setting, or with no text unset it. Raise ValueError, saying what would do."""
        base = self.without(["pattern"]) if name in _OTHER_STARTS and text.strip() else self
        texts = {**base.settings, name: text}
        if name == "ring" and bool(parsed(texts, name)) != bool(self.ring):
            texts.pop("tiles", None)  # they arrange either a ring's boards or one display
        if name == "display" and text == "hub75" and self.board.wing_wires:
            texts.setdefault("pins", "featherwing")
        project, faults = base.with_settings(texts)
        if name in faults:
            raise ValueError(without_flags(faults[name]))
        if "ring" in faults:  # which would otherwise be dropped
            raise ValueError(faults["ring"])
        if name == "display":
            project = project._without_misfits(self)
        if self.shows_drawing or self._has_drawn_by(name):
            project = project.with_drawing_freed([name])
        return project.after(self)

    def with_boards(self, text: str) -> Self:
        count = parse_number(text.strip(), 2, MOST_BOARDS) if text.strip() else USUAL_BOARDS
        return replace(self, boards=count)

    def on_board(self, board: Board) -> Self:
        """Keep every setting that works there."""
        project = replace(self, board=board).with_settings(self.settings)[0]
        if project.setup.model is not self.setup.model:
            project = project.without(_OF_ONE_DISPLAY)
        return project._without_misfits(self).after(self)

    def without(self, names: Collection[str]) -> Self:
        kept = {key: text for key, text in self.settings.items() if key not in names}
        return self.with_settings(kept)[0]

    def with_drawing_freed(self, names: Collection[str]) -> Self:
        """Take from the drawing its own rule, edges or world, so that these settings decide."""
        drawing = self.drawing
        if drawing and "rule" in names:
            drawing = replace(drawing, rule=LIFE)
        if drawing and drawing.grid and "edges" in names:
            drawing = replace(drawing, grid=(*drawing.grid[:2], True))
        if drawing and "world" in names and drawing.size != self.world_size:
            drawing = replace(drawing, grid=None)
        return replace(self, drawing=drawing)

    def after(self, old: Self) -> Self:
        """Drop whatever the step from `old` has outdated."""
        changed = {key for key, _ in self.settings.items() ^ old.settings.items()}
        project = replace(self, soup=None if changed & {*_OTHER_STARTS} else self.soup)
        is_resized = self.world_size != old.world_size
        if is_resized and self.drawing and self.drawing.size == old.world_size:
            project = project.with_drawing_freed(["world"])  # it was only drawn there
        if is_resized or changed & _SHAPING or self.drawing != old.drawing:
            project = replace(project, generation=0, earlier_rules=())
        return project

    def _has_drawn_by(self, name: str) -> bool:
        """A drawing takes on the rule and the edges that were set when it was made."""
        return name in ("rule", "edges") and name in self.settings

    def _without_misfits(self, old: Self) -> Self:
        """Drop what this display has no use for, and sizes that no longer fit in the memory."""
        project = self.without(DISPLAY_KEYS - self.display_keys)
        for key in "world", "tiles", "panel":
            if key in project.settings and project.shortage(None) and not old.shortage(None):
                project = project.without([key])
        return project

    def _checked(self, name: str, text: str) -> str:
        if name not in PARSERS:
            raise ValueError("there is no such setting")
        if kind_of(name).name == "size":
            text = text.replace("\N{MULTIPLICATION SIGN}", "x")
        text = check_setting(name, text)
        if name != "pattern":
            return text
        if text.lower() not in self.pattern_names:
            raise ValueError(suggest(text, self.pattern_names))
        return text.lower()

    def _hardware_faults(self) -> dict[str, str]:
        try:
            check_hardware(with_ample_heap(self.board), self.settings)
            if self.settings.keys() & {"text", "playlist"}:
                check_playlist(with_ample_heap(self.board), {**self.settings}, self._drawing_file)
        except SettingError as error:
            # Both pins of a bad pair are at fault, and either may be the one that was just set.
            others = {key: why for key, why in self.setup.faults.items() if key in self.settings}
            return others | {error.setting: str(error)}
        if self.ring and "world" in self.settings:
            return {"world": "a ring's world is its LEDs: add boards for a larger one"}
        if any(map(int.__lt__, self.world_size, self.panel_size)):
            return {"world": "use at least the panel's {}x{}".format(*self.panel_size)}
        return {}
