"""The page's ring of micro:bits: joining it up, and the view of its boards."""

from typing import Any

from ledlife_sim.frontends.ring_controls import RingControls
from ledlife_sim.picture import DARK, Picture
from ledlife_sim.ring import Ring
from ledlife_tools.web.app import svg

# What a click does to each part of a board, other than its buttons.
PARTS = {
    "lead": RingControls.toggle_lead,
    "power": RingControls.toggle_power,
    "reset": RingControls.reset,
}

_CLOSING_MS = 250  # by then every board knows that the ring is closed
_JOINING_MS, _STEP_MS = 1000, 50


def join_up(ring: Ring) -> None:
    """Press A on the first board, unless the ring has joined by itself."""
    ring.wait(_CLOSING_MS)
    if not any(board.number for board in ring.boards):
        ring.tap("A")
    for _ in range(_JOINING_MS // _STEP_MS):
        if all(board.number for board in ring.boards):
            return
        ring.wait(_STEP_MS)


def hint(controls: RingControls) -> str:
    """Return what keeps the boards from being one world, or nothing."""
    if controls.is_one_world:
        return ""
    states = controls.states()
    if off := [state.board for state in states if not state.is_on]:
        return f"Board {off[0]} is off, so the others play alone. Switch it on."
    if cut := [state.board for state in states if not state.is_joined]:
        return f"The lead from board {cut[0]} is off, so each board plays alone. Put it back."
    return "Each board plays alone. Once all are lit, press A on one to join them."


def boards(controls: RingControls, picture: Picture) -> list[dict[str, Any]]:
    """Return each board along the leads, with its part of the picture."""
    ring = controls.ring
    width, height = ring.wall.tile_size
    views = []
    for state in controls.states():
        tile = ring.wall.tiles[(state.board - ring.first) % len(ring.boards)]
        places = {(x, y): ring.wall.place(tile, x, y) for y in range(height) for x in range(width)}
        lit = tuple(led for led, (x, y) in places.items() if picture.pixels[y][x] != DARK)
        views.append(
            {
                "role": state.role,
                "isOn": state.is_on,
                "isJoined": state.is_joined,
                "leds": svg.small_leds(lit, width, height),
            }
        )
    return views
