"""During the long sleep, GP14's button is tapped, and then GP15's is pressed for good."""

import time

import board
import keypad
from trying import attempt

attempt(keypad.Keys, (board.GP14, board.GP14), value_when_pressed=False)
attempt(keypad.Keys, (board.GP14,), value_when_pressed=False, max_events=0)
attempt(keypad.Keys, (board.GP14,), value_when_pressed=False, debounce_threshold=0)
keys = keypad.Keys((board.GP14, board.GP15), value_when_pressed=False, max_events=2)
print(keys.key_count, keys.events.get(), bool(keys.events))
time.sleep(1.5)
print(len(keys.events), keys.events.overflowed)
first, second = keys.events.get(), keypad.Event()
print(first, first == keypad.Event(0, True), keys.events.get_into(second), second, second.released)
print(60 <= second.timestamp - first.timestamp <= 100, keys.events.get())
keys.events.clear()
print(keys.events.overflowed)
keys.deinit()
attempt(getattr, keys, "events")
with keypad.Keys((board.GP15,), value_when_pressed=False) as held:
    time.sleep(0.1)
    print(held.events.get())
    held.reset()
    print(held.events.get())
