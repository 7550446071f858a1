"""`Kit`'s text, sound, shake, brightness and windows on large worlds."""

import string
from textwrap import dedent

import pytest

import letters
from ledlife.text.typesetting import set_words
from ledlife_sim import FirmwareError
from oracle import as_mounted, cells_of
from rigs import every_display, pictures_since, printed

MOUNTINGS = [{}, {"rotation": 90}, {"rotation": 180}, {"rotation": 270, "mirror": 1}]


def run(boot, program, board="microbit", settings=None, kit="Kit()"):
    header = f"from ledlife.engine import create_world\nfrom ledlife.kit import Kit\nkit = {kit}\n"
    return boot(board, settings, files={"code.py": header + dedent(program) + "\nkit.wait()"})


def rows_of(lettering):
    cells = set()
    lettering.draw(lambda x, y: cells.add((x, y)), 0, lettering.width)
    return [
        "".join(".#"[(x, y) in cells] for x in range(lettering.width))
        for y in range(lettering.height)
    ]


@pytest.mark.parametrize("panel", [(5, 5), (8, 8)])
def test_every_key_has_a_letter_of_its_own_that_fits(panel):
    characters = string.ascii_uppercase + string.digits + string.punctuation.replace("`", "")
    characters += string.ascii_lowercase if panel == (8, 8) else ""
    pictures = {}
    for character in characters:
        rows = rows_of(set_words(character, panel, has_room=True))
        assert len(rows[0]) == panel[0] and cells_of(rows)
        pictures.setdefault(tuple(rows), []).append(character)
    twins = [group for group in pictures.values() if group[1:]]
    assert twins == ([["O", "0"]] if panel == (8, 8) else [])


@pytest.mark.parametrize(
    ("board", "words", "scale", "seen"),
    [
        ("microbit", "'a'", 1, "A"),
        ("microbit", "7", 1, "7"),
        ("picoed", "'12:34'", 1, "12:34"),
        ("matrixportal", "'12:34'", 2, "12:34"),
        ("matrixportal", "'Zoë'", 4, "Zoe"),
        ("matrixportal", "'Happy birthday'", 1, "Happy birthday"),
    ],
)
def test_text_is_as_large_as_fits_and_in_the_middle(boot, board, words, scale, seen):
    rows = run(boot, f"kit.show(kit.text({words}))", board).look().rows
    assert letters.read(rows, scale) == seen
    xs = [x for x, _ in cells_of(rows)]
    assert abs(min(xs) - (len(rows[0]) - 1 - max(xs))) <= 1


def test_text_breaks_between_words(boot):
    rows = run(boot, "kit.show(kit.text('Hello Sam'))", "matrixportal").look().rows
    assert [letters.read(half, 2) for half in (rows[:16], rows[16:])] == ["Hello", "Sam"]


def test_text_that_cannot_fit_comes_whole_in_a_wider_world(boot):
    program = """
    world = kit.text("Hi 5")
    for y in range(world.height):
        print("".join(".#"[world[x, y]] for x in range(world.width)))
    """
    assert letters.read(printed(run(boot, program))) == "HI 5"


def scrolled_words(boot, board, settings, mounting):
    program = "kit.wait(100)\nprint(kit.scroll('HI5'))"
    machine = run(boot, program, board, settings | mounting)
    while not printed(machine):
        machine.wait(200)
    pictures = [as_mounted(rows, **mounting) for rows in pictures_since(machine, 50)]
    assert not cells_of(pictures[-1])
    return pictures


@pytest.mark.parametrize("mounting", MOUNTINGS, ids=str)
@pytest.mark.parametrize("board", ["microbit", "pico", "picoed"])
def test_words_scroll_past_a_column_at_a_time(boot, board, mounting):
    assert letters.read_scrolling(scrolled_words(boot, board, {}, mounting)) == "HI5"


@pytest.mark.slow
@every_display
def test_words_scroll_on_every_display(boot, board, rig):
    pictures = scrolled_words(boot, board, rig, {})
    assert any(letters.read(rows, 2) == "HI5" for rows in pictures) or (
        letters.read_scrolling(pictures) == "HI5"
    )


def test_a_button_ends_a_scroll_at_once(boot):
    machine = run(boot, "print(kit.scroll('a long way to go'))")
    machine.wait(500)
    machine.tap("B")
    assert printed(machine) == ["B"]


@pytest.mark.parametrize("mounting", MOUNTINGS, ids=str)
@pytest.mark.parametrize("at", [(0, 0), (19, 3), (57, 33), (-2, -3), (200, 0)], ids=str)
def test_show_at_puts_that_cell_at_the_top_left(boot, mounting, at):
    program = f"""
    world = create_world(60, 36)
    for x in range(60):
        for y in range(36):
            world[x, y] = (x * x + 3 * y * x + y) % 5 == 0
    kit.show(world, at=(1, 1))
    kit.show(world, at={at})
    """
    rows = as_mounted(run(boot, program, "picoed", mounting).look().rows, **mounting)
    lit = {(x, y) for x in range(60) for y in range(36) if (x * x + 3 * y * x + y) % 5 == 0}
    leds = {(x, y) for x in range(len(rows[0])) for y in range(len(rows))}
    assert cells_of(rows) == {(x - at[0], y - at[1]) for x, y in lit} & leds


