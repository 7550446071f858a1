"""Pattern files on the desktop: finding them, and the formats that no board reads."""
