"""Checks that a board will be able to show LIFE_TEXT, and every entry of LIFE_PLAYLIST."""

from collections.abc import Iterator, Mapping
from shlex import quote

from ledlife.game.evolution import TEXT
from ledlife.game.playlist import SOUP, parse_entry, split_playlist
from ledlife.patterns.box import PatternError
from ledlife.patterns.gallery import GALLERY
from ledlife.patterns.shelf import find_name
from ledlife.text.typesetting import set_words
from ledlife_sim.board.boards import Board
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.patterns import check_fit
from ledlife_tools.formats.files import load_content
from ledlife_tools.settings.hardware import SettingError

_ANY_PANEL = 5, 5  # every font has the same characters


def check_playlist(board: Board | None, values: dict[str, str], files: Mapping[str, bytes]) -> None:
    """Refuse these valid settings, with these files in patterns/, if something cannot be shown."""
    try:
        set_words(values.get("text", ""), _ANY_PANEL, has_room=False)
    except ValueError as error:
        raise SettingError("text", f"LIFE_TEXT cannot be shown: {error}") from None
    entries = split_playlist(values.get("playlist", SOUP))
    if not entries:
        raise SettingError("playlist", 'LIFE_PLAYLIST is empty: write such as "soup 300, glider"')
    for entry in entries:
        try:
            _check_entry(parse_entry(entry)[0], board, values, files)
        except (ValueError, UserError) as error:
            cause = f"LIFE_PLAYLIST cannot show {entry!r}: {error}"
            raise SettingError("playlist", cause) from None


def hidden_starts(values: Mapping[str, str], patterns: list[str]) -> Iterator[str]:
    """Name what these checked settings will not show. `patterns` are those just asked for."""
    if "playlist" not in values:
        if "text" in values and "pattern" in values:
            yield "LIFE_PATTERN is shown in place of LIFE_TEXT: --set pattern= removes it."
        return
    if "pattern" in values:
        yield "LIFE_PLAYLIST is shown in place of LIFE_PATTERN: --set playlist= removes it."
    names = [parse_entry(entry)[0].lower() for entry in split_playlist(values["playlist"])]
    for name in [*patterns, *([TEXT] if "text" in values else [])]:
        if not {name.lower(), name.lower().rpartition(".")[0]} & {*names}:
            flag = "--set " + quote(f"playlist={values['playlist']}, {name}")
            yield f"LIFE_PLAYLIST does not show {name}: {flag} adds it."


def _check_entry(
    name: str, board: Board | None, values: dict[str, str], files: Mapping[str, bytes]
) -> None:
    if name == TEXT and "text" not in values:
        raise ValueError('it has no words, so add --set text="WORDS"')
    if name in (SOUP, TEXT):
        return
    try:
        name = find_name(name, [*files])
    except PatternError as error:
        raise ValueError(
            f"{error}. Put commas between entries, bring a file with --pattern, or see "
            "`ledlife patterns`"
        ) from None
    gallery = {entry[0]: entry[1] for entry in GALLERY}
    content = gallery.get(name) or files[name.rpartition("/")[2]]
    check_fit(load_content(name, content), board, values)
