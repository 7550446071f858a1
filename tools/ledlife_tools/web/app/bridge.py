"""Joins `App` to the worker's script. Only this module knows that it is in a browser."""

import errno
import signal
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from pyodide.ffi import run_sync, to_js

from ledlife_sim.watchdog import EndlessLoopError
from ledlife_tools.web.app.app import App

# The worker raises an alarm every 0.1 s or more. The visitor's code is stopped if it is found
# running at so many in a row.
_ALARMS = 25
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
        self._alarms = 0
        signal.signal(signal.SIGINT, self._on_alarm)

    def __call__(self, action: str, values: Any) -> Any:
        self._app = self._app or App(self._browser)
        self._alarms = 0
        arguments = (bytes(one) if isinstance(one, memoryview) else one for one in values.to_py())
        result, views = self._app.call(action, *arguments)
        return to_js({"result": result, "views": views}, create_pyproxies=False)

    def _browser(self, name: str, *values: object) -> Any:
        reply = run_sync(self._ask(name, to_js(values))).to_py()
        if failure := reply.get("failure"):
            raise OSError(_ERROR_NUMBERS.get(failure["name"], errno.EIO), failure["message"])
        return reply["answer"]

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        stack = traceback.walk_stack(frame) if self._app and self._app.has_own_code else ()
        is_in_code = any(each.f_code.co_filename == "code.py" for each, _ in stack)
        self._alarms = self._alarms + 1 if is_in_code else 0
        if self._alarms >= _ALARMS:
            raise EndlessLoopError("this loop never waits: call kit.wait or time.sleep in it")
