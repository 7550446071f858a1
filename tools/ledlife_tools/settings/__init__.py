"""Checks the settings that a user gives, against the firmware's tables and the board."""
