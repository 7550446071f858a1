from functools import cache

import pytest

import oracle
from ledlife.patterns.gallery import GALLERY, names_for
from ledlife_tools.formats.files import load_for_board
from ledlife_tools.life.catalogue import CATALOGUE
from ledlife_tools.life.identify import identify
from ledlife_tools.life.universe import create_universe

PANELS = [(5, 5), (17, 7), (64, 32)] + [(8 * backpacks, 8) for backpacks in range(1, 17)]
PANELS += [(height, width) for width, height in PANELS]
# For how many generations a pattern that never repeats must do as it does on the plane.
TRUE_FOR = {"r-pentomino": 100, "acorn": 100, "diehard": 130, "puffer": 40}


def names_of(*kinds):
    return [name for name, entry in CATALOGUE.items() if entry.kind in kinds]


@cache
def on_plane(name, generation=0):
    return create_universe(load_for_board(name)).after(generation)


def test_the_command_lists_the_whole_gallery_with_credits(ledlife):
    rows = ledlife("patterns").out.splitlines()[1 : len(GALLERY) + 1]
    assert [row.split()[0] for row in rows] == [entry[0] for entry in GALLERY] == list(CATALOGUE)
    assert " ".join(rows[-2].split()) == "gosper-gun gun, period 30 36x9 - 36x30 Bill Gosper, 1970"


@pytest.mark.parametrize("name", names_of("still life", "oscillator", "spaceship"))
def test_kind_and_period_are_as_listed(name):
    found, entry = identify(on_plane(name), 100), CATALOGUE[name]
    assert (found.kind, found.from_generation) == (entry.kind, 0)
    assert f"period {found.period}" == (entry.remark or "period 1")


@pytest.mark.parametrize(
    ("name", "population", "size"),
    [
        ("block", 4, (2, 2)),
        ("beehive", 6, (4, 3)),
        ("loaf", 7, (4, 4)),
        ("boat", 5, (3, 3)),
        ("toad", 6, (4, 2)),
        ("beacon", 8, (4, 4)),
        ("pulsar", 48, (13, 13)),
        ("lwss", 9, (5, 4)),
    ],
)
def test_population_and_size(name, population, size):
    assert (on_plane(name).population, on_plane(name).box[2:]) == (population, size)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "lifespan", "population"),
    [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("diehard", 130, 0)],
)
def test_methuselahs_settle_as_published(name, lifespan, population):
    before = on_plane(name, lifespan - 1)
    assert before.population != population
    assert {before.after(more).population for more in (1, 2, 3, 4, 300)} == {population}
    assert CATALOGUE[name].remark.endswith(f" at {lifespan}")


def test_the_gun_fires_a_glider_every_30_generations():
    gun = set(on_plane("gosper-gun").cells())
    returns = [n for n in range(1, 61) if gun <= set(on_plane("gosper-gun", n).cells())]
    assert returns == [30, 60]
    assert [on_plane("gosper-gun", n).population for n in (30, 300)] == [41, 86]
    shot = set(on_plane("gosper-gun", 30).cells()) - gun
    found = identify(on_plane("gosper-gun").with_runs((x, y, 1) for x, y in shot), 10)
    assert (found.kind, found.period, found.dx, found.dy) == ("spaceship", 4, 1, 1)


@pytest.mark.slow
def test_the_puffer_flies_at_half_light_speed_and_leaves_debris_of_period_140():
    start = on_plane("puffer", 2000)

    def front(later):
        shift = 1000 + later // 2
        return {(x - shift, y) for x, y in start.after(later).cells() if x - shift > -300}

    assert [later for later in (20, 28, 70, 140) if front(later) == front(0)] == [140]
    assert start.population > on_plane("puffer", 1000).population > 1000


def behaves_as_named(name, size, wrap):
    loaded = load_for_board(name)
    world = create_universe(loaded, size=size, wrap=wrap)
    if name == "gosper-gun":  # its gliders hit the edge, and the wreckage must not harm it
        found = identify(world, 1000)
        return found.period in (30, 60) and set(world.cells()) < set(world.after(990).cells())
    flight = 4 * max(size) if CATALOGUE[name].kind == "spaceship" else 0
    generations = TRUE_FOR.get(name) or flight or 30
    dx, dy = loaded.pattern.place_in(*size)
    for generation in (generations - 1, generations):
        expected = {(x + dx, y + dy) for x, y in on_plane(name, generation).cells()}
        if wrap:
            expected = {(x % size[0], y % size[1]) for x, y in expected}
        if set(world.after(generation).cells()) != expected:
            return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("entry", GALLERY, ids=lambda entry: entry[0])
def test_a_pattern_is_offered_only_where_it_behaves_as_named(entry, wrap):
    name = entry[0]
    width, height = entry[2:4] if wrap else entry[4:]
    near_the_least = [(width + dx, height + dy) for dx in range(-2, 4) for dy in range(-2, 4)]
    offered = [size for size in PANELS + near_the_least if name in names_for(*size, wrap)]
    assert ((width, height) in offered) == (width > 0)
    assert [size for size in offered if not behaves_as_named(name, size, wrap)] == []


@pytest.mark.parametrize(
    ("name", "size", "wrap"),
    [
        ("glider", (64, 32), False),
        ("gosper-gun", (64, 32), True),
        ("pulsar", (13, 13), True),
        ("loaf", (5, 5), True),
        ("r-pentomino", (8, 8), True),
    ],
)
def test_fitting_is_not_enough(name, size, wrap):
    assert not behaves_as_named(name, size, wrap)
    assert name not in names_for(*size, wrap)


def test_what_a_microbit_is_offered():
    assert names_for(5, 5, True) == ["block", "beehive", "boat", "blinker", "toad", "glider"]
    glider = set(create_universe(load_for_board("glider"), size=(5, 5)).cells())
    rows = oracle.rows_of(glider, (5, 5))
    assert oracle.successor(rows, 20) == rows != oracle.successor(rows, 4)
