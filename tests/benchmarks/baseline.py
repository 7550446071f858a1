"""The usual CircuitPython Life, B3/S23 on a torus: a byte a cell, and eight reads to count."""


class Baseline:
    def __init__(self, width, height, cells):
        self.width = width
        self.height = height
        self.cells = bytearray(cells)
        self.spare = bytearray(width * height)

    def step(self):
        width, height = self.width, self.height
        old, new = self.cells, self.spare
        for y in range(height):
            above = (y - 1) % height * width
            row = y * width
            below = (y + 1) % height * width
            west = width - 1
            for x in range(width):
                east = (x + 1) % width
                count = (
                    old[above + west] + old[above + x] + old[above + east]
                    + old[row + west] + old[row + east]
                    + old[below + west] + old[below + x] + old[below + east]
                )  # fmt: skip
                new[row + x] = count == 3 or (count == 2 and old[row + x])
                west = x
        self.cells, self.spare = new, old
