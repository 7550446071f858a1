"""Stops the build at Python that could notice a shortened name, or a file that it shares."""

import ast
from collections.abc import Iterator

from ledlife_tools.build.modules import LinkError, Module

_TAKE_A_NAME = {"getattr", "hasattr", "setattr", "delattr"}
_SEE_NAMES = {"globals", "locals", "vars", "dir", "eval", "exec", "__import__", *_TAKE_A_NAME}
_HOLD_NAMES = {"__dict__", "__globals__", "__name__", "__qualname__"}
_FOR_ATTRIBUTE_NAMES = {"__getattr__", "__setattr__", "__delattr__"}
_FORGETS_FILES = "ledlife.system.memory"  # the one user of `sys.modules`, which is written for this


def refuse_computed_names(name: str, tree: ast.Module) -> None:
    """A private name can be shortened only if no use of it is put together as the program runs."""
    nodes = list(ast.walk(tree))
    foreign = {
        one.asname or one.name for node in nodes if isinstance(node, ast.Import)
        for one in node.names if not one.name.startswith("ledlife")
    }  # fmt: skip
    foreign -= {n.arg for n in nodes if isinstance(n, ast.arg)}
    foreign -= {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    harmless = {n.func for n in nodes if isinstance(n, ast.Call) and _sees_no_names(n, foreign)}
    for node in nodes:
        match node:
            case ast.Name(word) if word in _SEE_NAMES and node not in harmless:
                raise LinkError(name, f"`{word}` could meet a name that is shortened")
            case ast.Attribute(attr=word) if word in _HOLD_NAMES:
                raise LinkError(name, f"`{word}` could hold a name that is shortened")
            case ast.FunctionDef(word) if word in _FOR_ATTRIBUTE_NAMES:
                raise LinkError(name, f"`{word}` could be given a name that is shortened")
            case ast.Attribute(attr="modules") | ast.alias("modules") if name != _FORGETS_FILES:
                raise LinkError(name, "`sys.modules` would list files, and not modules")


def _sees_no_names(call: ast.Call, foreign_modules: set[str]) -> bool:
    match call:
        case ast.Call(ast.Name("eval" | "exec"), [_, ast.Dict([])]):
            return True
        case ast.Call(ast.Name("__import__")):  # `Module` follows these
            return True
        case ast.Call(ast.Name(function), [owner, wanted, *_]) if function in _TAKE_A_NAME:
            is_foreign = ast.unparse(owner).split(".")[0] in foreign_modules
            return is_foreign or isinstance(wanted, ast.Constant)
    return False


def names_asked_for(tree: ast.Module) -> Iterator[str]:
    """Yield the text in each call such as `hasattr(driver, "PINS")`."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name), [_, ast.Constant(str(text)), *_]) if name in _TAKE_A_NAME:
                yield text


def refuse_sharing(module: Module, firmware: set[str]) -> None:
    """These would mean something else in a file that holds other modules too."""
    for node in ast.walk(module.tree):
        match node:
            case ast.Name("__name__" | "__file__" as word):
                raise LinkError(module.name, f"`{word}` would be that of another module")
            case ast.Name("const"):
                raise LinkError(module.name, "`const` would apply to the whole file: leave it out")
            case ast.ImportFrom(_, names, level) if level or names[0].name == "*":
                raise LinkError(module.name, "it has a relative import, or `import *`")
            case ast.Import(names) | ast.ImportFrom(names=names):
                source = getattr(node, "module", None)
                wholes = {f"{source}.{one.name}" if source else one.name for one in names}
                if joined := wholes & firmware:
                    raise LinkError(module.name, f"it imports all of {min(joined)}: name parts")
