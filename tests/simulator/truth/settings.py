import os

import storage
import supervisor
from trying import attempt

storage.remount("/", readonly=False)
with open("settings.toml", "w") as file:
    file.write('TEXT = "a \\"b\\" \\u00e9 # c" # comment\nNUMBER=0x10 # hex\n  YES = true\n')
    file.write("SINGLE = 'x'\nFRACTION = 1.5\nOPEN = \"no end\n[table]\nHIDDEN = 1\n")
for key in "TEXT", "NUMBER", "YES", "SINGLE", "FRACTION", "OPEN", "HIDDEN", "text":
    attempt(lambda key=key: [os.getenv(key, "default")])
    attempt(lambda key=key: [supervisor.get_setting(key, "default")])
