import pytest
from PIL import Image, ImageSequence

import oracle

GLIDER = oracle.cells_of([".#.", "..#", "###"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bright(image, least):
    """Return the picture above its caption, white wherever it is that bright."""
    cells = image.convert("L").crop((0, 0, image.width, image.height - 40))
    return cells.point(lambda shade: 255 * (shade > least))


def lit_dots(image, side=40):
    picture = bright(image, 170)
    return {
        (x // side, y // side)
        for x in range(side // 2, picture.width, side)
        for y in range(side // 2, picture.height, side)
        if picture.getpixel((x, y))
    }


def test_a_film_shows_each_generation_in_one_view_and_the_still_its_last(ledlife):
    result = ledlife("run", "glider", "--generations", 4, "--gif", "a.gif", "--png", "a.png")
    assert (result.status, result.out) == (0, "")
    with Image.open("a.gif") as film, Image.open("a.png") as still:
        frames, last = [lit_dots(frame) for frame in ImageSequence.Iterator(film)], lit_dots(still)
    assert len(frames) == 5
    assert frames[1:] == [oracle.step(frame) for frame in frames[:-1]]
    left, top = map(min, zip(*last, strict=True))
    assert {(x - left, y - top) for x, y in last} == GLIDER


def test_a_format_is_printed_as_well(ledlife):
    flags = "--generations", "2..3", "--format", "population", "--gif", "a.gif"
    assert ledlife("run", "glider", *flags).out == "2 5\n3 5\n"
    with Image.open("a.gif") as film:
        assert film.n_frames == 2


@pytest.mark.slow
def test_a_thin_stream_still_shows_from_far_away(ledlife):
    ledlife("run", "gosper-gun", "--generations", "1e12", "--png", "a.png")
    with Image.open("a.png") as image:
        left, top, right, bottom = bright(image, 100).getbbox()
    assert 600 <= right - left <= 1200
    assert abs(right - left - (bottom - top)) <= 1


def test_nothing_can_be_drawn(ledlife):
    ledlife("run", "diehard", "--generations", 130, "--png", "a.png")
    with Image.open("a.png") as image:
        assert not lit_dots(image)


@pytest.mark.slow
def test_a_long_film_leaves_out_generations(ledlife):
    ledlife("run", "blinker", "--generations", "1e18", "--gif", "a.gif")
    with Image.open("a.gif") as film:
        assert film.n_frames == 121


def test_a_full_disk_is_named(refusal, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    assert "'a.png': No space left" in refusal("run", "glider", "--png", "a.png")
