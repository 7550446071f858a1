"""Makes the files that the manifest names: minified, and compiled where the board can take that."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import prod
from pathlib import PurePath

from ledlife.picture.quick_brushes import FEWEST_LEDS, lookup_bytes
from ledlife.system.boards import describe_board
from ledlife.system.larger_boards import BOARDS
from ledlife.system.settings import PARSERS
from ledlife_sim.chips.model import Setup
from ledlife_tools.build import bytecode, manifest
from ledlife_tools.build.layout import Limits
from ledlife_tools.build.manifest import AFTER_A_MISTAKE, GAME, KIT, MICROBIT, PUBLIC

# Each file as `prepare` made it, by "form/path". With these a bundle needs no minifier or compiler.
Prepared = Mapping[str, bytes]


@dataclass(frozen=True)
class _Form:
    """A way to make the firmware's files. Its name is also that of its folder in `Prepared`."""

    name: str
    limits: Limits | None = None  # of its files, if modules are joined to spare a tight heap
    kept: tuple[str, ...] = PUBLIC  # the modules that then keep their names
    is_for_microbit: bool = False
    may_be_compiled: bool = True
    switched_off: frozenset[str] = frozenset()


# What stands under each switch in the firmware is for these features.
SWITCHED_BY = {
    "WITH_EXTRAS": {"text", "playlist", "shake", "stir", "tiles", "button_a", "button_b"},
    "WITH_RING": {"ring"},
}
# To compile a file takes seven times its size in heap. To load bytecode takes half, left in holes.
_SOURCE_LIMITS = Limits(early=2400, late=1400, brief=1800)
_BYTECODE_LIMITS = Limits(early=99_999, late=99_999, brief=99_999)
_LIBRARY = _Form("library")  # a file for each module
_BESIDE_A_PANEL = _Form("panel-source", _SOURCE_LIMITS, may_be_compiled=False)
_GAME = _Form("game-bytecode", _BYTECODE_LIMITS, (GAME,), is_for_microbit=True)
_PLAIN_GAME = replace(_GAME, name="plain-game-bytecode", switched_off=frozenset(SWITCHED_BY))
_PROGRAM = _Form("program-bytecode", _BYTECODE_LIMITS, is_for_microbit=True)
_ON_A_MICROBIT = (  # the smallest first
    _PLAIN_GAME,
    replace(_PLAIN_GAME, name="game-source", limits=_SOURCE_LIMITS, may_be_compiled=False),
    replace(_GAME, name="ring-bytecode", switched_off=frozenset({"WITH_EXTRAS"})),
    replace(_GAME, name="extras-bytecode", switched_off=frozenset({"WITH_RING"})),
    _PROGRAM,
    replace(_PROGRAM, name="program-source", limits=_SOURCE_LIMITS, may_be_compiled=False),
)
# Machine code has a folder beside these, named as mpy-cross names the processor.
_FORMS = {form.name: form for form in (_LIBRARY, _BESIDE_A_PANEL, *_ON_A_MICROBIT)}
_INDEX = "index.json"  # in each form: the file that has each module's code, if it has any
_NO_LINE_TABLES = "-O3"  # the lines of a minified file would tell nobody anything
_ROOM_FOR_THE_LIBRARY = 30_000  # bytes beside the panel; with less, the firmware is linked
_ROOM_FOR_MACHINE_CODE = 22_000  # with less, it would leave too little for the world and console
_MORE_PALETTES_BYTES = 10_000  # for a brush that need not be lean
_FEWEST_LEDS_FOR_MACHINE_CODE = 256  # bytecode keeps up with a smaller panel


def bundle(
    board_id: str,
    values: Mapping[str, object] | None = None,
    *,
    imports: Iterable[str] | None = None,
    compiled: bool = False,
    prepared: Prepared | None = None,
) -> dict[str, bytes]:
    """Return the files for a board with these valid settings, by their paths on its drive.

    With `imports`, they are for a program of the user's that imports those, and lack code.py.
    """

    def get(form: str, path: str) -> bytes | None:
        return _make(form, path) if prepared is None else prepared.get(f"{form}/{path}")

    values = values or {}
    if imports is None:
        paths, imports = ["code.py"], [*manifest.imports_of(manifest.sources()["code.py"])]
        imports += [] if board_id == MICROBIT else [KIT]
    else:
        paths, imports = [], [*imports]
        if not {GAME, KIT} & {*imports}:  # a program that is yet to be written may use any part
            imports += manifest.kit_members()
        if board_id != MICROBIT or GAME not in imports:  # it has no room for both
            imports.append(KIT)
    if not manifest.is_computer(board_id):
        paths.append("boot.py")
    paths += manifest.needed_paths(board_id, values, imports)

    compiled = compiled and bool(get(_ON_A_MICROBIT[0].name, "lib/ledlife/main.mpy"))  # a compiler?
    form = _form_for(board_id, values, imports, compiled).name
    homes = json.loads(get(form, _INDEX) or "")
    files = {}
    for path in dict.fromkeys(homes[path] for path in paths if path in homes):
        if compiled and (content := get(form, _compiled_path(path))):
            files[_compiled_path(path)] = content
        else:
            files[path] = get(form, path) or b""
    if processor := _processor_for_machine_code(board_id, values):
        for path in map(_compiled_path, manifest.machine_code_paths()):
            if content := get(processor, path):
                files[path] = content
                files.setdefault(path.rpartition("/")[0] + "/__init__.py", b"")
    return files


