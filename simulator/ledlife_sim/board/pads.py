"""Where a wire can be joined to each board: its pads in their true order, as they are marked.

An entry is the marking, then after "=" the pin's name in `board` if that differs. GND, 3V3 and 5V
stand for the supplies, and nothing after the "=" for a pad that ledlife never uses.
"""

from dataclasses import dataclass

from ledlife_sim.board.boards import Board

GROUND, THREE_VOLTS, FIVE_VOLTS = "GND", "3V3", "5V"
HUB75_SOCKET = "HUB75 socket"
_HUB75_LINES = "R1 G1 B1 R2 G2 B2 A B C D E CLK LAT OE GND"
_EDGE_ORDER = "3 0 4 5 6 7 1 8 9 10 11 12 2 13 14 15 16 17 3V=3V3 18 19 20 21 GND 22"
_RINGS = "0", "1", "2", "3V", "GND"  # an edge connector's large pads


@dataclass(frozen=True)
class Pad:
    """`row` is a connector's name, or one of these:

    left, right    seen from above with the USB socket at the top, which place 0 is nearest
    edge           an edge connector, from the left as seen from the front
    inner, outer   a Raspberry Pi's header, from the end that has pins 1 and 2
    ""             nobody knows where it is
    """

    label: str
    row: str = ""
    place: int = 0
    number: int = 0  # if its maker numbers the pins
    pin: str = ""  # its name in `board`, or a supply's

    def __str__(self) -> str:
        if self.number:
            return f"{self.label} (pin {self.number})"
        if self.row == "edge":
            return f"{'ring' if self.label in _RINGS else 'pad'} {self.label}"
        if self.row.endswith(("socket", "terminals")):
            return f"{self.label} of the {self.row}"
        return "pin " + self.label if self.label.isdigit() else self.label


def _row(name: str, entries: str, first_number: int = 0, step: int = 0) -> tuple[Pad, ...]:
    return tuple(
        Pad(entry.split("=")[0], name, place, first_number + place * step, entry.split("=")[-1])
        for place, entry in enumerate(entries.split())
    )


def _edge(prefix: str, pins: dict[int, str] | None = None) -> tuple[Pad, ...]:
    """The micro:bit's connector. Only its rings are marked, and the rest go by their numbers."""
    names = {number: f"{prefix}{number}" for number in (*range(17), 19, 20)} | (pins or {})
    entries = (f"{e}={names.get(int(e), '')}" if e.isdigit() else e for e in _EDGE_ORDER.split())
    return _row("edge", " ".join(entries))


def _i2c_socket(name: str = "STEMMA QT socket", bus: str = "") -> tuple[Pad, ...]:
    return _row(name, f"GND 3V=3V3 SDA=SDA{bus} SCL=SCL{bus}")


def _gpio(entries: str) -> str:
    return " ".join(f"GPIO{e}=D{e}" if e.isdigit() else e for e in entries.split())


_PICO = _row(
    "left",
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15", 1, 1,
) + _row(
    "right",
    """VBUS=5V VSYS= GND 3V3_EN= 3V3 ADC_VREF= GP28_A2 AGND= GP27_A1 GP26_A0 RUN= GP22 GND GP21 GP20
    GP19 GP18 GND GP17 GP16""", 40, -1,
)  # fmt: skip
_FEATHER_BUSES = "SCK MO=MOSI MI=MISO RX TX D4"
_FEATHER_RIGHT = _row(
    "right", "Bat= En= USB=5V 13=D13 12=D12 11=D11 10=D10 9=D9 6=D6 5=D5 SCL SDA"
)  # fmt: skip
_TERMINALS = _row("screw terminals", "5V GND")
_PORTAL = _i2c_socket() + _TERMINALS + _row("JST socket", "A0 VCC= GND")
_PORTAL_STRIP = "TX RX A1 A2 A3 A4 3V=3V3 GND"

