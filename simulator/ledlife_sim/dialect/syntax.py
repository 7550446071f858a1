"""Python that CircuitPython cannot compile. Tests hold this to `mpy-cross`."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

Finding = tuple[int, str]  # a line, and what is on it

_NEWER_STATEMENTS = {"TypeAlias": "a `type` statement", "TemplateStr": "a t-string"}
_NAMED_CHARACTER = re.compile(r"(?<!\\)(\\\\)*\\N")
_MODULES_OF_CONSTANTS = "errno", "math"


def refused_syntax(tree: ast.Module, source: bytes, is_small: bool) -> list[Finding]:
    """Return a line and a complaint for each, in order. `is_small` is for a micro:bit."""
    lines, nodes = source.splitlines(), list(_compiled_nodes(tree))
    found = [(node.lineno, what) for node in nodes if (what := _refused(node, lines))]
    found += [*_spellings(source), *_bad_constants(nodes)]
    complaints = {(line, f"CircuitPython cannot compile {what}") for line, what in found}
    for node in nodes if is_small else ():
        if what := _refused_when_small(node):
            complaints.add((node.lineno, f"a micro:bit cannot compile {what}"))
    return sorted(complaints)


def _compiled_nodes(node: ast.AST) -> Iterator[ast.stmt | ast.expr]:
    """Walk the tree in the order of the source, but for annotations, which a board passes over."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.stmt | ast.expr):
            yield node
        hints = getattr(node, "annotation", None), getattr(node, "returns", None)
        waiting += reversed([child for child in ast.iter_child_nodes(node) if child not in hints])


def _refused(node: ast.stmt | ast.expr, lines: list[bytes]) -> str:
    if getattr(node, "type_params", None):
        return "type parameters"
    for decorator in getattr(node, "decorator_list", ()):
        if not _is_plain_decorator(decorator):
            return "this decorator: use a name, or a call of one"
        if ast.unparse(decorator).startswith("micropython."):
            return f"@{ast.unparse(decorator)}"
    match node:
        case ast.Match():
            return "`match`: use if and elif"
        case ast.TryStar():
            return "`except*`"
        case ast.FunctionDef(args=given) | ast.AsyncFunctionDef(args=given) | ast.Lambda(given):
            return "`/` among parameters" if given.posonlyargs else ""
        case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()) | ast.Set(items):
            has_star = any(isinstance(item, ast.Starred) for item in items)
            return "`*` in a list, tuple or set: join them with + or extend" if has_star else ""
        case ast.Dict(keys) if None in keys:
            return "`**` in a dict: use update"
        case ast.FormattedValue(conversion=conversion) if conversion == ord("a"):
            return "`!a` in an f-string"
        case ast.FormattedValue(value) if _is_cut_short(ast.unparse(value)):
            return "a `:` or a quoted bracket in an f-string's expression: give it a name first"
        case ast.JoinedStr(parts) if _has_spaced_label(node, parts, lines):
            return "a space after `=` in an f-string"
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            is_async = any(each.is_async for each in node.generators)
            awaits = any(isinstance(each, ast.Await) for each in _parts_in_own_scope(node))
            return "`async` or `await` in a comprehension" if is_async or awaits else ""
        case ast.Subscript(slice=ast.NamedExpr() as index) if not _is_in_brackets(index, lines):
            return "`:=` as an index: put brackets around it"
        case ast.With() | ast.AsyncWith() if _has_bracketed_items(node, lines):
            return "brackets around the items of `with`"
    return _NEWER_STATEMENTS.get(type(node).__name__, "")


def _refused_when_small(node: ast.stmt | ast.expr) -> str:
    match node:
        case ast.AsyncFunctionDef():
            return "`async`"
        case ast.Constant(complex()):
            return "a complex number"
    return ""


def _is_plain_decorator(node: ast.expr) -> bool:
    node = node.func if isinstance(node, ast.Call) else node
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name)


def _is_cut_short(expression: str) -> bool:
    """A board looks for the end of an f-string's field without heeding quotes or round brackets."""
    depth = 0
    for character in expression:
        if depth == 0 and character in ":}":
            return True
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(character, 0)
    return depth != 0


