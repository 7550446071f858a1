"""A badge: your own picture, which comes alive.

It shows the picture, lets Life loose on it for a while, and starts again. A button hurries it on.
Draw your initial, or anything else, in PICTURE.
"""

from ledlife.kit import Kit

PICTURE = [
    ".....",
    ".#.#.",
    ".....",
    "#...#",
    ".###.",
]
GENERATIONS = 20

kit = Kit()
world = kit.blank()
columns, rows = max(len(row) for row in PICTURE), len(PICTURE)
zoom = max(1, min(kit.width // columns, kit.height // rows))  # as large as fits
left, top = (kit.width - columns * zoom) // 2, (kit.height - rows * zoom) // 2

while True:
    world.clear()
    for y in range(rows * zoom):
        row = PICTURE[y // zoom]
        for x in range(len(row) * zoom):
            world[left + x, top + y] = row[x // zoom] == "#"
    kit.show(world, follows=False)
    kit.wait(3000)

    for _ in range(GENERATIONS):
        world.step()
        kit.show(world)
        kit.wait(250)
        if world.population() == 0:
            break
