"""Lets `ledlife setup` ask for a test picture with no serial line, by a file on the drive."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.inputs import Events

NEEDED_BY = ("room",)
UNLOAD_AFTER_USE = True

REQUEST_FILE = "ledlife-setup.txt"


def queue_test_picture(folder: str, events: "Events") -> None:
    try:
        with open(folder + "/" + REQUEST_FILE, "rb") as file:
            command = file.read(16).strip()
    except OSError:
        return
    if command in (b"test", b"test tiles"):
        print("the test picture shows at each start, until you delete " + REQUEST_FILE)
        events.put(command)
