"""A fake board that runs ledlife's firmware, unchanged, in virtual time."""

from ledlife_sim.board.picture import Picture
from ledlife_sim.machine import FirmwareError, Machine

__all__ = ["FirmwareError", "Machine", "Picture"]
