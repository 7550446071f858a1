"""A program may use the I2C bus that its display is on."""

import pytest

from oracle import successor
from rigs import printed

PROGRAM = """
from ledlife.kit import Kit
kit = Kit()
world, bus = kit.soup(7), kit.i2c()
kit.show(world)
print(bus.try_lock(), bus.scan())
while kit.wait():
    world.step()
    kit.show(world)
"""


@pytest.mark.parametrize(("display", "address"), [("ht16k33-8x8", 0x70), ("scrollbit", 0x74)])
def test_the_lock_is_free_and_the_display_works_while_the_program_holds_it(boot, display, address):
    machine = boot("pico", {"display": display}, files={"code.py": PROGRAM})
    machine.wait(100)
    assert printed(machine) == [f"True [{address}]"]
    soup = machine.look().rows
    machine.tap("A")
    assert machine.look().rows == successor(soup) != soup
