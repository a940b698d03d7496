"""What can go wrong with saved games."""

from pipsmith.core.errors import PipsmithError
from pipsmith.core.text import harmless


class StoreError(PipsmithError):
    """The saved games cannot be read or written just now."""

    def __init__(self, place: object, reason: str) -> None:
        super().__init__(harmless(f"Cannot use the saved games in {place}: {reason}."))
        self.place, self.reason = place, harmless(reason)


class InUse(StoreError):
    """The saved games cannot be replaced or moved, as something has them open."""

    def __init__(self, place: object) -> None:
        reason = "a server, a terminal game or another program has them open. Stop it first"
        super().__init__(place, reason)


class NotFound(PipsmithError):
    """Something that is not there, or is not the asker's to see."""


class Conflict(PipsmithError):
    """A request that someone or something else got ahead of."""


class StaleMove(Conflict):
    """A move made against a position that is no longer the latest."""

    def __init__(self) -> None:
        super().__init__("The game has moved on since then, so that was not played.")


class StaleRoom(StaleMove):
    """A change made to a copy of a room that another process has since written to."""

    def __init__(self) -> None:
        Conflict.__init__(self, "Someone else changed this table at the same moment. Try again.")
