"""Puts the game on a board. `request` says what goes there, and `plan` how to lose nothing."""
