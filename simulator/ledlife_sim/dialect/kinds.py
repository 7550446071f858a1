"""Tells the built-in type of an expression from the source alone, where that is certain."""

import ast
import builtins
from collections import defaultdict

_LITERALS: dict[type, type] = {
    ast.JoinedStr: str, ast.List: list, ast.ListComp: list, ast.Tuple: tuple, ast.Dict: dict,
    ast.DictComp: dict, ast.Set: set, ast.SetComp: set,
}  # fmt: skip
_TYPES = (str, bytes, bytearray, int, float, list, tuple, dict, set, memoryview, range)
_RESULTS: dict[str, type] = {
    **{kind.__name__: kind for kind in _TYPES},
    **dict.fromkeys(("bin", "chr", "hex", "input", "oct", "repr"), str),
    **dict.fromkeys(("len", "ord"), int),
    "sorted": list,
}
_KEEP_THE_TYPE = {"format", "join", "lower", "lstrip", "replace", "rstrip", "strip", "upper"}
_TEXTS = str, bytes, bytearray


class Kinds:
    """A name has a type only if everything that binds that name, in any scope, gives the same."""

    def __init__(self, tree: ast.Module) -> None:
        self._values: dict[str, list[ast.expr | None]] = defaultdict(list)  # None is unknown
        assigned: dict[ast.AST, ast.expr | None] = {}
        for node in ast.walk(tree):  # which gives a statement before its parts
            match node:
                case ast.Assign(targets, value):
                    assigned |= dict.fromkeys(targets, value)
                case ast.AnnAssign(target=target, value=value):
                    assigned[target] = value
                case ast.Name(name, ast.Store()):
                    self._values[name].append(assigned.get(node))
                case ast.alias(name, other_name):
                    self._values[other_name or name].append(None)
                case (
                    ast.arg(name)
                    | ast.FunctionDef(name)
                    | ast.AsyncFunctionDef(name)
                    | ast.ClassDef(name)
                    | ast.ExceptHandler(name=str(name))
                ):
                    self._values[name].append(None)

    def of_receiver(self, node: ast.expr) -> type | None:
        """Return the type whose methods it has: that of `bytes` itself is bytes."""
        if isinstance(node, ast.Name) and node.id not in self._values:
            named = getattr(builtins, node.id, None)
            return named if named in _TYPES else None
        return self._of(node, frozenset())

    def _of(self, node: ast.expr | None, followed: frozenset[str]) -> type | None:
        match node:
            case ast.Constant(value):
                return type(value)
            case ast.Name(name) if name in self._values and name not in followed:
                kinds = {self._of(value, followed | {name}) for value in self._values[name]}
                return kinds.pop() if len(kinds) == 1 else None
            case ast.Call(ast.Name(name)) if name not in self._values:
                return _RESULTS.get(name)
            case ast.Call(ast.Attribute(text, method)):
                kind = self._of(text, followed)
                if kind in _TEXTS and method in _KEEP_THE_TYPE:
                    return kind
                return {"encode": bytes, "decode": str}.get(method) if kind in _TEXTS else None
            case ast.BinOp(text, ast.Add() | ast.Mod() | ast.Mult()) | ast.Subscript(
                text, ast.Slice()
            ):
                kind = self._of(text, followed)
                return kind if kind in _TEXTS else None
        return _LITERALS.get(type(node))
