"""No program hangs a test."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledlife_sim import FirmwareError, Machine, watchdog

PIN = "import board, digitalio, time\npin = digitalio.DigitalInOut(board.GP14)\n"
POLLS = """
    print('x') pin.value time.monotonic() time.sleep(0) time.time() os.stat('code.py')
    microcontroller.cpu.temperature supervisor.runtime.usb_connected
"""


@pytest.mark.parametrize("turn", POLLS.split())
def test_a_loop_that_polls_takes_about_as_many_turns_as_on_a_board(boot, turn):
    code = f"import microcontroller, os, supervisor\n{PIN}for _ in range(3000): {turn}"
    machine = boot("pico", code=code, pins={"GP14": True})
    machine.wait(50)
    assert machine.running
    machine.wait(150)
    assert not machine.running


def test_an_empty_loop_keeps_the_pins_as_they_are(boot):
    machine = boot("pico", code=PIN + "pin.switch_to_output(True)\nwhile True:\n    pass")
    machine.wait(60_000)
    assert machine.running and machine.pin("GP14").value


def test_asyncios_way_of_waiting_ends_when_something_is_typed(boot):
    code = """
        import select, sys
        poller = select.poll()
        print(poller.ipoll(100))
        poller.register(sys.stdin, select.POLLIN)
        print(poller.poll() and sys.stdin.read(1))"""
    machine = boot("pico", code=code)
    machine.wait(500)
    machine.send("x")
    assert [(line.ms, line.text) for line in machine.read_serial()] == [(100, "[]"), (500, "x")]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("import time\ntime.sleep(0.1)\nwhile True: pass", 3),
        ("x = 7\nx **= 10**9", 2),
        ("while True:\n try:\n  while True: pass\n except: pass", 3),
    ],
)
def test_a_loop_that_only_computes_is_stopped_and_named(boot, impatient, code, line):
    machine = boot("pico", code=code)
    with pytest.raises(FirmwareError, match=rf"code\.py:{line}: this loop never waits"):
        machine.wait(1000)
    assert not machine.running


@pytest.mark.slow
def test_a_loop_that_hoards_is_stopped_before_it_fills_the_computer(boot, monkeypatch):
    monkeypatch.setattr(watchdog, "MOST_HOARDED_BYTES", 1_000_000)
    machine = boot("pico", code="kept = []\nwhile True: kept.append(bytes(100))")
    with pytest.raises(FirmwareError, match=r"code\.py:2: this line keeps taking memory"):
        machine.wait(1)


@pytest.mark.slow
def test_it_is_stopped_in_another_thread_too(impatient):
    def run():
        with Machine("pico", code="while True: pass") as machine:
            machine.wait(1)

    with ThreadPoolExecutor() as pool, pytest.raises(FirmwareError, match="never waits"):
        pool.submit(run).result()


@pytest.mark.slow
@pytest.mark.parametrize("handler", ["except: pass", "finally:\n  while True: pass"])
def test_a_program_cannot_refuse_to_be_switched_off(impatient, handler):
    code = f"import time\nwhile True:\n try: time.sleep(1)\n {handler}"
    with Machine("pico", code=code) as machine:
        machine.wait(10)
    assert not machine.running


@pytest.mark.slow
def test_long_work_between_polls_is_charged_for(boot):
    machine = boot("pico", code="import time\nwhile True: sum(range(10**6)); time.monotonic()")
    machine.wait(5000)
    assert machine.ms == 5000 and machine.running
