"""A board with its buttons and its display wired up as the settings describe."""

import random
from collections.abc import Mapping

from ledlife_sim.board.boards import Board
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.lead import Lead
from ledlife_sim.board.pins import Button, Pin
from ledlife_sim.board.screen import Screen
from ledlife_sim.board.settings_file import is_setting, parsed
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips import accelerometer
from ledlife_sim.setups import set_up

# What `wired` may say beside settings.
_BUTTON_WIRINGS = {"pressed": ("low", "high", "high-with-resistor"), "buttons": ("none",)}


class _InnerChip:
    """A chip on the board that has a backpack's address and lights nothing."""

    is_powered = True

    def write(self, data: bytes) -> None:
        pass

    def read(self, count: int) -> bytes:
        return bytes(count)


class Circuit(Wires):
    def __init__(
        self,
        board: Board,
        clock: Clock,
        values: Mapping[str, str],
        bounce_ms: float,
        wired: Mapping[str, object] | None = None,
    ) -> None:
        """`wired` has settings that the hardware follows in place of `values`, which are told."""
        super().__init__(board, clock)
        self.noise = random.Random(board.specimen.seed)  # the hardware's random numbers
        self.leads_out: dict[Pin, Lead] = {}
        self._leads_in: dict[Pin, Lead] = {}
        truth = _read_wired(wired or {})
        for address in board.inner_chips:
            self.bus(self.pins["SCL"], self.pins["SDA"]).chips[address] = _InnerChip()
        self.accelerometer = accelerometer.Accelerometer(clock) if board.has_accelerometer else None
        if self.accelerometer:
            bus = self.bus(self.pins["SCL"], self.pins["SDA"])
            bus.chips[accelerometer.ADDRESS] = self.accelerometer
        self.screen = Screen(clock, [self.pins[name] for name in board.screen_wires.split()])
        self.setup = set_up(board, {key: text for key, text in {**values, **truth}.items() if text})
        for key in truth.keys() & self.setup.faults.keys():
            raise ValueError(f"it cannot be wired so: {self.setup.faults[key]}")
        self.speaker_pin = self.setup.speaker or board.speaker or None
        self.display_name = self.setup.model.name
        self.panel = self.setup.model.build(self.setup, self)
        self.panel.mount(parsed(truth, "rotation") or 0, parsed(truth, "mirror") or False)
        chance = random.Random(0)  # so that a run repeats
        self.buttons = {name: Button(clock, bounce_ms, chance) for name in "AB"}
        if "buttons" not in truth:
            for name, pin in self.setup.buttons.items():
                self._wire_button(self.buttons[name], self.pin(pin), truth.get("pressed"))

    def pin(self, name: str) -> Pin:
        """Return a pin by any of its names. An unlisted board's is made when it is first named."""
        is_new = name not in self.pins and name not in self.processor_pins
        if is_new and self.board.find_pin(name):
            self.pins[name] = self.processor_pins[name] = Pin(name, self.clock)
        return super().pin(name)

    def unnamed_pin(self, name: str) -> Pin:
        """Return what `board` has under a name that is not in the board's table."""
        if self.board.is_listed or not self.board.find_pin(name):
            raise AttributeError(f"'module' object has no attribute {name!r}")
        return self.pin(name)

    def lead_into(self, pin: Pin) -> Lead:
        return self._leads_in.setdefault(pin, Lead(self.clock))

    @property
    def display_heap(self) -> int:
        """The bytes of `Board.free_heap` that the display has taken by now."""
        return self.setup.model.driver_bytes(self.setup) + self.panel.heap_held

    def shake(self) -> None:
        if not self.accelerometer:
            raise ValueError("this board has no accelerometer that ledlife can read")
        self.accelerometer.shake()

    def release_pins(self) -> None:
        """What CircuitPython does when a program ends."""
        for pin in self.processor_pins.values():
            if not pin.outlives_program:
                pin.release()
        self.screen.reset()

    def _wire_button(self, button: Button, pin: Pin, pressed: str | None) -> None:
        usual = "high" if pin.name in self.board.pressed_high else "low"
        if (pressed or usual) != "low":
            button.level = 1
            pin.is_pulled_up = False
            pin.is_pulled_down = pressed == "high-with-resistor"
        pin.button = button


def _read_wired(wired: Mapping[str, object]) -> dict[str, str]:
    """Return the text of each value. An empty one stands for the default."""
    texts = {key: str(value) for key, value in wired.items()}
    for key, text in texts.items():
        if key in _BUTTON_WIRINGS:
            is_valid = text in _BUTTON_WIRINGS[key]
        else:
            is_valid = is_setting(key) and (not text or parsed(texts, key) is not None)
        if not is_valid:
            raise ValueError(f"it cannot be wired with {key}={text}")
    return texts
