"""Reads the numbers that people type, in settings and on the console."""

UNLOAD_AFTER_USE = True

SLOWEST = 100  # thousandths of a generation a second
FASTEST = 60_000


def parse_number(text: str, lowest: int, highest: int) -> int:
    text = text.lower().replace("_", "").lstrip("+")
    if highest == 100:  # only percentages run to 100, and they may be typed with their sign
        text = text.rstrip("% ")
    base = 16 if text[:2] == "0x" else 10
    digits = text[2:] if base == 16 else text
    is_number = digits and not digits.strip("0123456789abcdef"[:base])  # `int` takes more
    try:
        number = int(digits, base) if is_number else -1
    except (ValueError, OverflowError):  # far too long
        number = -1
    if not lowest <= number <= highest:
        raise ValueError(f"use a whole number from {lowest} to {highest}")
    return number


def parse_addresses(text: str) -> "list[int]":
    is_array = text[:1] + text[-1:] == "[]"
    words = (text[1:-1] if is_array else text).replace(",", " ").split()
    try:
        addresses = [parse_number(word.strip("\"'"), 0x70, 0x77) for word in words]
    except ValueError:
        addresses = []
    if not addresses or len(set(addresses)) < len(addresses):
        raise ValueError("use 0x70 to 0x77, or several different ones with commas between")
    return addresses


def parse_speed(text: str) -> int:
    """Return generations a second, in thousandths: a board's fractions are not exact."""
    try:
        speed = round(float(text) * 1000) if "." in text else parse_number(text, 0, 60) * 1000
    except (ValueError, OverflowError):
        speed = 0
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError("use a number from 0.1 to 60")
    return speed
