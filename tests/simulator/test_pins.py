"""A test drives and reads a program's pins, and is told plainly what went wrong."""

import traceback

import pytest

from ledlife_sim import FirmwareError, HardwareError
from rigs import printed

START = "import board, busio, digitalio, time\n"
FOLLOWER = f"""{START}
led = digitalio.DigitalInOut(board.LED)
led.switch_to_output()
sensor = digitalio.DigitalInOut(board.GP28)
while True:
    led.value = sensor.value
    time.sleep(0.01)
"""


@pytest.fixture
def follower(boot):
    return boot("pico", code=FOLLOWER, pins={"GP28": False})


def test_power_up_ends_before_the_first_line(boot):
    machine = boot("pico", code="import time\nprint('a')\ntime.sleep(5)\nprint('b')")
    assert (machine.ms, machine.running, printed(machine)) == (0, True, [])
    machine.wait(6000)
    assert [(line.ms, line.text) for line in machine.read_serial()] == [(0, "a"), (5000, "b")]
    assert (machine.ms, machine.running) == (6000, False)


def test_a_kits_first_sleep_takes_its_time(boot):
    code = "import time\nfrom ledlife.kit import Kit\nkit = Kit()\nkit.show(kit.load('glider'))\n"
    machine = boot("pico", code=code + "time.sleep(5)\nprint('woke')")
    assert "#" in str(machine.look())
    machine.wait(5001)
    assert [(line.ms, line.text) for line in machine.read_serial()] == [(5000, "woke")]


def test_a_pin_has_a_level_and_a_history_by_any_of_its_names(follower):
    assert follower.pin("LED").value is None
    for level in (False, True, 1.0, 2.0):
        follower.pin("A2").drive(level)
        follower.wait(95)
    changes = [(0, False), (100, True), (190, False), (290, True)]
    assert [follower.pin(name).history() for name in ("LED", "GP25", "GPIO25")] == [changes] * 3


def test_a_pin_that_is_let_go_floats(follower):
    follower.pin("GP28").drive(None)
    assert follower.pin("GP28").value is None
    with pytest.raises(FirmwareError, match=r'GP28 is floating.*pins=\{"GP28": False\}'):
        follower.wait(1)


def test_a_button_shows_on_its_pin(boot):
    machine = boot("microbit", code="pass")
    machine.wait(10)
    machine.tap("A")
    assert machine.pin("BTN_A").history() == [(10, False), (90, True)]


def test_an_output_cannot_be_driven(follower):
    follower.wait(1)
    with pytest.raises(HardwareError, match="GP25 is the program's output"):
        follower.pin("LED").drive(True)
    assert follower.pin("LED").value is False


def test_a_program_cannot_drive_against_a_held_pin(boot):
    with pytest.raises(FirmwareError, match=r"code\.py:4: GP25 is held at 3\.3 V"):
        boot("pico", code=FOLLOWER, pins={"LED": True}).wait(1)


@pytest.mark.parametrize(
    ("wrong", "right"), [("gp13", "GP13"), ("D13", "GP13"), ("LDE", "LED"), ("GP133", "GP13")]
)
def test_a_wrong_name_lists_the_nearest(follower, wrong, right):
    with pytest.raises(LookupError, match=f"no pin '{wrong}': try {right}"):
        follower.pin(wrong)


@pytest.mark.parametrize("level", [5.0, -1, float("nan"), "1"])
def test_a_level_that_cannot_be_is_refused(follower, level):
    with pytest.raises((TypeError, ValueError), match="GP28"):
        follower.pin("GP28").drive(level)


def test_a_failed_assert_shows_the_pin(follower):
    follower.wait(50)
    with pytest.raises(AssertionError, match="<pin LED at 50 ms: low since 0 ms>"):
        assert follower.pin("LED").value
    with pytest.raises(TypeError, match=r"\.value"):
        assert follower.pin("LED")


