"""Builds the page: a folder of static files that needs no server of ours."""

import ast
import base64
import hashlib
import json
from importlib.metadata import distribution
from pathlib import Path

from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS, OTHER, Board
from ledlife_sim.frontends.layout import lay_out
from ledlife_sim.frontends.light import Eye
from ledlife_sim.setups import set_up
from ledlife_tools.build.manifest import imports_of
from ledlife_tools.web import packages
from ledlife_tools.web.app.svg import board_card
from ledlife_tools.web.archive import LIBRARIES, python_archive, trimmed_library
from ledlife_tools.web.packages import Files

_HERE = Path(__file__).resolve().parent
_IS_INSTALLED = (_HERE / "page").is_dir()
_PAGE = _HERE / "page" if _IS_INSTALLED else _HERE.parents[2] / "web" / "page"
_EXAMPLES = _HERE / "examples" if _IS_INSTALLED else _HERE.parents[2] / "examples"
_CARD = 4, 3
_BOARDS = {**BOARDS, OTHER.name: OTHER}
# An example's word, and what a board then needs, as the page's script calls it.
_NEEDS = {"shake=True": "canShake", ".tone(": "canSound"}
_REPORTER_TAG = b'<script src="script/failure.js"></script>'


def build_site(runtime: Files, editor: dict[str, Files], base: bytes | None) -> Files:
    """Return every file by its path. `editor` has each of its packages' files, or nothing."""
    site = {
        path.relative_to(_PAGE).as_posix(): path.read_bytes()
        for path in sorted(_PAGE.rglob("*"))
        if path.is_file() and path.suffix != ".ts"
    }
    runtime = runtime | {"python_stdlib.zip": trimmed_library(runtime["python_stdlib.zip"])}
    site |= {f"vendor/pyodide/{name}": content for name, content in runtime.items()}
    modules = {}
    for package in packages.EDITOR if editor else ():
        path = f"vendor/editor/{package.file_name.removesuffix('.tgz')}.js"
        site[path], modules[package.name] = editor[package.name][package.files[0]], "./" + path
    # What reports a failed download cannot be a download itself.
    reporter = b"<script>%s</script>" % site.pop("script/failure.js")
    site["index.html"] = site["index.html"].replace(_REPORTER_TAG, reporter)
    _fill(site, "index.html", '{"imports": {}}', {"imports": modules})
    site["python.tar.gz"] = python_archive()
    site |= {f"boards/{name}.svg": _board_card(name) for name in _BOARDS}
    if base:
        site["circuitpython.hex"] = base
    site["site.json"] = json.dumps(_facts(bool(editor), bool(base))).encode()
    site["licences.txt"] += _licences(editor).encode()
    version = hashlib.sha256(b"".join(site.values())).hexdigest()[:16]
    kept = {path: _integrity(content) for path, content in site.items() if path != "offline.js"}
    kept |= {"./": "", "index.html": ""}  # some hosts add to the HTML that they serve
    _fill(site, "offline.js", '{ version: "", files: {} }', {"version": version, "files": kept})
    site["version.json"] = json.dumps(version).encode()
    return site


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _board_card(name: str) -> bytes:
    with Machine(name, {"seed": 1, "density": 25}) as machine:
        return board_card(lay_out(machine, _CARD), Eye().see(machine.look(), 0)).encode()


def _fill(site: Files, path: str, blank: str, value: object) -> None:
    before, after = site[path].split(blank.encode())
    site[path] = before + json.dumps(value).encode() + after


def _facts(has_editor: bool, has_base: bool) -> dict[str, object]:
    return {
        "boards": [
            {"name": name, "title": board.title, "display": _describe_leds(board)}
            for name, board in _BOARDS.items()
        ],
        "examples": _examples(),
        "hasEditor": has_editor,
        "hasBase": has_base,
    }


def _examples() -> list[dict[str, object]]:
    """One that imports the driver of some other chip is left out: the page has no such chip."""
    programs = [path.read_text("utf-8") for path in sorted(_EXAMPLES.glob("*.py"))]
    return [
        {
            "title": str(ast.get_docstring(ast.parse(code))).splitlines()[0],
            "code": code,
            "needs": [need for word, need in _NEEDS.items() if word in code],
        }
        for code in programs
        if not any(name.startswith("adafruit_") for name in imports_of(code.encode()))
    ]


def _describe_leds(board: Board) -> str:
    setup = set_up(board, {})
    return "{}x{} ".format(*setup.size) + ("colour LEDs" if setup.model.is_colour else "LEDs")


def _licences(editor: dict[str, Files]) -> str:
    texts = {name: files["LICENSE"].decode() for name, files in editor.items()}
    for name in LIBRARIES:
        paths = distribution(name).files or ()
        found = (path for path in paths if path.name.upper().startswith(("LICENSE", "LICENCE")))
        texts[name] = "\n".join(path.read_text("utf-8") for path in found)
    return "".join(f"\n\n==== {name} ====\n\n{text}" for name, text in texts.items())
