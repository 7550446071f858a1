"""What a board refuses is named with its line, and nothing else is."""

import ast
from pathlib import Path

import pytest

from ledlife_sim import FirmwareError
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.dialect.syntax import refused_syntax
from ledlife_tools.build import bytecode
from ledlife_tools.program import program_problems
from rigs import printed

REFUSED = [
    "match a:\n case 1: pass",
    "try: pass\nexcept* A: pass",
    "def f(a, /): pass",
    "[*a, 1]",
    "def f(): return *a, 1",
    "{**a}",
    "f'{a!a}'",
    "f'{a = }'",
    "f\"{':'.join(a)}\"",
    "F'{a}'",
    "'\\N{EN DASH}'",
    "with (a as b, c as d): pass",
    "@a[0]\ndef f(): pass",
    "@micropython.native\ndef f(): pass",
    "async def f(): [a async for a in b]",
    "a[b := 1]",
    "1..real",
    "A = const(f(1))",
    "A = const(1); A = 2",
]
TAKEN = [
    "a, *b = c",
    "f(*a, 1, b=2, *c, **d)",
    "f'{a=} {a!r:>{b}} a = {a[1:2]} {{a = }}'",
    "r'\\N{EN DASH}'",
    "with (a) as b, f(c) as d: pass",
    "@a.b(1)\nclass A: pass",
    "async def f(): await a",
    "a[(b := 1)]",
    "def f(a: [*b]): pass",
    "A = const(1); B = const(A << 2); c.A = 2",
]
KIT = "import time\nfrom ledlife.kit import Kit\nkit = Kit()\nworld = kit.load('glider')\n"


def problems(code, board="pico", settings=None, **modules):
    files = {f"{name}.py": text.encode() for name, text in {"code": code, **modules}.items()}
    return program_problems(Path("mine.py"), files, BOARDS[board], settings)


@pytest.mark.parametrize("code", REFUSED + TAKEN)
def test_syntax_is_judged_as_by_mpy_cross(code):
    if not bytecode.has_compiler():
        pytest.skip("needs mpy-cross")
    source = f"pass\n{code}\n".encode()
    lines = [line for line, _ in refused_syntax(ast.parse(source), source, is_small=False)]
    try:
        bytecode.compile_module("code.py", source)
    except SyntaxError:
        assert code in REFUSED and lines in ([2], [3])
    else:
        assert code in TAKEN and not lines


def test_refused_syntax_stops_a_machine_but_not_a_computer(boot):
    code = "a = [1]\nprint([*a, 2])"
    with pytest.raises(FirmwareError, match=r"SyntaxError at code\.py:2: .*`\*` in a list"):
        boot("pico", code=code).settle()
    assert printed(boot("raspberry-pi", code=code).settle()) == ["[1, 2]"]
    assert problems(code, "raspberry-pi") == []


def test_the_compiler_finds_the_rest():
    assert problems("pass\ndel ()")[0].startswith("mine.py, line 2: SyntaxError")


@pytest.mark.parametrize(
    ("board", "code"),
    [
        ("pico", "str(1).rjust(4)"),
        ("pico", "name = 'a' + 'b'; name.title()"),
        ("pico", "(lambda text: text.zfill(2))('1')"),
        ("pico", "list(map(str.capitalize, ['a']))"),
        ("pico", "(1.5).is_integer()"),
        ("pico", "bytearray(1).pop()"),
        ("microbit", "'a'.encode()"),
    ],
)
def test_a_missing_method_is_named_by_reading_and_by_running(boot, board, code):
    (found,) = problems("\n" + code, board)
    assert found.startswith("mine.py, line 2: AttributeError")
    with pytest.raises(FirmwareError, match=r"AttributeError at code\.py:2") as caught:
        boot(board, code="\n" + code).settle()
    assert found.endswith(str(caught.value.__cause__))


@pytest.mark.parametrize("code", ["(lambda text: text.title())('a')", "print('abc'[::-1])"])
def test_what_reading_cannot_tell_is_named_by_running(boot, code):
    with pytest.raises(FirmwareError, match=r"code\.py:1: .* in CircuitPython"):
        boot("pico", code=code).settle()


