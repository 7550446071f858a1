"""What `sim` is asked to start with must be there, and fit."""

import pytest

LOOK = "--script", "look"


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("pattern=glidr", "did you mean glider?"), ("playlist=soup 5, glidr", "cannot show 'glidr'")],
)
def test_a_name_that_is_given_must_exist(refusal, setting, cause):
    assert cause in refusal("sim", "--board", "pico", "--set", setting, *LOOK)


def test_a_playlist_starts_at_its_first_entry_and_may_name_the_file(ledlife, tmp_path):
    (tmp_path / "mine.rle").write_text("3o!")
    flags = "--set", "playlist=block 5, mine 5", "--pattern", tmp_path / "mine.rle"
    result = ledlife("sim", "--board", "pico", *flags, *LOOK)
    assert result.err == "" and result.out.count("#") == 4


def test_a_program_may_load_a_pattern_that_is_larger_than_the_panel(ledlife, tmp_path):
    (tmp_path / "mine.py").write_text('print("it runs")')
    flags = "--code", tmp_path / "mine.py", "--pattern", "gosper-gun"
    assert "it runs" in ledlife("sim", "--board", "pico", *flags, *LOOK).out
