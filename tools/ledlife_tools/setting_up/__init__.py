"""`ledlife setup`: finds out how a display is wired and mounted, from what its user sees."""
