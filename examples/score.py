"""How long will it live? Each generation scores a point, until the world dies or settles.

A button stops it sooner. Then the score scrolls past, until B sows the next soup.
"""

from ledlife.kit import Kit

kit = Kit()

while True:
    world = kit.soup()
    score = 0
    counts = [world.population()]
    # It has settled when six generations in a row have as many live cells.
    while counts[-1] and counts != [counts[-1]] * 6:
        kit.show(world)
        if kit.wait(200):
            break
        world.step()
        score += 1
        counts.append(world.population())
        counts = counts[-6:]

    print("score", score)
    while kit.scroll(score) != "B":
        pass
