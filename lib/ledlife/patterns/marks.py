"""Tells from the marks in a line whether it could be cells."""

DIGITS = b"0123456789"
# Each format goes by its marks: RLE, plaintext with Life 1.05, and Life 1.06.
RUN_MARKS = DIGITS + b"$bo.*axyz"
ROW_MARKS = b".o*x#"
PAIR_MARKS = DIGITS + b"+-,"

TWO_WAYS = "it can be read two ways: use RLE with a header"

_ROW_STARTS = b"ooo", b"oo.", b"o..", b".oo"
LETTERS = "abcdefghijklmnopqrstuvwxyz"
_DECORATION = b"-=_~`'\"[](){}<>/\\|,;:"


def squeeze(text: bytes) -> bytes:
    """Return a line in lower case, with no white space."""
    return b"".join(text.lower().split())


def is_made_of(text: bytes, marks: bytes) -> bool:
    return bool(text) and not text.strip(marks)


def quote(text: bytes) -> str:
    """Return text from a file in a form that is safe to print."""
    try:
        return repr(str(text.strip(), "utf-8")[:30])
    except UnicodeError:
        return repr(text.strip()[:30])[1:]


def parse_pair(text: bytes) -> "tuple[int, int]":
    numbers = [number.strip() for number in text.split(b"," if b"," in text else None)]
    if len(numbers) != 2 or not all(_is_number(number) for number in numbers):
        raise ValueError("two whole numbers were expected, not " + quote(text))
    return int(numbers[0]), int(numbers[1])


def puts_rows_first(text: bytes) -> bool:
    """Return True for a heading such as "row,col" or "y x"."""
    words = b" " + b" ".join(word[:3] for word in words_of(text, "")) + b" "
    return b" row col " in words or b" y x " in words or words == b" r c "


def is_name(word: bytes) -> bool:
    """Return True for "Bob" and "A". Cells keep to one letter case, or to the marks of a row."""
    is_capital = word[:1].isupper() and word[1:] == word[1:].lower()
    return is_capital and word.isalpha() and not is_made_of(word.lower(), ROW_MARKS)


def is_underline(row: bytes, title: bytes) -> bool:
    row, title = row.strip(), title.strip()
    return 2 < len(title) <= len(row) and is_made_of(row, b"*#+") and title[:1] not in b"#!"


def marks_of(text: bytes) -> bytes:
    """Return the marks of the format whose cells this line is, or nothing."""
    line = squeeze(text)
    runs = line.split(b"!")[0]
    if is_made_of(line, b".o*x"):
        return ROW_MARKS
    if is_made_of(line, PAIR_MARKS):
        return PAIR_MARKS if len(text.replace(b",", b" ").split()) == 2 else b""
    if runs.isalpha() and len(line) < 20:  # it may be a word
        is_runs = runs != line and is_made_of(runs, b"bo") and not is_name(text.split(b"!")[0])
    else:
        is_ended = b"$" in line or b"!" in line
        is_runs = is_made_of(runs, RUN_MARKS if is_ended else DIGITS + b"bo")
    return RUN_MARKS if is_runs else b""


def is_prose(text: bytes, marks: bytes) -> bool:
    """Return True if a line cannot be, or hold, cells that are written with these marks."""
    line, words = squeeze(text), words_of(text, ".*#$")
    if is_name(text.strip().rstrip(b"!")):
        return True
    if not line.strip(_DECORATION):
        return line != b"-" or marks != PAIR_MARKS  # a sign that is parted from its number
    if len(line) > 2 and len(set(b"".join(text.split()))) < 3:  # two marks that we do not know
        return False
    start = b"/" + line.split(b",")[0].split(b":")[0]
    if is_made_of(start, DIGITS + b"/s") and (b"/s" in start or b",population" in line):
        return False  # the rest of a rule's line that was broken in two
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
    letters += [byte for byte in line if chr(byte) in LETTERS and bytes([byte]) not in marks]
    return len(letters) > (0 if b"=" in line else 1)


def _holds_a_row(word: bytes) -> bool:
    if is_made_of(word, ROW_MARKS):
        return bool(word.strip(b".")) and word != b"x"
    return b".o." in word or b"..o" in word or (len(word) > 3 and word[:3] in _ROW_STARTS)


def _is_number(text: bytes) -> bool:
    return (text[1:] if text[:1] in b"+-" else text).isdigit()


def words_of(text: bytes, joiners: str) -> "list[bytes]":
    """Split text at all but letters, digits and these marks."""
    kept = LETTERS + "0123456789" + joiners
    return bytes([byte if chr(byte) in kept else 32 for byte in text.lower()]).split()
