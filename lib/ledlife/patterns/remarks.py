"""Tells which rule a comment or a title speaks of, if any. It takes no other rule from prose."""

from ledlife.patterns.marks import DIGITS, LETTERS, words_of

LIFE_RULE, OTHER_RULE = 1, 2

_LIFE_SPELLINGS = b" b3 s23 ", b" b3s23 ", b" s23 b3 ", b" s23b3 "
# Beside the word "rule", the first words name no other rule, and the second do in any letter case.
_PLAIN_WORDS = (
    b"life like conway conways s game usual standard normal same the a this these its of "
    b"b3 s23 b3s23 23 3"
)
_RULE_NAMES = (
    b"seeds maze mazectric replicator fredkin morley amoeba anneal coral coagulations gnarl "
    b"assimilation longlife serviettes stains"
)
_NAMES = _RULE_NAMES + b" move vote flock another other different custom"
_HALVES = b"b birth births born s survival survive survives"
# After one of these, 15/24 is a figure.
_MEASURES = b"period periods speed velocity slope ratio density heat phase step page part"
# The names of rules that prose would not use for anything else.
_SURE_NAMES = b"highlife,high life,daynight,day night,day and night,without death,diamoeba,drylife"


def rule_spoken_of(text: bytes) -> int:
    """Return LIFE_RULE if it spells out B3/S23 alone, OTHER_RULE if it may name another, or 0."""
    parts = [part for part in text.split() if b"://" not in part and b"www." not in part.lower()]
    text = b" ".join(parts).lower().replace(b"'s", b"")
    for digit in DIGITS:  # "B3,6" is "B36"
        text = text.replace(bytes([digit]) + b",", bytes([digit]))
    spaced = b" " + b" ".join(words_of(text, "")) + b" "
    for digit in DIGITS:  # "B = 36" is "B36"
        for half in (b" b", b" s"):
            spaced = spaced.replace(half + b" " + bytes([digit]), half + bytes([digit]))
    others = spaced
    has_states = b"b3/s23/" in text.replace(b"b3/s23/c1", b"")  # C1 is a symmetry of soups
    if not (has_states or b"3:t" in text or b"3:p" in text):  # on a grid it is another world
        for spelling in _LIFE_SPELLINGS:
            others = others.replace(spelling, b" ")
    spells_life, words = others != spaced, others.split()
    is_denied = any(word in words for word in (b"not", b"only", b"t"))  # the last is of "doesn't"
    if b"works" in words and (spells_life or b"also" in words) and not is_denied:
        return 0  # it lists the rules that suit it as well as Life
    if (
        _has_name_beside_rule(parts)
        or _has_counts(words)
        or any(b" " + name + b" " in spaced for name in _SURE_NAMES.split(b","))
        or _has_spelling(words_of(text[2:] if text[:3] in (b"#c ", b"#d ") else text, "/"))
    ):
        return OTHER_RULE
    return LIFE_RULE if spells_life and not is_denied else 0


def _has_spelling(words: "list[bytes]") -> bool:
    """Return True for "in Seeds" and 23/36, and for Seeds, "Birth: 36" or 32/63 with no more."""
    is_alone, joined = len(words) == 1, b"".join(words)
    key = joined.rstrip(DIGITS)
    counts = joined[len(key) :]
    if key in _HALVES.split() and b"9" not in counts:  # as a year has
        return counts not in (b"", b"3" if key[:1] == b"b" else b"23")
    for before, word in zip([b""] + words, words):
        is_named = (is_alone or before in (b"in", b"under")) and word in _RULE_NAMES.split()
        is_figure = before in _MEASURES.split()
        if is_named or (_is_older_spelling(word, is_alone) and not is_figure):
            return True
    return False


def _has_name_beside_rule(parts: "list[bytes]") -> bool:
    """Return True for "the Maze rule" and "rule: maze", and False for "as a rule, Bob wins"."""
    parts = b" ".join(parts).replace(b":", b" : ").replace(b"=", b" : ").split()
    parts = [part for part in parts if part.lower() not in (b"is", b"are", b"called")]
    for index, part in enumerate(parts):
        if words_of(part, "")[-1:] not in ([b"rule"], [b"rules"], [b"rulestring"]):
            continue
        before = parts[index - 1] if index else b""
        after = parts[index + 1 : index + 3] if part[-1:].isalpha() else []
        is_apart = before[:1] == b"#" or before[-1:] in b".,:"  # a tag, or another clause
        if not is_apart and _is_name(before):
            return True
        if after and (not _is_plain(after[-1]) if after[0] == b":" else _is_name(after[0])):
            return True
    return False


def _is_plain(part: bytes) -> bool:
    return all(word in _PLAIN_WORDS.split() for word in words_of(part, ""))


def _is_name(part: bytes) -> bool:
    is_known = any(word in _NAMES.split() for word in words_of(part, ""))
    has_digit = any(byte in set(DIGITS) for byte in part)
    return (is_known or has_digit or part != part.lower()) and not _is_plain(part)


def _has_counts(words: "list[bytes]") -> bool:
    """Return True for b36 s23, and for births and survivals in words that are not Life's."""
    for index, word in enumerate(words):
        births = word.split(b"b")[-1]  # it may be joined to what is before it, as in #RxB2/S
        if b"b" in word and births[:1].isdigit():
            halves = [births.lstrip(DIGITS)] + words[max(index - 1, 0) : index + 2]
            if any(half[:2].rstrip(DIGITS) == b"s" for half in halves):
                return True
    starts = [word[:5] for word in words]
    counts = b"".join(word for word in words if word.isdigit())
    has_both = b"survi" in starts and (b"birth" in starts or b"born" in starts)
    return has_both and bool(counts.strip(b"23"))


def _is_older_spelling(word: bytes, is_alone: bool) -> bool:
    """Return True for 23/36 and 345/2/4, and False for Life's 23/3 and for what may be a date."""
    word = word.lstrip(bytes(LETTERS, "utf-8"))
    numbers = word.split(b"/")
    if len(numbers) not in (2, 3) or len(word) < 4 or word.strip(DIGITS + b"/"):
        return False
    halves = numbers[:2]
    month, day = sorted(int(half or b"0") for half in halves)
    is_in_order = all(list(half) == sorted(set(half)) for half in halves)
    if b"9" in halves[0] + halves[1] or not (is_in_order or (is_alone and month > 12)):
        return False
    has_states = len(numbers) == 3 and len(numbers[2]) == 1  # as no year has
    return has_states or not (1 <= month <= 12 and day <= 31)