def prepare() -> Prepared:
    """Make every file that a bundle can hold, for a place where the tools cannot run."""
    processors = {board["machine_code"] for board in BOARDS.values() if "machine_code" in board}
    parts = [(one, _compiled_path(p)) for one in processors for p in manifest.machine_code_paths()]
    for name, form in _FORMS.items():
        parts += [(name, path) for path in _minified(form)]
        if form.may_be_compiled:
            parts += [(name, _compiled_path(path)) for path in _minified(form)]
    return {f"{form}/{path}": made for form, path in sorted(parts) if (made := _make(form, path))}


def quick_brush_bytes(setup: Setup) -> int:
    """Return the most heap that a display's quickest brush takes, beyond that of its plainest."""
    if not setup.model.is_colour or setup.led_count < FEWEST_LEDS:
        return 0
    size = len(setup.order) if setup.model.wirings else 1  # a chain's pixels are of several bytes
    return lookup_bytes(setup.led_count, size) + _MORE_PALETTES_BYTES


def has_room_for_the_library(setup: Setup) -> bool:
    return _has_room_beside(setup, _ROOM_FOR_THE_LIBRARY + quick_brush_bytes(setup))


def _form_for(
    board_id: str, values: Mapping[str, object], imports: Iterable[str], compiled: bool
) -> _Form:
    """A program that imports some other module of ours gets them all as they are, if they fit."""
    ours = {name for name in imports if name.startswith("ledlife.") and manifest.path_of(name)}
    if not ours <= {*PUBLIC}:
        return _LIBRARY
    if board_id != MICROBIT:
        is_library = has_room_for_the_library(manifest.setup_of(board_id, values))
        return _LIBRARY if is_library else _BESIDE_A_PANEL
    features = manifest.features_of(values)
    return next(
        form
        for form in _ON_A_MICROBIT
        if ours <= {*form.kept} and form.may_be_compiled == compiled
        if all(features.isdisjoint(SWITCHED_BY[switch]) for switch in form.switched_off)
    )


def _processor_for_machine_code(board_id: str, values: Mapping[str, object]) -> str | None:
    is_wanted = PARSERS["native"](str(values.get("native", 1)))
    setup = manifest.setup_of(board_id, values)
    is_large = prod(setup.size) >= _FEWEST_LEDS_FOR_MACHINE_CODE
    if is_wanted and is_large and _has_room_beside(setup, _ROOM_FOR_MACHINE_CODE):
        processor: str | None = describe_board(board_id, {}).get("machine_code")
        return processor
    return None


def _has_room_beside(setup: Setup, needed_bytes: int) -> bool:
    return setup.has_room_for(setup.model.held_bytes(setup) + needed_bytes)


def _is_ours_to_import(path: str) -> bool:
    return path.startswith("lib/ledlife/") and path != AFTER_A_MISTAKE


def _compiled_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


@cache
def _make(folder: str, path: str) -> bytes | None:
    """Return a file of a form or for a processor, or None if there can be no such file."""
    source_path = path.replace(".mpy", ".py")
    source = manifest.sources().get(source_path, b"")
    notices = b"".join(re.findall(rb"# SPDX-.*\n", source))  # a driver's copyright and licence
    if path == source_path:
        small = _minified(_FORMS[folder]).get(path)
        return small and notices + small
    if source_path == AFTER_A_MISTAKE or not (path.startswith("lib/") and bytecode.has_compiler()):
        return None
    name = source_path.removeprefix("lib/")  # a board keeps this for tracebacks
    if source_path in manifest.machine_code_paths():  # as it is, since viper reads the annotations
        return bytecode.compile_module(name, source, f"-march={folder}")
    if _FORMS[folder].limits:
        name = PurePath(path).stem  # which is in the board's heap already
    if small := _minified(_FORMS[folder]).get(source_path):  # a board reads only the code
        return bytecode.compile_module(name, small, _NO_LINE_TABLES) + notices
    return None


@cache
def _minified(form: _Form) -> dict[str, bytes]:
    """Return the source of every file of a form, and its index."""
    from ledlife_tools.build import minify  # which a browser lacks

    sources = manifest.sources()
    paths = {
        manifest.module_at(path): path
        for path in sources
        if _is_ours_to_import(path) and path not in manifest.machine_code_paths()
    }
    ours = {module: sources[path] for module, path in paths.items()}
    if not form.limits:
        made, homes = minify.minify_package(ours, ours), {module: module for module in ours}
    else:
        if form.is_for_microbit:
            ours = {name: ours[name] for name in ours if manifest.may_go_to_microbit(name)}
        made, homes = minify.minify_linked(ours, form.kept, form.limits, form.switched_off)

    def path_of(module: str) -> str:
        return paths.get(module, f"lib/{module.replace('.', '/')}.py")

    files = {path_of(module): text for module, text in made.items()}
    index = {paths[module]: path_of(home) for module, home in homes.items()}
    for path in ("code.py", "boot.py", AFTER_A_MISTAKE, *manifest.needed_paths("", {}, ())):
        if not _is_ours_to_import(path):
            files[path], index[path] = minify.minify_library(sources[path], path), path
    return files | {_INDEX: json.dumps(index).encode()}
