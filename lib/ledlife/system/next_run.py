"""An error ends a program, and with it the display. So another is to run next, and show it."""

import os

_AFTER_A_MISTAKE = "/lib/ledlife/mistake.py"


def show_any_mistake() -> None:
    """CircuitPython goes on after an error only if it was told to before the run began.

    Our boot.py tells it, and so does `mistake.py`. In any other case the program starts again.
    """
    import supervisor

    import __main__

    if not getattr(__main__, "__file__", "").endswith(".py"):
        return  # it was typed at the REPL, where an error can be read
    try:
        os.stat(_AFTER_A_MISTAKE)
    except OSError:
        return
    reason, reasons = supervisor.runtime.run_reason, supervisor.RunReason
    if reason == reasons.SUPERVISOR_RELOAD or (reason == reasons.STARTUP and _has_our_boot()):
        supervisor.set_next_code_file(_AFTER_A_MISTAKE)
    else:
        supervisor.set_next_code_file(None, reload_on_error=True)
        supervisor.reload()


def _has_our_boot() -> bool:
    try:
        with open("/boot.py", "rb") as file:
            return b"reload_on_error" in file.read(2048)
    except OSError:
        return False
