"""Throw gliders, and watch them crash.

Button A throws one from the left, B throws one from the right, and A+B clears the sky.
"""

import random

from ledlife.kit import Kit

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]  # its cells; it flies right and down

kit = Kit()
world = kit.blank()


def throw(from_left: bool) -> None:
    top = random.randrange(kit.height - 2)
    for x, y in GLIDER:
        world[x if from_left else kit.width - 1 - x, top + y] = 1


throw(from_left=True)
while True:
    kit.show(world)
    button = kit.wait(150)
    if button == "A" or button == "B":
        throw(from_left=button == "A")
    elif button == "A+B":
        world.clear()
    else:
        world.step()
