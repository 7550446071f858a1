"""The one queue that every input feeds."""

from hypothesis import given
from hypothesis import strategies as st

from ledlife.inputs import HOLD_B, TAP_A, TAP_B, Events
from rigs import printed, slow_firmware

LENGTH = 16


def filled(*waiting):
    events = Events()
    for event in waiting:
        events.put(event)
    return events


def drain(events):
    return list(iter(events.take, None))


@given(st.lists(st.sampled_from([None, TAP_A, HOLD_B, b"step"]), min_size=40))
def test_events_come_out_in_the_order_in_which_they_went_in(actions):
    """None stands for taking one."""
    events, waiting = Events(), []
    for action in actions:
        if action is None:
            assert events.take() == (waiting.pop(0) if waiting else None)
        else:
            events.put(action)
            waiting = [*waiting, action][:LENGTH]
        assert events.count == len(waiting)
    assert drain(events) == waiting


def test_a_full_queue_keeps_the_oldest():
    assert drain(filled(*range(1, 40))) == list(range(1, LENGTH + 1))


def test_an_event_that_is_put_back_is_the_next_again():
    events = filled(b"status", TAP_B)
    events.put_back(events.take())
    assert drain(events) == [b"status", TAP_B]


def test_so_it_is_if_the_queue_has_filled_meanwhile():
    events = filled(b"status")
    line = events.take()
    for _ in range(LENGTH):
        events.put(TAP_A)
    events.put_back(line)
    assert drain(events) == [line] + [TAP_A] * (LENGTH - 1)


def test_a_flood_of_lines_leaves_room_for_a_press(boot):
    machine = boot("pico", {"seed": 7}, files=slow_firmware(100))
    machine.read_serial()
    machine.type("load block\r" * 20)
    machine.hold("B", 50)
    machine.wait(5000)
    lines = printed(machine)
    assert lines.count("pattern block") == 20
    assert sum(line.startswith("seed ") for line in lines[:-1]) == 1
