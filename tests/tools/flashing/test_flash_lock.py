"""Two commands never write to one drive at once."""

from threading import Event, Thread

import pytest

from flash_helpers import files_in
from ledlife_sim.board.settings_file import read_values
from ledlife_tools.cli import main
from ledlife_tools.flashing import install, lock


@pytest.mark.slow
def test_a_second_flash_waits_and_builds_on_the_first(drive, monkeypatch):
    carry_out, is_waiting, statuses = install._carry_out, Event(), []
    second = Thread(
        target=lambda: statuses.append(main(["flash", f"--drive={drive}", "--set=speed=9"]))
    )

    def start_another_meanwhile(*arguments):
        if not is_waiting.is_set():
            before = files_in(drive)
            second.start()
            assert is_waiting.wait(60) and files_in(drive) == before
        carry_out(*arguments)

    monkeypatch.setattr(lock, "print", lambda *_, flush: is_waiting.set(), raising=False)
    monkeypatch.setattr(install, "_carry_out", start_another_meanwhile)
    statuses.append(main(["flash", f"--drive={drive}", "--set=seed=7"]))
    second.join()
    assert statuses == [0, 0]
    assert read_values(files_in(drive)["settings.toml"]) == {"seed": "7", "speed": "9"}


def test_a_refused_flash_leaves_no_new_folder(refusal, tmp_path):
    refusal("flash", "--board=pico", "--drive", tmp_path / "new", "--set=display=scanned")
    assert not (tmp_path / "new").exists()
