"""Life written out cell by cell, to change.

Try other numbers in `will_live`, or count only the neighbours above, below, left and right.
Button B sows a new soup. This is slow on a large panel: `world.step()` is the fast way.
"""

from ledlife.kit import Kit
from ledlife.world import World


def will_live(is_alive: int, neighbours: int) -> bool:
    """The rules of Life."""
    if is_alive:
        return neighbours == 2 or neighbours == 3
    return neighbours == 3


def count_neighbours(world: World, x: int, y: int) -> int:
    count = 0
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if dx != 0 or dy != 0:  # a cell is not its own neighbour
                count += world[(x + dx) % world.width, (y + dy) % world.height]  # % joins the edges
                kit.breathe()  # keeps a micro:bit's LEDs lit while we count
    return count


kit = Kit()
world = kit.soup()
future = (
    kit.blank()
)  # every cell must see its neighbours as they were, so we write in another world

while True:
    kit.show(world, follows=True)
    if kit.wait(300) == "B":
        world = kit.soup()
    else:
        for y in range(kit.height):
            for x in range(kit.width):
                future[x, y] = will_live(world[x, y], count_neighbours(world, x, y))
        world, future = future, world
