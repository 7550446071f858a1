"""What a person may have meant by a name that the board has for no pin."""

import re
from difflib import get_close_matches


def nearest_names(name: str, names: list[str]) -> list[str]:
    """Names with the same number come first: D13 was probably meant to be GP13."""
    wanted = name.upper().removeprefix("BOARD.")
    if wanted in names:
        return [wanted]
    numbers = re.findall(r"\d+", wanted)
    same_number = [each for each in names if numbers and re.findall(r"\d+", each) == numbers]
    alike = get_close_matches(wanted, same_number, 2, 0) + get_close_matches(wanted, names, 4, 0.5)
    return list(dict.fromkeys(alike))[:4]
