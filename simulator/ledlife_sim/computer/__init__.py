"""The standard library as a program on a simulated Raspberry Pi computer finds it."""