def _has_spaced_label(node: ast.expr, parts: list[ast.expr], lines: list[bytes]) -> bool:
    """Is it f"{name = }"? That has the same tree as f"name = {name!r}" has."""
    text = b"".join(lines[node.lineno - 1 : node.end_lineno]).decode(errors="replace")
    fields = (ast.unparse(part.value) for part in parts if isinstance(part, ast.FormattedValue))
    return any(re.search(rf"(?<!{{){{ *{re.escape(each)} *= +[}}:!]", text) for each in fields)


def _parts_in_own_scope(
    node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp,
) -> set[ast.AST]:
    """The first thing that a comprehension runs through is worked out outside it."""
    return set(ast.walk(node)) - set(ast.walk(node.generators[0].iter))


def _is_in_brackets(node: ast.expr, lines: list[bytes]) -> bool:
    return not lines[node.lineno - 1][: node.col_offset].rstrip().endswith(b"[")


def _has_bracketed_items(node: ast.With | ast.AsyncWith, lines: list[bytes]) -> bool:
    """Is a bracket still open at an `as`? Without one, a board takes the items for a tuple."""
    target = next((item.optional_vars for item in node.items if item.optional_vars), None)
    depth = 0
    head = b"\n".join(lines[node.lineno - 1 : target.lineno]).lstrip() if target else b""
    for token in _tokens(head):
        if token.string == "as":
            break
        depth += {"(": 1, ")": -1}.get(token.string, 0) if token.type == tokenize.OP else 0
    return depth > 0


def _bad_constants(nodes: list[ast.stmt | ast.expr]) -> Iterator[Finding]:
    """A board works out `NAME = const(...)` as it compiles, and puts the value for the name."""
    constants: dict[str, ast.Name] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name) as target], ast.Call(ast.Name("const"), [value], [])):
                if not _is_constant(value, set(constants)):
                    yield node.lineno, "const() of something that is not a constant"
                constants.setdefault(name, target)
            case ast.Name(name, ast.Store()) if constants.get(name, node) is not node:
                yield node.lineno, f"a new value for {name}, which is a const"


def _is_constant(node: ast.AST, constants: set[str]) -> bool:
    match node:
        case ast.Name(name):
            return name in constants
        case ast.Attribute(value):
            return ast.unparse(value) in _MODULES_OF_CONSTANTS
        case ast.Call() | ast.List() | ast.Dict() | ast.Set() | ast.Subscript() | ast.IfExp():
            return False
    return all(_is_constant(child, constants) for child in ast.iter_child_nodes(node))


def _spellings(source: bytes) -> Iterator[Finding]:
    """Yield what the tree does not show. From Python 3.12 on, an f-string is several tokens."""
    open_f_strings: list[str] = []
    number_end = None
    for token in _tokens(source):
        kind, text, line = tokenize.tok_name[token.type], token.string, token.start[0]
        if token.start == number_end and (kind == "NAME" or text == "."):
            yield line, "a number with no space after it"
        number_end = token.end if kind == "NUMBER" else None
        if kind in ("STRING", "FSTRING_START"):
            prefix = _prefix(text)
            if prefix != prefix.lower():
                yield line, f"a capital letter before a string: use {prefix.lower()}"
        if kind == "FSTRING_START":
            open_f_strings.append(text)
        elif kind == "FSTRING_END":
            open_f_strings.pop()
        elif kind in ("STRING", "FSTRING_MIDDLE") and _NAMED_CHARACTER.search(text):
            opening = text if kind == "STRING" else open_f_strings[-1]
            if "r" not in _prefix(opening):
                yield line, "\\N{...}: type the character itself"


def _prefix(string: str) -> str:
    return string[: min(string.find(quote) for quote in "'\"" if quote in string)]


def _tokens(source: bytes) -> Iterator[tokenize.TokenInfo]:
    text = io.StringIO(source.decode(errors="replace"), newline=None)
    with suppress(tokenize.TokenError, SyntaxError):  # it may be only the start of a statement
        yield from tokenize.generate_tokens(text.readline)
