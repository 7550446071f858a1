"""The questions, in their order: one panel's shape, lie and colours; the tiles; the buttons."""

from collections.abc import Callable, Mapping
from math import isqrt

from ledlife_sim.board.boards import Board
from ledlife_sim.hookup import hookup
from ledlife_sim.setups import set_up, spell_size
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.setting_up.asking import agree, ask, choose
from ledlife_tools.setting_up.guesses import Guess, guesses_for, right_view
from ledlife_tools.setting_up.link import Link
from ledlife_tools.setting_up.views import View, shape_of, without_colours
from ledlife_tools.settings.hardware import check_hardware
from ledlife_tools.settings.options import check_setting, laid_over
from ledlife_tools.settings.power import check_power

_NONE, _MORE = "n", "m"
_MOST_TILES = 99
# Each question, what its answer tells apart, and how a guess is drawn for it.
_QUESTIONS: tuple[tuple[str, Callable[[View], View], Callable[[View], View]], ...] = (
    (
        "Which of these shapes is lit? Yours may be turned, or mirrored, and in any colours.",
        shape_of,
        without_colours,
    ),
    ("Which way round is it, as you look at it?", without_colours, without_colours),
    ("Which colours does it have?", tuple, tuple),
)
_TILES_QUESTION = """\
Each panel now shows its number, with a bar along its top. Type the numbers as you see them, from
the top left, with / between the rows, such as: 1 2 / 4 3
Put v after a number whose bar is at the bottom, and < or > if it is at the left or the right.
Type - for a gap."""


class Interview:
    def __init__(self, link: Link, board: Board) -> None:
        self._link, self._board = link, board
        self.changes: dict[str, str] = {}  # what is known so far; an empty text removes a setting
        self._tile_count = len(set_up(board, link.values).wall.tiles)

    def hold(self) -> None:
        self._learn_the_display()
        self._ask_about_buttons()
        while not self._is_right():
            print("Then we go round again, from what it shows now.")
            self._learn_the_display()

    def _values(self, changes: Mapping[str, str]) -> dict[str, str]:
        return laid_over(self._link.values, self.changes | dict(changes))

    def _show(self, command: str, changes: Mapping[str, str]) -> None:
        """Only what differs is written, so that a board that is right is left alone."""
        self._link.show(command, self.differences(changes))

    def differences(self, changes: Mapping[str, str]) -> dict[str, str]:
        stored = self._link.values
        wanted = self.changes | dict(changes)
        return {key: text for key, text in wanted.items() if stored.get(key, "") != text}

    def _learn_the_display(self) -> None:
        while not (guess := self._guess_a_panel()):
            self._tile_count = ask("How many panels are chained?", _count)
            self._check({"tiles": _grid(self._tile_count)})
        self.changes |= guess.settings
        if self._tile_count > 1:
            self._learn_the_tiles(is_mirrored=bool(guess.settings["mirror"]))

    def _guess_a_panel(self) -> Guess | None:
        """Return None if the user has more panels than the settings say."""
        setup = set_up(self._board, self._values({}))
        alone, others = {}, {_NONE: "it is none of them"}
        if self._tile_count > 1:
            alone = {"tiles": ""} | (
                {"address": hex(setup.addresses[0])} if setup.addresses else {}
            )
            which = f"at {alone['address']}" if setup.addresses else "that is wired to the board"
            print(f"\nFor now, look only at the panel {which}.")
        elif "tiles" in setup.model.settings and not (setup.is_built_in or setup.addresses):
            others[_MORE] = f"you have more than one panel of {spell_size(setup.panel_size)}"
        self._show("test", alone)
        guesses = guesses_for(self._board, self._values(alone))
        for question, feature, drawing in _QUESTIONS:
            groups: dict[View, list[Guess]] = {}
            for guess in guesses:
                groups.setdefault(feature(guess.view), []).append(guess)
            choices = list(groups.values())
            if len(choices) > 1:
                answer = choose(question, [drawing(group[0].view) for group in choices], others)
                if answer == _MORE:
                    return None
                if isinstance(answer, str):
                    raise UserError(
                        f"the settings say {setup.model.name}, with panels of "
                        f"{spell_size(setup.panel_size)}. If that is so, check the power and the "
                        "wires; if not, run `ledlife flash --set display=NAME --set panel=WxH`"
                    )
                guesses = choices[answer]
        return guesses[0]

    def _learn_the_tiles(self, is_mirrored: bool) -> None:
        self.changes |= {"tiles": _grid(self._tile_count), "rotation": "", "mirror": ""}
        self._show("test tiles", {})

        def understand(answer: str) -> dict[str, str]:
            tiles = check_setting("tiles", " ".join(answer.replace("/", " / ").split()))
            changes = (
                {"tiles": _mirrored(tiles), "mirror": "1"} if is_mirrored else {"tiles": tiles}
            )
            try:
                check_hardware(self._board, changes, self._values({}))
            except UserError as error:
                raise ValueError(str(error)) from None
            if len(set_up(self._board, self._values(changes)).wall.tiles) != self._tile_count:
                raise ValueError(f"Type each number from 1 to {self._tile_count}")
            return changes

        mirrored = "\nThe numbers are as in a mirror, for now." if is_mirrored else ""
        self.changes |= ask(_TILES_QUESTION + mirrored, understand)

    def _check(self, changes: Mapping[str, str]) -> None:
        """Refuse tiles that `flash` would, or whose code a micro:bit lacks."""
        flash = f"run `ledlife flash --set tiles={changes['tiles']}`, then `ledlife setup` again"
        if self._board.board_id == MICROBIT:
            raise UserError(f"a micro:bit holds the code for tiles only if it has them: {flash}")
        try:
            check_hardware(self._board, changes, self._values({}))
            check_power(self._board, self._values(changes))
        except UserError as error:
            raise UserError(f"{error}. With that put right, {flash}") from None

    def _ask_about_buttons(self) -> None:
        setup = set_up(self._board, self._values({}))
        if names := hookup(setup).buttons_to_wire:
            places = " and ".join(f"{name} on {setup.buttons[name]}" for name in names)
            if not agree(f"Have you wired buttons, {places}? With none, it plays by itself."):
                self.changes["autorun"] = "1"

    def _is_right(self) -> bool:
        self._show("test", {})
        view = right_view(self._board, self._values({}))
        return agree("Does the whole display look like this now?", [view])


def _count(answer: str) -> int:
    if answer not in map(str, range(1, _MOST_TILES + 1)):
        raise ValueError(f"Type a number from 1 to {_MOST_TILES}")
    return int(answer)


def _grid(count: int) -> str:
    """Return upright tiles in the squarest grid, for showing their numbers."""
    rows = max(number for number in range(1, isqrt(count) + 1) if count % number == 0)
    return f"{count // rows}x{rows}"


def _mirrored(tiles: str) -> str:
    rows = (" ".join(reversed(row.split())) for row in tiles.split("/"))
    return " / ".join(rows).translate(str.maketrans("<>", "><"))
