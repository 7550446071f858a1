"""A simulated program's files are on its drive, and the computer's own stay as they are."""

import builtins
import gc
import logging
import os
import tempfile
from pathlib import Path

import pytest

from ledlife_sim import FirmwareError, Machine

PI = "raspberry-pi"
REAL = {"log.csv": b"mine\n", "old/notes.txt": b"notes\n"}
IMPORTS = "import io, os, shutil\nfrom pathlib import Path\n"
WRITERS = {
    "open": "with open('log.csv', 'w') as file: print('new', end='', file=file)",
    "io": "with io.open('log.csv', 'w') as file: file.write('new')",
    "os": "file = os.open('log.csv', os.O_WRONLY | os.O_TRUNC); os.write(file, b'new')",
    "pathlib": "(Path(__file__).parent / 'log.csv').resolve().write_text('new')",
    "above the root": "Path('../../log.csv').write_text('new')",
    "bytes": "open(b'x', 'w').write('new'); os.replace(src=b'x', dst=b'log.csv')",
    "chdir": "os.chdir('old'); (Path.cwd() / '../log.csv').write_text('new'); os.chdir('..')",
    "shutil": "Path('x').write_text('new'); shutil.copy2('x', 'y'); shutil.move('y', 'log.csv')",
    "csv": "import csv\nwith open('log.csv', 'w') as f: csv.writer(f).writerow(['new'])",
    "logging": "import logging\n"
    "logging.basicConfig(filename='log.csv', filemode='w', format='%(message)s')\n"
    "logging.error('new')",
    "rotating logs": "from logging import handlers, getLogger\n"
    "getLogger().addHandler(handlers.RotatingFileHandler('log.csv', maxBytes=6, backupCount=1))\n"
    "getLogger().error('new')",
    "tempfile": "import tempfile\n"
    "with tempfile.TemporaryDirectory() as d, tempfile.NamedTemporaryFile('w', dir=d) as f:\n"
    "    f.write('new'); f.flush(); shutil.copy(f.name, 'log.csv')\n"
    "assert not os.path.exists(d)",
    "sqlite3": "import sqlite3\n"
    "sqlite3.connect('a.db').executescript(\"create table t(x); insert into t values('new')\")\n"
    "again = sqlite3.connect('file:a.db?mode=ro', uri=True)\n"
    "Path('log.csv').write_text(again.execute('select x from t').fetchone()[0])",
    "shelve": "import shelve\nwith shelve.open('s') as s: s['x'] = 'new'\n"
    "with shelve.open('s') as s: Path('log.csv').write_text(s['x'])",
    "bz2": "import bz2\nwith bz2.open('b', 'wt') as f: f.write('new')\n"
    "Path('log.csv').write_bytes(bz2.decompress(Path('b').read_bytes()))",
    "archives": "Path('old/log.csv').write_text('new')\n"
    "shutil.unpack_archive(shutil.make_archive('a', 'zip', 'old'))",
    "a thread": "import threading\n"
    "thread = threading.Thread(target=Path('log.csv').write_text, args=['new'])\n"
    "thread.start(); thread.join()",
    "home": "(Path.home() / 'x').write_text('new'); os.rename(Path.home() / 'x', 'log.csv')",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The current folder, which must be the same after each test."""
    folder = tmp_path / "real"
    for name, content in REAL.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    monkeypatch.chdir(folder)
    yield folder
    assert sorted(os.listdir(folder)) == ["log.csv", "old"]
    assert {name: (folder / name).read_bytes() for name in REAL} == REAL


def printed(program, board=PI):
    with Machine(board, drive=".", files={"code.py": program}) as machine:
        machine.wait(1000)
        return [line.text for line in machine.read_serial()]


@pytest.mark.parametrize("way", WRITERS)
def test_what_any_module_writes_is_read_back_from_the_drive(way):
    program = IMPORTS + WRITERS[way] + "\nprint(open('/log.csv').read().strip())"
    assert printed(program) == ["new"]
    assert printed(program) == ["new"]  # nothing is left over from the first run


def test_the_booted_folder_is_listed_added_to_renamed_and_deleted():
    program = IMPORTS + (
        "print([(entry.path, entry.stat().st_size) for entry in os.scandir('old')])\n"
        "with open('log.csv', 'a') as file: file.write('more'); print(file.name)\n"
        "print(Path('log.csv').read_text().split())\n"
        "os.rename('old', 'new'); print([p.read_text() for p in Path().glob('new/*.txt')])\n"
        "shutil.rmtree('new'); os.remove('log.csv'); print(os.listdir())"
    )
    assert printed(program) == [
        "[('old/notes.txt', 6)]", "log.csv", "['mine', 'more']", "['notes\\n']", "['code.py']",
    ]  # fmt: skip


@pytest.mark.parametrize("deed", ["Path({}).write_text('')", "os.remove({})", "open({}).read()"])
def test_a_full_path_of_the_computer_is_on_the_drive_too(folder, deed):
    with pytest.raises(FirmwareError, match=r"FileNotFoundError at code.py:3: .*log.csv") as error:
        printed(IMPORTS + deed.format(repr(str(folder / "log.csv"))))
    assert "ledlife-drive" not in str(error.value)


def test_what_is_left_for_the_exit_happens_on_the_drive():
    program = "import atexit\natexit.register(lambda: print(os.path.exists('log.csv')))\n"
    assert printed(IMPORTS + program + "atexit.register(Path('log.csv').unlink)") == ["False"]


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        ("io.FileIO('log.csv', 'w')", "cannot keep this call"),
        ("import sqlite3; sqlite3.Connection('a.db')", "cannot keep this call"),
        ("import sqlite3; sqlite3.connect('').execute(\"attach 'a.db' as a\")", "not authorized"),
        ("import sqlite3; sqlite3.connect('').execute(\"vacuum into 'a.db'\")", "authoriz"),
        ("os.symlink('log.csv', 'link')", "does not let a program make a symbolic link"),
        ("os.system('echo > log.csv')", "does not let a program start another"),
        ("import subprocess; subprocess.run(['touch', 'x'])", "does not let a program start"),
        ("import readline", "cannot keep its files"),
    ],
)
def test_what_cannot_be_redirected_is_refused(deed, message):
    with pytest.raises(FirmwareError, match=message):
        printed(IMPORTS + deed)


@pytest.mark.parametrize("deed", ["io.open('log.csv', 'w')", "os.remove('log.csv')"])
def test_a_microcontroller_reads_its_drive_and_cannot_write_it(deed):
    assert printed("import io\nprint(io.open('/old/notes.txt').read(5))", "pico") == ["notes"]
    with pytest.raises(FirmwareError, match="Read-only"):
        printed("import io, os\n" + deed, "pico")


def test_each_machine_and_the_test_have_files_of_their_own(tmp_path):
    program = (
        "import logging, time\nlogging.basicConfig(filename='x', format='%(message)s')\n"
        "logging.error(open('name').read())\n"
        "while True: time.sleep(1); print(open('x').read().strip(), open('name').read())"
    )
    before = builtins.open, os.stat, logging.root.handlers[:]
    with (
        Machine(PI, files={"code.py": program, "name": "one"}) as one,
        Machine(PI, files={"code.py": program, "name": "two"}) as two,
    ):
        one.settle()
        two.settle()
        (tmp_path / "own").write_text("the test's")
        assert Path("log.csv").read_bytes() == REAL["log.csv"]
        two.write_file("name", b"changed")
        for machine, expected in (one, "one one"), (two, "two changed"):
            machine.wait(1500)
            assert machine.read_serial()[-1].text == expected
    assert (tmp_path / "own").read_text() == "the test's"
    assert (builtins.open, os.stat, logging.root.handlers) == before


def test_the_drive_is_deleted_with_its_machine(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    machine = Machine(PI, files={"code.py": "import tempfile\nf = tempfile.NamedTemporaryFile()"})
    machine.settle()
    (first,) = tmp_path.glob("ledlife-drive-*")
    del machine
    printed("import gc\ngc.collect()")
    assert not first.exists()
    gc.collect()
    assert os.listdir(tmp_path) == ["real"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [("sim", "--drive", ".", "--script", "wait 500"), ("flash", "--drive", "../flashed")],
)
def test_the_commands_leave_the_current_folder_alone(ledlife, tmp_path, command):
    (tmp_path / "logger.py").write_text(IMPORTS + WRITERS["pathlib"] + "\n" + WRITERS["io"])
    result = ledlife(*command, "--board", PI, "--code", tmp_path / "logger.py")
    assert "logger.py" not in result.err


def test_on_a_computer_a_plain_folder_hides_no_module():
    files = {
        "code.py": "import beside, further\nprint(beside.x, further.x)",
        "beside/notes.txt": "",
        "beside.py": "x = 1",
        "further/notes.txt": "",
        "lib/further/__init__.py": "x = 2",
    }
    with Machine(PI, files=files).settle() as machine:
        assert machine.read_serial()[0].text == "1 2"


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    "leftover",
    [
        "import shelve; scores = shelve.open('scores'); scores['best'] = 3",
        "import weakref; kept = {1}; weakref.finalize(kept, os.remove, 'log.csv')",
    ],
)
def test_a_finaliser_that_runs_after_power_off_leaves_the_computers_files(leftover):
    assert printed(IMPORTS + leftover + "\nprint('ready')\nimport time\ntime.sleep(9)") == ["ready"]
    gc.collect()  # and then `folder` looks at the files
