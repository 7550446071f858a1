"""The test card: a letter F as large as the panel, and a dot in the bottom right corner.

No turn or mirror of it looks the same. Where there are colours, the F's top bar is red, its stem
green and its short bar blue.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.picture.view import View

UNLOAD_AFTER_USE = True


def show_test_card(view: "View") -> None:
    screen = view.screen
    width, height = screen.size
    strokes = (
        ((255, 0, 0), range(width), [0]),
        ((0, 255, 0), [0], range(1, height)),
        ((0, 0, 255), range(1, (width + 1) // 2), [(height - 1) // 2]),
        ((255, 255, 255), [width - 1], [height - 1]),
    )
    card, parts, leds = screen.blank(), [], 0
    for colour, columns, rows in strokes:
        leds += len(columns) * len(rows) * sum(colour) // 255
        part = screen.blank()
        parts.append((part, colour))
        for x in columns:
            for y in rows:
                screen.light(card, x, y)
                screen.light(part, x, y)
    view.cover(card)
    if screen.display.is_colour:
        screen.display.expect_tints(leds)
        for part, colour in parts:
            screen.display.tint(part, colour)
