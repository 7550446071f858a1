"""Undo and redo. Each step is a whole project, so no kind of change can be left out."""

from collections import deque

from ledlife_tools.web.app.project import Project

MOST_STEPS = 200


class History:
    def __init__(self, project: Project) -> None:
        self.present = project
        self.past: deque[Project] = deque(maxlen=MOST_STEPS)
        self.future: list[Project] = []
        self._drag = ""

    def record(self, project: Project, drag: str = "") -> bool:
        """Return whether any choice has changed. Changes in a row by one `drag` are one step."""
        is_changed = project.choices != self.present.choices
        if is_changed:
            if not drag or drag != self._drag:
                self.past.append(self.present)
            self.future.clear()
            self._drag = drag
        self.present = project
        return is_changed

    def undo(self) -> Project:
        self.future.append(self.present)
        self.present, self._drag = self.past.pop(), ""
        return self.present

    def redo(self) -> Project:
        self.past.append(self.present)
        self.present, self._drag = self.future.pop(), ""
        return self.present
