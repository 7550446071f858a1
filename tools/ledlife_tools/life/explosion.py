"""Foresees that spreading chaos will pass the limit, which it would take hours to reach.

These are estimates. They decide only whether a run is refused, and never what it answers.
"""

from math import sqrt

from ledlife_tools.errors import UserError
from ledlife_tools.life.hashlife import HashLife
from ledlife_tools.life.plane import MAX_TILES, SIDE
from ledlife_tools.life.quadtree import LEAF, LEAF_LEVEL
from ledlife_tools.life.universe import Universe

FEWEST_TILES = 16  # a smaller pattern is not worth a look

_FEWEST_LEAVES = 1000  # a blob that has grown to this size does not stop
_MARGIN = 1.2  # for the error of the estimate


def refuse_a_blob(start: Universe, tree: HashLife, now: int, last: int) -> None:
    """Refuse a solid blob, at least twice as wide as it began, in which little repeats.

    What grows in an orderly way, as a spacefiller or a replicator does, has few different squares.
    """
    leaves = tree.table.count(tree.level, tree.root, LEAF_LEVEL)
    if leaves < _FEWEST_LEAVES:
        return
    side, first_side = _side_of(tree), _side_of(start)
    filled = leaves * LEAF**2 / side**2
    if side < 2 * first_side or filled < 0.4:
        return
    reach = now * (sqrt(MAX_TILES / filled) * SIDE - first_side) / (side - first_side)
    if last > _MARGIN * reach and len(tree.collected().table.leaves) > 0.75 * leaves:
        raise too_explosive(reach)


def too_explosive(reach: float) -> UserError:
    return UserError(
        "the pattern is exploding into chaos, and would outgrow the limit of "
        f"{MAX_TILES:,} tiles near generation {round(int(reach), -3):,}: ask for fewer"
    )


def _side_of(universe: Universe) -> float:
    _, _, width, height = universe.box
    return sqrt(width * height)