def test_a_traceback_quotes_the_users_lines(boot, tmp_path):
    (tmp_path / "mine.py").write_text("import helper\nhelper.divide(0)")
    (tmp_path / "helper.py").write_text("def divide(n):\n    return 1 / n")
    with pytest.raises(FirmwareError) as caught:
        boot("pico", code=tmp_path / "mine.py").wait(1)
    text = "".join(traceback.format_exception(caught.value))
    assert "    helper.divide(0)\n" in text
    assert f"{tmp_path / 'helper.py'}, line 2: return 1 / n" in text


def test_an_error_in_a_library_is_shown_at_the_users_line(boot):
    with pytest.raises(FirmwareError, match=r"code\.py, line 2: neopixel\.NeoPixel"):
        boot("pico", code="import neopixel\nneopixel.NeoPixel(None, 1)").settle()


class Registers:
    def __init__(self):
        self.pointer = 0

    def write(self, data):
        self.pointer = data[0]

    def read(self, count):
        return bytes(range(self.pointer, self.pointer + count))


def test_a_driver_talks_to_an_attached_model(boot):
    code = f"""{START}
from adafruit_bus_device.i2c_device import I2CDevice
reply = bytearray(2)
with I2CDevice(busio.I2C(board.GP1, board.GP0), 0x48) as chip:
    chip.write_then_readinto(b"\\x07", reply)
print(list(reply))"""
    machine = boot("pico", code=code)
    machine.attach(0x48, Registers(), scl="GP1", sda="GP0")
    assert printed(machine.settle()) == ["[7, 8]"]


def test_a_model_on_pins_that_make_no_bus_is_refused(follower):
    with pytest.raises(ValueError, match="no I2C on scl=GP0 with sda=GP1"):
        follower.attach(0x48, Registers(), scl="GP0", sda="GP1")


def test_a_missing_file_or_program_is_named(boot, follower):
    with pytest.raises(FileNotFoundError, match=r"no 'log\.txt': it has .*code\.py"):
        follower.read_file("log.txt")
    with pytest.raises(FileNotFoundError, match=r"no program at .*cod\.py"):
        boot("pico", code="cod.py")


def test_tones_are_the_changes_of_pitch(boot):
    code = f"""{START}import pwmio
speaker = pwmio.PWMOut(board.SPEAKER, frequency=500)
for duty in 0x8000, 0x4000, 0:
    speaker.duty_cycle = duty
    time.sleep(0.1)"""
    machine = boot("microbit", code=code)
    machine.wait(400)
    assert machine.tones() == [(0, 500), (200, 0)]
    assert machine.tones(since_ms=50) == [(200, 0)]


def test_the_next_file_runs_after_an_error_and_reads_it(boot):
    code = """import supervisor
if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
    supervisor.set_next_code_file(None, reload_on_error=True)
    supervisor.reload()
supervisor.set_next_code_file("sad.py")
1 / 0"""
    sad = "import supervisor\nprint(supervisor.get_previous_traceback())"
    machine = boot("pico", code=code, files={"sad.py": sad}, keep_mistakes=True)
    machine.wait(1000)
    assert printed(machine)[1] == '  File "code.py", line 6, in <module>'
    assert len(machine.mistakes) == 1 and not machine.running


def test_a_script_drives_pins(ledlife, refusal, tmp_path):
    (tmp_path / "knob.py").write_text(
        f"{START}import analogio\nknob = analogio.AnalogIn(board.A0)\n"
        "while True: print(knob.value * 10 // 65536); time.sleep(0.1)"
    )
    command = "sim", "--board", "pico", "--code", tmp_path / "knob.py", "--script"
    script = "pin GP26 0; wait 50; pin gp26 1; wait 100; pin A0 1.7; wait 100"
    assert ledlife(*command, script).out.split() == ["0", "9", "5"]
    assert "try GP26" in refusal(*command, "pin D26 1")
    assert "0 to 3.3 volts" in refusal(*command, "pin GP26 5")
