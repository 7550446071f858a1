"""The gallery, and pattern files. None of this loads until someone asks for a pattern."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.patterns.shelf import Shelf


def open_shelf(folder: str, make_room: "Callable[[], None]") -> "Shelf":
    """Load the code one file at a time. All at once, it would take long enough to miss a tap."""
    make_room()
    from ledlife.patterns import header  # noqa: F401

    make_room()
    from ledlife.patterns import reader  # noqa: F401

    make_room()
    from ledlife.patterns import gallery  # noqa: F401

    make_room()
    from ledlife.patterns.shelf import Shelf

    return Shelf(folder)
