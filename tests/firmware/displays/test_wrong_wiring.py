"""The manual's table of what `test` shows when a panel is not what its settings say."""

from dataclasses import replace
from itertools import permutations

import pytest

from ledlife_sim import circuit
from ledlife_sim.setups import set_up
from oracle import cells_of


@pytest.fixture
def card_on(boot, monkeypatch):
    def show(settings, **truth):
        monkeypatch.setattr(circuit, "set_up", lambda *given: replace(set_up(*given), **truth))
        machine = boot("pico", settings)
        machine.send("test")
        return machine.look()

    return show


def row(y, width=32):
    return {(x, y) for x in range(width)}


def column(x, rows=range(8)):
    return {(x, y) for y in rows}


@pytest.mark.parametrize(
    ("display", "wiring", "lit", "dark"),
    [
        ("max7219", "fc16", row(0) | column(0), (7, 1)),
        ("max7219", "parola", row(0) | column(7), (0, 1)),
        ("max7219", "icstation", row(7) | column(7), (0, 0)),
        ("max7219", "generic", column(7) | column(15) | column(23) | column(31), (17, 0)),
        ("neopixel", "zigzag-rows", row(0) | column(0, (2, 4, 6)) | column(31, (1, 5)), (0, 1)),
        ("neopixel", "columns", column(0) | column(1) | column(2) | column(3), (5, 0)),
        ("neopixel", "zigzag-columns", column(0) | column(1) | column(2) | column(3), (5, 0)),
    ],
)
def test_each_wiring_shows_its_symptom(card_on, display, wiring, lit, dark):
    plainest = "rows" if display == "neopixel" else "fc16"
    settings = {"display": display, "panel": "32x8", "wiring": plainest}
    cells = cells_of(card_on(settings, wiring=wiring).rows)
    assert lit <= cells and dark not in cells


def test_zigzag_columns_taken_for_columns_scatter_the_top_bar(card_on):
    settings = {"display": "neopixel", "wiring": "columns"}
    cells = cells_of(card_on(settings, wiring="zigzag-columns").rows)
    assert column(0) | {(1, 7), (2, 0), (3, 7), (4, 0)} <= cells and (1, 0) not in cells


@pytest.mark.slow
@pytest.mark.parametrize("order", ["".join(order) for order in permutations("RGB")])
@pytest.mark.parametrize(
    ("display", "strokes"), [("neopixel", "stem top short"), ("hub75", "top stem short")]
)
def test_the_colours_of_the_strokes_spell_the_order(card_on, display, strokes, order):
    pixels = card_on({"display": display, "panel": "32x16"}, order=order).pixels
    seen = {"top": pixels[0][3], "stem": pixels[3][0], "short": pixels[7][3]}
    initials = ("RGB"[seen[name].index(max(seen[name]))] for name in strokes.split())
    assert "".join(initials) == order