@pytest.mark.parametrize(
    "code",
    [
        "class Row:\n def rjust(self, n): pass\nRow().rjust(4)",
        "class Text(str):\n def rjust(self, n): pass\ntext = Text('a'); text.rjust(4)",
        "class Text(str): pass\nText.title = 1; text = Text(); text.zfill = 2; text.zfill",
        "class Book: pass\nbook = Book(); book.title = 'a'; book.title",
        "text = 'a'\nif hasattr(text, 'rjust'): text.rjust(4)",
        "try: 'a'.rjust(4)\nexcept AttributeError: pass",
        "'a'.encode().decode().center(3); [1, 2][::-1]; [1].pop()",
    ],
)
def test_no_false_alarm(boot, code):
    assert problems(code) == []
    assert printed(boot("pico", code=code + "\nprint('ran')").settle()) == ["ran"]


@pytest.mark.filterwarnings("error")
def test_pythons_warnings_are_not_a_boards(boot):
    code = "x = 5\nprint(x is 5, '\\d')"
    assert problems(code) == []
    assert printed(boot("pico", code=code).settle()) == ["True \\d"]


def test_a_method_may_be_defined_in_another_file():
    assert problems("import row\nrow.make().rjust(4)", row="class R:\n def rjust(s, n): pass") == []


def test_sim_names_a_line_that_it_does_not_reach_and_says_a_fault_once(ledlife, refusal, tmp_path):
    command = "sim", "--code", tmp_path / "mine.py", "--script", "wait 10"
    (tmp_path / "mine.py").write_text("import time\ntime.sleep(1)\n'a'.rjust(4)")
    assert "warning: " + str(tmp_path / "mine.py, line 3") in ledlife(*command).err
    (tmp_path / "mine.py").write_text("'a'.rjust(4)")
    assert "mine.py, line 1: AttributeError" in refusal(*command)


@pytest.mark.parametrize(
    ("code", "line", "advice"),
    [
        ("while True:\n kit.show(world)\n time.sleep(0.5)", 7, "kit.wait(500)"),
        ("from time import sleep as nap\nkit.show(world)\nnap(x)\nkit.wait()", 7, "kit.wait,"),
        ("kit.show(world)\nprint('done')", 5, "end it with kit.wait()"),
        ("for _ in range(9):\n kit.wait(99)\n kit.show(world)", 7, "end it with"),
        ("def main():\n kit.show(world)\nif __name__ == '__main__': main()", 6, "end it with"),
        ("while True:\n kit.show(world)\n time.sleep(0.01)", 7, "kit.wait(10)"),
        ("while True:\n kit.show(world)\n world.step()", 5, "never waits"),
    ],
)
def test_a_program_that_leaves_a_microbit_dark_is_named(code, line, advice):
    (found,) = problems(KIT + code, "microbit")
    assert found.startswith(f"mine.py, line {line}: ") and advice in found
    assert problems(KIT + code, "pico") == []
    assert problems(KIT + code, "microbit", {"display": "ht16k33-8x8"}) == []


@pytest.mark.parametrize(
    "code",
    [
        "kit.show(world)\nkit.wait()",
        "time.sleep(1)\nkit.show(world)\nkit.wait()",
        "for _ in range(9):\n kit.show(world)\n kit.wait(99)\n world.step()",
        "while True:\n kit.wait(99)\n kit.show(world)",
        "kit.show(world)\nwhile kit.wait(99) != 'A':\n kit.show(world)",
        "def rest(): kit.wait()\nkit.show(world)\nrest()",
        "kit.show(world)\nwhile True: kit.breathe()",
        "kit.show(world)\nkit.wait(2000)\nkit.show(kit.blank())",
        "while True:\n kit.show(world)\n time.sleep(0.001)\n kit.wait(99)",
        "time.sleep(1); print(world.population())",
    ],
)
def test_a_program_that_stays_lit_is_not(code):
    assert problems(KIT + code, "microbit") == []
