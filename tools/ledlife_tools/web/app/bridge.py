"""Joins `App` to the worker's script. Only this module knows that it is in a browser."""

import errno
import signal
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from pyodide.ffi import run_sync, to_js

from ledlife_sim.watchdog import is_in_program, stop_endless_loop
from ledlife_tools.web.app.app import App

_PATIENCE_SECONDS = 3  # with the visitor's code, if it does not wait
_LONGEST_GAP_SECONDS = 1  # between alarms; after a longer one the computer may have been asleep
_ERROR_NUMBERS = {
    "NotAllowedError": errno.EACCES,
    "NoModificationAllowedError": errno.EROFS,
    "NotFoundError": errno.ENOENT,
    "QuotaExceededError": errno.ENOSPC,
}


class Bridge:
    def __init__(self, ask: Callable[[str, Any], Any]) -> None:
        self._ask = ask
        self._app: App | None = None  # a machine can be made only in a call that may suspend
        self._alarm_time = self._busy_seconds = 0.0
        signal.signal(signal.SIGINT, self._on_alarm)

    def __call__(self, action: str, values: Any) -> Any:
        self._app = self._app or App(self._browser)
        self._alarm_time, self._busy_seconds = time.monotonic(), 0
        arguments = (bytes(one) if isinstance(one, memoryview) else one for one in values.to_py())
        result, views = self._app.call(action, *arguments)
        return to_js({"result": result, "views": views}, create_pyproxies=False)

    def _browser(self, name: str, *values: object) -> Any:
        reply = run_sync(self._ask(name, to_js(values))).to_py()
        if failure := reply.get("failure"):
            raise OSError(_ERROR_NUMBERS.get(failure["name"], errno.EIO), failure["message"])
        return reply["answer"]

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        """The worker raises an alarm about every 0.1 s for as long as one call lasts."""
        now = time.monotonic()
        passed, self._alarm_time = now - self._alarm_time, now
        if self._app and self._app.programs.is_running_code and is_in_program(frame):
            self._busy_seconds += min(passed, _LONGEST_GAP_SECONDS)
        else:
            self._busy_seconds = 0
        if self._busy_seconds >= _PATIENCE_SECONDS:
            stop_endless_loop()
