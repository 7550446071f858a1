"""Random timelines of bouncy presses: each gives its one gesture, none lost and none doubled."""

import random
from bisect import bisect_right

import pytest

from ledlife.inputs import CHORD, HOLD_A, HOLD_B, HOLD_CHORD, STUCK, TAP_A, TAP_B, Events
from ledlife.inputs.buttons import Gestures

BOUNCE_MS = 12


def random_timeline(chance):
    """Return the gestures meant, and for each button the times at which it goes down and up."""
    meant, changes, now = [], ([], []), 50
    for gesture in chance.choices([TAP_A, TAP_B, HOLD_A, HOLD_B, CHORD, HOLD_CHORD], k=12):
        meant.append(gesture)
        if gesture in (CHORD, HOLD_CHORD):
            downs = chance.sample([now, now + chance.randint(0, 400)], 2)
            lengths = (50, 1900) if gesture == CHORD else (2100, 3500)
            ups = [max(downs) + chance.randint(*lengths) for _ in downs]
            for button in (0, 1):
                changes[button].extend((downs[button], ups[button]))
            now = max(ups)
        else:
            is_tap = gesture in (TAP_A, TAP_B)
            length = chance.randint(45, 540) if is_tap else chance.randint(680, 2000)
            changes[gesture in (TAP_B, HOLD_B)].extend((now, now + length))
            now += length
        now += chance.randint(45, 300)
    return meant, changes, now


def is_closed(changes, now, chance):
    count = bisect_right(changes, now)
    if count and now - changes[count - 1] < BOUNCE_MS:
        return chance.random() < 0.5
    return count % 2


@pytest.mark.slow
@pytest.mark.parametrize("poll_ms", [(0, 2), (0, 5), (0, 10), (15, 20), (30, 33)])
def test_no_gesture_is_lost_or_doubled(poll_ms):
    chance = random.Random(sum(poll_ms))
    for _ in range(12 * sum(poll_ms)):
        meant, (a, b), end = random_timeline(chance)
        events, seen, now = Events(), [], 0
        gestures = Gestures(events, 0)
        while now < end:
            elapsed = chance.randint(*poll_ms)
            now += elapsed
            gestures.update(is_closed(a, now, chance) + 2 * is_closed(b, now, chance), elapsed)
            if chance.random() < 0.001 and (gesture := events.take()):  # the game is busy
                seen.append(gesture)
        assert [*seen, *iter(events.take, None)] == meant


def play(down_at_first, *readings):
    events = Events()
    gestures = Gestures(events, down_at_first)
    for buttons, ms in readings:
        for _ in range(ms):
            gestures.update(buttons, 1)
    return list(iter(events.take, None))


def test_a_spike_of_noise_is_no_press():
    assert play(0, (1, 5), (0, 100), (3, 10), (0, 100)) == []


def test_a_button_that_is_down_at_power_up_does_nothing_until_it_is_pressed_again():
    assert play(1, (1, 1000), (0, 100), (1, 80), (0, 100)) == [TAP_A]


def test_rolling_from_one_button_to_the_other_is_two_taps():
    assert play(0, (1, 80), (3, 5), (2, 80), (0, 100)) == [TAP_A, TAP_B]


def test_a_button_that_is_stuck_from_power_up_is_found_however_busy_the_other_is():
    seen = play(1, *[(1, 300), (3, 300)] * 10, (1, 100))
    assert seen[0] == STUCK | TAP_A and set(seen[1:]) == {TAP_B}


def test_both_buttons_can_be_stuck_and_come_back():
    assert play(3, (3, 9000), (0, 100), (2, 80), (0, 100)) == [STUCK | CHORD, TAP_B]
