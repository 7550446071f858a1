"""CircuitPython runs this file at power-up. The game is in lib/ledlife; start at main.py."""

import sys

if __name__ == "__main__":
    folder = sys.path[0]  # "" on a board, where the drive is "/"
    sys.path.insert(1, folder + "/lib")
    from ledlife.main import play

    play(folder)
else:
    # On a desktop this file hides Python's own `code` module, which pdb and pytest need.
    import sysconfig

    with open(sysconfig.get_path("stdlib") + "/code.py", "rb") as original:
        exec(original.read())
