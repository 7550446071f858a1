"""What a real board is to get. The dialog's words and the board's files both come from this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ledlife_tools.build.manifest import GAME, imports_of
from ledlife_tools.web.app import gallery
from ledlife_tools.web.app.project import DRAWING, Project

# The answers to one of the dialog's questions, the default first: the words and what each means.
ProgramChoices = dict[str, tuple[str, str | None]]
StartChoices = dict[str, tuple[str, Project]]


@dataclass(frozen=True)
class Cargo:
    project: Project
    code: str | None  # None for the game
    description: str
    questions: list[dict[str, object]]  # those that have more than one answer
    fault: str = ""  # how the code fails
    problems: tuple[str, ...] = ()  # that a real board would have with the code

    @property
    def patterns(self) -> dict[str, bytes]:
        """Code may load the drawing at any time, so it gets the file whatever is on show."""
        if self.code is not None and self.project.drawing:
            return {DRAWING: self.project.drawing.rle().encode()}
        return self.project.patterns

    @property
    def warning(self) -> str:
        if self.fault:
            return f"Your code failed on this page, and may well fail on the board.\n{self.fault}"
        if self.problems:
            return "\n".join(["Your code may not work on the board.", *self.problems])
        if problem := self.project.power_problem:
            return f"This cannot go onto a board yet, because {problem}."
        return ""


def pack(project: Project, programs: ProgramChoices, answers: Mapping[str, str]) -> Cargo:
    """Return the cargo for the visitor's answers so far."""
    program = answers["program"] if answers.get("program") in programs else next(iter(programs))
    words, code = programs[program]
    questions = [_question("program", "The board runs", programs, program)]
    is_game = code is None or GAME in imports_of(code.encode())
    if is_game and "playlist" in project.settings:
        words, project = f"{words}, with your playlist", project.showing(None)
        drawing_fits = project.has_room_for_drawing
    elif is_game:
        starts = _starts(project)
        start = answers["start"] if answers.get("start") in starts else next(iter(starts))
        questions.append(_question("start", "It starts with", starts, start))
        words, project = f"{words}, starting with {starts[start][0]}", starts[start][1]
        drawing_fits = "drawing" in starts
    else:  # a Kit's world is as large as the panel, whatever the settings say
        drawing_fits = project.drawing is not None and project.drawing.fits(project.panel_size)
    remark = ""
    if project.drawing and (code is not None or "playlist" in project.settings):
        if drawing_fits:
            remark = " Your drawing goes too."
        else:
            remark = " Your drawing is too large for it, and is left out."
            project = _without_drawing(project)
    description = f"Your {project.board.title} gets {words}, and your settings.{remark}"
    return Cargo(project, code, description, [each for each in questions if each])


def _question(
    name: str, label: str, answers: ProgramChoices | StartChoices, chosen: str
) -> dict[str, object]:
    options = [{"value": value, "label": words} for value, (words, _) in answers.items()]
    if len(options) == 1:
        return {}
    return {"name": name, "label": label, "options": options, "value": chosen}


def _starts(project: Project) -> StartChoices:
    pattern, seed = project.settings.get("pattern"), project.settings.get("seed")
    starts: StartChoices = {}
    if pattern:
        is_drawing = pattern == DRAWING
        words = "your drawing" if is_drawing else f"the {pattern}"
        starts["drawing" if is_drawing else "pattern"] = words, project
    soups = project.showing(None)
    starts["soup"] = f"soup number {seed}" if seed else "a new random soup each time", soups
    if "text" in project.settings:  # which comes before any soup
        starts["soup"] = "your text", soups
    elif not pattern and project.soup is not None and str(project.soup) != seed:
        fixed = replace(soups, settings={**soups.settings, "seed": str(project.soup)})
        starts["shown"] = f"the soup on show, number {project.soup}", fixed
    if project.drawing and (drawn := gallery.fitted(project, DRAWING)):
        starts.setdefault("drawing", ("your drawing", drawn))
    return starts


def _without_drawing(project: Project) -> Project:
    is_on_show = project.settings.get("pattern") == DRAWING
    return replace(project.showing(None) if is_on_show else project, drawing=None)
