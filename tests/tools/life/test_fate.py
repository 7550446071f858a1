import json
import random

import pytest

import oracle
from ledlife.patterns.writer import rle_lines
from ledlife.rule import Rule
from ledlife_tools.formats.files import load_for_board
from ledlife_tools.life.census import NAMES, _spell, apgcode
from ledlife_tools.life.orbits import find_orbit, shape_of

NOTHING_ELSE = {"engine": None, "lifespan": None, "census": None}
# Paul Callahan's ten cells, which become a block-laying switch engine
SWITCH_ENGINE = ["......#", "....#.##", "....#.#", "....#", "..#", "#.#"]


def at(picture, dx=0, dy=0, mirror=1):
    """Return the cells of a gallery pattern or of some rows, mirrored and then moved."""
    if isinstance(picture, str):
        runs = load_for_board(picture).runs(0, 0)
        cells = {(x + step, y) for x, y, length in runs for step in range(length)}
    else:
        cells = oracle.cells_of(picture)
    return {(x * mirror + dx, y + dy) for x, y in cells}


@pytest.fixture
def fate(ledlife, tmp_path):
    def run(cells, *flags):
        in_order = sorted(shape_of(cells), key=lambda cell: cell[::-1])
        width, height = (max(axis) + 1 for axis in zip(*in_order, strict=True))
        (tmp_path / "it").write_text("\n".join(rle_lines(width, height, "B3/S23", in_order)))
        facts = json.loads(ledlife("identify", tmp_path / "it", "--json", *flags).out)
        return {field: facts[field] for field in ("fate", *NOTHING_ELSE)}

    return run


@pytest.mark.parametrize(
    ("picture", "name"),
    [
        ("diehard", "dies"),
        (["##", "#"], "still life"),
        ("pulsar", "oscillator"),
        (["###.....###"], "oscillator"),
        ("lwss", "spaceship"),
    ],
)
def test_what_repeats_as_one_thing(fate, picture, name):
    assert fate(at(picture)) == {"fate": name} | NOTHING_ELSE


@pytest.mark.slow
def test_the_r_pentomino_settles_at_just_its_limit(fate):
    census = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1}
    expected = {"fate": "settles", "engine": None, "lifespan": 1103, "census": census}
    assert fate(at("r-pentomino"), "--limit", 1103) == expected
    assert fate(at("r-pentomino"), "--limit", 1102) == {"fate": "unknown"} | NOTHING_ELSE


def test_a_traffic_light_is_four_blinkers(fate):
    answer = fate(at(["###", ".#"]))
    assert (answer["lifespan"], answer["census"]) == (9, {"blinker": 4})


@pytest.mark.parametrize(
    ("picture", "census"),
    [
        (["##.##", "##.##"], {"block": 2}),
        (["##", "#..#", "..##"], {"aircraft carrier": 1}),
        (["#..#", "####", "", "####", "#..#"], {"xs12_raar": 1}),
        ("pulsar", {"pulsar": 1}),
        ("pentadecathlon", {"pentadecathlon": 1}),
        (["##", "#", "...#", "..##"], {"beacon": 1}),
        ("toad", {"toad": 1}),
        ("lwss", {"lwss": 1}),
    ],
)
def test_pieces_count_as_one_object_just_if_they_need_each_other(fate, picture, census):
    answer = fate(at(picture) | at("glider", 30, 30))
    assert (answer["lifespan"], answer["census"]) == (0, census | {"glider": 1})


@pytest.mark.slow
def test_a_glider_that_will_hit_something_has_not_settled(fate):
    cells = at("glider") | at("block", 200, 201)
    assert fate(cells, "--limit", 500)["fate"] == "unknown"
    assert fate(at("glider") | at("block", 200, 220))["lifespan"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7))
def test_the_lifespan_of_a_soup_against_the_oracle(fate, seed):
    chance = random.Random(seed)
    cells = {(x, y) for x in range(6) for y in range(6) if chance.random() < 0.5}
    cells |= at("glider", 500, 500) | at("block", -500, 500)
    lifespan, populations = fate(cells)["lifespan"], []
    for _ in range(lifespan + 12):
        populations.append(len(cells))
        cells = oracle.step(cells)
    assert populations[lifespan:-6] == populations[lifespan + 6 :]
    # The population may come to rest a little before the cells do.
    assert lifespan < 6 or populations[lifespan - 6 : lifespan] != populations[-6:]


@pytest.mark.slow
def test_a_gun(fate):
    engine = {"period": 30, "dx": 0, "dy": 0}
    assert fate(at("gosper-gun")) == NOTHING_ELSE | {"fate": "gun", "engine": engine}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cells", "name", "engine"),
    [
        (at("puffer", mirror=-1), "puffer", {"period": 140, "dx": -70, "dy": 0}),
        (at(SWITCH_ENGINE), "puffer", {"period": 288, "dx": -24, "dy": -24}),
        (at(SWITCH_ENGINE) | at("gosper-gun", 400, -100), "linear growth", None),
    ],
)
def test_one_engine_has_a_name_and_two_have_only_a_law(fate, cells, name, engine):
    assert fate(cells) == NOTHING_ELSE | {"fate": name, "engine": engine}


@pytest.mark.slow
def test_a_gun_that_is_going_to_be_shot_is_no_gun(fate):
    far_glider = at("glider", -5000, -5000)
    assert fate(at("gosper-gun") | far_glider, "--limit", 1000)["fate"] == "unknown"


@pytest.mark.slow
def test_quadratic_growth(fate):
    assert fate({(0, 0)}, "--rule", "B12345678/S012345678")["fate"] == "quadratic growth"


def cells_of_code(code):
    """Read a code of NAMES, of which none has a gap of over two columns."""
    strips = code.split("_")[1].replace("w", "00").split("z")
    return frozenset(
        (x, 5 * strip + bit)
        for strip, digits in enumerate(strips)
        for x, digit in enumerate(digits)
        for bit in range(5)
        if int(digit, 32) >> bit & 1
    )


@pytest.mark.parametrize("code", NAMES)
def test_each_name_has_a_true_code(code):
    assert apgcode(find_orbit(shape_of(cells_of_code(code)), Rule("life"), 15)) == code


@pytest.mark.parametrize(("gap", "spelt"), [(2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0")])
def test_gaps_in_a_code(gap, spelt):
    assert _spell(frozenset(at("block") | at("block", gap + 2))) == f"33{spelt}33"


@pytest.mark.parametrize(
    ("command", "says", "sureness"),
    [
        ("lwss", "spaceship: it moves 2 cells left every 4 generations", "Proved"),
        ("diehard", "dies at generation 130", "Proved"),
        ("gosper-gun", "fires 1 glider every 30 generations", "Observed, not proved"),
        ("acorn --limit 50", "within 50 generations", "larger --limit"),
    ],
)
@pytest.mark.slow
def test_sentences(ledlife, command, says, sureness):
    text = ledlife("identify", *command.split()).out
    assert says in text and sureness in text
