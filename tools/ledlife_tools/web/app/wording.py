"""Rewords the advice of `ledlife flash` for the page, which has labels in place of flags."""

import re
from collections.abc import Callable

from ledlife_tools.web.app.labels import label_of

_SETTING = r"--set (?P<key>\w+)="
_REWORDINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r'LIFE_([A-Z_]+) = "([^"]*)"': lambda found: f"{label_of(found[1].lower())}: {found[2]}",
    r"LIFE_MILLIAMPS = (\d+)": r"a supply of \1 mA",
    r"name it with --set": "--set",
    r'it has no words, so add --set text="WORDS"': "it has no words, so fill in Text first",
    r", bring a file with --pattern, or see `ledlife patterns`": ", and use names from Patterns",
    r", by --set \w+=(?!\S)": "",
    r"needs --set (\w+)=": lambda found: f"needs {label_of(found[1])} set to ",
    r"(=[^\s,]+(?:,\S+)?) --set": r"\1 and --set",
    rf"(is|are) {_SETTING}": r"\1 ",
    rf"(?:add )?{_SETTING}": lambda found: f"set {label_of(found['key'])} to ",
    r"\bLIFE_([A-Z_]+)": lambda found: f"the setting {label_of(found[1].lower())}",
    r"to WxH": "to a smaller one",
    r"leave out --board, or use that board": "pick that board on this page",
    r", so leave out --port|, or give --drive another folder": "",
    r"copy it there with --pattern FILE": "pick another under Patterns",
    r",? (?:so|or) use `ledlife run`|: try `ledlife run`": "",
    r"flash again": "try again",
    r"flash fewer patterns|flash fewer or smaller patterns": "use a smaller drawing",
    r"flash a program": "write a program",
    r"(?m)^the setting": "The setting",
}


def without_flags(text: str) -> str:
    for flags, words in _REWORDINGS.items():
        text = re.sub(flags, words, text)
    return text
