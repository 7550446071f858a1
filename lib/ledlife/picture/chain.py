"""Lays out the panels that one driver has in a chain, as LIFE_TILES says."""

from ledlife.picture.tiles import parse_tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.picture.tiles import Layout
    from ledlife.system.settings import Settings

NEEDED_BY = ("tiles",)
UNLOAD_AFTER_USE = True


def lay_out_for(driver: "Any", setup: "Settings") -> "Layout":
    """Lay out a driver's panels, or raise ValueError. `setup` is as for the driver's `create`."""
    size = driver.SIZES[setup["display"]]
    if hasattr(driver, "problem_with"):  # the others have one size
        size = setup["panel"]
    layout = parse_tiles(setup["tiles"], size, getattr(driver, "CHAIN_START", ""))
    problem = "this display cannot be chained" if layout.count > 1 else ""
    if hasattr(driver, "problem_with_tiles"):
        problem = driver.problem_with_tiles(layout.count, setup)
    if problem:
        raise ValueError(problem)
    return layout
