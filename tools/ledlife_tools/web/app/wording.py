"""Rewords the advice of `ledlife flash` for the page, which has no flags."""

import re

_REWORDINGS = {
    r"(=\w+) --set": r"\1 and --set",
    r"(is|are) --set \w+=": r"\1 ",
    r"(?:add )?--set (\w+)=": r"set \1 to ",
    r"leave out --board, or use that board": "pick that board on this page",
    r", so leave out --port": "",
}


def without_flags(text: str) -> str:
    for flags, words in _REWORDINGS.items():
        text = re.sub(flags, words, text)
    return text
