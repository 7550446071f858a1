"""When a program that makes no `Kit` starts, and what is said if it cannot."""

import traceback

import pytest

from ledlife_sim import FirmwareError

GREETER = """
import board, digitalio, time
button = digitalio.DigitalInOut(board.GP14)
button.switch_to_input(digitalio.Pull.UP)
print("up" if button.value else "down")
time.sleep(10)
"""


def texts(machine):
    return [line.text for line in machine.read_serial()]


def test_given_as_code_it_runs_only_when_time_passes(boot):
    machine = boot("pico", code=GREETER)
    assert machine.running and texts(machine) == []
    machine.pin("GP14").drive(False)
    machine.wait(1)
    assert texts(machine) == ["down"]


def test_on_a_drive_it_starts_when_it_is_first_used(boot):
    files = {"code.py": GREETER}
    assert texts(boot("pico", files=files)) == ["up"]
    assert not boot("pico", files={"code.py": "pass"}).running
    pressed, wired = boot("pico", files=files), boot("pico", files=files)
    pressed.tap("A")
    assert (texts(pressed), pressed.ms) == (["up"], 200)
    wired.pin("GP14").drive(False)
    assert texts(wired) == ["down"]


def test_a_script_drives_pins_before_a_drives_program_starts(ledlife, tmp_path):
    (tmp_path / "main.py").write_text(GREETER)
    script = "pin GP2 1; pin GP14 0; wait 1"
    assert ledlife("sim", "--board=pico", "--drive", tmp_path, "--script", script).out == "down\n"


def test_ctrl_c_before_the_first_line_ends_the_program_and_not_the_test(boot):
    machine = boot("pico", code=GREETER)
    machine.send("\x03")
    assert not machine.running and texts(machine) == ["up", "KeyboardInterrupt"]


def test_sim_brings_the_boot_py_and_the_settings_beside_a_code_py(ledlife, tmp_path):
    (tmp_path / "boot.py").write_text("import storage\nstorage.remount('/', False)")
    (tmp_path / "settings.toml").write_text('GREETING = "hello"')
    (tmp_path / "code.py").write_text("import os\nopen('log', 'w')\nprint(os.getenv('GREETING'))")
    result = ledlife("sim", "--board=pico", "--code", tmp_path / "code.py", "--script", "wait 9")
    assert (result.out, result.err) == ("hello\n", "")


def test_misplaced_arguments_are_explained(boot):
    with pytest.raises(KeyError, match=r"there is no board 'code\.py': try .*pico"):
        boot("code.py")
    with pytest.raises(TypeError, match="give a program as code="):
        boot("pico", "code.py")


def test_a_pin_that_the_program_misnames_is_answered_with_the_nearest(boot):
    with pytest.raises(FirmwareError, match="'D13' on the pico: try GP13"):
        boot("pico", code="import board\nboard.D13").wait(1)


def test_a_syntax_error_does_not_quote_a_file_in_the_current_folder(boot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "code.py").write_text("another\nprogram\n")
    with pytest.raises(FirmwareError) as caught:
        boot("pico", code="mine = 1\nmine +* 2").wait(1)
    report = "".join(traceback.format_exception_only(caught.value.__cause__))
    assert "mine +* 2" in report and "program" not in report


def test_a_picos_own_supply_can_be_read(boot):
    code = """
        import analogio, board, digitalio
        print(digitalio.DigitalInOut(board.VBUS_SENSE).value)
        print(round(analogio.AnalogIn(board.VOLTAGE_MONITOR).value / 65535 * 3.3 * 3, 1))"""
    assert texts(boot("pico", code=code).settle()) == ["True", "4.8"]


@pytest.mark.parametrize("answer", [None, 2, "ab"])
def test_a_model_that_answers_with_no_bytes_is_named(boot, answer):
    class Sensor:
        def write(self, data):
            pass

        def read(self, count):
            return answer

    code = (
        "import board\nbus = board.STEMMA_I2C()\nbus.try_lock()\nbus.readfrom_into(9, bytearray(2))"
    )
    machine = boot("pico", code=code)
    machine.attach(9, Sensor())
    with pytest.raises(FirmwareError, match=r"Sensor\.read\(2\) returned .*, and not bytes"):
        machine.wait(9)
