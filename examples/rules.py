"""Change the rule with a button.

Button A goes on from the same picture by the next rule, and B sows a new soup.
B3/S23 means: Born with 3 neighbours, Survives with 2 or 3. Add a rule of your own to the list.
"""

from ledlife.kit import Kit
from ledlife.rule import Rule

RULES = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day & Night", "B3678/S34678"),
    ("Maze", "B3/S12345"),
]

kit = Kit()
choice = 0
name, rule = RULES[choice]
world = kit.soup(rule=rule)
print(name, rule)

while True:
    kit.show(world)
    button = kit.wait(200)
    if button == "A":
        choice = (choice + 1) % len(RULES)
        name, rule = RULES[choice]
        world.rule = Rule(rule)
        print(name, rule)
    elif button == "B" or world.population() == 0:
        world = kit.soup(rule=rule)
    else:
        world.step()
