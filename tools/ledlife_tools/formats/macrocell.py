"""Reads and writes Golly's macrocell files, which list a quadtree's nodes and so stay small.

    [M2]
    #R B3/S23
    .*$..*$***$      node 1, 8x8 cells: * is alive, and $ ends a row
    4 0 0 0 1        node 2, of level 4: its quarters, of which 0 is empty

The last node is the pattern. Files of many-state rules start from nodes of level 1, whose quarters
are the states of four cells. In a file with a timeline, "#FRAME 0 3" says that node 3 is the first
frame, which is the one that Golly opens.
"""

import re
from dataclasses import dataclass

from ledlife.patterns.box import PatternError
from ledlife.patterns.header import Header
from ledlife.patterns.marks import squeeze
from ledlife.rule import LIFE, Rule
from ledlife_tools.formats.cells import Cells
from ledlife_tools.life.bitmap import rectangle
from ledlife_tools.life.hashlife import MAX_RESULTS, HashLife, Table
from ledlife_tools.life.quadtree import CORNERS, LEAF_LEVEL, STRIDE
from ledlife_tools.settings.rules import spell_rule

MAX_LEVEL = 100
MAX_EXPANDED = 1_000_000  # live cells

_NODE = re.compile(rb"(\d{1,9})" + rb"\s+(\d{1,9})" * 4)
_FRAME = re.compile(rb"#frame\s+\d+\s+(\d{1,9})")
_FRAMES = re.compile(rb"#frames\s+(\d{1,9})")
_WALL = 6  # the state of LifeHistory and LifeSuper that kills its neighbours
_BLOCK_LEVEL, _BLOCK = 3, 8
_BLOCK_CELLS = rectangle(range(_BLOCK), range(_BLOCK), STRIDE)
_TO_DIGITS, _TO_MARKS = bytes.maketrans(b".*", b"01"), str.maketrans("01", ".*")


@dataclass(frozen=True)
class Macrocell:
    header: Header
    universe: HashLife  # in Golly's coordinates

    def expand(self, cells: Cells) -> None:
        universe = self.universe
        if universe.population > MAX_EXPANDED:
            raise PatternError(
                f"its {universe.population:,} live cells are over the limit of {MAX_EXPANDED:,} "
                "for a finite world: only `ledlife run` on the unbounded plane can hold it"
            )
        left, top, width, height = universe.box
        cells.header = self.header
        cells.header.corner, cells.header.size = (left, top), (width, height)
        for x, y in universe.cells():
            cells.add_run(x - left, y - top, 1)


def read_macrocell(content: bytes, rule: Rule | None = None) -> Macrocell:
    """Read the first pattern of a file, to be run under `rule` or else under its own."""
    header, table = Header(spell_rule), Table(rule or Rule(LIFE))
    nodes = [(0, 0)]  # each one's level, and its number in the table or, below a leaf, its bitmap
    unused: set[int] = set()
    frames: list[int] = []
    started, frame_count = False, 0
    for number, text in enumerate(content.splitlines(), 1):
        line = text.strip().lower()
        try:
            if line.startswith(b"[m2]"):
                if started:
                    break
                started = True
                header.read_remark(text, number)
            elif timeline := _FRAMES.match(line):
                frame_count = int(timeline[1])
            elif frame := _FRAME.fullmatch(line):
                frames.append(int(frame[1]))
            elif line[:3] == b"#r " and started:
                header.read_rule(squeeze(line[3:]))
            elif line[:1] == b"#" or (line and not started):
                header.read_remark(text, number)
            elif line:
                level, node, parts = _read_node(line, nodes, table, bool(header.states))
                unused -= set(parts)
                unused.add(len(nodes))
                nodes.append((level, node))
        except ValueError as error:
            raise PatternError(f"line {number}: {error}") from None
    roots = frames or [len(nodes) - 1]
    if unused - set(roots) or len(frames) != frame_count or max(roots) >= len(nodes):
        raise PatternError(
            "it is cut short: its last node, or its frames, do not hold all the nodes"
        )
    try:
        header.settle_rule()
    except ValueError as error:
        raise PatternError(str(error)) from None
    table.rule = rule or Rule(header.rule)
    level, root = nodes[roots[0]]
    half = (1 << level) // 2
    if level <= LEAF_LEVEL:
        leaf = root if level == LEAF_LEVEL else table.leaf(root)
        level, root = LEAF_LEVEL + 1, table.join((leaf, 0, 0, 0))
    return Macrocell(header, HashLife(table, level, root, -half, 1 - half))


def _read_node(
    line: bytes, nodes: list[tuple[int, int]], table: Table, has_states: bool
) -> tuple[int, int, list[int]]:
    """Return a node's level, what `nodes` keeps of it, and which earlier nodes it is made of."""
    if len(nodes) > MAX_RESULTS:
        raise ValueError(f"it is over the limit of {MAX_RESULTS:,} nodes")
    if re.fullmatch(rb"([.*]{0,8}\$){1,8}", line):
        rows = [int(b"0" + row[::-1].translate(_TO_DIGITS), 2) for row in line.split(b"$")]
        return _BLOCK_LEVEL, sum(row << y * STRIDE for y, row in enumerate(rows)), []
    if not (match := _NODE.fullmatch(line)):
        raise ValueError("it is damaged or cut short: a node is five numbers, or 8x8 of . * and $")
    level, *parts = map(int, match.groups())
    if not 1 <= level <= MAX_LEVEL:
        raise ValueError(f"a node's level must be from 1 to {MAX_LEVEL}, not {level}")
    if level == 1:  # as in RLE, the odd states are alive
        if _WALL in parts or max(parts) > (25 if has_states else 1):
            raise ValueError("it has a state that no two-state rule can play")
        quarters, parts = [state % 2 for state in parts], []
    elif max(parts) >= len(nodes):
        raise ValueError("a node refers to itself or to a later one")
    elif any(part and nodes[part][0] != level - 1 for part in parts):
        raise ValueError(f"a node of level {level} must be made of nodes of level {level - 1}")
    else:
        quarters = [nodes[part][1] for part in parts]
    if level > LEAF_LEVEL:
        nw, ne, sw, se = quarters
        return level, table.join((nw, ne, sw, se)), parts
    bits = sum(
        quarter << (down * STRIDE + across << level - 1)
        for quarter, (across, down) in zip(quarters, CORNERS, strict=True)
    )
    return level, table.leaf(bits) if level == LEAF_LEVEL else bits, parts


def node_lines(universe: HashLife) -> list[str]:
    """Return a line for each node. Golly puts the middle of the last one at its origin."""
    table, lines = universe.table, []
    numbers: dict[tuple[int, int], int] = {}

    def write(level: int, node: int) -> int:
        if node and (level, node) not in numbers:
            if level == _BLOCK_LEVEL:
                rows = (f"{node >> y * STRIDE & 255:08b}"[::-1] for y in range(_BLOCK))
                line = "$".join(row.rstrip("0") for row in rows).rstrip("$") + "$"
                lines.append(line.translate(_TO_MARKS) + "\n")
            else:
                parts = _blocks(table.leaves[node]) if level == LEAF_LEVEL else table.quads[node]
                quarters = [write(level - 1, part) for part in parts]
                lines.append(" ".join(map(str, [level, *quarters])) + "\n")
            numbers[level, node] = len(lines)
        return numbers.get((level, node), 0)

    write(universe.level, universe.root)
    return lines


def _blocks(leaf: int) -> list[int]:
    return [leaf >> _BLOCK * (down * STRIDE + across) & _BLOCK_CELLS for across, down in CORNERS]
