"""No settings.toml can stop the game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledlife.system.settings import PARSERS
from ledlife_sim import Machine
from oracle import cells_of, successor
from rigs import printed, status

CLEAN = 'LIFE_SEED = 7\nLIFE_EDGES = "dead"\nLIFE_MIRROR = 1\nLIFE_RULE = "B36/S23"\n'
VALUES = ["", "0", "1", "-1", "90", "1e9", "true", "0x71", "[]", '"', "8x8", "512x512", "GP4", "P5"]
VALUES += ["SCL", "ROW1", "I2C", "board_id", "glider", "hub75", "ht16k33-wing", "B0/S", "9" * 5000]


def test_rule_and_edges(boot):
    machine = boot("feather", {"seed": 7, "rule": "23/36", "edges": "dead"})
    soup = machine.look().rows
    machine.send("step 6")
    assert machine.look().rows == successor(soup, 6, wrap=False, rule="B36/S23")


@pytest.mark.parametrize("density", [0, 10, 60, 100])
def test_density(boot, density):
    cells = cells_of(boot("matrixportal", {"seed": 7, "density": density}).look().rows)
    assert 100 * len(cells) / 2048 == pytest.approx(density, abs=3 * (0 < density < 100))


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace('"', "'"),
        CLEAN.replace('"', ""),
        CLEAN.replace(" = ", "="),
        CLEAN.replace("= 7", '= "7"').replace("= 1", "= true"),
        CLEAN.replace("\n", "  # a note = 3\n\n\t"),
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.rstrip(),
        CLEAN.replace('"\n', '";\n'),
        CLEAN.replace('"', '"""'),
        CLEAN.replace(" ", "\xa0"),
        "[life]\n" + CLEAN,
        CLEAN + "[other]\nLIFE_SEED = 8\n",
        'NOTES = """\nLIFE_SEED = 8\n"""\nLIST = [\n"LIFE_SEED = 9",\n]\n' + CLEAN,
        "Bob's settings [new\n" + CLEAN,
        "My settings\n# LIFE_SEED = 8\n" + CLEAN,
        f'CIRCUITPY_WIFI_SSID = "caf\udce9"\nTOKEN = "{"LIFE_SEED = 8" * 99}"\n' + CLEAN,
    ],
)
def test_ordinary_spellings_simply_work(boot, text):
    clean = boot("pico", files={"settings.toml": CLEAN})
    machine = boot("pico", files={"settings.toml": text.encode(errors="surrogateescape")})
    assert printed(machine) == ["seed 7"]
    assert (machine.look(), status(machine)) == (clean.look(), status(clean))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("LIFE_BRIGHTNESS = 101", "0 to 100"),
        ("LIFE_BRIGHTNESS = 0.5", "0 to 100"),
        ("LIFE_DENSITY = -1", "0 to 100"),
        ("LIFE_SPEED = 0", "1 to 60"),
        ('LIFE_EDGES = "round"', "wrap, dead"),
        ("LIFE_RULE = 3", "B3/S23"),
        ("LIFE_ROTATION = 45", "0, 90, 180, 270"),
        ("LIFE_AUTORUN = 2", "true"),
        ("LIFE_ADDRESS = 0x20", "0x70 to 0x77"),
        ('LIFE_DISPLAY = "oled"', "ht16k33-8x8"),
        ('LIFE_DISPLAY = "scanned"', "this board has no scanned"),
        ('LIFE_WORLD = "big"', "WxH"),
        ('LIFE_WORLD = "4x4"', "at least 8x8"),
        ('LIFE_WORLD = "512x512"', "memory"),
        ('LIFE_BUTTON_A = "GP99"', "no pin GP99"),
        ('LIFE_BUTTON_A = "GP4"', "in use"),
        ('LIFE_SCL = "GP2"', "Invalid pins"),
        ("LIFE_SPED = 3", "no such setting"),
        ("LIFE_TRAIL = 5", "0 to 4"),
        ('LIFE_THEN = "stop"', "soup, stay, again, pattern"),
        ("LIFE_MIRROR", "no value"),
        ("LIFE_SEED = 8", "set twice"),
    ],
)
def test_a_bad_setting_is_named_and_the_default_is_used(boot, line, advice):
    usual = boot("pico", {"seed": 7})
    machine = boot("pico", files={"settings.toml": f"LIFE_SEED = 7\n{line}\n"})
    complaint, seed = printed(machine)
    assert line.split()[0] in complaint and advice in complaint and seed == "seed 7"
    for each in (usual, machine):
        each.tap("A")
    assert machine.look() == usual.look()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flashed", "edited"),
    [("scanned", "ht16k33-8x8"), ("ht16k33-8x8", "scanned"), ("ht16k33-8x8", "x")],
)
def test_a_microbit_plays_on_when_its_display_setting_is_edited(
    boot, ledlife, tmp_path, flashed, edited
):
    ledlife("flash", "--board", "microbit", "--drive", tmp_path, "--set", "display=" + flashed)
    machine = boot("microbit", {"display": edited, "seed": 7}, drive=tmp_path)
    assert any("flash again" in line for line in printed(machine))
    machine.tap("A")
    assert status(machine)["generation"] == 1


def test_the_simulator_wires_what_the_board_reads(boot):
    toml = 'A = """\nLIFE_DISPLAY = "max7219"\n"""\nLIFE_DISPLAY = "ht16k33-16x8";\n'
    rows = boot("pico", files={"settings.toml": toml + "LIFE_SEED = 7"}).look().rows
    assert rows == boot("pico", {"display": "ht16k33-16x8", "seed": 7}).look().rows


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('LIFE_WORLD = "20x12";\n', 'LIFE_SPEED = 9\nLIFE_WORLD = "20x12";\n'),
        (
            'LIST = [\n  "LIFE_SPEED = 3",\n]\nLIFE_SPEED = 7\n',
            'LIST = [\n  "LIFE_SPEED = 3",\n]\nLIFE_SPEED = 9\n',
        ),
    ],
)
def test_flash_edits_only_its_own_line(boot, ledlife, tmp_path, before, after):
    (tmp_path / "settings.toml").write_text(before)
    assert ledlife("flash", "--board=pico", "--drive", tmp_path, "--set=speed=9").status == 0
    assert (tmp_path / "settings.toml").read_text() == after
    assert status(boot("pico", drive=tmp_path))["speed"] == 9


def test_utf_16_is_named(boot):
    machine = boot("pico", files={"settings.toml": CLEAN.encode("utf-16")})
    assert "UTF-16" in printed(machine)[0]
    assert "#" in str(machine.look())


@pytest.mark.slow
@settings(max_examples=50)
@given(
    st.sampled_from(["microbit", "pico", "picoed", "matrixportal", "raspberry-pi"]),
    st.dictionaries(st.sampled_from(list(PARSERS)), st.sampled_from(VALUES), max_size=6),
    st.binary(max_size=30),
)
def test_any_file_leaves_a_game_that_answers(board, values, junk):
    lines = "".join(f"LIFE_{name.upper()} = {text}\n" for name, text in values.items())
    with Machine(board, files={"settings.toml": lines.encode() + b"LIFE_" + junk}) as machine:
        machine.tap("A")
        machine.tap("B")
        assert "generation" in status(machine)
