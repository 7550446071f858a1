"""Puts a pattern's fate into words, and says how sure it is."""

from ledlife_tools.life.engines import Engine
from ledlife_tools.life.fate import Fate
from ledlife_tools.life.identify import Identity

_PLURALS = {"loaf": "loaves", "mango": "mangoes", "half-bakery": "half-bakeries"}
_KINDS = {"xs": "still life", "xp": "oscillator", "xq": "spaceship"}
_LONGEST_CODE = 40
_GAINS = {"linear growth": "twice", "quadratic growth": "four times"}


def describe(fate: Fate, limit: int) -> str:
    if fate.name == "unknown":
        return (
            f"Its fate is unknown: within {limit:,} generations it was not seen to die, repeat, "
            "settle or grow by a steady law. A larger --limit may tell."
        )
    if fate.name == "dies":
        return f"It dies at generation {fate.identity.from_generation:,}.\nProved: no cell is left."
    if fate.census:
        return (
            f"It settles at generation {fate.lifespan:,} into {_listed(fate.census)}.\n"
            "Proved: each of these repeats by itself, and none will ever disturb another."
        )
    if not fate.observed_to:
        return f"{_repeats(fate.identity)}.\nProved: the same cells came again."
    if fate.engine:
        growth = _works(fate.engine)
    else:
        growth = f"It shows {fate.name}: in twice the time it gains {_GAINS[fate.name]} the cells"
    return f"{growth}.\nObserved, not proved: it still does at generation {fate.observed_to:,}."


def _repeats(whole: Identity) -> str:
    first, every = whole.from_generation, _every(whole.period or 1)
    what = {
        "still life": "a still life: it never changes",
        "oscillator": f"an oscillator: it repeats {every}",
        "spaceship": f"a spaceship: it moves {_move(whole.dx or 0, whole.dy or 0)} {every}",
    }[whole.kind]
    return f"At generation {first:,} it becomes {what}" if first else f"It is {what}"


def _works(engine: Engine) -> str:
    every, output = _every(engine.period), _listed(engine.output)
    if engine.kind == "gun":
        return f"It is a gun: it stays in place, and fires {output} {every}"
    makes = "leaves behind" if engine.kind == "puffer" else "fires"
    move = _move(engine.dx, engine.dy)
    return f"It is a {engine.kind}: {every} it moves {move}, and {makes} {output}"


def _every(period: int) -> str:
    return f"every {period:,} generations" if period > 1 else "every generation"


def _move(dx: int, dy: int) -> str:
    ways = [(dx, "right" if dx > 0 else "left"), (dy, "down" if dy > 0 else "up")]
    return " and ".join(f"{_counted(abs(cells), 'cell')} {way}" for cells, way in ways if cells)


def _listed(census: dict[str, int]) -> str:
    *most, last = [_counted(count, name) for name, count in census.items()]
    return f"{', '.join(most)} and {last}" if most else last


def _counted(count: int, name: str) -> str:
    remark = ""
    if "_" in name:  # an apgcode, which for a large object runs to hundreds of letters
        code = name if len(name) <= _LONGEST_CODE else name[:_LONGEST_CODE] + "..."
        name, remark = _KINDS[name[:2]], f" ({code})"
    if count > 1 and name[-1] not in "s1":  # "lwss" and "eater 1" take no ending
        name = _PLURALS.get(name, name + "s")
    return f"{count:,} {name}{remark}"
