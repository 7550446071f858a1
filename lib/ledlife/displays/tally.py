"""Counts the lit LEDs of chips that only switch them on or off."""

_ONES = b"\0\1\1\2\1\2\2\3\1\2\2\3\2\3\3\4"  # in each number of four bits


def count_ones(data: bytearray) -> int:
    count, ones = 0, _ONES
    for byte in data:
        if byte:
            count += ones[byte >> 4] + ones[byte & 15]
    return count


def tally(packets: "list[bytearray]", counts: "list[int]", order: "list[int]") -> int:
    """Count the ones in each packet of a picture, and return their sum.

    Packets that have lost some since the last count move to the front of `order`. Sent in that
    order, a picture that is half old and half new is no brighter than both.
    """
    front = 0
    for place in range(len(order)):
        index = order[place]
        count = count_ones(packets[index])
        if count < counts[index]:
            order[place], order[front] = order[front], index
            front += 1
        counts[index] = count
    return sum(counts)
