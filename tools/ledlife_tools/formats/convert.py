"""Turns a pattern file, as someone saved or pasted it, into text that a board can read.

The cells themselves are left to the firmware's reader, which gets the result. What cannot be put
right with certainty stays as it is, for that reader to refuse.
"""

from ledlife_tools.formats.foreign import from_foreign
from ledlife_tools.formats.headers import is_macrocell, mend_header, mend_rule_lines
from ledlife_tools.formats.pasted import as_text, unwrap
from ledlife_tools.formats.pictures import mend_picture


def convert(content: bytes) -> bytes:
    """Return the file in a board's formats, or as macrocell, or raise PatternError."""
    text = mend_rule_lines(from_foreign(unwrap(as_text(content))))
    if not is_macrocell(text[:4096].encode(errors="replace")):
        text = mend_header(text) or mend_picture(text)
    return text.encode(errors="replace")
