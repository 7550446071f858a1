"""The part of `test_native.py` that runs on MicroPython, with guard bytes around every buffer."""

import random
from array import array

import micropython

from ledlife.displays import Display
from ledlife.displays.rgb import RgbDisplay
from ledlife.engine import create_world
from ledlife.life import native
from ledlife.life.canvas import create_canvas
from ledlife.life.cycles import CycleWatch
from ledlife.picture import native as native_brush
from ledlife.picture.brush import Brush
from ledlife.picture.colours import read_palette
from ledlife.picture.native import NativeBrush
from ledlife.picture.painter import Painter
from ledlife.picture.screen import Screen
from ledlife.picture.view import View
from ledlife.rule import Rule

GUARD = bytes([0xA5]) * 1024
fenced = []


def fenced_array(typecode, items):
    outer = array(typecode, GUARD + bytes(array(typecode, items)) + GUARD)
    fenced.append(outer)
    margin = len(array(typecode, GUARD))
    return memoryview(outer)[margin : len(outer) - margin]


def fenced_bytes(content):
    return fenced_array("B", bytes(content))


def check_fences():
    assert fenced
    while fenced:
        outer = bytes(fenced.pop())
        assert outer.startswith(GUARD) and outer.endswith(GUARD), "written out of bounds"


for module in (native, native_brush):
    module.array, module.bytearray = fenced_array, fenced_bytes
native.install()


def sow(world, rows):
    assert world.engine == "native"
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            world[x, y] = mark == "#"
    return world


def world_of(rows, wrap=True):
    return sow(create_world(len(rows[0]), len(rows), wrap=wrap), rows)


def evolve(rows, wrap, rules):
    """Return the picture after a step by each rule in turn."""
    world = world_of(rows, wrap)
    for rule in rules:
        world.rule = Rule(rule)
        world.step()
    rows = ["".join(".#"[world[x, y]] for x in range(world.width)) for y in range(world.height)]
    assert world.strips == world_of(rows).snapshot(), "a stray bit would hide a repeat"
    check_fences()
    return rows


def step_with_other_edges(rows, wrap):
    """Return the picture after a step, in a world that was made with the opposite edges."""
    world = world_of(rows, not wrap)
    world.wrap = wrap
    world.step()
    check_fences()
    return ["".join(".#"[world[x, y]] for x in range(world.width)) for y in range(world.height)]


def steps_until_ended(rows):
    world = world_of(rows)
    watch = CycleWatch(world)
    for steps in range(1, 1000):
        world.step()
        if watch.has_ended():
            check_fences()
            return steps
    return None


class FencedScreen(Screen):
    def blank(self):
        return fenced_bytes(super().blank())


class Camera(Display):
    def show(self, frame, follows):
        self.frame = frame


def shown(rows, size):
    """Return what a panel of this size shows of a world."""
    camera = Camera()
    camera.width, camera.height = size
    screen = FencedScreen(camera, 0, False)
    view, canvas = View(screen), create_canvas((len(rows[0]), len(rows), True), screen.orientation)
    for picture in (["#" * len(rows[0])] * len(rows), rows):  # no pixel may be left over
        sow(canvas.world, picture)
        view.update(canvas, False)
    check_fences()
    bits = "".join(f"{byte:08b}" for byte in camera.frame).replace("0", ".").replace("1", "#")
    return [bits[y * 8 * screen.stride :][: size[0]] for y in range(size[1])]


class Leds(RgbDisplay):
    """Pixels of 16 bits in reading order, or of a byte for each letter of `order`, backwards."""

    def __init__(self, panel, order):
        super().__init__(panel, order or "RGB", 100)
        self.typecode, self.size = "B" if order else "H", len(order) or 1
        self.pixels = fenced_array(self.typecode, [0] * panel[0] * panel[1] * self.size)
        if order:
            self.places = array("H", reversed(range(0, len(self.pixels), self.size)))

    def pack(self, levels):
        levels = super().pack(levels)
        return levels if self.places else [levels[0] << 12 | levels[1] << 7 | levels[2] << 1]

    def top_level(self, percent):
        return percent * (255 if self.places else 15) // 100

    def light(self):
        if self.places:
            return sum(self.pixels)
        return sum(pixel >> shift & 15 for pixel in self.pixels for shift in (12, 7, 1))

    def send(self):
        pass


def painter_with(brush, setup, order):
    leds = Leds(setup["panel"], order)
    layout = leds.width, leds.height, leds.pixels, leds.places, leds.size
    painter = Painter(leds, setup, read_palette(setup.get("palette", "classic")), brush(*layout))
    painter.pixels = leds.pixels
    return painter


def paint_both_ways(setup, order):
    """Return how many different pictures were painted, each of them alike by both brushes."""
    panels = [painter_with(brush, setup, order) for brush in (Brush, NativeBrush)]
    frame, pictures = fenced_bytes((panels[0].width + 7) // 8 * panels[0].height), set()
    random.seed(1)
    for turn in range(120):
        if turn % 3 == 0:
            for index in range(len(frame)):  # most pixels stay as they are, and so grow old
                frame[index] ^= random.getrandbits(8) & random.getrandbits(8)
        for panel in panels:
            if turn % 3 == 0:
                panel.show(frame, turn % 51 > 0)
            elif turn == 70:
                panel.set_brightness(30)
            else:
                panel.tick(25)
        assert panels[0].pixels == panels[1].pixels, turn
        assert panels[0].light() == panels[1].light(), turn
        pictures.add(bytes(panels[1].pixels))
    check_fences()
    return len(pictures)


def play_with_the_heap_locked(rule, order):
    """Return whether the picture changed."""
    panel = painter_with(NativeBrush, {"panel": (64, 32), "trail": 2, "fade": 100}, order)
    screen = Screen(panel, 0, False)
    view, canvas = View(screen), create_canvas((64, 32, True), screen.orientation)
    world = sow(canvas.world, ["#.##..#." * 8, ".###.#.." * 8, "#..#####" * 8])
    world.rule = Rule(rule)
    view.update(canvas, False)
    watch, before = CycleWatch(world), bytes(panel.pixels)
    micropython.heap_lock()
    for _ in range(20):
        world.step()
        view.update(canvas, True)
        panel.tick(25)
        panel.dim(panel.light() % 15 + 1)
        watch.has_ended()
    micropython.heap_unlock()
    return bytes(panel.pixels) != before


def outcome(expression):
    """Return the kind of error that some misuse raises. Either way, no guard may be touched."""
    try:
        eval(expression)
        result = "accepted"
    except (IndexError, ValueError) as error:
        result = type(error).__name__
    check_fences()
    return result
