"""What the page calls each setting."""

# Each key's label and help, in the form's order. A key that is missing here goes at the end.
WORDS = {
    "Display": {
        "display": ("Display", ""),
        "ring": ("Ring", "Join several micro:bits into one world, with crocodile leads."),
        "panel": ("Panel size", "LEDs across and down. With tiles, of one tile."),
        "tiles": (
            "Tiles",
            "A wall of panels, or a ring's boards: 2x2, or each one's place in the chain, "
            "seen from the front, as in 1 2 / 4v 3v. After a number, v, < or > is where its top "
            "points. A - is a gap.",
        ),
        "palette": ("Colours", "A name, or colours by age, such as ff0000 0000ff."),
        "trail": ("Trail", "Generations that a dead cell lingers."),
        "fade": ("Fade", "Milliseconds to blend."),
        "brightness": ("Brightness", "Per cent. It is dimmed as far as the supply needs."),
        "milliamps": ("Supply", "Milliamps, for the board and the display together."),
    },
    "The world": {
        "rule": ("Rule", "B3/S23 means born with 3, survives with 2 or 3."),
        "edges": ("Edges", "With wrap, what leaves one side comes in at the other."),
        "pattern": ("Start with", ""),
        "text": ("Text", "Words to start with, which then live as cells."),
        "seed": ("Soup number", "A soup is a random start. Its number brings it back."),
        "density": ("Soup density", "Per cent of a soup's cells that are alive."),
        "world": ("World size", "The panel shows the middle of a larger world."),
    },
    "Running": {
        "autorun": ("Run at once", "Without waiting for a button."),
        "speed": ("Speed", "Generations a second."),
        "then": (
            "When it ends",
            "A new soup, stay, the same start again, the next pattern, or stir in a few cells.",
        ),
        "playlist": (
            "Playlist",
            "What to show in turn, each with any seconds, as in soup 300, glider 60, text. "
            "Your drawing is drawing.rle.",
        ),
        "shake": ("Shake", "A shake does what a tap on B does."),
        "idle": ("Run when left", "Seconds after which a paused board runs again; 0 is never."),
    },
    "Wiring": {
        "rotation": ("Rotation", "Degrees, clockwise."),
        "mirror": ("Mirror", ""),
        "wiring": ("Wiring", "How the LEDs are chained."),
        "order": ("Colour order", ""),
        "address": ("Address", "Several, with commas between, go from left to right."),
        "scl": ("SCL pin", ""),
        "sda": ("SDA pin", ""),
        "data": ("Data pin", ""),
        "clock": ("Clock pin", ""),
        "select": ("Select pin", ""),
        "pins": ("Panel pins", "R1 G1 B1 R2 G2 B2, the address lines from A, and CLK LAT OE."),
        "button_a": ("Button A pin", ""),
        "button_b": ("Button B pin", ""),
        "speaker": ("Speaker pin", "For the tones of your own code."),
        "native": ("Machine code", "Speeds up big panels, on a real board that can load it."),
    },
}
BOARDS_WORDS = "Boards", "How many stand in a row here. A real ring counts its own."


def label_of(key: str) -> str:
    return next((group[key][0] for group in WORDS.values() if key in group), key)