def test_load_makes_a_world_of_the_size_asked(boot):
    program = """
    world = kit.load("gosper-gun", size=(64, 48))
    print(world.width, world.height, world.population(), kit.blank(rule=world.rule).rule)
    """
    assert printed(run(boot, program)) == ["64 48 36 B3/S23"]


@pytest.mark.parametrize(
    ("board", "settings"),
    [(name, {}) for name in ("microbit", "clue", "bpi-bit", "picoed", "picoed-v1")]
    + [("pico", {"speaker": "GP22"})],
)
def test_a_tone_starts_at_once_and_ends_on_time(boot, board, settings):
    program = """
    kit.wait(100)
    kit.tone(440, 200)
    kit.wait(50)
    kit.tone(880.2, 300)
    """
    machine = run(boot, program, board, settings)
    machine.wait(1000)
    (start, first), (change, second), (end, silence) = machine.tones()
    assert (first, second, silence) == (440, 880, 0)
    assert change - start == pytest.approx(50, abs=8) and end - change == pytest.approx(300, abs=8)


@pytest.mark.parametrize("board", ["microbit", "matrixportal", "matrixportal-s3"])
def test_each_shake_is_felt_once_and_stillness_never(boot, board):
    machine = run(boot, "while True: print(kit.wait())", board, kit="Kit(shake=True)")
    machine.wait(3000)
    machine.tap("A")
    machine.shake()
    machine.shake()
    assert printed(machine) == ["A", "shake", "shake"]


def test_a_program_can_do_without_a_shake_that_the_board_lacks(boot):
    code = (
        "from ledlife.kit import Kit\ntry: Kit(shake=True)\nexcept ValueError: print(Kit().width)"
    )
    assert printed(boot("pico", code=code)) == ["8"]


def test_a_shake_is_not_felt_unless_it_is_asked_for(boot):
    machine = run(boot, "print(kit.wait())")
    machine.shake()
    assert printed(machine) == []


def test_a_shake_a_backpack_and_a_program_share_a_bus(boot):
    program = """
    kit.show(kit.load("glider"))
    bus = kit.i2c()
    print(bus.try_lock(), bus.scan())
    bus.unlock()
    print(kit.wait())
    """
    machine = run(boot, program, "matrixportal", {"display": "ht16k33-8x8"}, "Kit(shake=True)")
    machine.shake()
    assert printed(machine) == ["True [25, 112]", "shake"]
    assert len(cells_of(machine.look().rows)) == 5


def test_brightness_changes_the_light_and_not_the_picture(boot):
    program = """
    kit.brightness(5)
    kit.show(kit.load("glider"))
    kit.wait()
    kit.brightness(60)
    """
    machine = run(boot, program, "bpi-bit")
    dim = machine.look()
    machine.tap("A")
    assert machine.look().rows == dim.rows and machine.look() != dim


@pytest.mark.parametrize(
    ("board", "kit", "line", "advice"),
    [
        ("pico", "Kit(shake=True)", "", "cannot feel a shake"),
        ("pico", "Kit()", "kit.tone(440, 100)", "no speaker.*LIFE_SPEAKER"),
        ("microbit", "Kit()", "kit.tone(5, 100)", "from 20 to 20000 Hz"),
        ("microbit", "Kit()", "kit.tone(440, 0.5)", "in milliseconds"),
        ("microbit", "Kit()", "kit.brightness(0.5)", "in percent"),
        ("microbit", "Kit()", "kit.brightness(101)", "in percent"),
        ("microbit", "Kit()", "kit.text('π')", 'no letter for "π"'),
        ("microbit", "Kit()", "kit.scroll('a' * 101)", "up to 100 characters"),
        ("microbit", "Kit()", "kit.show('Hi')", r"write kit\.scroll"),
        ("microbit", "Kit()", "kit.show(kit.blank(), (1, 2))", r"at=\(x, y\)"),
        ("microbit", "Kit()", "kit.show(kit.blank(), at=3)", r"at=\(x, y\)"),
        ("microbit", "Kit()", "kit.load('glider', size='9x9')", r"size=\(width, height\)"),
        ("microbit", "Kit()", "Kit()", "only one Kit"),
    ],
)
def test_what_cannot_work_fails_at_once_and_says_why(boot, board, kit, line, advice):
    with pytest.raises(FirmwareError, match=advice):
        run(boot, line, board, kit=kit)
