"""`flash` refuses a playlist that a board could not show, and names what one leaves out."""

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("entry", ["glidr", "gosper-gun 60", "soup 0", "text"])
def test_an_entry_that_cannot_be_shown_is_refused(refused, entry):
    assert f"cannot show {entry!r}" in refused(f"--set=playlist=soup 5, {entry}")


def test_a_start_that_will_not_show_is_named(flash):
    assert "in place of LIFE_TEXT" in flash("--pattern=glider", "--set=text=Hi")
    assert "--set 'playlist=soup 9, text'" in flash("--set=playlist=soup 9")
    assert "--set 'playlist=soup 9, blinker'" in flash("--pattern=blinker")
    assert "does not show" not in flash("--pattern=blinker", "--set=playlist=text, Blinker 5")
