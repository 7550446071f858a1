"""Finds where a program leaves a micro:bit dark. Its LEDs are lit only while the kit runs."""

import ast
from collections.abc import Iterator, Sequence

_UNSEEN_SECONDS = 0.01  # between waits, a gap as short as this is no more than a flicker
_KEEP_IT_LIT = {"wait", "scroll", "play"}

Ending = ast.Call | str | None  # the `show` that comes last, `_MEANT`, or None if nothing is shown
_MEANT = "it waits, never ends, or clears the LEDs itself"


def dark_sleeps(tree: ast.Module, is_main: bool) -> Iterator[tuple[int, str]]:
    """Yield a line and a complaint for each `time.sleep` that may come after a picture."""
    names = _names_for_sleep(tree)
    waits = any(_called_name(node) in _KEEP_IT_LIT for node in ast.walk(tree))
    unseen_seconds = _UNSEEN_SECONDS if waits or not is_main else 0
    statements = _after_first_picture(tree) if is_main else tree.body
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in names:
            match node.args:
                case [ast.Constant(int(seconds) | float(seconds))] if seconds <= unseen_seconds:
                    continue
                case [ast.Constant(int(seconds) | float(seconds))]:
                    advice = f"kit.wait({max(1, seconds * 1000):.0f})"
                case _:
                    advice = "kit.wait, which takes milliseconds"
            yield node.lineno, f"a micro:bit's LEDs are dark during time.sleep: use {advice}"


def dark_ending(tree: ast.Module) -> Iterator[tuple[int, str]]:
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    if isinstance(show := _ending(tree.body, functions), ast.Call):
        yield (
            show.lineno,
            "the program ends after this show, which leaves a micro:bit's LEDs dark: "
            "end it with kit.wait()",
        )
    elif not any(map(_may_pause, ast.walk(tree))):
        for loop in filter(_is_endless, tree.body):
            if shows_anything(loop):
                yield (
                    loop.lineno,
                    "this loop never waits, which leaves a micro:bit's LEDs dark: "
                    "add kit.wait(200) after the show",
                )


def _may_pause(node: ast.AST) -> bool:
    """A `sleep` has a complaint of its own."""
    is_named = _called_name(node) in {*_KEEP_IT_LIT, "breathe", "sleep"}
    return is_named or (isinstance(node, ast.Call) and not _is_show(node) and _may_wait(node))


def shows_anything(tree: ast.AST) -> bool:
    return any(_is_show(node) or _called_name(node) == "scroll" for node in ast.walk(tree))


def _names_for_sleep(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {f"{one.asname or one.name}.sleep" for one in node.names if one.name == "time"}
        elif isinstance(node, ast.ImportFrom) and node.module == "time":
            names |= {one.asname or "sleep" for one in node.names if one.name in ("sleep", "*")}
    return names


def _after_first_picture(tree: ast.Module) -> Iterator[ast.stmt]:
    """Yield the statements of a program but for those that are sure to run before it shows."""
    definitions = [each for each in tree.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    own_names, may_have_shown = {each.name for each in definitions}, False
    for statement in tree.body:
        if statement not in definitions and not may_have_shown:
            calls_own = any(_called_name(node) in own_names for node in ast.walk(statement))
            may_have_shown = calls_own or shows_anything(statement)
        if may_have_shown or statement in definitions:
            yield statement


def _called_name(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def _is_show(node: ast.AST) -> bool:
    """A NeoPixel's `show` has no arguments."""
    match node:
        case ast.Call(ast.Attribute(attr="show"), arguments, keywords):
            return bool(arguments or keywords)
    return False


def _ending(nodes: Sequence[ast.AST], functions: dict[str, ast.FunctionDef]) -> Ending:
    """Return what happens last to the LEDs, if these run in order."""
    last: Ending = None
    for node in nodes:
        if _is_endless(node):
            return _MEANT
        last = _ending_of(node, functions) or last
    return last


def _ending_of(node: ast.AST, functions: dict[str, ast.FunctionDef]) -> Ending:
    name = _called_name(node)
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Lambda():
            return None
        case ast.Call(args=[shown]) if _is_show(node) and _called_name(shown) == "blank":
            return _MEANT
        case ast.Call() if _is_show(node):
            return node
        case ast.Call(ast.Name()) if name in functions:
            others = {key: function for key, function in functions.items() if key != name}
            return _ending(functions[name].body, others)
        case ast.Call() if name in _KEEP_IT_LIT:
            return _MEANT
        case ast.Call() if _may_wait(node):
            return _MEANT
        case ast.While(test, body, orelse):
            return _ending([*body, test, *orelse], functions)
        case ast.If(test, body, orelse):
            endings = [_ending([test, *branch], functions) for branch in (body, orelse)]
            return _MEANT if _MEANT in endings else endings[0] or endings[1]
    return _ending(list(ast.iter_child_nodes(node)), functions)


def _may_wait(call: ast.Call) -> bool:
    """Code elsewhere that is handed the kit may wait with it."""
    return any(isinstance(each, ast.Name) and "kit" in each.id.lower() for each in call.args)


def _is_endless(node: ast.AST) -> bool:
    match node:
        case ast.While(ast.Constant(value)) if value:
            return not any(isinstance(part, ast.Break | ast.Return) for part in ast.walk(node))
    return False
