"""Tells from the marks in a line whether it could be cells, or could give a rule."""

DIGITS = b"0123456789"
RUN_MARKS = DIGITS + b"$bo.*axyz"
ROW_MARKS = b".o*x#"
PAIR_MARKS = DIGITS + b"+-,"

_ROW_STARTS = b"ooo", b"oo.", b"o..", b".oo"
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_DECORATION = b"-=_~`'\"[](){}<>/\\|,;:"
_LIFE_SPELLINGS = b" b3 s23 ", b" b3s23 ", b" s23 b3 ", b" 23 3 "
_LIFE_WORDS = b"life conway conways usual standard normal".split()
# The names of rules that prose would not use for anything else.
_OTHER_RULES = b"highlife,high life,daynight,day night,day and night,without death,diamoeba,drylife"


def squeeze(text: bytes) -> bytes:
    """Return a line in lower case, with no white space."""
    return b"".join(text.lower().split())


def is_made_of(text: bytes, marks: bytes) -> bool:
    return bool(text) and not text.strip(marks)


def quote(text: bytes) -> str:
    """Return text from a file in a form that is safe to print."""
    return repr(text.strip()[:30])[1:]


def parse_pair(text: bytes) -> "tuple[int, int]":
    numbers = [number.strip() for number in text.split(b"," if b"," in text else None)]
    if len(numbers) != 2 or not all(_is_number(number) for number in numbers):
        raise ValueError("two whole numbers were expected, not " + quote(text))
    return int(numbers[0]), int(numbers[1])


def is_runs(line: bytes) -> bool:
    """Return True if a squeezed line ends a row of RLE, or ends the RLE."""
    return is_made_of(line.split(b"!")[0], RUN_MARKS) and (b"$" in line or b"!" in line)


def is_prose(text: bytes, marks: bytes) -> bool:
    """Return True if a line cannot be, or hold, cells that are written with these marks."""
    line, words = squeeze(text), _words(text, ".*#$")
    if not line.strip(_DECORATION):
        return line != b"-" or marks != PAIR_MARKS  # a sign that is parted from its number
    if len(line) > 2 and len(set(b"".join(text.split()))) < 3:  # two marks that we do not know
        return False
    if marks == PAIR_MARKS:
        numbers = [word for word in words if word.isdigit()]
        if len(numbers) > 1 or (numbers and numbers == words):
            return False
    elif line.isdigit():  # such as a year
        return marks == ROW_MARKS and len(set(line)) > 2
    for word in words:
        if _holds_a_row(word) or (b"$" in word and is_made_of(word, RUN_MARKS)):
            return False
    last = text.split()[-1]
    if marks == RUN_MARKS and is_made_of(last, DIGITS + b"bo") and not last.isdigit():
        return False
    # In UTF-8, the letters of other alphabets start with these bytes, and symbols with others.
    letters = [byte for byte in line if 0xC3 <= byte <= 0xED and byte != 0xE2]
    letters += [byte for byte in line if chr(byte) in _LETTERS and bytes([byte]) not in marks]
    return len(letters) > (0 if b"=" in line else 1)


def mentions_rule(text: bytes) -> bool:
    """Return True if a comment or a title speaks of a rule, unless that is plainly Life."""
    parts = [part for part in text.lower().split() if b"://" not in part and b"www." not in part]
    text = b" ".join(parts)
    spaced = others = b" " + b" ".join(_words(text, "")) + b" "
    if b"3:t" not in text and b"3:p" not in text:  # Life on a grid is another world
        for spelling in _LIFE_SPELLINGS:
            others = others.replace(spelling, b" ")
    words = others.split()
    is_life = others != spaced or any(word in words for word in _LIFE_WORDS)
    for index, word in enumerate(words):
        if word in (b"rule", b"rules", b"rulestring") and not is_life:
            return True
        if word[:1] == b"b" and word[1:2].isdigit():
            halves = [word.lstrip(b"b012345678")] + words[max(index - 1, 0) : index + 2]
            if any(half[:2].rstrip(b"012345678") == b"s" for half in halves):
                return True
    counts = b"".join(word for word in words if word.isdigit())
    if (
        b" surviv" in spaced
        and (b" birth" in spaced or b" born " in spaced)
        and counts.strip(b"23")
    ):
        return True
    if any(b" " + name + b" " in spaced for name in _OTHER_RULES.split(b",")):
        return True
    return any(_is_older_spelling(word) for word in _words(text, "/"))


def _holds_a_row(word: bytes) -> bool:
    if is_made_of(word, ROW_MARKS):
        return bool(word.strip(b".")) and word != b"x"
    return b".o." in word or b"..o" in word or (len(word) > 3 and word[:3] in _ROW_STARTS)


def _is_older_spelling(word: bytes) -> bool:
    """Return True for 23/36, and False for Life's 23/3 and for most fractions and dates."""
    word = word.lstrip(bytes(_LETTERS, "utf-8"))
    halves = word.split(b"/")
    if len(halves) != 2 or len(word) < 4 or word == b"23/3":
        return False
    return all(not half.strip(b"012345678") and list(half) == sorted(set(half)) for half in halves)


def _is_number(text: bytes) -> bool:
    return (text[1:] if text[:1] in b"+-" else text).isdigit()


def _words(text: bytes, joiners: str) -> "list[bytes]":
    """Split text at all but letters, digits and these marks."""
    kept = _LETTERS + "0123456789" + joiners
    return bytes([byte if chr(byte) in kept else 32 for byte in text.lower()]).split()
