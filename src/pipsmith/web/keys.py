"""The owner's key, and the links that are made from it or for a moment."""

import hmac
import os
import time
from dataclasses import dataclass
from pathlib import Path

from pipsmith.store.errors import NotFound, StoreError
from pipsmith.store.profiles import digest, new_token

TICKET_MINUTES = 10


def owner_key(folder: Path) -> str:
    """The owner's token, made on first use. Whoever can read the data folder is the owner."""
    path = folder / "owner-token"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "r+", encoding="ascii", errors="ignore") as file:
            if key := file.read().strip():
                return key
            file.write(key := new_token())
            return key
    except OSError as error:
        raise StoreError(folder, f"{error.strerror}. Set PIPSMITH_HOME to another folder") from None


def signed(key: str, *parts: object) -> str:
    """128 bits that only the key's holder can work out from these parts."""
    return hmac.digest(key.encode(), repr(parts).encode(), "sha256")[:16].hex()


def same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


@dataclass(frozen=True)
class Ticket:
    """Gives another device a profile or, if named, only its place in a room or one seat there."""

    profile: int
    room: int | None = None
    seat: str | None = None


class Tickets:
    """Each works once, for a few minutes. They are kept in memory only."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[Ticket, float]] = {}

    def issue(self, ticket: Ticket) -> str:
        now, code = time.monotonic(), new_token()
        self._open = {key: held for key, held in self._open.items() if held[1] > now}
        self._open[digest(code)] = ticket, now + TICKET_MINUTES * 60
        return code

    def redeem(self, code: str) -> Ticket:
        ticket, expiry = self._open.pop(digest(code), (None, 0.0))
        if ticket is None or expiry < time.monotonic():
            raise NotFound(
                f"That link works once, within {TICKET_MINUTES} minutes. Make a new one."
            )
        return ticket
