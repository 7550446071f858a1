"""What the modules do to pins, and make of them."""

import pytest

from ledlife_sim import FirmwareError


def printed(machine):
    return [line.text for line in machine.read_serial()]


def test_a_dimmer_follows_its_knob(boot):
    code = """
import analogio, board, pwmio
knob, led = analogio.AnalogIn(board.A0), pwmio.PWMOut(board.GP13, frequency=1000)
while True:
    led.duty_cycle = knob.value
"""
    machine = boot("pico", code=code)
    for volts, duty in (0.0, 0), (0.825, 0.25), (3.3, 1):
        machine.pin("GP26").drive(volts)
        machine.wait(5)
        assert machine.pin("GP13").pwm == (1000, pytest.approx(duty, abs=0.001))


def test_pwm_stops_at_deinit_and_when_the_program_ends(boot):
    code = """
import board, pwmio, time
first, second = pwmio.PWMOut(board.P0, duty_cycle=65535), pwmio.PWMOut(board.P1)
time.sleep(0.1)
first.deinit()
time.sleep(0.1)
"""
    machine = boot("microbit", code=code)
    for expected in [(500, 1), (500, 0)], [None, (500, 0)], [None, None]:
        machine.wait(80)
        assert [machine.pin("P0").pwm, machine.pin("P1").pwm] == expected


def test_a_dac_sets_the_volts(boot):
    code = """
import analogio, board, time
analogio.AnalogOut(board.A0).value = 16384
time.sleep(1)
"""
    assert boot("matrixportal", code=code).settle().pin("A0").volts == pytest.approx(
        0.825, abs=0.001
    )


@pytest.mark.parametrize(
    ("board", "code", "error"),
    [
        ("pico", "analogio.AnalogIn(board.A0).value", "GP26 is floating"),
        ("pico-w", "pwmio.PWMOut(board.LED)", "Invalid pin"),
        ("matrixportal", "analogio.AnalogOut(board.A2)", "Invalid pin"),
        ("matrixportal-s3", "analogio.AnalogIn(board.MTX_R1)", "Invalid pin"),
        (
            "bpi-bit",
            "[pwmio.PWMOut(getattr(board, f'D{n}'), frequency=n) for n in range(6, 11)]",
            "in use",
        ),
    ],
)
def test_a_pin_does_only_what_its_processor_lets_it(boot, board, code, error):
    with pytest.raises(FirmwareError, match=error):
        boot(board, code="import analogio, board, pwmio\n" + code).settle()


def test_an_output_that_starts_high_is_never_low(boot):
    code = """
import board, digitalio, time
digitalio.DigitalInOut(board.GP2).switch_to_output(True)
time.sleep(1)
"""
    assert [level for _, level in boot("pico", code=code).settle().pin("GP2").history()] == [True]


def test_a_key_of_a_matrix_is_pressed_by_driving_its_row_and_column(boot):
    code = """
import board, keypad
keys = keypad.KeyMatrix((board.GP0, board.GP1), (board.GP6, board.GP7, board.GP8))
while True:
    if event := keys.events.get():
        print(event, keys.key_number_to_row_column(event.key_number))
"""
    machine = boot("pico", code=code)
    for level in None, False, None:
        machine.pin("GP1").drive(level)
        machine.pin("GP8").drive(level)
        machine.wait(50)
    assert printed(machine) == [
        f"<Event: key_number 5 {state}> (1, 2)" for state in ("pressed", "released")
    ]


def test_keypad_misses_a_press_that_is_shorter_than_its_debouncing(boot):
    code = """
import board, keypad, time
keys = keypad.Keys((board.GP14,), value_when_pressed=False, debounce_threshold=3)
time.sleep(1)
print(len(keys.events))
"""
    machine = boot("pico", code=code)
    machine.wait(100)
    machine.hold("A", 25)
    machine.hold("A", 100)
    machine.wait(1000)
    assert printed(machine) == ["2"]


def test_a_pad_is_touched_by_driving_it_high(boot):
    code = """
import board, touchio
pad = touchio.TouchIn(board.P0)
while not pad.value:
    pass
print("touched")
"""
    machine = boot("microbit", code=code)
    machine.wait(50)
    assert printed(machine) == []
    machine.pin("P0").drive(True)
    machine.wait(5)
    assert printed(machine) == ["touched"]
