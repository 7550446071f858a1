"""Sets a simulated board up as `flash` would set up a real one."""
