from digitalio import DigitalInOut, Direction, DriveMode, Pull
from trying import PIN, attempt

pin = DigitalInOut(PIN)
print(pin.direction, pin.pull)
attempt(DigitalInOut, PIN)
attempt(DigitalInOut, 6)
attempt(setattr, pin, "value", True)
attempt(setattr, pin, "drive_mode", DriveMode.OPEN_DRAIN)
attempt(setattr, pin, "pull", True)
attempt(setattr, pin, "direction", "out")
attempt(setattr, pin, "vaule", True)
pin.pull = Pull.UP
print(pin.pull)
pin.switch_to_output(True)
print(pin.direction is Direction.OUTPUT, pin.drive_mode)
attempt(setattr, pin, "pull", Pull.UP)
pin.value = 0
print(pin.value)
pin.deinit()
pin.deinit()
attempt(getattr, pin, "value")
attempt(setattr, pin, "value", True)
with DigitalInOut(PIN) as again:
    again.direction = Direction.OUTPUT
    print(again.value)
attempt(DigitalInOut, PIN)