_PADS = {
    "microbit_v2": _edge("P", {16: "P1_02", 19: "INTERNAL_SCL", 20: "INTERNAL_SDA"}),
    "clue_nrf52840_express": _i2c_socket() + _edge("P"),
    "elecfreaks_picoed": _edge("P"),
    "bpi_bit_s2": _edge("IO"),
    **{f"raspberry_pi_pico{model}": _PICO for model in ("", "_w", "2", "2_w")},
    "adafruit_feather_rp2040": (
        _row("left", f"Rst= 3.3V=3V3 3.3V=3V3 GND A0 A1 A2 A3 24=D24 25=D25 {_FEATHER_BUSES}")
        + _FEATHER_RIGHT
        + _i2c_socket()
    ),
    "feather_m4_express": (
        _row("left", f"Rst= 3V=3V3 ARef= GND A0 A1 A2 A3 A4 A5 {_FEATHER_BUSES}") + _FEATHER_RIGHT
    ),
    "adafruit_qtpy_rp2040": (
        _row("left", "A0 A1 A2 A3 SDA SCL TX")
        + _row("right", "5V GND 3V=3V3 MO=MOSI MI=MISO SCK RX")
        + _i2c_socket(bus="1")
    ),
    "seeeduino_xiao_rp2040": (
        _row("left", "D0 D1 D2 D3 D4 D5 D6") + _row("right", "5V GND 3V3 D10 D9 D8 D7")
    ),
    "waveshare_esp32_s3_matrix": (
        _row("left", "5V GND 3V3 " + " ".join(f"{n}=D{n}" for n in range(7, 0, -1)))
        + _row("right", "RX TX " + " ".join(f"{n}=D{n}" for n in range(40, 32, -1)))
    ),
    "matrixportal_m4": _row("strip", "RST= SWCLK= SWDIO= " + _PORTAL_STRIP) + _PORTAL,
    "adafruit_matrixportal_s3": _row("strip", "RST= BOOT= TXD0= " + _PORTAL_STRIP) + _PORTAL,
    "pimoroni_interstate75": (  # the order of its strip is unconfirmed
        _i2c_socket("Qw/ST socket")
        + _row("strip", "3V3 SDA SCL INT GND ADC0=A0 ADC1=A1 ADC2=A2")
        + _TERMINALS
    ),
    "RASPBERRY_PI_4B": (
        _row("inner", _gpio("3V3 2 3 4 GND 17 27 22 3V3 10 9 11 GND 0 5 6 13 19 26 GND"), 1, 2)
        + _row(
            "outer", _gpio("5V 5V GND 14 15 18 GND 23 24 GND 25 8 7 1 GND 12 GND 16 20 21"), 2, 2
        )
    ),
}


def pads_of(board: Board) -> tuple[Pad, ...]:
    """Return all of a board's pads. Those of an unlisted board are unknown."""
    pads = _PADS.get(board.board_id, ())
    if board.display != "hub75":
        return pads
    pins = zip(_HUB75_LINES.split(), [*board.hub75_wires.split(), GROUND], strict=True)
    return pads + _row(HUB75_SOCKET, " ".join(map("=".join, pins)))


def pad_for(board: Board, pin: str) -> Pad:
    """Return the handiest pad of a pin, which may go by any of its names."""
    wanted = board.find_pin(pin)
    pads = (pad for pad in pads_of(board) if pad.pin and board.find_pin(pad.pin) == wanted)
    return next(pads, Pad(pin, pin=pin)) if wanted else Pad(pin, pin=pin)


def supply_near(board: Board, supply: str, near: Pad) -> Pad | None:
    """Return the nearest pad of a supply, or None if the board does not offer it."""
    if not pads_of(board):
        return Pad(supply, pin=supply)

    def distance(pad: Pad) -> tuple[bool, bool, int]:
        is_apart = pad.row != near.row
        return is_apart, is_apart and pad.row.endswith("socket"), abs(pad.place - near.place)

    return min((pad for pad in pads_of(board) if pad.pin == supply), key=distance, default=None)
