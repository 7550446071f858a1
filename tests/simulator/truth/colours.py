from rainbowio import colorwheel

print([hex(colorwheel(hue)) for hue in (0, 1, 42, 84, 85, 169, 170, 254, 255, 256, 300, 10.5)])
print(sum(colorwheel(hue) % 1009 for hue in range(600)))
