import gzip
import json
import shutil
import subprocess

import pytest

import oracle

GLIDER = oracle.cells_of([".#.", "..#", "###"])
GLIDER_FILE = "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cells(ledlife):
    def run(*arguments):
        result = ledlife("run", *arguments, "--format", "json")
        assert result.err == ""
        return {tuple(cell) for cell in json.loads(result.out)["cells"]}

    return run


@pytest.fixture
def run(ledlife):
    def run(source, generations, kind, flags=""):
        return ledlife(
            "run", source, "--generations", generations, "--format", kind, *flags.split()
        )

    return run


def filled(level):
    """A block in every 8x8 square: a line for each level, and 4**(level - 2) cells."""
    lines = [f"{k} {k - 3} {k - 3} {k - 3} {k - 3}" for k in range(4, level + 1)]
    return "\n".join(["[M2]", "**$**$", *lines, ""])


@pytest.mark.parametrize(
    "content",
    [
        GLIDER_FILE.encode(),
        GLIDER_FILE.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        GLIDER_FILE.lower().strip().encode(),
        b"My glider\n" + GLIDER_FILE.encode(),
        gzip.compress(GLIDER_FILE.encode()),
        2 * GLIDER_FILE.encode(),
        b"[M2]\n#G 99\n.*$..*$***$\n",
        b"[M2]\n#R LifeHistory\n1 2 1 0 0\n1 0 0 3 0\n1 1 5 4 0\n1 1 0 0 0\n2 1 2 3 4\n",
    ],
)
def test_a_glider_however_it_is_saved(cells, folder, content):
    (folder / "saved").write_bytes(content)
    assert cells("saved") == oracle.step(GLIDER)
    assert cells("saved", "--size", "3x3", "--generations", 0) == GLIDER


def test_the_files_rule_holds_unless_a_flag_is_given(cells, folder):
    (folder / "seeds.mc").write_text(GLIDER_FILE.replace("B3/S23", "B2/S"))
    assert cells("seeds.mc") == oracle.step(GLIDER, rule="B2/S")
    assert cells("seeds.mc", "--rule", "life") == oracle.step(GLIDER)


@pytest.mark.slow
def test_a_vast_pattern_is_never_expanded(ledlife, refusal, folder):
    (folder / "vast.mc").write_text(filled(60))
    (folder / "again.mc").write_text(ledlife("run", "vast.mc", "--format", "mc").out)
    result = ledlife("run", "again.mc", "--generations", "1e18", "--format", "population")
    assert result.out == f"{10**18} {4**58}\n"
    assert "does not fit" in refusal("run", "vast.mc", "--size", "64x64")
    assert "limit of 20,000 tiles" in refusal("identify", "vast.mc")
    assert "50,000 cells" in refusal("parent", "vast.mc", "--forced")


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ("*$\n4 0 0 0 2", "line 3: a node refers to itself"),
        ("*$\n4 0 0 0 9", "or to a later one"),
        ("*$\n5 0 0 0 1", "made of nodes of level 4"),
        ("*$\n4 0 0", "cut short"),
        ("*$\n**$\n4 0 0 0 1", "cut short"),
        ("*********$", "8x8"),
        ("999999 0 0 0 0", "from 1 to 100"),
        ("#R WireWorld\n*$", "wireworld"),
        ("#R B0/S\n*$", "finite world"),
    ],
)
def test_refusals(refusal, folder, nodes, cause):
    (folder / "bad.mc").write_text("[M2]\n" + nodes)
    assert cause in refusal("run", "bad.mc").replace("WireWorld", "wireworld")


@pytest.mark.parametrize("flags", ["", "--size 21x18", "--size 18x21 --edges dead"])
@pytest.mark.parametrize("name", ["acorn", "diehard"])
def test_what_is_written_loads_again(run, folder, name, flags):
    (folder / "saved").write_text(run(name, 150, "mc", flags).out)
    again, direct = run("saved", 10, "rle"), run(name, 160, "rle", flags)
    assert again.out.splitlines()[1:] == direct.out.splitlines()[1:] != []


@pytest.mark.skipif(not shutil.which("bgolly"), reason="needs bgolly: apt install golly")
@pytest.mark.parametrize(
    "flags", ["", "--rule highlife", "--size 21x18", "--size 18x21 --edges dead"]
)
def test_golly_and_we_read_each_other(run, folder, flags):
    (folder / "ours.mc").write_text(run("acorn", 20, "mc", flags).out)
    command = ["bgolly", "-a", "HashLife", "-m", "40", "-o", "theirs.mc", "ours.mc"]
    subprocess.run(command, check=True, capture_output=True)
    theirs, ours = run("theirs.mc", 0, "rle"), run("acorn", 60, "rle", flags)
    assert theirs.out.splitlines()[1:] == ours.out.splitlines()[1:]
    assert "o" in ours.out.splitlines()[2]
