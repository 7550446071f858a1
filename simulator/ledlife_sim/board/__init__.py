"""A board's own parts: its pins, clock, buses, drive and serial port."""
