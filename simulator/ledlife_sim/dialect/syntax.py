"""Python that CircuitPython cannot compile. Tests hold this to `mpy-cross`, which the page lacks."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

_NAMED_CHARACTER = re.compile(r"""(?i:[fu]?)['"].*(?<!\\)(\\\\)*\\N""", re.DOTALL)
_NEWER_STATEMENTS = {"TypeAlias": "a `type` statement", "TemplateStr": "a t-string"}


def refused_syntax(tree: ast.Module, source: bytes, is_small: bool) -> list[tuple[int, str]]:
    """Return a line and a complaint for each, in order. `is_small` is for a micro:bit."""
    lines = source.splitlines()
    found = [
        (node.lineno, f"CircuitPython cannot compile {what}")
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt | ast.expr) and (what := _refused(node, lines))
    ]
    found += [(line, f"CircuitPython cannot compile {what}") for line, what in _spellings(source)]
    if is_small:
        found += [
            (node.lineno, f"a micro:bit cannot compile {what}")
            for node in ast.walk(tree)
            if isinstance(node, ast.stmt | ast.expr) and (what := _refused_when_small(node))
        ]
    return sorted(set(found))


def _refused(node: ast.stmt | ast.expr, lines: list[bytes]) -> str:
    if getattr(node, "type_params", None):
        return "type parameters"
    if not all(map(_is_plain_decorator, getattr(node, "decorator_list", ()))):
        return "this decorator: use a name, or a call of one"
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
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return (
                "`async for` in a comprehension" if any(g.is_async for g in node.generators) else ""
            )
        case ast.With() | ast.AsyncWith() if _has_bracketed_items(node, lines):
            return "brackets around the items of `with`"
        case ast.ClassDef(keywords=[_, *_]):
            return "a keyword, such as metaclass, among a class's bases"
        case ast.Call(args=arguments, keywords=[first, *_]):
            place = first.lineno, first.col_offset
            is_late = any((each.lineno, each.col_offset) > place for each in arguments)
            return "`*` after a keyword argument" if is_late else ""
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


def _has_bracketed_items(node: ast.With | ast.AsyncWith, lines: list[bytes]) -> bool:
    """Is a bracket still open at an `as`? Without one, a board takes the items for a tuple."""
    target = next((item.optional_vars for item in node.items if item.optional_vars), None)
    if not target:
        return False
    head = [
        *lines[node.lineno - 1 : target.lineno - 1],
        lines[target.lineno - 1][: target.col_offset],
    ]
    depth = 0
    for token in _tokens(b"\n".join(head).lstrip()):
        if token.string == "as":
            break
        depth += {"(": 1, ")": -1}.get(token.string, 0) if token.type == tokenize.OP else 0
    return depth > 0


def _spellings(source: bytes) -> Iterator[tuple[int, str]]:
    """Yield what the tree does not show."""
    if b"\\N{" in source:
        for token in _tokens(source):
            is_in_f_string = tokenize.tok_name[token.type] == "FSTRING_MIDDLE"
            text = "'" + token.string if is_in_f_string else token.string
            if token.type != tokenize.COMMENT and _NAMED_CHARACTER.match(text):
                yield token.start[0], "\\N{...}: type the character itself"


def _tokens(source: bytes) -> Iterator[tokenize.TokenInfo]:
    with suppress(tokenize.TokenError):  # it may be only the start of a statement
        yield from tokenize.generate_tokens(io.StringIO(source.decode(errors="replace")).readline)
