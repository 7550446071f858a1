"""Small programs mean the same after linking and minifying, or else they stop the build.

Each is run twice by Python's own import system: as it is written, and as it is built. Its modules
are given by their names within the package, and what it prints is its meaning.
"""

import importlib
import sys
from textwrap import dedent

import pytest

from ledlife_tools.build.layout import Limits
from ledlife_tools.build.minify import minify_linked, minify_package
from ledlife_tools.build.modules import LinkError

MAIN = "ledlife.main"
FORMS = {
    "joined": lambda sources: minify_linked(sources, [MAIN], Limits(*3 * [99_999]))[0],
    "cut up": lambda sources: minify_linked(sources, [MAIN], Limits(1, 1, 1))[0],
    "not linked": lambda sources: minify_package(sources, [MAIN]),
}
FOREIGN = {
    "radio": "def send(message): print('radio', message)",
    "sensor": "light = 40\nclass Device:\n def poll(self): return self.on_change(level=3)",
    "noisy": "print('noisy')",
}


def sources_of(modules):
    sources = {f"ledlife.{name}": dedent(text).encode() for name, text in modules.items()}
    return {name.rpartition(".")[0]: b"" for name in sources} | sources


@pytest.fixture
def output_of(tmp_path_factory, capsys):
    """Import `ledlife.main` from these files, run a user's program, and return what is printed."""

    def run(sources, program):
        folder = tmp_path_factory.mktemp("lib")
        for name, text in sources.items():
            is_package = any(other.startswith(name + ".") for other in sources)
            path = folder / (name.replace(".", "/") + ("/__init__.py" if is_package else ".py"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
        for name, text in FOREIGN.items():
            (folder / f"{name}.py").write_text(text)
        before = dict(sys.modules)
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(folder)
            for name in [name for name in before if name.split(".")[0] == "ledlife"]:
                patch.delitem(sys.modules, name)
            try:
                exec(program, {"main": importlib.import_module(MAIN)})
            finally:
                for name in [n for n in sys.modules if n.split(".")[0] in {"ledlife", *FOREIGN}]:
                    del sys.modules[name]
        return capsys.readouterr().out

    return run


def case(main, program="", **modules):
    return {"main": main} | {n.replace("_", "."): text for n, text in modules.items()}, program


FIND_A_DRIVER = "driver = __import__('ledlife.displays.' + 'ring', None, None, ('x',))\n"
BASE = "class Base:\n def run(self): return self._hook()\n def _hook(self): return 'base'"
OVERRIDE = ":\n def _hook(self): return 'child'\nprint(Child().run())"

KEPT = {
    "a foreign function that is spelt like ours": case(
        "import radio\nfrom ledlife.a import Leds, send\nradio.send(send() + Leds().send())",
        a="def send(): return 1\nclass Leds:\n def send(self): return 2",
    ),
    "a foreign value that is spelt like ours": case(
        "import sensor\nfrom ledlife.a import light\nprint(sensor.light, light)", a="light = 7"
    ),
    "a dict of boards": case(
        "from ledlife.a import BOARDS\nprint(BOARDS)", a="BOARDS = {'microbit_v2': 1, 'pico': 2}"
    ),
    "a global that is assigned again": case(
        "from ledlife.a import SIZE, _LIMIT\nprint(SIZE, _LIMIT)",
        a="SIZE = 1\n_LIMIT = SIZE\nSIZE = 2\nif SIZE:\n _LIMIT = 5",
    ),
    "a global that a function assigns": case(
        "from ledlife.a import bump, count, read\nbump()\nprint(count, read())",
        a="count = 0\ndef bump():\n global count\n count += 1\ndef read(): return count",
    ),
    "an imported name that the importer assigns": case(
        "from ledlife.a import SIZE, read\nSIZE = 9\nprint(SIZE, read())",
        a="SIZE = 1\ndef read(): return SIZE",
    ),
    "strings that look like modules": case(
        "from ledlife.a import SITE\nprint(SITE, 'ledlife.a', 'from ledlife.a import SITE')",
        a="SITE = 'ledlife.example.org'",
    ),
    "two modules with one last name, loaded late": case(
        """
        def play():
            from ledlife.inputs.ring import NAME as first
            from ledlife.displays.ring import NAME as second
            print(first, second)
        """,
        "main.play()", inputs_ring="NAME = 'input'", displays_ring="NAME = 'display'",
    ),
    "two modules with one last name, of which one is found by name": case(
        "from ledlife.inputs.ring import NAME\ndef play():\n " + FIND_A_DRIVER
        + " print(NAME, driver.NAME)",
        "main.play()", inputs_ring="NAME = 'input'", displays_ring="NAME = 'display'",
    ),
    "names that clash, with and without an underscore": case(
        "from ledlife.a import f\nfrom ledlife.b import g\nprint(f(), g())",
        a="size, _size = 'a', 'b'\ndef f(): return size + _size",
        b="size, _size = 'c', 'd'\ndef g(): return size + _size",
    ),
    "a number that is first a built-in": case(
        "from ledlife.a import first\nprint(first)", a="first = max(1, 2)\nmax = 7"
    ),
    "a private name in getattr": case(
        "class A:\n def __init__(self): self._x = 1\nprint(getattr(A(), '_x'), hasattr(A(), '_y'))"
    ),
    "a private name in a format string": case(
        "class A:\n def __init__(self): self._x = 1\nprint('<{0._x}>'.format(A()))"
    ),
    "a private name as a keyword": case(
        """
        class A:
            def get(self): return self._x
        def f(_y): return _y
        print(type('B', (A,), dict(_x=1))().get(), f(_y=2))
        """
    ),
    "another object's private name": case(
        """
        class A:
            def __init__(self): self._x = 1
            def same(self, other): return self._x == other._x
        print(A().same(A()))
        """
    ),
    "an override, with the base under another name": case(
        "from ledlife.a import Base as Other\nclass Child(Other)" + OVERRIDE, a=BASE
    ),
    "an override, with the base under another class's name": case(
        "from ledlife.a import Base as Other\nfrom ledlife.b import f\nclass Child(Other)"
        + ":\n def _first(self): return self._first" + OVERRIDE[1:],
        a=BASE, b="class Other: pass\nf = 1",
    ),
    "an override inside a condition": case(
        BASE + "\nclass Child(Base):\n if True:\n  def _hook(self): return 1\nprint(Child().run())"
    ),
    "a method that another class borrows": case(
        BASE + "\nclass Child:\n run = Base.run\n def _first(self): pass" + OVERRIDE[1:]
    ),
    "a private coroutine": case("async def _f(): pass\nprint(_f().close())"),
    "keywords that are collected": case(
        "def f(first, **rest): print(first, first, first, rest)\nf(1, A=2, B=3)"
    ),
    "keywords that are spread": case("def f(first): print(first)\nf(**{'fir' + 'st': 1})"),
    "a keyword from a foreign base": case(
        """
        from sensor import Device
        class Mine(Device):
            def on_change(self, level): return level + level + level
        print(Mine().poll())
        """
    ),
    "a program's keyword to an inherited method": case(
        "from ledlife.a import Base\nclass Kit(Base): pass",
        "print(main.Kit().wait(duration=2))",
        a="class Base:\n def wait(self, duration): return duration + duration",
    ),
    "a program's keyword to a function inside a condition": case(
        "if True:\n def wait(duration): return duration + duration", "print(main.wait(duration=2))"
    ),
    "a number that a public module passes on": case(
        "from ledlife.a import LIMIT", "print(main.LIMIT)", a="LIMIT = 12"
    ),
    "a driver's private number": case(
        "def play():\n " + FIND_A_DRIVER + " print(driver._WIDTH, getattr(driver, '_HEIGHT'))",
        "main.play()", displays_ring="_WIDTH = 3\n_HEIGHT = 4",
    ),
    "what a driver lacks, but its helper has": case(
        "def play():\n " + FIND_A_DRIVER + " print(hasattr(driver, 'PINS'), driver.create())",
        "main.play()", displays_ring="from ledlife.a import create",
        a="PINS = 'scl'\ndef create(): return PINS",
    ),
    "modules that print as they load": case(
        "from ledlife.b import x\nfrom ledlife.a import y\nprint('main')",
        a="y = 1\nprint('a')", b="x = 1\nprint('b')",
    ),
    "a module that is loaded only if it is needed": case(
        "def play():\n from ledlife.a import N\n print(N)",
        "print('before'); main.play(); main.play()", a="N = 1\nprint('a')",
    ),
    "a module that cannot load": case(
        "try:\n from ledlife.a import N\nexcept ImportError:\n N = 2\nprint(N)",
        a="import no_such_module\nN = 1",
    ),
    "a foreign value that changes between two imports": case(
        "from ledlife.a import read\nfrom ledlife.b import other\nprint(read(), other())",
        a="import sensor\nfrom sensor import light\nsensor.light = 1\ndef read(): return light",
        b="from sensor import light\ndef other(): return light",
    ),
    "TYPE_CHECKING with an else": case(
        "TYPE_CHECKING = False\nif TYPE_CHECKING:\n x = 1\nelse:\n x = 2\nprint(x)"
    ),
    "TYPE_CHECKING that is true": case("TYPE_CHECKING = True\nif TYPE_CHECKING:\n print(1)"),
    "what is meant for a desktop, but used": case(
        "NEEDED_BY = ('room',)\nclass A:\n def __reduce__(self): return NEEDED_BY\n"
        "print(A().__reduce__())"
    ),
}  # fmt: skip

# Two modules, `b` and then `a`, whose order matters.
ORDER = {
    "a call": ("x = print('b')", "y = print('a')"),
    "a decorator": ("@print\ndef x(): pass", "@print\ndef y(): pass"),
    "a foreign import": ("import noisy\nx = 1", "y = print('a')"),
    "a read of a member": (
        "from ledlife.c import items\nx = items[0]",
        "from ledlife.c import items\nitems[0] = y = 5",
    ),
    "a sum": (
        "from ledlife.c import items\nx = items + items",
        "from ledlife.c import items\nitems[0] = y = 5",
    ),
    "an import of a changing global": (
        "from ledlife.c import x",
        "from ledlife.c import bump\ny = bump()",
    ),
}
SHARED_STATE = "items = [0]\nx = 0\ndef bump():\n global x\n x = 1"

CANNOT_BE_SHORTENED = {
    "a name that is put together": "class A:\n def _do_x(self): pass\ngetattr(A(), '_do_' + 'x')",
    "getattr under another name": "get = getattr",
    "a foreign module's name on something else": "import os\ndef f(os, n): return getattr(os, n)",
    "eval": "_x = 1\nprint(eval('_' + 'x'))",
    "eval with no globals of its own": "_x = 1\nprint(eval('_' + 'x', None))",
    "globals": "_x = 1\nprint(globals()['_' + 'x'])",
    "vars": "class A:\n _x = 1\nprint(vars(A))",
    "__dict__": "class A:\n _x = 1\nprint(A.__dict__)",
    "a class's __name__": "class _Box: pass\nprint(_Box.__name__)",
    "__getattr__": "class A:\n def __getattr__(self, name): return name\n def f(self): self._x",
    "sys.modules": "import sys\nprint('ledlife.a' in sys.modules)",
}
USE_A = "from ledlife.a import x\n"
CANNOT_BE_JOINED = {
    "__name__": ("`__name__`", case(USE_A, a="x = __name__")),
    "__file__": ("`__file__`", case(USE_A, a="x = __file__")),
    "const": ("`const`", case(USE_A, a="x = const(1 + 2)")),
    "a whole module": ("all of ledlife.a", case("from ledlife import a", a="")),
    "a star": ("`import \\*`", case("from ledlife.a import *", a="x = 1")),
    "a relative import": ("relative", case("from .a import x", a="x = 1")),
    "a circle": ("circle", case(USE_A + "y = 1", a="from ledlife.main import y\nx = 1")),
    "a missing name": ("does not define", case("from ledlife.a import y as z", a="x = 1")),
    "any module at all": ("anything", case("def f(name): __import__(name)")),
    "code before an import": ("before its last", case("print(1)\n" + USE_A, a="x = print(2)")),
    "an early import of a later module": ("early", case(
        USE_A + "from ledlife.b import y",
        a="try:\n from ledlife.b import y as x\nexcept ImportError:\n x = 0", b="y = 'b'",
    )),
    "a built-in that one module replaces": ("clashes", case(
        USE_A + "print(x)", a="x = print\ndef print(): pass"
    )),
    "a package that is spelt like a global": ("clashes", case(
        USE_A + "os = 1", a="import os.path\nx = os.path.sep"
    )),
    "a clash with a parameter of that name too": ("clashes", case(
        USE_A + "def step(): pass", a="def step(): pass\ndef x(step): return step"
    )),
    "a parameter that hides a number": ("hides", case(USE_A, a="N = 1\ndef x(N): return N")),
}  # fmt: skip


@pytest.mark.parametrize(("modules", "program"), KEPT.values(), ids=KEPT)
def test_the_meaning_is_kept(output_of, modules, program):
    sources = sources_of(modules)
    expected = output_of(sources, program)
    assert expected
    for name, build in FORMS.items():
        assert output_of(build(sources), program) == expected, name


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("source", CANNOT_BE_SHORTENED.values(), ids=CANNOT_BE_SHORTENED)
def test_what_could_see_a_short_name_stops_every_build(source, form):
    with pytest.raises(LinkError, match=r"ledlife\.main .*(is shortened|not modules)"):
        FORMS[form](sources_of({"main": source}))


@pytest.mark.parametrize(("cause", "example"), CANNOT_BE_JOINED.values(), ids=CANNOT_BE_JOINED)
def test_what_could_notice_a_shared_file_stops_the_linker(cause, example):
    with pytest.raises(LinkError, match=cause):
        FORMS["joined"](sources_of(example[0]))


def link_with_a_in_a_file_that_loads_first(b, a):
    modules = {"main": "from ledlife.b import x\nfrom ledlife.a import y", "c": SHARED_STATE}
    sources = sources_of(modules | {"a": a, "b": b, "kit": "from ledlife.a import y"})
    return minify_linked(sources, [MAIN, "ledlife.kit"], Limits(*3 * [99_999]))


@pytest.mark.parametrize(("b", "a"), ORDER.values(), ids=ORDER)
def test_code_that_would_run_out_of_turn_stops_the_linker(b, a):
    with pytest.raises(LinkError, match="another order"):
        link_with_a_in_a_file_that_loads_first(b, a)


def test_mere_definitions_may_load_in_any_order():
    _, homes = link_with_a_in_a_file_that_loads_first("def x(): print(1)", "y = print('a')")
    assert homes["ledlife.b"] == MAIN != homes["ledlife.a"]


def test_modules_are_joined_and_private_names_shortened():
    modules = {"main": "from ledlife.a import Base", "a": BASE + "\n_LIMIT = 12\nx = [_LIMIT]"}
    files = FORMS["joined"](sources_of(modules))
    assert files.keys() == {"ledlife", MAIN}
    assert b"def run(" in files[MAIN]
    assert not [word for word in (b"_hook", b"_LIMIT", b"import") if word in files[MAIN]]
