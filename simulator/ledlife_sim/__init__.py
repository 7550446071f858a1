"""A fake board that runs ledlife's firmware, unchanged, in virtual time."""

from ledlife_sim.machine import FirmwareError, Machine
from ledlife_sim.picture import Picture

__all__ = ["FirmwareError", "Machine", "Picture"]
