"""An error ends a program, and with it the display. So another is to run next, and show it."""

import os

_AFTER_A_MISTAKE = "/lib/ledlife/mistake.py"


def show_any_mistake() -> None:
    """CircuitPython goes on after an error only if it was told to before the run began.

    So unless this run was asked for in that way, the program starts again, from its imports.
    """
    import supervisor

    import __main__

    if not getattr(__main__, "__file__", "").endswith(".py"):
        return  # it was typed at the REPL, where an error can be read
    try:
        os.stat(_AFTER_A_MISTAKE)
    except OSError:
        return
    if supervisor.runtime.run_reason != supervisor.RunReason.SUPERVISOR_RELOAD:
        supervisor.set_next_code_file(None, reload_on_error=True)
        supervisor.reload()
    else:
        supervisor.set_next_code_file(_AFTER_A_MISTAKE)
