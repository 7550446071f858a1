"""A function that can pause at any depth of its stack: by greenlet, or in a browser by JSPI."""

import sys
from collections.abc import Callable

if sys.platform != "emscripten":
    from greenlet import greenlet

    class Coroutine:
        def __init__(self, program: Callable[[], None]) -> None:
            self._greenlet = greenlet(program)

        @property
        def has_ended(self) -> bool:
            return self._greenlet.dead

        def resume(self) -> None:
            """Run until it pauses or ends. What it raises comes out here."""
            self._greenlet.parent = greenlet.getcurrent()
            self._greenlet.switch()

        def pause(self) -> None:
            """Return from `resume`. Only the program itself calls this."""
            assert self._greenlet.parent is not None
            self._greenlet.parent.switch()

        def stop(self) -> None:
            """Unwind the program from where it paused."""
            self._greenlet.throw()

else:
    import asyncio

    from pyodide.ffi import run_sync

    class _Stopped(BaseException):
        pass

    class Coroutine:
        """In a browser, each side suspends its WebAssembly stack until the other hands over.

        Errors are handed over as values, since the event loop would take some for its own.
        """

        def __init__(self, program: Callable[[], None]) -> None:
            self.has_ended = False
            self._turn: asyncio.Future[BaseException | None] = asyncio.Future()
            self._task = asyncio.ensure_future(self._run(program, self._turn))

        def resume(self) -> None:
            self._hand_over(None)

        def pause(self) -> None:
            self._hand_over(None)

        def stop(self) -> None:
            if not self.has_ended:
                self._hand_over(_Stopped())

        def _hand_over(self, error: BaseException | None) -> None:
            theirs, self._turn = self._turn, asyncio.Future()
            theirs.set_result(error)
            if raised := run_sync(self._turn):
                raise raised

        async def _run(
            self, program: Callable[[], None], first_turn: asyncio.Future[BaseException | None]
        ) -> None:
            outcome = None
            try:
                if not await first_turn:
                    program()
            except _Stopped:
                pass
            except BaseException as error:
                outcome = error
            self.has_ended = True
            self._turn.set_result(outcome)
