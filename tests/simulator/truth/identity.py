import gc
import os
import sys

import microcontroller
import supervisor
from trying import PIN, attempt

implementation = sys.implementation
print(implementation.name, implementation.version, implementation._machine, implementation._mpy)
print(sys.platform, sys.maxsize, sys.byteorder, sys.version_info, sys.argv, sys.path)
print(os.uname().sysname, os.uname().release, os.uname().machine, os.statvfs("/")[:3])
print(microcontroller.cpu.frequency, len(microcontroller.cpu.uid), PIN)
print(microcontroller.nvm and len(microcontroller.nvm), microcontroller.watchdog is None)
runtime = supervisor.runtime
print(runtime.run_reason, runtime.safe_mode_reason, runtime.serial_connected, runtime.usb_connected)
gc.disable()
print(gc.isenabled())
gc.enable()
print("a", "b", sep="-", end="!\n")
print(sys.stdout.write("written\n"))
attempt(print, "to stderr", file=sys.stderr)
for name in "format", "vars", "FileNotFoundError", "frozenset", "complex", "reversed":
    try:
        print(name, callable(eval(name)))
    except NameError:
        print("no", name)
attempt(os.getenv, "MISSING", 7)
try:
    sys.exit(3)
except SystemExit as error:
    print("exit", error.args)
