"""Shake, sound, and what the page says of a program's mistakes."""

import pytest

pytestmark = pytest.mark.slow

KIT = "from ledlife.kit import Kit\nkit = Kit(shake=True)\n"
SAD_FACE = [".#.#.", ".....", ".....", ".###.", "#...#"]
THREE = [".###.", "...#.", "..##.", "...#.", ".###."]


def pitches(page):
    return [tone["hz"] for tone in page.views.pop("tones", ())]


def test_only_a_board_with_the_chip_is_offered_a_shake(visit):
    page = visit("seed=7")
    assert page.views["senses"] == {"canShake": True, "canSound": True}
    page.shake()
    assert "turn on Shake" in page.hint
    assert page.change_setting("shake", "1") == ""
    rows = page.rows
    page.shake()
    page.play(1100)
    assert page.rows != rows
    page.choose_board("pico")
    assert page.views["senses"] == {"canShake": False, "canSound": False}
    assert "shake" not in [field["name"] for field in page.views["form"]]
    assert page.change_setting("speaker", "GP16") == "" and page.views["senses"]["canSound"]


def test_each_change_of_tone_is_sent_once_and_a_restart_ends_it(visit):
    page = visit("seed=7")
    page.run_code(
        KIT + "kit.wait()\nkit.tone(440, 50)\nkit.wait(100)\nkit.tone(880, 9000)\nkit.wait()"
    )
    page.shake()
    page.wait(1200)
    assert pitches(page) == [440, 0, 880]
    page.wait(100)
    assert pitches(page) == []
    page.run_code(None)
    assert pitches(page) == [0]


def test_after_a_mistake_the_leds_show_a_sad_face_and_the_line(visit):
    page = visit("seed=7")
    page.run_code(KIT + "kit.show(wrld)")
    seen = []
    for _ in range(8):
        page.wait(300)
        seen.append(page.rows)
    assert seen.index(SAD_FACE) < seen.index(THREE)
    assert page.views["fault"]["line"] == 3 and "wrld" in page.views["fault"]["text"]
    assert "mistake" in page.hint


@pytest.mark.parametrize(
    ("ending", "line", "words"),
    [
        ("kit.wait()\nprint('7'.rjust(3))", 4, "rjust"),
        ("import time\nwhile True:\n    kit.show(kit.soup())\n    time.sleep(1)", 6, "dark"),
        ("kit.show(kit.soup())", 3, "dark"),
    ],
)
def test_what_a_board_would_do_badly_is_named_with_its_line(visit, ending, line, words):
    page = visit("seed=7")
    page.run_code(KIT + ending)
    (problem,) = page.views["problems"]
    assert problem["line"] == line and words in problem["text"] and not page.views["fault"]["text"]
    assert problem["text"] in page.guide(True)["warning"]
    page.run_code(None)
    assert page.views["problems"] == []


def test_syntax_that_a_board_refuses_is_named_once(visit):
    page = visit("board=pico")
    page.run_code("x = 1\nmatch x:\n    case 1: pass")
    assert page.views["fault"]["line"] == 2 and page.views["problems"] == []
