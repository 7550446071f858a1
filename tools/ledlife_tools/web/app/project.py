"""All that a visitor has chosen, apart from code. A link holds one, and a board starts from one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from ledlife.patterns.gallery import GALLERY
from ledlife.rule import LIFE
from ledlife.system.settings import PARSERS
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.chips.model import Setup
from ledlife_sim.setups import set_up
from ledlife_tools.flashing.heap import with_ample_heap
from ledlife_tools.settings.kinds import kind_of
from ledlife_tools.settings.options import check_setting, suggest
from ledlife_tools.simulated.shortage import find_shortage
from ledlife_tools.web.app.drawings import Drawing
from ledlife_tools.web.app.wording import without_flags

DRAWING = "drawing.rle"  # its name in patterns/
GALLERY_NAMES = [entry[0] for entry in GALLERY]
DISPLAY_KEYS = {key for model in DISPLAYS.values() for key in model.settings}

# After a change to one of these, the same number of generations would lead somewhere else.
_SHAPING = {"rule", "edges", "seed", "density", "pattern"}
_OUTDATED_BY = {"display": ("panel", "wiring", "order", "address"), "seed": ("pattern",)}


@dataclass(frozen=True)
class Project:
    board: Board = BOARDS["microbit"]
    settings: Mapping[str, str] = field(default_factory=dict)  # every one of them valid
    drawing: Drawing | None = None  # kept, even while something else is on show
    soup: int | None = None  # the one on show, if the settings name no pattern
    generation: int = 0

    @cached_property
    def setup(self) -> Setup:
        """Too little memory is no fault here: see `shortage`."""
        return set_up(with_ample_heap(self.board), self.settings)

    def shortage(self, code: str | None) -> str:
        """Return why the real board has too little memory for this, or nothing."""
        program = None if code is None else code.encode(errors="replace")
        return without_flags(find_shortage(self.board, self.settings, self.patterns, program))

    @property
    def patterns(self) -> dict[str, bytes]:
        """The pattern files that a real board would get."""
        if self.drawing and self.settings.get("pattern") == DRAWING:
            return {DRAWING: self.drawing.rle().encode()}
        return {}

    @property
    def pattern_names(self) -> list[str]:
        return [DRAWING, *GALLERY_NAMES] if self.drawing else GALLERY_NAMES

    @property
    def panel_size(self) -> tuple[int, int]:
        """As the panel is mounted."""
        width, height = self.setup.size
        return (height, width) if int(self.settings.get("rotation", 0)) % 180 else (width, height)

    @property
    def world_size(self) -> tuple[int, int]:
        world = self.settings.get("world")
        return PARSERS["world"](world) if world else self.panel_size

    def showing(self, pattern: str | None, soup: int | None = None) -> Self:
        settings = {key: text for key, text in self.settings.items() if key != "pattern"}
        settings |= {"pattern": pattern} if pattern else {}
        return replace(self, settings=settings, soup=soup, generation=0)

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
        outdated = _OUTDATED_BY.get(name, ())
        kept = {key: value for key, value in self.settings.items() if key not in outdated}
        project, faults = self.with_settings(kept | {name: text})
        if name in faults:
            raise ValueError(faults[name])
        return (project._without_unused() if name == "display" else project).after(self)

    def on_board(self, board: Board) -> Self:
        """Keep the game and its looks, and leave behind what was chosen for the other hardware."""
        looks = {key for model in DISPLAYS.values() for key in model.looks}
        hardware = {"display", "world", "rotation", "mirror", *(DISPLAY_KEYS - looks)}
        kept = {
            key: text
            for key, text in self.settings.items()
            if key not in hardware and kind_of(key).name != "pin"
        }
        return replace(self, board=board).with_settings(kept)[0]._without_unused().after(self)

    def after(self, old: Self) -> Self:
        """Drop whatever the step from `old` has outdated."""
        changed = {key for key, _ in self.settings.items() ^ old.settings.items()}
        is_resized = self.world_size != old.world_size
        drawing = self.drawing
        if drawing and "rule" in changed:
            drawing = replace(drawing, rule=LIFE)
        if drawing and drawing.grid and "edges" in changed:
            drawing = replace(drawing, grid=(*drawing.grid[:2], True))
        if drawing and is_resized:
            drawing = drawing.trimmed()
        return replace(
            self,
            drawing=drawing,
            soup=None if "seed" in changed else self.soup,
            generation=0 if is_resized or changed & _SHAPING else self.generation,
        )

    def _without_unused(self) -> Self:
        unused = DISPLAY_KEYS - set(self.setup.model.settings)
        settings = {key: text for key, text in self.settings.items() if key not in unused}
        return replace(self, settings=settings)

    def _checked(self, name: str, text: str) -> str:
        if name not in PARSERS:
            raise ValueError("there is no such setting")
        text = check_setting(name, text)
        if name != "pattern":
            return text
        if text.lower() not in self.pattern_names:
            raise ValueError(suggest(text, self.pattern_names))
        return text.lower()

    def _hardware_faults(self) -> dict[str, str]:
        faults = {key: why for key, why in self.setup.faults.items() if key in self.settings}
        if not faults and any(map(int.__lt__, self.world_size, self.panel_size)):
            faults["world"] = "use at least the panel's {}x{}".format(*self.panel_size)
        return faults
