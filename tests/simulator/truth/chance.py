import random

from trying import attempt

random.seed(7)
print([random.getrandbits(bits) for bits in (0, 1, 8, 16, 32)])
print([random.randint(1, 6) for _ in range(10)], [random.randrange(8) for _ in range(10)])
print([random.randrange(20, 0, -3) for _ in range(5)], [random.choice("abc") for _ in range(5)])
print([int(1000 * random.random()) for _ in range(5)], int(random.uniform(5, 1000)))
attempt(random.randint, 1.5, 3)
attempt(random.randint, 3, 1)
attempt(random.randrange, 0)
attempt(random.getrandbits, 33)
attempt(random.choice, [])
