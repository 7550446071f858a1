"""A person who answers `ledlife setup` from the pictures that it draws, and the LEDs alone."""

import re

_LETTERS = {"100": "R", "010": "G", "001": "B", "110": "Y", "011": "C", "101": "M", "111": "W"}


def letters(picture):
    def letter(pixel):
        return _LETTERS.get("".join("1" if level else "0" for level in pixel), ".")

    return ["".join(map(letter, row)) for row in picture.pixels]


def lit(rows):
    return [re.sub(r"[^.]", "#", row) for row in rows]


def turned(rows):
    """A quarter turn clockwise."""
    return ["".join(row[x] for row in reversed(rows)) for x in range(len(rows[0]))]


def every_way_round(rows):
    for _ in range(4):
        yield rows
        yield [row[::-1] for row in rows]
        rows = turned(rows)


def upright_f(width, height, is_colour):
    rows = [["."] * width for _ in range(height)]
    for y in range(height):
        rows[y][0] = "G"
    rows[0] = ["R"] * width
    rows[(height - 1) // 2][1 : (width + 1) // 2] = "B" * ((width + 1) // 2 - 1)
    rows[-1][-1] = "W"
    rows = ["".join(row) for row in rows]
    return rows if is_colour else lit(rows)


def pictures_in(text):
    """Return the numbered pictures in what was printed."""
    pictures = {}
    for band in text.split("\n\n"):
        heading, *lines = band.strip("\n").split("\n")
        if re.fullmatch(r"(\d+\) *)+", heading):
            marks = list(re.finditer(r"(\d+)\)", heading))
            ends = [*(mark.start() for mark in marks[1:]), None]
            for mark, end in zip(marks, ends, strict=True):
                rows = (line[mark.start() : end].replace(" ", "") for line in lines)
                pictures[mark[1]] = [row for row in rows if row]
    return pictures


def outline(rows):
    """What is left of a picture when it is drawn at any size."""
    for _ in range(4):
        rows = turned([row for at, row in enumerate(rows) if rows[at - 1 : at] != [row] or not at])
    return rows


class Onlooker:
    """`look` returns the LEDs in letters. `words` has answers by a word of their question.

    The `slips` are typed first, whatever is asked.
    """

    def __init__(self, capsys, look, words=(), slips=()):
        self._capsys, self._look, self._words = capsys, look, dict(words)
        self._slips = list(slips)
        self.questions, self.printed = [], ""

    def __call__(self, prompt):
        text = self._capsys.readouterr().out
        self.printed += text
        self.questions.append(text)
        assert len(self.questions) < 15, text
        if self._slips:
            return self._slips.pop(0)
        for word, answer in self._words.items():
            if word in text:
                return answer() if callable(answer) else answer
        if "buttons" in text:
            return "y"
        seen, pictures = self._look(text), pictures_in(text)
        if not re.search(" is (red|green|blue)", text):
            seen = lit(seen)
        if "drawn smaller" in text:
            seen, pictures = outline(seen), {key: outline(one) for key, one in pictures.items()}
        ways = list(every_way_round(seen)) if "may be turned" in text else [seen]
        matches = [number for number, picture in pictures.items() if picture in ways]
        assert len(matches) <= 1, text
        if "y or n" in text:
            return "y" if matches else "n"
        return matches[0] if matches else "n"
