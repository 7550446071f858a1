"""Reads the numbers that people type, in settings and on the console."""

UNLOAD_AFTER_USE = True

SLOWEST = 100  # thousandths of a generation a second
FASTEST = 60_000


def parse_number(text: str, lowest: int, highest: int) -> int:
    try:
        number = int(text.lower().rstrip("% "), 16 if "0x" in text.lower() else 10)
    except ValueError:
        number = -1
    if not lowest <= number <= highest:
        raise ValueError(f"use a whole number from {lowest} to {highest}")
    return number


def parse_speed(text: str) -> int:
    """Return generations a second, in thousandths: a board's fractions are not exact."""
    try:
        speed = round(float(text) * 1000) if "." in text else parse_number(text, 0, 60) * 1000
    except (ValueError, OverflowError):
        speed = 0
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError("use a number from 0.1 to 60")
    return speed
