"""Count the living cells.

Each generation's count goes to the serial console, with a bar. Button B sows a new soup.
"""

from ledlife.kit import Kit

LONGEST_BAR = 50

kit = Kit()
world = kit.soup()
generation = 0

while True:
    kit.show(world)
    alive = world.population()
    bar = "#" * (LONGEST_BAR * alive // (kit.width * kit.height))
    print(f"generation {generation}: {alive} alive", bar)

    if kit.wait(300) == "B" or alive == 0:
        world = kit.soup()
        generation = 0
    else:
        world.step()
        generation += 1
