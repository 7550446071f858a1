"""On the desktop MicroPython, whose heap has a limit. Its objects are twice a board's size."""

import pytest

import oracle

pytestmark = pytest.mark.slow

SMALL_HEAP_KB = 192  # the firmware and its fake hardware take over half


def pictures(lines):
    return [line.split()[1:] for line in lines if line.startswith("leds")]


def test_the_heap_is_flat_over_100000_generations(native, drive):
    board = drive("raspberry_pi_pico", seed=7, autorun=1, speed=60)
    lines = native(board.play("frames 2000;heap;frames 100000;heap"), SMALL_HEAP_KB)
    early, late = [int(line.split()[1]) for line in lines if line.startswith("heap")]
    reseeds = sum(line.startswith("seed") for line in lines)
    assert reseeds > 300
    assert late - early < 16 * reseeds  # half the smallest leak; a reseed under way holds a little


RLE = b"x = 400, y = 250\n" + ((b"ob" * 25 + b"\n") * 7 + b"ob" * 24 + b"2o$\n") * 250 + b"!"
ONE_LINE = b"x = 400, y = 250\n" + (b"ob" * 199 + b"oo$") * 250 + b"!"


@pytest.mark.parametrize(
    ("board_id", "panel", "content"),
    [
        pytest.param("microbit_v2", "5x5", RLE, id="plain reader"),
        pytest.param("microbit_v2", "5x5", ONE_LINE, id="plain reader, one line"),
        pytest.param("raspberry_pi_pico", "8x8", RLE, id="rle"),
        pytest.param("raspberry_pi_pico", "8x8", ONE_LINE, id="rle on one line"),
        pytest.param("raspberry_pi_pico", "8x8", (b"O" * 400 + b"\r\n") * 250, id="plaintext"),
    ],
)
def test_a_100_kb_pattern_is_refused_with_both_sizes(native, drive, board_id, panel, content):
    assert len(content) > 100_000
    board = drive(board_id, seed=7)
    board.write({"patterns/huge.txt": content})
    lines = native(board.play("look;send load huge;wait 9000;A;look"), SMALL_HEAP_KB)
    (refusal,) = [line for line in lines if "huge" in line]
    assert "400x250" in refusal
    assert panel in refusal
    before, after = pictures(lines)
    assert after == oracle.successor(before)


def test_a_world_too_large_for_the_heap_is_refused_and_the_game_goes_on(native, drive):
    script = "look;A;look;A+B;send status"
    lines = native(drive(seed=7, world="512x512").play(script), SMALL_HEAP_KB)
    assert "LIFE_WORLD" in lines[0]
    assert "512x512" in lines[0]
    before, after = pictures(lines)
    assert after == oracle.successor(before)
    assert "world=5x5" in lines[-1]
