"""Shows a running Machine to a person: in a window, in a terminal, or as picture files."""
