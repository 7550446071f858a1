"""A board's own parts: its pins, clock, buses, drive, serial port and Python."""
