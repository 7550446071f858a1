"""Turns the firmware's source into the files that one board gets."""
