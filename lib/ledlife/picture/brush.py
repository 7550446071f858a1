"""The loop that visits every pixel. It only looks things up in a painter's tables."""

from ledlife.system.breath import breathe
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence


class Brush:
    """Keeps a state for each pixel, and writes that state's colour into a chip's buffer.

    A colour is 1, 3 or 4 items of `pixels`. `places` says where each pixel's first is, in reading
    order; None means one item each, in that order. State 0 must be black.
    """

    def __init__(
        self,
        width: int,
        height: int,
        pixels: "MutableSequence[int]",
        places: "Sequence[int] | None",
        size: int,
    ) -> None:
        drop_init_after_start_up(Brush)
        self._width, self._pixels, self._places, self._size = width, pixels, places, size
        self._states = bytearray(width * height)
        self._is_lit = bytearray((width + 7) // 8 * height)  # for each byte of a frame

    def paint(self, frame: bytearray, moves: bytes, colours: "Sequence[int]") -> None:
        """Move each pixel to the state `moves[2 * state + its bit]`, if any, and colour it."""
        states, is_lit = self._states, self._is_lit
        pixels, places = self._pixels, self._places
        width, size = self._width, self._size
        end = 0
        for index in range(len(frame)):
            if index & 127 == 127:  # a large panel takes longer than a tap lasts
                breathe()
            first = end
            end += 8 if first % width + 8 <= width else width % 8
            bits = frame[index]
            if bits or is_lit[index]:  # most of a picture is dark, and stays so
                any_state = 0
                for pixel in range(first, end):
                    move = 2 * states[pixel] + (bits >> 7 & 1)
                    bits <<= 1
                    if move:
                        states[pixel] = state = moves[move] if moves else move // 2
                        any_state |= state
                        if places:
                            place, item = places[pixel], size * state
                            pixels[place] = colours[item]
                            if size > 1:  # a loop would take twice as long
                                pixels[place + 1] = colours[item + 1]
                                pixels[place + 2] = colours[item + 2]
                                if size > 3:
                                    pixels[place + 3] = colours[item + 3]
                        else:
                            pixels[pixel] = colours[state]
                is_lit[index] = any_state
