"""The methods of built-in types that a board lacks. The lists are what `dir` gives on 10.2.1.

`enforce` is exact, for a line that runs. `missing_methods` reads, for the lines that may never.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from ledlife_sim.dialect.kinds import Kinds
from ledlife_sim.sources import catches

_TEXT = """count endswith find format index isalpha isdigit islower isspace isupper join lower
    lstrip replace rfind rindex rsplit rstrip split startswith strip upper"""
_SET = "copy difference intersection isdisjoint issubset issuperset symmetric_difference union"
_IN_EVERY_BUILD: dict[type, str] = {
    str: _TEXT,
    bytes: _TEXT,
    bytearray: f"{_TEXT} append extend fromhex hex",
    int: "from_bytes to_bytes",
    float: "",
    list: "append clear copy count extend index insert pop remove reverse sort",
    tuple: "count index",
    dict: "clear copy fromkeys get items keys pop popitem setdefault update values",
    set: f"""{_SET} add clear difference_update discard intersection_update pop remove
        symmetric_difference_update update""",
    memoryview: "hex",
    range: "",
}
_MORE_TEXT = "center partition rpartition splitlines"
_IN_FULL_BUILDS: dict[type, str] = {
    str: f"{_MORE_TEXT} encode",
    bytes: f"{_MORE_TEXT} decode fromhex hex",
    bytearray: f"{_MORE_TEXT} decode",
    int: "bit_length",
    memoryview: "cast",
}
# Other objects have methods with these names too, so the name alone proves nothing.
_EVERYDAY_NAMES = {
    "cast", "center", "conjugate", "decode", "encode", "partition", "release", "resize", "title",
    "tobytes", "tolist", "translate",
}  # fmt: skip
_HAVING, _SLICED = "__having__", "__sliced__"
_NOTHING = object()


@cache
def lacking(is_small: bool) -> dict[type, frozenset[str]]:
    """Return for each type the methods that Python has and the board has not."""
    missing = {}
    for kind, names in _IN_EVERY_BUILD.items():
        has = f"{names} {'' if is_small else _IN_FULL_BUILDS.get(kind, '')}".split()
        methods = {name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name))}
        missing[kind] = frozenset(methods.difference(has))
    return missing


@cache
def lacked_by_all(is_small: bool) -> frozenset[str]:
    """Return the names that none of the board's types has."""
    table = lacking(is_small)
    kept = {name for kind, missing in table.items() for name in dir(kind) if name not in missing}
    return _lacked_by_some(is_small) - kept


@cache
def _lacked_by_some(is_small: bool) -> frozenset[str]:
    return frozenset().union(*lacking(is_small).values())


def _complaint(kind: type, name: str) -> str:
    where = "in CircuitPython" if name in lacking(False)[kind] else "on a micro:bit"
    return f"'{kind.__name__}' object has no attribute '{name}' {where}"


def missing_methods(
    tree: ast.Module, is_small: bool, is_defined: Callable[[str], bool]
) -> Iterator[tuple[int, str]]:
    """Yield a line and a complaint for each use. `is_defined` knows the program's own names."""
    kinds, table = Kinds(tree), lacking(is_small)
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in _unguarded(tree):
        if isinstance(node, ast.Attribute) and node.attr in _lacked_by_some(is_small):
            kind, name = kinds.of_receiver(node.value), node.attr
            is_telling = node in called and name in lacked_by_all(is_small) - _EVERYDAY_NAMES
            if not kind and is_telling and not is_defined(name):
                kind = next(each for each, missing in table.items() if name in missing)
            if kind and name in table.get(kind, ()):
                yield node.end_lineno or node.lineno, _complaint(kind, name)


def _unguarded(node: ast.AST) -> Iterator[ast.AST]:
    """Walk the tree, but for the parts that are ready for a method to be missing."""
    yield node
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Try) and catches(node, {"AttributeError"}):
        children = children[len(node.body) :]
    elif isinstance(node, ast.If | ast.IfExp) and "id='hasattr'" in ast.dump(node.test):
        children = []
    for child in children:
        yield from _unguarded(child)


def enforce(tree: ast.Module, is_small: bool) -> None:
    """Make the code ask, before each doubtful method or slice. It then needs `checks`."""

    class Checked(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
            self.generic_visit(node)
            if node.attr in _lacked_by_some(is_small) and isinstance(node.ctx, ast.Load):
                check = _call(_HAVING, node, node.value, ast.Constant(node.attr))
                check.lineno = check.end_lineno = node.end_lineno or node.lineno
                check.col_offset = 0 if check.lineno > node.lineno else node.col_offset
                return check
            return node

        def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
            self.generic_visit(node)
            match node:
                case ast.Subscript(value, ast.Slice(lower, upper, ast.expr() as step), ast.Load()):
                    ends = (end or ast.Constant(None) for end in (lower, upper))
                    return _call(_SLICED, node, value, *ends, step)
            return node

    ast.fix_missing_locations(Checked().visit(tree))


def _call(function: str, place: ast.expr, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(function, ast.Load()), list(arguments), []), place)


@cache
def checks(is_small: bool) -> Mapping[str, object]:
    """Return the built-in names for code that has been through `enforce`."""
    table, doubtful = lacking(is_small), _lacked_by_some(is_small)

    def having(thing: object, name: str) -> Any:
        __tracebackhide__ = True
        if name in doubtful:
            classes = (thing if isinstance(thing, type) else type(thing)).__mro__
            owner = next((each for each in classes if name in vars(each)), object)
            is_own = not isinstance(thing, type) and name in getattr(thing, "__dict__", ())
            if name in table.get(owner, ()) and not is_own:
                raise AttributeError(_complaint(owner, name))
        return getattr(thing, name)

    def get_attribute(thing: object, name: str, *default: object) -> Any:
        try:
            return having(thing, name)
        except AttributeError:
            if not default:
                raise
            return default[0]

    return {
        _HAVING: having,
        _SLICED: _sliced,
        "getattr": get_attribute,
        "hasattr": lambda thing, name: get_attribute(thing, name, _NOTHING) is not _NOTHING,
    }


def _sliced(thing: Any, start: object, stop: object, step: object) -> Any:
    __tracebackhide__ = True
    if isinstance(thing, str | bytes | bytearray | tuple | memoryview) and step not in (1, None):
        raise NotImplementedError(
            f"only slices with step=1 are supported on a {type(thing).__name__} in CircuitPython"
        )
    return thing[start:stop:step]
