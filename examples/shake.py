"""Shake the board for a new soup, with a beep. It needs a micro:bit.

The more cells are alive, the higher the beep.
"""

from ledlife.kit import Kit

kit = Kit(shake=True)
world = kit.soup()

while True:
    kit.show(world)
    if kit.wait(300) == "shake":
        world = kit.soup()
        share_alive = world.population() / (kit.width * kit.height)
        kit.tone(440 + 880 * share_alive, 150)
    else:
        world.step()
