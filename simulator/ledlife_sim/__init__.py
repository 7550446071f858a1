"""A fake board that runs a CircuitPython program, unchanged, in virtual time."""

from ledlife_sim.board.pins import HardwareError
from ledlife_sim.faults import FirmwareError
from ledlife_sim.machine import Machine
from ledlife_sim.picture import Picture
from ledlife_sim.ring import Ring

__all__ = ["FirmwareError", "HardwareError", "Machine", "Picture", "Ring"]
