"""What the Code tab and the console show of the visitor's program."""

import pytest

KIT = "from ledlife.kit import Kit\nkit = Kit()\n"


def run(visit, code, ms=500):
    page = visit("seed=7")
    page.run_code(code)
    page.wait(ms)
    return page


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print('seed 5'); print('pattern chooser')", "seed 5\npattern chooser"),
        ("print('@begin'); print('@ok'); print('> a')", "@begin\n@ok\n> a"),
        ("print('a\\tb'); print('c\\r')", "a       b\nc"),
        ("print('one'); print('two', end='')", "one\ntwo"),
        (KIT + "print('so far', end=''); kit.wait()", "so far"),
        ("for n in range(40): print(n)", "\n".join(map(str, range(40)))),
    ],
)
def test_all_that_a_program_prints_is_shown(visit, code, shown):
    assert run(visit, code).views["output"]["text"] == shown


def test_nothing_is_typed_at_a_program_that_prints_as_the_game_does(visit):
    page = run(visit, "print('seed 5')\nprint('pattern chooser')\nprint('got', input())", 3000)
    page.command("step")
    assert page.views["output"] == {"text": "seed 5\npattern chooser", "isAsking": True}


@pytest.mark.parametrize("pause", ["", KIT + "kit.wait()\n"], ids=["at once", "later"])
def test_what_is_printed_before_an_error_is_shown_and_the_error_only_once(visit, pause):
    page = visit("seed=7")
    page.run_code(pause + "print('one')\nprint('two', end='')\n1 / 0")
    page.hold("finger", "B")
    page.hold("finger", "")
    page.command("")
    assert page.views["output"]["text"] == "one\ntwo"
    assert "ZeroDivisionError" in page.views["fault"]["text"]
    assert page.views["lines"] == ["one", "two", page.views["fault"]["text"]]


def test_a_new_run_shows_nothing_of_the_last(visit):
    page = run(visit, "print('old')\n1 / 0")
    page.run_code("print('new')")
    assert (page.views["output"]["text"], page.views["fault"]["text"]) == ("new", "")
    page.run_code(None)
    assert page.views["output"]["text"] == ""


@pytest.mark.parametrize("answer", ["Ada", ""])
def test_input_shows_its_prompt_and_takes_an_answer(visit, answer):
    page = run(visit, "print('Hello,', input('Name? ') + '!')")
    assert page.views["output"] == {"text": "Name? ", "isAsking": True}
    assert page.views["unfinished"] == "Name? " and "answer" in page.views["status"]["hint"]
    page.answer(answer)
    assert page.views["output"] == {"text": f"Name? {answer}\nHello, {answer}!", "isAsking": False}


def test_a_flood_of_lines_says_that_it_was_cut(visit):
    page = run(visit, "for n in range(1500): print(n)")
    page.wait(1000)
    lines = page.views["output"]["text"].splitlines()
    assert "last 1,000 lines" in lines[0] and lines[1:] == [str(n) for n in range(500, 1500)]
